//! Stepping up what blocks a move, and down what falls away.

use super::slide::Opening;
use crate::collision::Hit;
use crate::math::{Dir, Fixed32, Ratio, Scalar, Vec3, units};
use crate::movement::context::{Bumps, Tick};
use crate::movement::event::Event;
use crate::movement::space::Trace;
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

impl Tick<'_> {
    /// The rest of a slide whose first sweep was blocked, and the same move from a step higher.
    #[inline(never)]
    pub(super) fn try_step(&mut self, opening: &mut Opening, trace: &mut Trace, velocity: &Vec3) {
        let start = Outcome { velocity: *velocity, ..self.outcome() };
        let (route, mark) = (self.rules.step.route, self.path.mark());
        let was_wall = !self.is_standable(trace.normal);
        // With ground below, the high route is taken whatever the low one would give.
        if route == StepRoute::Farther || !self.has_ground_below() {
            self.slide_along(opening, trace);
            if route == StepRoute::High && self.player.velocity.z.is_positive() {
                return;
            }
        }
        let low = self.outcome();

        self.restore(&start, mark);
        self.step_vertically(trace, self.rules.step_reach);
        let risen = self.player.position.z.minus(start.position.z);
        self.slide_again(opening, trace);
        self.come_down(
            trace,
            if route == StepRoute::High { risen } else { self.rules.step_reach },
            mark,
        );
        if self.keep_high_route(trace, &start, &low) {
            if was_wall {
                self.report_step(trace, start.position.z);
            }
        } else if self.path.is_recorded() {
            // Making the low move again is cheaper in stack than keeping both paths.
            self.restore(&start, mark);
            self.slide_again(opening, trace);
        } else {
            self.restore(&low, mark);
        }
    }

    #[inline]
    fn report_step(&mut self, landing: &Hit, start_z: Scalar) {
        let height = self.player.position.z.minus(start_z);
        if self.is_standable(landing.normal) && height > self.rules.hull.skin {
            self.events.push(Event::Stepped { height });
        }
    }

    #[inline]
    fn outcome(&self) -> Outcome {
        Outcome {
            position: self.player.position,
            velocity: self.player.velocity,
            bumps: self.bumps,
        }
    }

    #[inline]
    fn has_ground_below(&self) -> bool {
        self.is_standable(
            self.space
                .probe(self.hull, self.player.position, self.rules.step_reach.negated())
                .normal,
        )
    }

    #[inline]
    fn step_vertically(&mut self, trace: &mut Trace, height: Scalar) {
        self.space.lift_into(trace, self.hull, &self.player.position, height);
        self.move_to(trace.end);
    }

    #[inline]
    fn come_down(&mut self, trace: &mut Trace, drop: Scalar, mark: usize) {
        let (top, recorded) = (self.player.position.z, self.path.mark());
        self.step_vertically(trace, drop.negated());
        self.path.lower(mark..recorded, top.minus(trace.end.z));
        self.bumps.ground |= self.is_standable(trace.normal);
    }

    /// Chooses between the routes. If the high one wins, this gives it its velocity.
    #[inline]
    fn keep_high_route(&mut self, landing: &Hit, start: &Outcome, low: &Outcome) -> bool {
        let travel = |to: Vec3| (to - start.position).horizontal().length_squared();
        if self.rules.step.route == StepRoute::High {
            if !landing.normal.is_zero() {
                self.player.velocity = self.clipped(self.player.velocity, &landing.normal);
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
    pub(crate) fn snap_down(&mut self) {
        let (hull, feet) = (self.hull, self.player.position);
        let rise = Vec3::vertical(SNAP_FROM_ABOVE);
        let top = if self.space.is_open(hull, &feet, &rise) {
            feet.wrapping_add(rise)
        } else {
            self.space.lift(hull, feet, SNAP_FROM_ABOVE).end
        };
        let down = self.space.lift(hull, top, feet.z.minus(self.rules.step.height).minus(top.z));
        let height = down.end.z.minus(feet.z);
        if down.fraction > Ratio::ZERO
            && self.is_standable(down.normal)
            && height.size() > LEAST_SNAP
        {
            self.step_down_to(down.end, down.normal);
        }
    }

    pub(crate) fn step_down_to(&mut self, position: Vec3, normal: Dir) {
        self.report_drop(position.z.minus(self.player.position.z), normal);
        self.move_to(position);
    }

    /// Only a drop on to level ground is a stair; a slope needs no smoothing.
    pub(super) fn report_drop(&mut self, height: Scalar, normal: Dir) {
        if normal == Dir::UP && height < SNAP_FROM_ABOVE.negated() {
            self.events.push(Event::Stepped { height });
        }
    }

    fn restore(&mut self, outcome: &Outcome, mark: usize) {
        self.player.position = outcome.position;
        self.player.velocity = outcome.velocity;
        self.bumps = outcome.bumps;
        self.path.rewind(mark);
    }
}
