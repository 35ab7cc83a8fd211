//! From an input to a top speed and a wish.

use strafix::rules::{Gait, KeyLimit, UpAxis};
use strafix::{Buttons, Input, Ruleset};

use super::Tick;
use super::vector::{Real, Vector, ZERO, vector};

/// The axes of the view.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub forward: Vector,
    pub heading: Vector,
    pub right: Vector,
}

pub fn radians(steps: i16) -> f64 {
    f64::from(steps) * std::f64::consts::TAU / 65536.0
}

impl View {
    pub fn of(input: Input, rules: &Ruleset) -> Self {
        let limit = rules.keys.pitch_limit as i16;
        let (sin_pitch, cos_pitch) = sin_cos(input.pitch.steps().clamp(-limit, limit));
        let (sin_yaw, cos_yaw) = sin_cos(input.yaw.steps());
        let heading = vector(cos_yaw, sin_yaw, 0.0);
        Self {
            forward: (heading * cos_pitch).with_z(-sin_pitch),
            heading,
            right: vector(sin_yaw, -cos_yaw, 0.0),
        }
    }
}

/// Exact at the quarter turns, where the nearest double to the angle would leave 1e-16.
pub fn sin_cos(steps: i16) -> (f64, f64) {
    let (sin, cos) = libm::sincos(radians(steps));
    if steps % 16384 == 0 { (libm::round(sin), libm::round(cos)) } else { (sin, cos) }
}

impl Tick<'_> {
    pub(super) fn holds(&self, button: Buttons) -> bool {
        self.input.buttons.contains(button)
    }

    pub(super) fn pressed(&self, button: Buttons) -> bool {
        self.holds(button) && !self.player.buttons.contains(button)
    }

    pub(super) fn released(&self, button: Buttons) -> bool {
        !self.holds(button) && self.player.buttons.contains(button)
    }

    pub(super) fn choose_gait(&mut self) {
        match self.rules.speed.gait {
            Gait::Fixed | Gait::SlowKey => {}
            Gait::AlwaysWalk => (self.player.sprinting, self.player.walking) = (false, true),

            Gait::SprintAndWalk => {
                self.read_sprint_button();
                self.read_walk_button();
                self.player.sprinting &= !(self.player.ducked && self.player.on_ground);
            }
            Gait::SprintAndWalkAtOnce => {
                self.read_sprint_button();
                self.player.sprinting &= !(self.player.ducked && self.player.on_ground);
                self.read_walk_button();
            }
        }
        let speed = &self.rules.speed;
        let slowed = speed.gait == Gait::SlowKey && self.holds(Buttons::SPRINT);
        self.top_speed = match (self.player.sprinting, self.player.walking || slowed) {
            (true, _) => speed.sprint.real(),
            (false, true) => speed.walk.real(),
            (false, false) => speed.run.real(),
        };
    }

    fn read_sprint_button(&mut self) {
        let player = &self.player;
        let hindered =
            player.walking || (player.ducked && !player.duck_moving) || player.water_level == 3;
        if self.pressed(Buttons::SPRINT) && !hindered {
            self.player.sprinting = true;
        } else if self.released(Buttons::SPRINT) {
            self.player.sprinting = false;
        }
    }

    fn read_walk_button(&mut self) {
        self.player.walking =
            self.holds(Buttons::WALK) && !self.player.sprinting && !self.holds(Buttons::DUCK);
    }

    fn up_axis(&self) -> i8 {
        let player = &self.player;
        let used_up = player.jump_held && !self.rules.jump.auto_hop;
        match self.rules.keys.up_axis {
            UpAxis::Analog => self.input.up,
            _ if self.holds(Buttons::DUCK) => -127,
            _ if used_up && player.on_ground && !self.is_swimming() => 0,
            UpAxis::JumpAndDuck => 127 * i8::from(self.holds(Buttons::JUMP)),
        }
    }

    /// Sets `keys` to the forward, side and up speeds that the input asks for.
    pub(super) fn read_keys(&mut self) {
        let rules = &self.rules.keys;
        let steps = [self.input.forward, self.input.side, self.up_axis()]
            .map(|axis| f64::from(axis.max(-127)));
        let mut steps = Vector::from(steps);
        if self.holds(Buttons::WALK) {
            steps = steps * rules.walk_scale.real();
            if rules.limit == KeyLimit::LargestAxis {
                // The scale is stored to nine places, which must not cost a whole step.
                steps = steps.map(|axis| libm::trunc(axis * (1.0 + 1e-8)));
            }
        }
        let speeds = vector(rules.forward.real(), rules.side.real(), rules.up.real());
        let stretch = self.top_speed / speeds.x.max(speeds.y);
        let stretches = rules.limit == KeyLimit::Stretched && stretch > 1.0 && stretch.is_finite();
        let speeds = if stretches { speeds * stretch } else { speeds };
        let keys = steps.zip(speeds, |axis, speed| axis / 127.0 * speed);
        let within = |length: f64| keys * (self.top_speed / length).min(1.0);
        let keys = match rules.limit {
            _ if keys == ZERO => ZERO,
            KeyLimit::AllAxes | KeyLimit::Stretched => within(keys.length()),
            KeyLimit::Horizontal => within(keys.flat().length()),
            KeyLimit::WishOnly => keys,
            KeyLimit::LargestAxis => keys.unit() * (self.top_speed * steps.largest() / 127.0),
        };
        self.keys = self.nudge.vector(keys);
    }

    /// The wish on the ground and in the air.
    pub(super) fn level_wish(&self) -> Vector {
        self.view.heading * self.keys.x + self.view.right * self.keys.y
    }

    /// The wish along the view, for swimming and ladders.
    pub(super) fn view_wish(&self) -> Vector {
        self.view.forward * self.keys.x + self.view.right * self.keys.y
    }
}
