//! The ground test: landing, and leaving the ground.

use crate::collision::{BodyId, Hit};
use crate::context::{Tick, micros};
use crate::event::Event;
use crate::math::{Bounds, Dir, Fixed32, Grip, Ratio, Scalar};
use crate::rules::{LadderStyle, Landing, LiftOff, Quarters, Settle, Stick};

impl Tick<'_, '_> {
    /// What is checked before anything moves.
    #[inline]
    pub(crate) fn check_footing(&mut self) {
        if self.rules.footing.test_first || self.player.on_ladder {
            self.classify();
        } else if self.player.velocity.z > self.rules.footing.launch_speed {
            self.leave_ground();
        }
    }

    /// Works out the water level, and whether the player is on the ground.
    #[inline(never)]
    pub(crate) fn classify(&mut self) {
        // The level is measured where the player ends up, unless it decides where that is.
        let settles_first = self.rules.footing.settle == Settle::Always;
        if !settles_first {
            self.measure_water();
        }
        self.test_ground();
        if settles_first {
            self.measure_water();
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn test_ground(&mut self) {
        let (rules, velocity) = (&self.rules.footing, self.player.velocity);
        if !rules.keep_grip {
            self.player.grip = Grip::ONE;
        }
        let rising = velocity.z.is_positive();
        let climbing = self.player.on_ladder && self.rules.ladder.style == LadderStyle::Probe;
        let thrown = rules.lift_off == LiftOff::Upward && velocity.z > rules.lift_off_speed;
        if rising && (thrown || climbing) {
            return self.lose_ground();
        }

        let mut depth = rules.probe_depth;
        if self.rules.step.stick == Stick::DeepProbe && self.player.on_ground {
            depth = depth.plus(self.rules.step.height);
        }
        let hit = self.space.probe_here(self.hull, self.player.position, depth.negated());
        let leaving = || {
            rules.lift_off == LiftOff::FromSurface
                && velocity.along(hit.normal) > rules.lift_off_speed
        };
        if hit.is_clear() || (rising && leaving()) {
            self.fall_free();
        } else if self.is_standable(hit.normal) {
            self.find_ground(&hit, depth);
        } else {
            self.find_steep_ground(&hit, depth);
        }
    }

    #[inline(never)]
    fn find_steep_ground(&mut self, hit: &Hit, depth: Scalar) {
        let quarters = self.rules.footing.quarters;
        let footing = if quarters == Quarters::Ignore { None } else { self.probe_quarters(depth) };
        match footing {
            Some(_) if quarters == Quarters::Hold => {}
            Some(footing) => self.find_ground(&footing, depth),
            None => {
                self.fall_free();
                self.contact = hit.normal;
            }
        }
    }

    fn probe_quarters(&self, depth: Scalar) -> Option<Hit> {
        let hull = self.hull;
        [(false, false), (true, true), (false, true), (true, false)].into_iter().find_map(
            |(east, north)| {
                let mut quarter: Bounds = *hull;
                *if east { &mut quarter.min.x } else { &mut quarter.max.x } = Scalar::ZERO;
                *if north { &mut quarter.min.y } else { &mut quarter.max.y } = Scalar::ZERO;
                let hit = self.space.probe(&quarter, self.player.position, depth.negated());
                self.is_standable(hit.normal).then_some(hit)
            },
        )
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn find_ground(&mut self, hit: &Hit, depth: Scalar) {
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

        let settles = match rules.settle {
            Settle::Always => true,
            Settle::UnlessSwimming => !self.is_swimming(),
            Settle::Never => was_on_ground && self.rules.step.stick == Stick::DeepProbe,
        };
        if settles && hit.fraction != Ratio::ZERO {
            let floor = self.space.lift(self.hull, self.player.position, depth.negated());
            self.step_down_to(floor.end, floor.hit.normal);
        }
    }

    /// Returns false if the player stays in the air.
    #[inline(never)]
    fn land(&mut self, normal: Dir) -> bool {
        let (rules, velocity) = (&self.rules.footing, self.player.velocity);
        if rules.landing == Landing::OnContact && !self.bumps.ground {
            self.fall_free();
            return false;
        }
        if rules.landing == Landing::Deflect {
            let deflected = self.clip(velocity.raised(self.half_fall().negated()), normal);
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

    /// There is nothing to stand on.
    #[inline]
    fn fall_free(&mut self) {
        let rules = &self.rules.footing;
        if self.bumps.ground && rules.landing == Landing::OnContact {
            // The player touched the ground and slid off its edge within one tick.
            self.player.timers.coyote_us = micros(self.rules.jump.coyote_ms);
        }
        self.lose_ground();
        if self.player.velocity.z.is_positive() {
            let grip = rules.rising_grip.to_bits() >> (Ratio::FRAC_NBITS - Grip::FRAC_NBITS);
            self.player.grip = Grip::from_bits(grip as u16);
        }
    }

    /// Leaves the ground without meaning to.
    #[inline]
    fn lose_ground(&mut self) {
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
