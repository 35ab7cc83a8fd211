//! The water level, swimming and jumping out.

use strafix::rules::{FrictionModel, Gait, GravityTiming, Landing, SwimRise, SwimTravel, Waist};
use strafix::{Buttons, Kind};

use super::vector::{Real, UP, Vector, ZERO};
use super::{Mechanic, Tick};

/// Where one of the three points was last looked up in this tick, and whether it was wet.
pub type Look = Option<(Vector, bool)>;

impl Tick<'_> {
    pub(super) fn is_swimming(&self) -> bool {
        self.player.water_level >= 2
    }

    pub(super) fn waist(&self) -> f64 {
        match self.rules.water.waist {
            Waist::HalfHull => self.hull().max.z / 2.0,
            Waist::HalfEyes => self.player.eye_z / 2.0,
        }
    }

    /// The share of the way from a wet point to a dry one that is wet, rounded up to a 256th.
    pub(super) fn wet_share(&self, wet: Vector, dry: Vector) -> f64 {
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..8 {
            let middle = (low + high) / 2.0;
            let is_wet =
                self.level.holds(Kind::Water, self.nudge.vector(wet + (dry - wet) * middle));
            (low, high) = if is_wet { (middle, high) } else { (low, middle) };
        }
        high
    }

    /// Gives the part of a tick beyond the surface the gravity and the drag of that side.
    pub(super) fn cross_surface(&mut self, start: Vector, was_swimming: bool) {
        let is_even = self.rules.water.travel == SwimTravel::Even;
        if !is_even || was_swimming == self.is_swimming() || self.player.on_ground {
            return;
        }
        let [start, end] = [start, self.player.position].map(|feet| feet + UP * self.waist());
        if was_swimming {
            return self.pull_down(self.fall() * (1.0 - self.wet_share(start, end)));
        }
        let under = self.wet_share(end, start);
        let applied = if self.rules.gravity_timing == GravityTiming::Split { 0.5 } else { 1.0 };
        self.pull_down(self.fall() * (1.0 - under - applied));
        self.lose(1.0, (self.rules.water.drag.real() * self.water_dt()).min(1.0) * under);
    }

    /// The tick's length, less what makes drag cover one distance at any tick rate.
    fn water_dt(&self) -> f64 {
        let is_even = self.rules.water.travel == SwimTravel::Even;
        self.dt / if is_even { 1.0 + self.rules.water.drag.real() * self.dt } else { 1.0 }
    }

    pub(super) fn measure_water(&mut self) {
        let waist = self.waist();
        let eyes = self.player.eye_z;
        self.player.water_level = if !self.is_wet(0, 1.0) {
            0
        } else if self.rules.water.eyes_first && self.is_wet(2, eyes) {
            3
        } else if !self.is_wet(1, waist) {
            1
        } else if self.rules.water.eyes_first || !self.is_wet(2, eyes) {
            2
        } else {
            3
        };
    }

    fn is_wet(&mut self, which: usize, height: f64) -> bool {
        let point = self.player.position + UP * height;
        let near = |&(place, _): &(Vector, bool)| {
            (point - place).length() <= self.rules.water.reuse_within.real()
        };
        let look = self.looks[which].filter(near);
        let look = look.unwrap_or_else(|| (point, self.level.holds(Kind::Water, point)));
        self.looks[which] = Some(look);
        look.1
    }

    /// The share of the speed that the water takes in a tick.
    pub(super) fn water_drag(&self) -> f64 {
        let water = &self.rules.water;
        let depth = if water.drag_by_level { f64::from(self.player.water_level) } else { 1.0 };
        water.drag.real() * depth * self.fluid_grip() * self.water_dt()
    }

    pub(super) fn swim(&mut self) {
        self.note(Mechanic::Water);
        self.look_for_wall_to_climb();
        let paddle_speed = self.rules.water.paddle_speed.real();
        let paddles = self.holds(Buttons::JUMP) && paddle_speed != 0.0;
        let is_even = self.rules.water.travel == SwimTravel::Even;
        if self.player.timers.water_jump_us != 0 {
            self.spend_water_jump();
        } else if paddles && !is_even {
            self.leave_ground();
            self.player.velocity.z = paddle_speed;
        }
        if !self.is_coasting() {
            self.slow_swimmer();
            self.accelerate_swimmer();
        }
        if is_even && paddles {
            self.player.velocity.z = self.player.velocity.z.max(paddle_speed);
        }
        if is_even && self.player.velocity.z > 0.0 {
            self.leave_ground();
        }
        if self.rules.water.travel == SwimTravel::Slide
            && self.player.velocity.dot(self.contact) < 0.0
        {
            self.redirect();
        }
        self.with_base_velocity(Self::travel_through_water);
        self.classify();
        if self.player.on_ground && self.rules.footing.landing != Landing::KeepFall {
            self.player.velocity.z = 0.0;
        }
    }

    fn slow_swimmer(&mut self) {
        let (model, velocity) = (self.rules.ground.friction_model, self.player.velocity);
        let level_only = self.player.on_ground && model == FrictionModel::HorizontalSlowsAll;
        let speed = if level_only { velocity.flat().length() } else { velocity.length() };
        if speed < 1.0
            && matches!(model, FrictionModel::AllAxes | FrictionModel::HorizontalSlowsAll)
        {
            self.player.velocity = UP * velocity.z;
        } else {
            self.lose(1.0, self.water_drag());
        }
        if self.player.velocity.length() < self.rules.water.halt_speed.real() {
            self.player.velocity = ZERO;
        }
    }

    fn swimmer_wish(&self) -> Vector {
        let water = &self.rules.water;
        let slowed = self.rules.speed.gait == Gait::SlowKey && self.holds(Buttons::SPRINT);
        let boost = match water.rise {
            SwimRise::Boosted => self.top_speed,
            SwimRise::WithSlowKey if slowed => self.top_speed,
            SwimRise::WithSlowKey | SwimRise::None => 0.0,
        };
        let rise = if water.rise != SwimRise::None && self.holds(Buttons::JUMP) {
            boost
        } else if self.keys == ZERO {
            -water.sink_speed.real()
        } else {
            self.keys.z + (2.0 * self.keys.x * self.view.forward.z).clamp(0.0, boost)
        };
        self.view_wish() + UP * rise
    }

    fn accelerate_swimmer(&mut self) {
        let (water, wish) = (&self.rules.water, self.nudge.vector(self.swimmer_wish()));
        let speed = wish.length().min(self.top_speed * water.top_share.real());
        let speed = speed * water.wish_share.real();
        let gain = water.acceleration.real() * speed * self.fluid_grip() * self.water_dt();
        if !water.limit_whole_speed {
            return self.accelerate(wish.unit(), speed, gain);
        }
        let room = speed - self.player.velocity.length();
        if speed >= 0.1 && room > 0.0 {
            self.set_velocity(self.player.velocity + wish.unit() * room.min(gain));
        }
    }

    fn travel_through_water(&mut self) {
        let (feet, delta) = (self.player.position, self.player.velocity * self.dt);
        let dropped_in = match self.rules.water.travel {
            SwimTravel::Slide => false,
            SwimTravel::Even => return self.step_or_slide(false),
            SwimTravel::Drop => self.drop_in(feet + delta, feet),
            _ if self.sweep(feet, delta).is_clear() => self.drop_in(feet + delta, feet + delta),
            _ if self.player.on_ground => return self.step_or_slide(false),
            SwimTravel::SweepThenDrop => false,
        };
        if !dropped_in {
            self.slide(false);
        }
    }

    /// Comes down on `target` from above. The games let that pass through a wall; here the hull
    /// must still overlap a place that it has `reached`.
    fn drop_in(&mut self, target: Vector, reached: Vector) -> bool {
        let height = UP * (self.rules.step.height.real() + 1.0);
        let (floor, end) = self.trace(target + height, -height);
        if floor.started_inside || !self.hull().at(end).touches(self.hull().at(reached)) {
            return false;
        }
        self.note_hit(&floor);
        self.route.time = 1.0;
        self.move_to(end);
        true
    }
}
