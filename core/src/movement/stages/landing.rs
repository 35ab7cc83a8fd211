//! What finding the ground, or losing it, does to the player.

use crate::collision::{BodyId, Hit};
use crate::math::{Dir, Fixed32, Grip, Ratio, Scalar};
use crate::movement::context::{Tick, micros};
use crate::movement::event::Event;
use crate::movement::motion::detour;
use crate::rules::{Landing, Settle};

impl Tick<'_> {
    #[inline(always)]
    pub(super) fn find_ground(&mut self, hit: &Hit) {
        let rules = &self.rules.footing;
        let was_on_ground = self.player.on_ground;
        if !was_on_ground && !self.land(hit.normal) {
            return;
        }
        self.contact = hit.normal;
        let player = &mut *self.player;
        (player.on_ground, player.grip) = (true, hit.surface.grip.min(Grip::ONE));
        (player.timers.water_jump_us, player.timers.coyote_us) = (0, 0);
        if rules.landing != Landing::KeepFall {
            player.velocity.z = Scalar::ZERO;
        }
        self.stand_on(hit.surface.body);

        if self.rules.may_settle && hit.fraction != Ratio::ZERO {
            self.settle_on_ground(was_on_ground);
        }
    }

    fn settle_on_ground(&mut self, was_on_ground: bool) {
        let settles = match self.rules.footing.settle {
            Settle::Always => true,
            Settle::UnlessSwimming => !self.is_swimming(),
            Settle::Never => was_on_ground,
        };
        if settles {
            let depth = self.rules.probe_depths[usize::from(was_on_ground)];
            let floor = self.space.lift(self.hull, self.player.position, depth.negated());
            self.step_down_to(floor.end, floor.normal);
        }
    }

    /// Returns false if the player stays in the air.
    #[inline(never)]
    fn land(&mut self, normal: Dir) -> bool {
        let (rules, velocity) = (&self.rules.footing, self.player.velocity);
        if !self.bumps.ground && (rules.landing == Landing::OnContact || self.is_over_lip(normal)) {
            self.fall_free();
            return false;
        }
        if rules.landing == Landing::Deflect {
            let deflected = self.clipped(velocity.raised(self.half_fall().negated()), &normal);
            if deflected.z > rules.lift_off_speed {
                return false;
            }
            if deflected.horizontal().length_squared() > velocity.horizontal().length_squared() {
                self.player.velocity = deflected;
            }
        }
        let fall_speed = self.start_rise.negated().max(Scalar::ZERO);
        if fall_speed > rules.hard_landing_speed {
            self.player.timers.landing_us = micros(rules.hard_landing_ms);
        }
        self.events.push(Event::Landed { fall_speed });
        true
    }

    /// Whether the ground below is only the top of a lip on a ramp or a wall.
    fn is_over_lip(&self, normal: Dir) -> bool {
        self.meets_surfaces() && {
            let depth = self.probe_depth();
            let spot = self.space.lift(self.hull, self.player.position, depth.negated()).end;
            let down = -Dir::UP.to_long_vector();
            detour(&self.space, self.hull, spot, down, normal, 0).is_some()
        }
    }

    /// There is nothing to stand on.
    #[inline(always)]
    pub(super) fn fall_free(&mut self) {
        let rules = &self.rules.footing;
        if self.bumps.ground && rules.landing == Landing::OnContact {
            // The player touched the ground and slid off its edge within one tick.
            self.player.timers.coyote_us = micros(self.rules.jump.coyote_ms);
        }
        self.lose_ground();
        if self.player.velocity.z.is_positive() {
            self.player.grip = self.rules.rising_grip;
        }
    }

    /// Leaves the ground without meaning to.
    #[inline]
    pub(super) fn lose_ground(&mut self) {
        if self.player.on_ground {
            self.player.timers.coyote_us = micros(self.rules.jump.coyote_ms);
        }
        self.leave_ground();
    }

    #[inline]
    pub(crate) fn leave_ground(&mut self) {
        self.contact = Dir::ZERO;
        self.player.on_ground = false;
        self.stand_on(BodyId::STATIC);
    }
}
