//! Stepping up what blocks a move, and down what falls away.

use super::slide::Opening;
use super::space::Trace;
use crate::collision::Hit;
use crate::context::{Bumps, Tick};
use crate::event::Event;
use crate::math::{Dir, Fixed32, Ratio, Scalar, Vec3, units};
use crate::rules::StepRoute;

/// The pull down starts this far above the feet, and is not worth making for less than the least.
const SNAP_FROM_ABOVE: Scalar = units(2.0);
const LEAST_SNAP: Scalar = units(1.0 / 64.0);

/// Where a route leaves the player.
#[derive(Clone, Copy)]
struct Outcome {
    position: Vec3,
    velocity: Vec3,
    bumps: Bumps,
}

impl Tick<'_, '_> {
    /// [`Self::slide`], and if that is blocked, the same move from a step higher.
    #[inline(never)]
    pub(crate) fn step_slide(&mut self, falling: bool) {
        let velocity = self.player.velocity;
        let mut opening = Opening::NEW;
        opening.falling = falling;
        if !self.try_straight(&mut opening) {
            self.try_step(&mut opening, &velocity);
        }
    }

    #[inline(never)]
    fn try_step(&mut self, opening: &mut Opening, velocity: &Vec3) {
        let start =
            Outcome { position: self.player.position, velocity: *velocity, bumps: self.bumps };
        let (route, mark) = (self.rules.step.route, self.path.mark());
        let was_wall = !self.is_standable(opening.trace.hit.normal);
        // With ground below, the high route is taken whatever the low one would give.
        if route == StepRoute::Farther || !self.has_ground_below() {
            self.slide_along(opening);
            if route == StepRoute::High && self.player.velocity.z.is_positive() {
                return;
            }
        }
        let low = Outcome {
            position: self.player.position,
            velocity: self.player.velocity,
            bumps: self.bumps,
        };

        self.restore(&start, mark);
        self.step_vertically(&mut opening.trace, self.step_reach());
        let risen = self.player.position.z.minus(start.position.z);
        self.slide_with(opening);
        let drop = if route == StepRoute::High { risen } else { self.step_reach() };
        self.come_down(&mut opening.trace, drop, mark);
        if self.keep_high_route(&opening.trace.hit, &start, &low) {
            if was_wall {
                self.report_step(&opening.trace.hit, start.position.z);
            }
        } else if self.path.is_recorded() {
            // Making the low move again is cheaper in stack than keeping both paths.
            self.restore(&start, mark);
            self.slide_with(opening);
        } else {
            self.restore(&low, mark);
        }
    }

    #[inline(never)]
    fn report_step(&mut self, landing: &Hit, start_z: Scalar) {
        let height = self.player.position.z.minus(start_z);
        if self.is_standable(landing.normal) && height > self.rules.hull.skin {
            self.events.push(Event::Stepped { height });
        }
    }

    fn step_reach(&self) -> Scalar {
        self.rules.step.height.plus(self.rules.step.margin)
    }

    #[inline(never)]
    fn has_ground_below(&self) -> bool {
        self.is_standable(
            self.space.probe(self.hull, self.player.position, self.step_reach().negated()).normal,
        )
    }

    #[inline(never)]
    fn step_vertically(&mut self, trace: &mut Trace, height: Scalar) {
        self.space.trace_into(trace, self.hull, &self.player.position, &mut Vec3::vertical(height));
        self.move_to(trace.end);
    }

    fn come_down(&mut self, trace: &mut Trace, drop: Scalar, mark: usize) {
        let (top, recorded) = (self.player.position.z, self.path.mark());
        self.step_vertically(trace, drop.negated());
        self.path.lower(mark..recorded, top.minus(trace.end.z));
        self.bumps.ground |= self.is_standable(trace.hit.normal);
    }

    /// Chooses between the routes. If the high one wins, this gives it its velocity.
    #[inline(never)]
    fn keep_high_route(&mut self, landing: &Hit, start: &Outcome, low: &Outcome) -> bool {
        let travel = |to: Vec3| (to - start.position).horizontal().length_squared();
        if self.rules.step.route == StepRoute::High {
            if !landing.normal.is_zero() {
                self.player.velocity = self.clip(self.player.velocity, landing.normal);
            }
        } else if self.is_standable(landing.normal)
            && travel(low.position) <= travel(self.player.position)
        {
            self.player.velocity.z = low.velocity.z;
        } else {
            return false;
        }
        true
    }

    /// Keeps a walking player on ground that is up to a step lower.
    #[inline(never)]
    pub(crate) fn snap_down(&mut self) {
        let (hull, feet) = (self.hull, self.player.position);
        let top = self.space.lift(hull, feet, SNAP_FROM_ABOVE).end;
        let down = self.space.lift(hull, top, feet.z.minus(self.rules.step.height).minus(top.z));
        let height = down.end.z.minus(feet.z);
        if down.hit.fraction > Ratio::ZERO
            && self.is_standable(down.hit.normal)
            && height.size() > LEAST_SNAP
        {
            self.step_down_to(down.end, down.hit.normal);
        }
    }

    /// Only a drop on to level ground is a stair; a slope needs no smoothing.
    pub(crate) fn step_down_to(&mut self, position: Vec3, normal: Dir) {
        let height = position.z.minus(self.player.position.z);
        if normal == Dir::UP && height < SNAP_FROM_ABOVE.negated() {
            self.events.push(Event::Stepped { height });
        }
        self.move_to(position);
    }

    fn restore(&mut self, outcome: &Outcome, mark: usize) {
        self.player.position = outcome.position;
        self.player.velocity = outcome.velocity;
        self.bumps = outcome.bumps;
        self.path.rewind(mark);
    }
}
