//! Ducking, standing up, the automatic tuck and the height of the eyes.

use crate::collision::Hit;
use crate::math::{Bounds, Fixed32, Ratio, Scalar, Vec3, quotient, ratio, rescaled, units};
use crate::movement::context::{Tick, micros};
use crate::movement::input::Buttons;
use crate::rules::DuckStyle;

/// The duck and eye timers count down from this.
const FULL_US: i32 = 1_000_000;
/// Eyes this near to standing height are left where they are.
const EYE_SLACK: Scalar = units(0.1);

/// How long ago a timer was set to [`FULL_US`]. A reversal can set it higher.
fn elapsed(timer_us: u32) -> i32 {
    FULL_US - timer_us.min(16 * FULL_US as u32) as i32
}

/// A timer that was set to [`FULL_US`] this long ago.
fn started(elapsed_us: i32) -> u32 {
    FULL_US.saturating_sub(elapsed_us).max(0) as u32
}

/// `part / whole`, which overshoots a little when a transition is reversed at its very end.
fn progress(part_us: i32, whole_us: i32) -> Ratio {
    let half =
        quotient(part_us, 2 * whole_us).max(const { ratio(-0.125) }).min(const { ratio(0.625) });
    half.plus(half)
}

impl Tick<'_> {
    #[inline]
    pub(crate) fn duck(&mut self) {
        let player = &*self.player;
        let busy = self.holds(Buttons::DUCK) | player.ducked | player.duck_moving;
        if !busy
            && (player.timers.tuck_us | player.timers.eye_us) == 0
            && player.eye_z == self.rules.hull.eye_height
        {
            return;
        }
        self.change_stance(busy);
    }

    #[inline(never)]
    fn change_stance(&mut self, busy: bool) {
        self.player.eye_z = self.player.eye_height(self.rules);
        match self.rules.duck.style {
            DuckStyle::None => {}
            DuckStyle::Instant => self.duck_instantly(),
            DuckStyle::TimedDown => self.duck_timed_down(),
            DuckStyle::Timed => self.duck_timed(),
            DuckStyle::Reversible if busy => self.duck_reversibly(),
            DuckStyle::Reversible => {}
        }
    }

    fn duck_instantly(&mut self) {
        let ducked = self.holds(Buttons::DUCK)
            || (self.player.ducked && !self.has_room_to_stand(Scalar::ZERO));
        self.set_stance(ducked, Scalar::ZERO);
    }

    fn duck_timed_down(&mut self) {
        let (rules, player) = (&self.rules.duck, &*self.player);
        let (ducked, on_ground) = (player.ducked, player.on_ground);
        if ducked {
            self.keys.scale(rules.speed_share);
        }
        if self.holds(Buttons::DUCK) {
            if self.pressed(Buttons::DUCK) && !ducked {
                self.begin_transition(0);
            }
            self.go_down(!on_ground);
        } else if ducked || self.player.duck_moving {
            // The hull grows about its centre, as if it had been ducked on the ground.
            let lift = rules.air_lift.wrapping_mul_int(i32::from(on_ground) - i32::from(ducked));
            if self.has_room_to_stand(lift) {
                self.stand(lift);
            }
        }
    }

    fn duck_timed(&mut self) {
        self.recover_eyes();
        let player = &*self.player;
        let (airborne, ducked) = (!player.on_ground, player.ducked);
        let recovering = player.timers.eye_us != 0;
        if ducked && !airborne {
            self.keys.scale(self.rules.duck.speed_share);
        }
        if player.timers.tuck_us != 0 {
            if !ducked {
                self.crouch(self.rules.duck.air_lift);
            } else if !self.holds(Buttons::DUCK) {
                self.untuck();
            }
        } else if self.holds(Buttons::DUCK) {
            if !recovering {
                if self.pressed(Buttons::DUCK) && !ducked {
                    self.begin_transition(0);
                }
                self.go_down(ducked || airborne);
            }
        } else if player.duck_moving || ducked {
            if player.tuck_pending {
                self.untuck();
            }
            if !recovering {
                self.come_up_timed(ducked, airborne);
            }
        } else if !recovering && player.eye_z.minus(self.rules.hull.eye_height).size() > EYE_SLACK {
            self.player.eye_z = self.rules.hull.eye_height;
        }
    }

    fn come_up_timed(&mut self, was_ducked: bool, was_airborne: bool) {
        if self.released(Buttons::DUCK) {
            if was_ducked {
                self.player.timers.duck_us = started(0);
            } else if self.player.duck_moving {
                self.reverse(self.rules.duck.down_ms, self.rules.duck.up_ms);
            }
        }
        if self.has_room_to_drop_feet() {
            if self.player.duck_moving || self.player.ducked {
                self.come_up(was_airborne);
            }
        } else if self.player.timers.duck_us != started(0) {
            self.player.timers.duck_us = started(0);
            self.set_stance(true, Scalar::ZERO);
        }
    }

    fn duck_reversibly(&mut self) {
        let (rules, ducked, airborne) =
            (&self.rules.duck, self.player.ducked, !self.player.on_ground);
        self.keys.scale(rules.speed_share);
        if self.holds(Buttons::DUCK) {
            if self.pressed(Buttons::DUCK) && !ducked {
                self.begin_transition(0);
            } else if self.pressed(Buttons::DUCK) && self.player.duck_moving {
                self.reverse(rules.up_ms, rules.down_ms);
            }
            return self.go_down(airborne);
        }
        if self.released(Buttons::DUCK) && ducked {
            self.begin_transition(0);
        } else if self.released(Buttons::DUCK) {
            self.reverse(rules.down_ms, rules.up_ms);
        }
        if self.has_room_to_drop_feet() {
            self.come_up(airborne);
        } else {
            self.player.timers.duck_us = started(0);
        }
    }

    fn begin_transition(&mut self, elapsed_us: i32) {
        (self.player.timers.duck_us, self.player.duck_moving) = (started(elapsed_us), true);
    }

    /// Turns a transition round, so that it carries on from the same height.
    fn reverse(&mut self, old_ms: u16, new_ms: u16) {
        let as_scalar = |micros: i32| Scalar::from_bits(micros);
        let (old_us, new_us) = (micros(old_ms) as i32, micros(new_ms) as i32);
        let done = as_scalar(elapsed(self.player.timers.duck_us));
        let done = rescaled(done, as_scalar(new_us), as_scalar(old_us));
        self.begin_transition(new_us.saturating_sub(done.to_bits()));
    }

    /// How far a transition of this length has got, or `None` once it is over.
    fn transition(&self, length_ms: u16) -> Option<Ratio> {
        let (done, length) = (elapsed(self.player.timers.duck_us), micros(length_ms) as i32);
        let over = if self.rules.duck.finish_again { done > length } else { done >= length };
        (!over).then(|| progress(done, length))
    }

    fn go_down(&mut self, at_once: bool) {
        if self.player.duck_moving {
            match self.transition(self.rules.duck.down_ms).filter(|_| !at_once) {
                Some(done) => self.blend_eyes(done),
                None => self.crouch(self.lift_if_airborne()),
            }
        }
    }

    fn come_up(&mut self, at_once: bool) {
        match self.transition(self.rules.duck.up_ms).filter(|_| !at_once) {
            Some(done) => {
                self.blend_eyes(Ratio::ONE.minus(done));
                self.player.duck_moving = true;
            }
            None => self.stand(self.lift_if_airborne().negated()),
        }
    }

    /// The short hull, raised by no more than it shrinks, is inside the tall one: it always fits.
    fn crouch(&mut self, lift: Scalar) {
        if !self.player.ducked || self.rules.duck.finish_again {
            self.set_stance(true, if self.player.ducked { Scalar::ZERO } else { lift });
            if self.player.on_ground || self.rules.duck.style != DuckStyle::TimedDown {
                self.classify();
            }
        }
    }

    fn stand(&mut self, lift: Scalar) {
        (self.player.tuck_pending, self.player.timers.duck_us) = (false, 0);
        self.set_stance(false, lift);
        self.classify();
    }

    fn set_stance(&mut self, ducked: bool, lift: Scalar) {
        let player = &mut *self.player;
        (player.ducked, player.duck_moving) = (ducked, false);
        self.hull = self.rules.hull(ducked);
        player.eye_z = self.rules.resting_eye_z(ducked);
        player.position = self.space.in_range(player.position.raised(lift));
    }

    /// Puts the feet down on ground that is within the tuck, and lets the eyes catch up.
    fn untuck(&mut self) {
        if self.put_feet_down() {
            self.classify();
        }
    }

    fn put_feet_down(&mut self) -> bool {
        let (rules, feet) = (&self.rules.duck, self.player.position);
        if self.space.is_open(self.hull, &feet, &Vec3::vertical(rules.air_lift.negated())) {
            return false;
        }
        let down = self.space.lift(self.hull, feet, rules.air_lift.negated());
        if down.is_clear() || self.space.is_inside(self.rules.hull(false), &down.end) {
            return false;
        }
        let drop = feet.z.minus(down.end.z);
        self.bumps.ground |= self.is_standable(down.normal);
        self.player.timers.tuck_us = 0;
        (self.player.tuck_pending, self.player.timers.duck_us) = (false, 0);
        self.set_stance(false, drop.negated());
        self.player.eye_z = self.player.eye_z.minus(rules.air_lift).plus(drop);
        let recovered = Scalar::from_bits(micros(rules.up_ms) as i32).times(down.fraction);
        self.player.timers.eye_us = started(recovered.to_bits());
        true
    }

    pub(super) fn lift_if_airborne(&self) -> Scalar {
        if self.player.on_ground { Scalar::ZERO } else { self.rules.duck.air_lift }
    }

    fn has_room_to_drop_feet(&self) -> bool {
        let drop = self.lift_if_airborne().negated();
        let hit = self.space.probe(self.rules.hull(false), self.player.position, drop);
        hit.is_clear() && !hit.started_inside
    }

    fn has_room_to_stand(&self, lift: Scalar) -> bool {
        !self.space.is_inside(self.rules.hull(false), &self.player.position.raised(lift))
    }

    fn recover_eyes(&mut self) {
        if self.player.timers.eye_us != 0 {
            let (done, length) =
                (elapsed(self.player.timers.eye_us), micros(self.rules.duck.up_ms) as i32);
            if done > length {
                (self.player.timers.eye_us, self.player.eye_z) = (0, self.rules.hull.eye_height);
            } else {
                self.blend_eyes(Ratio::ONE.minus(progress(done, length)));
            }
        }
    }

    /// Eases the eyes from standing, at 0, to ducked, at 1.
    fn blend_eyes(&mut self, ducked: Ratio) {
        let hull = &self.rules.hull;
        let half_eased = ducked.times(ducked).times(const { ratio(1.5) }.minus(ducked));
        let half_drop = hull.eye_height.minus(hull.ducked_eye_height).times(half_eased);
        self.player.eye_z = hull.eye_height.minus(half_drop).minus(half_drop);
    }

    /// Keeps the eyes clear of a low ceiling.
    pub(crate) fn keep_eyes_clear(&mut self) {
        if self.rules.duck.eye_clearance == Scalar::ZERO {
            return;
        }
        let (clearance, player) = (self.rules.duck.eye_clearance, &*self.player);
        let resting = self.rules.resting_eye_z(player.ducked && !player.duck_moving);
        let up_to_eyes = Bounds::new(self.hull.min, self.hull.max.with_z(resting));
        let is_open = self.space.is_open(&up_to_eyes, &player.position, &Vec3::vertical(clearance));
        let hit = if is_open {
            Hit::CLEAR
        } else {
            self.space.probe(&up_to_eyes, player.position, clearance)
        };
        if !hit.is_clear() {
            let lowered = resting.minus(clearance).plus(clearance.times(hit.fraction));
            let upright = !player.ducked && !player.duck_moving;
            self.player.eye_z = if upright { lowered } else { lowered.min(player.eye_z) };
        } else if self.rules.duck.style == DuckStyle::Reversible && !player.duck_moving {
            self.player.eye_z = resting;
        }
    }
}
