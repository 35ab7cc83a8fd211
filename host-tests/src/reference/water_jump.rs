//! Jumping out of water on to a ledge.

use strafix::rules::WaterJumpStyle::{Climb, PointsThenCoast, PointsThenFly, Rays, Sweeps};
use strafix::{Buttons, Kind};

use super::level::Hull;
use super::vector::{Real, UP, Vector};
use super::{Mechanic, Tick, micros};

/// A player who sinks faster than this does not jump out.
const FASTEST_SINK: f64 = -180.0;

impl Tick<'_> {
    pub(super) fn look_for_ledge_by_points(&mut self) {
        let (jump, player) = (&self.rules.water_jump, self.player);
        let direction = match jump.style {
            PointsThenCoast if player.velocity.z >= FASTEST_SINK => Some(self.view.heading),
            PointsThenFly => Some(self.view.forward),
            _ => None,
        };
        let ready = player.water_level == 2
            && player.timers.water_jump_us == 0
            && player.timers.landing_us == 0;
        if let Some(direction) = direction.filter(|_| ready && self.points_find_ledge()) {
            self.set_velocity(direction * jump.push_speed.real());
            self.begin_water_jump();
        }
        if self.is_coasting() && self.player.velocity.z < 0.0 {
            self.player.timers.water_jump_us = 0;
        }
    }

    pub(super) fn look_for_wall_to_climb(&mut self) {
        let (jump, velocity) = (&self.rules.water_jump, self.player.velocity);
        if self.player.water_level != 2
            || velocity.z < FASTEST_SINK
            || velocity.dot(self.view.heading) < 0.0
        {
            return;
        }
        let wall = match jump.style {
            Sweeps => self.wall_by_sweeps(),
            Rays => self.wall_by_rays(),
            _ => None,
        };
        if let Some(normal) = wall {
            self.player.water_jump_push = -normal.flat() * jump.push_speed.real();
            self.begin_water_jump();
        }
    }

    /// Throws a swimmer to 4 units above a bank, and 4 units over its edge.
    pub(super) fn look_for_bank(&mut self) {
        let (jump, player) = (&self.rules.water_jump, self.player);
        if jump.style != Climb
            || player.water_level != 2
            || player.timers.water_jump_us != 0
            || player.velocity.z < FASTEST_SINK
            || player.velocity.dot(self.view.heading) < -1.0
        {
            return;
        }
        let (feet, step) = (player.position, &self.rules.step);
        let ahead = self.nudge.vector(self.ledge_reach());
        let knees = self.trace(feet, UP * (step.height.real() + step.margin.real())).1;
        let (wall, at_wall) = self.trace(knees, ahead);
        let under = self.wet_share(feet + UP * self.waist(), feet + UP * player.eye_z);
        let surface = self.waist() + (player.eye_z - self.waist()) * under;
        let tallest = surface + jump.solid_height.real() + self.rules.hull.skin.real();
        let over = self.trace(self.trace(feet, UP * tallest).1, ahead).1;
        let (top, on_top) = self.trace(over, UP * (knees.z - over.z));
        if wall.is_clear()
            || wall.trapped
            || self.is_standable(wall.normal)
            || !self.is_standable(top.normal)
        {
            return;
        }
        let (gravity, inwards) = ((self.fall() / self.dt).max(0.0), -wall.normal.flat().unit());
        let peak = self.nudge.number(on_top.z - feet.z + 4.0).max(0.0);
        let up_speed = libm::sqrt(2.0 * gravity * peak).max(jump.up_speed.real());
        let distance = self.nudge.number((at_wall - feet).dot(inwards) + 4.0);
        let needed = if up_speed > 0.0 { distance * gravity / up_speed } else { 0.0 };
        self.leave_ground();
        self.begin_water_jump();
        self.player.water_jump_push = inwards * needed.max(jump.push_speed.real());
        self.player.velocity.z = up_speed;
    }

    fn begin_water_jump(&mut self) {
        let jump = &self.rules.water_jump;
        self.note(Mechanic::WaterJump);
        self.player.velocity.z = jump.up_speed.real();
        self.player.timers.water_jump_us = micros(jump.duration_ms);
        self.player.jump_held |= jump.style != PointsThenFly && self.holds(Buttons::JUMP);
    }

    /// Holding jump runs the timer down.
    pub(super) fn spend_water_jump(&mut self) {
        // The sweeps style takes the tick in seconds off a timer in milliseconds.
        let slowly = self.rules.water_jump.style == Sweeps;
        let spent = if slowly { self.rules.tick_ms.real() as u32 } else { self.tick_us };
        if self.holds(Buttons::JUMP) {
            self.player.timers.water_jump_us =
                self.player.timers.water_jump_us.saturating_sub(spent);
        }
    }

    fn ledge_reach(&self) -> Vector {
        self.view.heading * self.rules.water_jump.reach.real()
    }

    fn wall_by_sweeps(&self) -> Option<Vector> {
        let (position, ahead) = (self.player.position, self.ledge_reach());
        let wall = self.sweep(position + UP * (self.hull().max.z / 2.0), ahead);
        let high = position + UP * (self.player.eye_z + 8.0);
        let found = !wall.is_clear()
            && self.sweep(high, ahead).is_clear()
            && self.is_standable(self.sweep(high + ahead, UP * -1024.0).normal);
        found.then_some(wall.normal)
    }

    fn wall_by_rays(&self) -> Option<Vector> {
        let ray = |height: f64| {
            self.sweep_box(Hull::POINT, self.player.position + UP * height, self.ledge_reach())
        };
        let height = self.hull().max.z;
        let (wall, above) = (ray(height / 2.0 + 8.0), ray(height));
        (!wall.is_clear() && wall.normal.z.abs() < 0.1 && above.is_clear() && !above.started_inside)
            .then_some(wall.normal)
    }

    fn points_find_ledge(&self) -> bool {
        let jump = &self.rules.water_jump;
        let point = |height: f64| self.player.position + self.ledge_reach() + UP * height;

        let above = point(jump.clear_height.real());
        self.level.is_solid_at(point(jump.solid_height.real()))
            && !self.level.is_solid_at(above)
            && !self.level.holds(Kind::Water, above)
    }

    /// In the kind of water jump that moves as usual, but without friction or acceleration.
    pub(super) fn is_coasting(&self) -> bool {
        self.rules.water_jump.style == PointsThenCoast && self.player.timers.water_jump_us != 0
    }

    /// In the kind of water jump that holds its push into the wall.
    pub(super) fn is_pushing_over_ledge(&self) -> bool {
        matches!(self.rules.water_jump.style, Sweeps | Rays | Climb)
            && self.player.timers.water_jump_us != 0
    }

    pub(super) fn push_over_ledge(&mut self) {
        let climbs = self.rules.water_jump.style == Climb;
        let half_fall = if climbs { self.fall() / 2.0 } else { 0.0 };
        self.player.velocity = self.player.water_jump_push.with_z(self.player.velocity.z);
        self.pull_down(half_fall);
        self.with_base_velocity(|tick| _ = tick.slide(false));
        self.pull_down(half_fall);
        let player = &mut self.player;
        let is_over = if climbs { player.velocity.z <= 0.0 } else { player.water_level == 0 };
        let left = player.timers.water_jump_us.saturating_sub(self.tick_us);
        player.timers.water_jump_us = if is_over { 0 } else { left };
        self.measure_water();
    }

    /// A tick of the kind of water jump that flies under double gravity.
    pub(super) fn fly_over_ledge(&mut self) {
        self.apply_early_gravity();
        self.fly();
        self.pull_down(self.fall());
        if self.player.velocity.z < 0.0 {
            self.player.timers.water_jump_us = 0;
        }
        self.classify();
    }
}
