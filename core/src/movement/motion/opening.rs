//! How a move begins: aiming it, and its first sweep, which is usually all of it.

use super::clip::nudged;
use super::slide::Opening;
use crate::math::{Dir, Fixed32, Ratio, Vec3};
use crate::movement::context::Tick;
use crate::movement::space::Trace;

impl Tick<'_> {
    /// Moves for one tick. With `falling`, the tick's gravity acts during the move. With `steps`, a
    /// blocked move is also tried from a step higher.
    #[inline]
    pub(crate) fn slide(&mut self, falling: bool, steps: bool) {
        let velocity = self.player.velocity;
        let mut opening = Opening { falling, way: Vec3::ZERO, end_velocity: Vec3::ZERO };
        self.aim(&mut opening);
        if self.space.is_open(self.hull, &self.player.position, &opening.way) {
            return self
                .arrive_at(self.player.position.wrapping_add(opening.way), opening.end_velocity);
        }
        self.slide_near_brushes(&mut opening, steps.then_some(&velocity));
    }

    /// With `step_velocity`, a blocked move is tried again at that velocity, from a step higher.
    #[inline(never)]
    fn slide_near_brushes(&mut self, opening: &mut Opening, step_velocity: Option<&Vec3>) {
        let trace = &mut { Trace::NONE };
        if self.try_straight(opening, trace) {
            return;
        }
        match step_velocity {
            Some(velocity) => self.try_step(opening, trace, velocity),
            None => self.slide_along(opening, trace),
        }
    }

    /// The same kind of slide from where the player is now, without steps.
    #[inline(never)]
    pub(super) fn slide_again(&mut self, opening: &mut Opening, trace: &mut Trace) {
        self.aim(opening);
        if !self.try_straight(opening, trace) {
            self.slide_along(opening, trace);
        }
    }

    /// Sets the velocity for the first sweep, and fills in the opening.
    #[inline(always)]
    fn aim(&mut self, opening: &mut Opening) {
        opening.end_velocity = self.player.velocity;
        let has_contact = !self.contact.is_zero();
        if opening.falling {
            opening.end_velocity.z = opening.end_velocity.z.minus(self.fall);
            self.pull_down(self.half_fall());
            if has_contact {
                self.clip_to_contact();
            }
        }
        opening.way = self.player.velocity.over(self.rules.dt);
        if has_contact && self.contact != Dir::UP {
            opening.way = nudged(opening.way, [&self.contact, &Dir::ZERO]);
        }
    }

    /// Returns false if the first sweep is blocked. Then the player has not moved yet.
    #[inline(always)]
    fn try_straight(&mut self, opening: &mut Opening, trace: &mut Trace) -> bool {
        self.trace_from_feet(trace, &mut opening.way);
        let is_clear = trace.is_clear();
        if is_clear {
            self.arrive_at(trace.end, opening.end_velocity);
        }
        is_clear
    }

    #[inline]
    fn arrive_at(&mut self, position: Vec3, velocity: Vec3) {
        self.path.time = Ratio::ONE;
        self.player.velocity = velocity;
        self.move_to(position);
    }
}
