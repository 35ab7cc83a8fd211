//! Stepping up what blocks a move, and down what falls away.

use super::slide::Blocked;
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
        if let Some(blocked) = self.try_straight(falling) {
            self.try_step(&blocked, velocity);
        }
    }

    #[inline(never)]
    fn try_step(&mut self, blocked: &Blocked, start_velocity: Vec3) {
        let (start, mark) =
            (Outcome { velocity: start_velocity, ..self.outcome() }, self.path.mark());
        let (route, height) =
            (self.rules.step.route, self.rules.step.height.plus(self.rules.step.margin));
        // With ground below, the high route is taken whatever the low one would give.
        let must_step = route == StepRoute::High
            && self
                .is_standable(self.space.probe(self.hull, start.position, height.negated()).normal);
        if !must_step {
            self.slide_along(blocked);
            if route == StepRoute::High && self.player.velocity.z.is_positive() {
                return;
            }
        }
        let low = self.outcome();

        self.restore(&start, mark);
        let landing = self.take_high_route(height, mark, blocked.falling);
        let travel = |to: Vec3| (to - start.position).horizontal().length_squared();
        if route == StepRoute::High {
            if !landing.is_zero() {
                self.player.velocity = self.clip(self.player.velocity, landing);
            }
        } else if self.is_standable(landing) && travel(low.position) <= travel(self.player.position)
        {
            self.player.velocity.z = low.velocity.z;
        } else if self.path.is_recorded() {
            // Making the low move again is cheaper in stack than keeping both paths.
            self.restore(&start, mark);
            return self.slide(blocked.falling);
        } else {
            return self.restore(&low, mark);
        }

        let rise = self.player.position.z.minus(start.position.z);
        let was_wall = !self.is_standable(blocked.first.hit.normal);
        if was_wall && self.is_standable(landing) && rise > self.rules.hull.skin {
            self.events.push(Event::Stepped { height: rise });
        }
    }

    /// Up, along and down again. Returns the normal of what it came down on.
    fn take_high_route(&mut self, height: Scalar, mark: usize, falling: bool) -> Dir {
        let start_z = self.player.position.z;
        self.move_to(self.space.lift(self.hull, self.player.position, height).end);
        let drop = match self.rules.step.route {
            StepRoute::High => start_z.minus(self.player.position.z),
            StepRoute::Farther => height.negated(),
        };
        self.slide(falling);
        let down = self.space.lift(self.hull, self.player.position, drop);
        self.path.lower_since(mark, self.player.position.z.minus(down.end.z));
        self.player.position = down.end;
        self.bumps.ground |= self.is_standable(down.hit.normal);
        down.hit.normal
    }

    /// Keeps a walking player on ground that is up to a step lower.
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

    #[inline(always)]
    fn outcome(&self) -> Outcome {
        Outcome {
            position: self.player.position,
            velocity: self.player.velocity,
            bumps: self.bumps,
        }
    }

    fn restore(&mut self, outcome: &Outcome, mark: usize) {
        self.player.position = outcome.position;
        self.player.velocity = outcome.velocity;
        self.bumps = outcome.bumps;
        self.path.rewind(mark);
    }
}
