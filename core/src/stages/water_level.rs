//! How deep the player is in water.

use crate::collision::Kind;
use crate::context::Tick;
use crate::math::Scalar;
use crate::rules::Waist;

const FEET: usize = 0;
const WAIST: usize = 1;
const EYES: usize = 2;

impl Tick<'_, '_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn measure_water(&mut self) {
        let any_water = self.space.kinds().has(Kind::Water);
        self.player.water_level = if any_water { self.water_level() } else { 0 };
    }

    #[inline(never)]
    fn water_level(&mut self) -> u8 {
        if !self.is_wet(FEET, Scalar::ONE) {
            return 0;
        }
        let (rules, eyes) = (&self.rules.water, self.player.eye_height(self.rules));
        let waist = if rules.waist == Waist::HalfEyes { eyes / 2 } else { self.hull.max.z / 2 };
        if rules.eyes_first {
            if self.is_wet(EYES, eyes) { 3 } else { 1 + u8::from(self.is_wet(WAIST, waist)) }
        } else if self.is_wet(WAIST, waist) {
            2 + u8::from(self.is_wet(EYES, eyes))
        } else {
            1
        }
    }

    /// Reusing an earlier answer makes slow movement through the surface show a tick late.
    #[inline(never)]
    fn is_wet(&mut self, part: usize, height: Scalar) -> bool {
        let point = self.player.position.raised(height);
        let reuse_within = self.rules.water.reuse_within;
        let Some(look) = self.water_looks.get_mut(part) else { return false };
        if let Some((earlier, wet)) = *look
            && (point == earlier
                || (reuse_within != Scalar::ZERO
                    && (point - earlier).compare_length(reuse_within).is_le()))
        {
            return wet;
        }
        let wet = self.space.is_in(Kind::Water, point);
        *look = Some((point, wet));
        wet
    }
}
