//! Mouse movement into view angles.

use crate::{Angle, Event, Input, Rules};

/// The view, kept finer than an [`Angle`] so that slow mouse movement is not lost. Draw with it
/// on every frame, and give it to every tick with [`aim`](Self::aim).
///
/// ```
/// use strafix::{Angle, Input, Ruleset, host::Look};
/// let mut look = Look { degrees_per_count: 0.1, ..Look::default() };
/// look.turn(900.0, 0.0, &Ruleset::HL2.validate()?);
/// assert_eq!(look.aim(Input::IDLE).yaw, Angle::degrees(-90));
/// # Ok::<(), strafix::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// Degrees anticlockwise from +x, within a turn either way.
    pub yaw: f64,
    /// Degrees down.
    pub pitch: f64,
    /// The sensitivity. Quake's and Source's is 0.022 times their `sensitivity` setting.
    pub degrees_per_count: f64,
}

impl Default for Look {
    /// Level along +x, at those games' usual `sensitivity 3`.
    fn default() -> Self {
        Self { yaw: 0.0, pitch: 0.0, degrees_per_count: 0.066 }
    }
}

impl Look {
    /// Adds mouse counts, and keeps the pitch within the rules' limit. It ignores counts that are
    /// not finite.
    pub fn turn(&mut self, right: f64, down: f64, rules: &Rules) {
        let [right, down] = [right, down].map(|counts| counts * self.degrees_per_count);
        if right.is_finite() && down.is_finite() {
            let limit = Angle(rules.keys.pitch_limit).to_degrees();
            self.yaw = (self.yaw - right) % 360.0;
            self.pitch = (self.pitch + down).clamp(-limit, limit);
        }
    }

    /// Looks level along `yaw`, as at a spawn.
    pub fn face(&mut self, yaw: Angle) {
        (self.yaw, self.pitch) = (yaw.to_degrees(), 0.0);
    }

    /// Turns the view if the player teleported or respawned.
    pub fn follow(&mut self, events: &[Event]) {
        if let Some(yaw) = events.iter().filter_map(arrival).next_back() {
            self.face(yaw);
        }
    }

    /// `input`, looking this way.
    pub fn aim(&self, input: Input) -> Input {
        input.yaw(Angle::from_degrees(self.yaw)).pitch(Angle::from_degrees(self.pitch))
    }
}

/// The way to face, if the event moved the player somewhere else.
pub(super) fn arrival(event: &Event) -> Option<Angle> {
    match *event {
        Event::Teleported { yaw } | Event::Respawned { yaw } => Some(yaw),
        _ => None,
    }
}
