//! Jumping out of water on to a ledge.

use strafix::rules::WaterJumpStyle::{PointsThenCoast, PointsThenFly, Rays, Sweeps};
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
        matches!(self.rules.water_jump.style, Sweeps | Rays)
            && self.player.timers.water_jump_us != 0
    }

    pub(super) fn push_over_ledge(&mut self) {
        let player = &mut self.player;
        player.timers.water_jump_us = player.timers.water_jump_us.saturating_sub(self.tick_us);
        if player.water_level == 0 {
            player.timers.water_jump_us = 0;
        }
        player.velocity = player.water_jump_push.with_z(player.velocity.z);
        self.with_base_velocity(|tick| _ = tick.slide(false));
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
