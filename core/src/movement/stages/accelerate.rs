//! Acceleration towards the wish, on the ground and in the air.

use crate::math::{Dir, Fixed32, Grip, Rate, Ratio, Scalar, Vec3, gripped, units};
use crate::movement::context::Tick;
use crate::rules::{DuckStyle, KeyLimit};

/// The turn of air control, per unit of its rule and per second.
const CONTROL_SPEED: Scalar = units(32.0);

/// Where the player wants to go, and how fast.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    pub direction: Dir,
    pub speed: Scalar,
}

impl Tick<'_> {
    #[inline(always)]
    pub(crate) fn accelerate(&mut self) {
        if self.keys.speed != Scalar::ZERO {
            let direction = self.heading().turned(-self.keys.side_share, self.keys.forward_share);
            let wish = Wish { direction, speed: self.keys.speed };
            if !self.player.on_ground {
                self.accelerate_in_air(wish);
            } else if self.rules.ground.follow_slope
                && self.contact != Dir::UP
                && !self.contact.is_zero()
            {
                self.accelerate_on_slope();
            } else {
                self.accelerate_on_ground(wish);
            }
        }
        if self.player.on_ground {
            self.cap_ground_speed();
        }
    }

    /// Adds up to `gain` along `direction`, until the speed along it is `limit`. Nothing limits
    /// the speed across it, which is all that air strafing needs.
    #[inline]
    pub(super) fn push_towards(&mut self, direction: Dir, limit: Scalar, gain: Scalar) {
        let room = limit.minus(self.player.velocity.along(direction));
        if room.is_positive() || self.rules.brake_above_limit {
            self.player.velocity = self.player.velocity.advanced(direction, room.min(gain));
        }
    }

    #[inline]
    fn within_top_speed(&self, speed: Scalar) -> Scalar {
        if self.rules.keys.limit == KeyLimit::WishOnly { speed.min(self.top_speed) } else { speed }
    }

    #[inline(always)]
    fn accelerate_on_ground(&mut self, wish: Wish) {
        let (rules, player) = (self.rules, &*self.player);
        let mut speed = self.within_top_speed(wish.speed);
        if player.ducked && rules.duck.style == DuckStyle::Instant {
            speed = speed.min(self.top_speed.times(rules.duck.speed_share));
        }
        if player.water_level == 1 {
            speed = speed.min(self.top_speed.times(rules.water.wade_share));
        }
        let gain = if player.grip == Grip::ZERO {
            speed.times(rules.rates.slick)
        } else {
            gripped(self.ground_gain(speed), player.grip)
        };
        self.push_towards(wish.direction, speed, gain);
    }

    #[inline]
    fn ground_gain(&self, wish_speed: Scalar) -> Scalar {
        let (ground, rates) = (&self.rules.ground, &self.rules.rates);
        let gain = wish_speed.times(rates.ground);
        if ground.assist_slow_wish {
            let friction = gripped(rates.friction, self.player.grip);
            if wish_speed.is_positive() && gain < ground.stop_speed.times(friction) {
                let loss = self.player.velocity.speed().max(ground.stop_speed).times(friction);
                return loss.plus(wish_speed.times(self.rules.dt));
            }
        }
        gain
    }

    /// Forward and right are each laid on the slope, where they are no longer at right angles.
    #[inline(never)]
    fn accelerate_on_slope(&mut self) {
        let laid = |axis: Dir, share: Ratio| {
            if share == Ratio::ZERO {
                return Vec3::ZERO;
            }
            let mut on_slope = axis.to_long_vector();
            self.rules.project(&mut on_slope, &self.contact);
            on_slope.direction().to_long_vector().part(share)
        };
        let (heading, keys) = (self.heading(), &self.keys);
        let sum = laid(heading, keys.forward_share) + laid(heading.right(), keys.side_share);
        let speed = keys.speed.times(sum.long_vector_length());
        self.accelerate_on_ground(Wish { direction: sum.direction(), speed });
    }

    #[inline]
    fn cap_ground_speed(&mut self) {
        let ground = &self.rules.ground;
        if ground.cap_speed {
            self.cap_speed(self.top_speed, self.top_speed);
        }
        if ground.backpedal_share != Ratio::ONE
            && self.player.velocity.compare_length(ground.backpedal_above).is_gt()
        {
            let (heading, allowed) = (self.heading(), self.top_speed.times(ground.backpedal_share));
            let excess = self.player.velocity.along(-heading).minus(allowed).max(Scalar::ZERO);
            self.player.velocity = self.player.velocity.advanced(heading, excess);
        }
    }

    /// Brings a speed above `above` to `to`.
    pub(super) fn cap_speed(&mut self, above: Scalar, to: Scalar) {
        if self.player.velocity.compare_length(above).is_gt() {
            self.player.velocity = self.player.velocity.direction().times(to);
        }
    }

    #[inline]
    fn accelerate_in_air(&mut self, mut wish: Wish) {
        let (air, rates) = (&self.rules.air, &self.rules.rates);
        if air.no_braking_above != Scalar::ZERO {
            wish = self.wish_without_braking(wish);
        }
        let (mut speed, mut rate) = (self.within_top_speed(wish.speed), rates.air);
        if rates.air_strafe != Rate::ZERO && self.keys.forward_share == Ratio::ZERO {
            (speed, rate) = (speed.min(air.strafe_speed), rates.air_strafe);
        } else if rates.air_reverse != Rate::ZERO
            && self.player.velocity.dot(wish.direction).is_negative()
        {
            rate = rates.air_reverse;
        }
        let limit = if air.speed_cap == Scalar::ZERO { speed } else { speed.min(air.speed_cap) };
        self.push_towards(wish.direction, limit, gripped(speed.times(rate), self.fluid_grip()));
        if rates.air_control != Rate::ZERO && self.keys.side_share == Ratio::ZERO {
            self.steer(wish.direction);
        }
    }

    #[inline(never)]
    fn wish_without_braking(&self, wish: Wish) -> Wish {
        let (velocity, threshold) = (self.player.velocity, self.rules.air.no_braking_above);
        if velocity.horizontal().compare_length(threshold).is_le() {
            return wish;
        }
        let whole = wish.direction.to_long_vector();
        let kept = whole.zip(velocity, |wanted, speed| {
            let brakes = speed.size() > threshold / 2 && (wanted ^ speed).is_negative();
            if brakes { Scalar::ZERO } else { wanted }
        });
        if kept == whole {
            return wish;
        }
        Wish { direction: kept.direction(), speed: wish.speed.times(kept.long_vector_length()) }
    }

    /// Turns the horizontal velocity towards `direction`, without changing its speed.
    #[inline(never)]
    fn steer(&mut self, direction: Dir) {
        let level = self.player.velocity.horizontal();
        let speed = level.speed();
        let ahead = level.along(direction);
        if ahead.is_positive() {
            let cos = ahead.share_of(speed);
            let turn = CONTROL_SPEED.times(self.rules.rates.air_control).times(cos.times(cos));
            let turned = level.advanced(direction, turn).direction().times(speed);
            self.player.velocity = turned.with_z(self.player.velocity.z);
        }
    }
}
