//! Taking the part of a velocity that points into a plane out of it.

use crate::math::{Dir, Distance, Fixed32, Ratio, Scalar, Vec3, units};
use crate::movement::context::Tick;
use crate::movement::input::Buttons;
use crate::rules::Rules;

/// Rounding leaves a clipped vector within this of its plane, on either side.
pub(super) const ROUNDING: Scalar = Scalar::from_bits(2);
const PARALLEL: i64 = (2 * ROUNDING.to_bits() as i64) << Ratio::FRAC_NBITS;
const MAX_NUDGES: u32 = 20;

impl Tick<'_> {
    /// Turns `velocity` along the plane with this normal.
    #[inline(never)]
    pub(crate) fn clip(&self, velocity: &mut Vec3, normal: &Dir) {
        let (slide, before) = (&self.rules.slide, *velocity);
        self.rules.project(velocity, normal);
        if slide.zero_below != Scalar::ZERO {
            *velocity =
                velocity.map(|v| if v.size() < slide.zero_below { Scalar::ZERO } else { v });
        }
        if slide.hop_keeps_uphill_speed && self.hops_uphill(before, *velocity, *normal) {
            *velocity = before.horizontal();
        }
    }

    /// [`Self::clip`], on a copy.
    #[inline]
    pub(crate) fn clipped(&self, mut velocity: Vec3, normal: &Dir) -> Vec3 {
        self.clip(&mut velocity, normal);
        velocity
    }

    pub(super) fn hops_uphill(&self, velocity: Vec3, clipped: Vec3, normal: Dir) -> bool {
        self.holds(Buttons::JUMP)
            && self.is_standable(normal)
            && clipped.z <= self.rules.footing.lift_off_speed
            && velocity.horizontal().dot(normal).is_negative()
            && clipped.horizontal().length_squared() <= velocity.horizontal().length_squared()
    }

    pub(crate) fn clip_to_contact(&mut self) {
        self.player.velocity = self.clipped(self.player.velocity, &self.contact);
    }

    /// Turns the velocity along the ground, at undiminished speed.
    #[inline]
    pub(crate) fn follow_contact(&mut self) {
        let velocity = self.player.velocity;
        let level = self.contact == Dir::UP && velocity.z == Scalar::ZERO;
        if !level && velocity.dot(self.contact) != Distance::ZERO {
            self.player.velocity =
                self.clipped(velocity, &self.contact).direction().times(velocity.speed());
        }
    }
}

impl Rules {
    /// The geometry of [`Tick::clip`], which also serves for directions.
    #[inline(always)]
    pub(crate) fn project(&self, vector: &mut Vec3, normal: &Dir) {
        // Most planes face along an axis, where only one component changes.
        match vector.component_along(normal) {
            Some((component, sign)) if component.unsigned_abs() < const { units(65_536.0) } => {
                let removed = self.removed(component.wrapping_mul_int(sign));
                *component = component.wrapping_sub(removed.wrapping_mul_int(sign));
            }
            _ => self.project_on_slant(vector, normal),
        }
    }

    #[inline(never)]
    fn project_on_slant(&self, vector: &mut Vec3, &normal: &Dir) {
        let removed = self.removed(vector.along(normal));
        *vector = vector.advanced(normal, removed.negated());
        if removed.size() >= Scalar::MAX - Scalar::ONE {
            *vector = without_remainder(*vector, normal);
        }
    }

    /// How much a plane takes from this speed along its normal.
    #[inline]
    fn removed(&self, outward: Scalar) -> Scalar {
        outward.times(if outward.is_negative() { self.slide.overclip } else { self.underclip })
    }
}

/// For a speed along the normal that was more than one scalar holds.
fn without_remainder(projected: Vec3, normal: Dir) -> Vec3 {
    projected.advanced(normal, projected.along(normal).negated())
}

/// A displacement that should run along these planes may point into them by a rounding, and would
/// then hit them again at once. This moves it just clear of them.
#[inline(always)]
pub(super) fn nudged(displacement: Vec3, planes: [&Dir; 2]) -> Vec3 {
    let points_in = |normal: &Dir| (1 - PARALLEL..0).contains(&displacement.dot(*normal).to_bits());
    if points_in(planes[0]) || points_in(planes[1]) {
        nudged_until_clear(displacement, planes)
    } else {
        displacement
    }
}

#[inline(never)]
fn nudged_until_clear(mut displacement: Vec3, planes: [&Dir; 2]) -> Vec3 {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Ruleset;

    #[test]
    fn projecting_along_an_axis_gives_the_bits_of_the_general_way() {
        let speeds = [0, 1, 499, 500, 1500, 5_242_881, (1 << 30) - 1, 1 << 30, i32::MAX];
        for rules in [Ruleset::HL2, Ruleset::QUAKE3].map(|rules| rules.validate().unwrap()) {
            for normal in [Dir::X, Dir::Y, Dir::UP].into_iter().flat_map(Dir::both_ways) {
                for speed in speeds.into_iter().flat_map(|speed| [speed, -speed]) {
                    let [mut short, mut general] = [Vec3::from_bits([speed, -speed, speed]); 2];
                    rules.project(&mut short, &normal);
                    rules.project_on_slant(&mut general, &normal);
                    assert_eq!(short, general, "{speed} along {normal:?}");
                }
            }
        }
    }
}
