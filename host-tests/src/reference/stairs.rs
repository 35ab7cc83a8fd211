//! Going over a step instead of sliding along it, and down what falls away.

use strafix::rules::StepRoute;
use strafix::{Event, units};

use super::level::Trace;
use super::vector::{Real, UP, Vector};
use super::{Mechanic, State, Tick};

impl Tick<'_> {
    pub(super) fn step_or_slide(&mut self, with_gravity: bool) {
        let (before, route_before) = (self.player, self.route.clone());
        if !self.slide(with_gravity) {
            return;
        }
        let (low, low_route, step) = (self.player, self.route.clone(), &self.rules.step);
        let height = step.height.real() + step.margin.real();
        let blocker = low_route.first_normal.unwrap_or_default();
        if step.route == StepRoute::High
            && low.velocity.z > 0.0
            && !self.is_standable(self.sweep(before.position, -UP * height).normal)
        {
            return;
        }

        (self.player, self.route) = (before, route_before);
        let floor = self.go_over(height, with_gravity);
        let distance = |end: State| (end.position - before.position).flat().length();
        match step.route {
            StepRoute::High if floor.is_clear() => {}
            StepRoute::High => self.set_velocity(self.clip(self.player.velocity, floor.normal)),
            _ if self.is_standable(floor.normal)
                && distance(self.player) >= distance(low) - 1e-9 =>
            {
                self.player.velocity.z = low.velocity.z;
            }
            StepRoute::Farther => {
                (self.player, self.route) = (low, low_route);
                return;
            }
        }
        let rise = self.player.position.z - before.position.z;
        let is_stair = self.is_standable(floor.normal) && !self.is_standable(blocker);
        if is_stair && self.nudge.number(rise) > self.rules.hull.skin.real() {
            self.events.push(Event::Stepped { height: units(rise) });
            self.note(Mechanic::Step);
        }
    }

    /// Up, along and down again. Returns what the player came down on.
    fn go_over(&mut self, height: f64, with_gravity: bool) -> Trace {
        let (start, first_point) = (self.player.position, self.route.points.len());
        let (_, top) = self.trace(start, UP * height);
        self.move_to(top);
        self.slide(with_gravity);
        let drop = if self.rules.step.route == StepRoute::High { top.z - start.z } else { height };
        let (floor, end) = self.trace(self.player.position, -UP * drop);
        // Triggers see the player rise only as far as they end up.
        for (point, _) in &mut self.route.points[first_point..] {
            point.z -= self.player.position.z - end.z;
        }
        self.player.position = end;
        self.route.met_ground |= self.is_standable(floor.normal);
        floor
    }

    /// Follows ground that falls away by up to a step.
    pub(super) fn snap_down(&mut self) {
        let feet = self.player.position;
        let (_, top) = self.trace(feet, UP * 2.0);
        let (floor, end) = self.trace(top, UP * (feet.z - self.rules.step.height.real() - top.z));
        if floor.fraction > 0.0
            && self.is_standable(floor.normal)
            && (end.z - feet.z).abs() > 1.0 / 64.0
        {
            self.step_down_to(end, floor.normal);
        }
    }

    pub(super) fn step_down_to(&mut self, end: Vector, normal: Vector) {
        let height = end.z - self.player.position.z;
        if normal == UP && height < -2.0 {
            self.events.push(Event::Stepped { height: units(height) });
        }
        self.move_to(end);
    }
}
