//! Taking the part of a velocity that points into a plane out of it.

use crate::context::Tick;
use crate::input::Buttons;
use crate::math::{Dir, Distance, Fixed32, Ratio, Scalar, Vec3};

/// Rounding leaves a clipped vector within this of its plane, on either side.
pub(super) const ROUNDING: Scalar = Scalar::from_bits(2);
const MAX_NUDGES: u32 = 20;

impl Tick<'_, '_> {
    /// `velocity`, turned along the plane with this normal.
    #[inline(never)]
    pub(crate) fn clip(&self, velocity: Vec3, normal: Dir) -> Vec3 {
        let slide = &self.rules.slide;
        let mut clipped = self.project(velocity, normal);
        if slide.zero_below != Scalar::ZERO {
            clipped = clipped.map(|v| if v.size() < slide.zero_below { Scalar::ZERO } else { v });
        }
        if slide.hop_keeps_uphill_speed && self.hops_uphill(velocity, clipped, normal) {
            return velocity.horizontal();
        }
        clipped
    }

    /// The geometry of [`Self::clip`], which also serves for directions.
    pub(crate) fn project(&self, vector: Vec3, normal: Dir) -> Vec3 {
        let outward = vector.along(normal);
        let overclip = self.rules.slide.overclip;
        let removed = if overclip == Ratio::ONE {
            outward
        } else {
            outward.times(if outward.is_negative() { overclip } else { self.rules.underclip })
        };
        let projected = vector.advanced(normal, removed.negated());
        if removed.size() < Scalar::MAX - Scalar::ONE {
            return projected;
        }
        // The speed along the normal was more than one scalar holds.
        projected.advanced(normal, projected.along(normal).negated())
    }

    fn hops_uphill(&self, velocity: Vec3, clipped: Vec3, normal: Dir) -> bool {
        self.holds(Buttons::JUMP)
            && self.is_standable(normal)
            && clipped.z <= self.rules.footing.lift_off_speed
            && velocity.horizontal().dot(normal).is_negative()
            && clipped.horizontal().length_squared() <= velocity.horizontal().length_squared()
    }

    #[inline(never)]
    pub(crate) fn clip_to_contact(&mut self) {
        self.player.velocity = self.clip(self.player.velocity, self.contact);
    }

    /// Turns the velocity along the ground, at undiminished speed.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn follow_contact(&mut self) {
        let velocity = self.player.velocity;
        let level = self.contact == Dir::UP && velocity.z == Scalar::ZERO;
        if !level && velocity.dot(self.contact) != Distance::ZERO {
            self.player.velocity =
                self.clip(velocity, self.contact).direction().times(velocity.speed());
        }
    }
}

/// A displacement that should run along these planes may point into them by a rounding, and would
/// then hit them again at once. This moves it just clear of them.
#[inline(never)]
pub(super) fn nudged(mut displacement: Vec3, planes: [&Dir; 2]) -> Vec3 {
    const PARALLEL: i64 = (2 * ROUNDING.to_bits() as i64) << Ratio::FRAC_NBITS;
    let mut runs_along = [false; 2];
    for doublings in 0..MAX_NUDGES {
        let mut points_in = false;
        for (normal, runs_along) in planes.iter().zip(&mut runs_along) {
            if !normal.is_zero() && (doublings == 0 || *runs_along) {
                let outward = displacement.dot(**normal).to_bits();
                *runs_along |= outward.abs() < PARALLEL;
                points_in |= *runs_along && outward < 0;
            }
        }
        if !points_in {
            break;
        }
        let mut between = Vec3::ZERO;
        for (normal, _) in planes.iter().zip(&runs_along).filter(|(_, runs_along)| **runs_along) {
            between += normal.to_long_vector();
        }
        displacement += between.part(Ratio::from_bits(2 << doublings));
    }
    displacement
}
