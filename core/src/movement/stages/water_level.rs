//! How deep the player is in water.

use crate::collision::{Kind, Kinds};
use crate::math::{Bounds, Fixed32, Ratio, Scalar, Vec3};
use crate::movement::context::{Tick, WaterLooks};
use crate::rules::Waist;

const FEET_HEIGHT: Scalar = Scalar::ONE;

/// How finely the surface is looked for.
const SURFACE_HALVINGS: u32 = 8;

const FEET: usize = 0;
const WAIST: usize = 1;
const EYES: usize = 2;

impl Tick<'_> {
    #[inline]
    pub(crate) fn measure_water(&mut self) {
        self.player.water_level = if self.may_be_wet() { self.water_level() } else { 0 };
    }

    /// A look that a later one may reuse has to be made, even if its answer is known.
    #[inline]
    fn may_be_wet(&self) -> bool {
        let feet = &const { Bounds::point(Vec3::vertical(FEET_HEIGHT)) };
        self.space.kinds().has(Kind::Water)
            && (self.rules.water.reuse_within != Scalar::ZERO
                || self
                    .space
                    .may_have(Kinds::only(Kind::Water), &feet.wrapping_moved(self.player.position)))
    }

    #[inline(never)]
    fn water_level(&mut self) -> u8 {
        if !self.is_wet(FEET, FEET_HEIGHT) {
            return 0;
        }
        let (rules, eyes) = (&self.rules.water, self.player.eye_height(self.rules));
        let waist = self.waist_height();
        if rules.eyes_first {
            if self.is_wet(EYES, eyes) { 3 } else { 1 + u8::from(self.is_wet(WAIST, waist)) }
        } else if self.is_wet(WAIST, waist) {
            2 + u8::from(self.is_wet(EYES, eyes))
        } else {
            1
        }
    }

    pub(super) fn waist_height(&self) -> Scalar {
        match self.rules.water.waist {
            Waist::HalfHull => self.hull.max.z / 2,
            Waist::HalfEyes => self.player.eye_height(self.rules) / 2,
        }
    }

    /// The share of the way from a wet point to a dry one that is under water, rounded up.
    pub(super) fn wet_share(&self, wet: Vec3, dry: Vec3) -> Ratio {
        (1..=SURFACE_HALVINGS).fold(Ratio::ONE, |share, halvings| {
            let nearer = share.minus(Ratio::ONE >> halvings);
            if self.space.is_in(Kind::Water, wet + (dry - wet).part(nearer)) {
                share
            } else {
                nearer
            }
        })
    }

    /// Reusing an earlier answer makes slow movement through the surface show a tick late.
    fn is_wet(&mut self, part: usize, height: Scalar) -> bool {
        let point = self.player.position.raised(height);
        let reuse_within = self.rules.water.reuse_within;
        let WaterLooks { points, were_wet } = &mut self.water_looks;
        let Some((earlier, was_wet)) = points.get_mut(part).zip(were_wet.get_mut(part)) else {
            return false;
        };
        if let Some(wet) = *was_wet
            && (point == *earlier
                || (reuse_within != Scalar::ZERO
                    && (point - *earlier).compare_length(reuse_within).is_le()))
        {
            return wet;
        }
        let wet = self.space.is_in(Kind::Water, point);
        (*earlier, *was_wet) = (point, Some(wet));
        wet
    }
}
