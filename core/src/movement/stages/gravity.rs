//! Split gravity, and the limits on velocity.

use crate::math::{Fixed32, Scalar, Vec3, whole_ties_even};
use crate::movement::context::Tick;
use crate::rules::{GravityTiming, WaterJumpRules, WaterJumpStyle};

impl Tick<'_> {
    /// Before anything else changes the velocity of a player who is not climbing.
    #[inline]
    pub(crate) fn begin_gravity(&mut self) {
        if self.rules.water.measure_for_gravity {
            self.measure_water();
        }
        if self.is_swimming() {
            return;
        }
        // The vertical part of a push is an acceleration.
        let push = core::mem::take(&mut self.player.base_velocity.z);
        if push != Scalar::ZERO {
            self.pull_down(push.times(self.rules.dt).negated());
        }
        // A climb has its own gravity, which acts under water too.
        let WaterJumpRules { style, half_gravity, .. } = self.rules.water_jump;
        let floats =
            self.holds_water_jump_push() && (!half_gravity || style == WaterJumpStyle::Climb);
        if self.rules.gravity_timing == GravityTiming::Split && !floats {
            self.pull_down(self.half_fall());
            self.limit_velocity();
        }
    }

    /// After the move and the ground test.
    #[inline]
    pub(crate) fn end_gravity(&mut self) {
        self.limit_velocity();
        if self.rules.gravity_timing != GravityTiming::Split {
            return;
        }
        if self.rules.water.measure_for_gravity {
            self.measure_water();
        }
        if self.player.on_ground {
            self.player.velocity.z = Scalar::ZERO;
        } else if !self.is_swimming() {
            self.pull_down(self.fall.minus(self.half_fall()));
            self.limit_velocity();
        }
    }

    #[inline]
    pub(crate) fn limit_velocity(&mut self) {
        let limit = self.rules.max_velocity;
        if limit != Scalar::ZERO {
            self.player.velocity = self.player.velocity.limited(Vec3::splat(limit));
        }
    }

    #[inline]
    pub(crate) fn round_velocity(&mut self) {
        if self.rules.round_velocity {
            self.player.velocity = self.player.velocity.map(whole_ties_even);
        }
    }
}
