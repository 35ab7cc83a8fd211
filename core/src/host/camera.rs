//! Where to draw the eyes.

use super::look::arrival;
use crate::{Event, Fixed32, Player, Rules, Scalar, Vec3, ratio, units};

/// The eyes take about this long to close two thirds of a gap.
const SETTLING_MS: f64 = 60.0;

/// The eyes between ticks. They ease over stairs and sudden ducks, and cut at a teleport.
///
/// ```
/// use strafix::{Floor, Input, Player, Ruleset, Spawn, host::Camera};
/// let rules = Ruleset::HL2.validate()?;
/// let mut player = Player::spawned(Spawn::default(), &rules, &Floor);
/// let mut camera = Camera::new(&player, &rules);
/// let events = player.step(Input::IDLE.forward(), &rules, &Floor);
/// camera.follow(&player, &events, &rules);
/// assert!(camera.eye(0.5).x > 0 && camera.eye(0.5).x < player.position.x);
/// # Ok::<(), strafix::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    previous: Vec3,
    current: Vec3,
    /// How far the drawn eyes are below the real ones.
    lag: Scalar,
    ducked: bool,
    eye_height: Scalar,
}

impl Camera {
    /// A camera at the player's eyes. Make a new one after moving a player yourself.
    pub fn new(player: &Player, rules: &Rules) -> Self {
        let eye_height = player.eye_height(rules);
        let eye = player.position.raised(eye_height);
        Self { previous: eye, current: eye, lag: Scalar::ZERO, ducked: player.ducked, eye_height }
    }

    /// Takes in a tick: the player after it, and its events.
    pub fn follow(&mut self, player: &Player, events: &[Event], rules: &Rules) {
        let real = Self::new(player, rules);
        if events.iter().any(|event| arrival(event).is_some()) {
            *self = real;
            return;
        }
        let mut jolt = Scalar::ZERO;
        for event in events {
            if let Event::Stepped { height } = *event {
                jolt = jolt.plus(height);
            }
        }
        if real.ducked != self.ducked {
            // In the air some games lift the feet instead, which keeps the eyes where they are.
            let rise = real.current.z.minus(self.current.z.plus(self.lag));
            let change = real.eye_height.minus(self.eye_height);
            let (low, high) = (change.min(Scalar::ZERO), change.max(Scalar::ZERO));
            jolt = jolt.plus(rise.clamp(low, high));
        }
        let most = rules.step.height.max(rules.hull.eye_height.minus(rules.hull.ducked_eye_height));
        let kept = SETTLING_MS / (SETTLING_MS + rules.tick_ms.to_num::<f64>());
        let lag = self.lag.plus(jolt).times(ratio(kept)).clamp(most.negated(), most);
        let lag = if lag.abs() < units(0.01) { Scalar::ZERO } else { lag };
        let current = real.current.raised(lag.negated());
        *self = Self { previous: self.current, current, lag, ..real };
    }

    /// The eyes at a [`Clock::blend`](super::Clock::blend) between the last two ticks.
    pub fn eye(&self, blend: f64) -> Vec3 {
        self.previous + (self.current - self.previous).times(ratio(blend.clamp(0.0, 1.0)))
    }
}
