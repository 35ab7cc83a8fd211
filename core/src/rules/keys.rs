//! From an input's three axes to the speeds that they ask for.

use super::choices::KeyLimit;
use super::ruleset::KeyRules;
use crate::input::Input;
use crate::math::{Fixed32, Ratio, Scalar, polar, rescaled};

/// One step of an input axis.
const AXIS_STEP: i32 = Ratio::ONE.to_bits() / Input::FULL as i32;

/// The movement axes as speeds, with forward and side split into a length and a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys {
    pub speed: Scalar,
    pub forward_share: Ratio,
    pub side_share: Ratio,
    pub up: Scalar,
}

impl Keys {
    /// For axes of these sizes, from 0 to 127. Signs only mirror the result.
    #[inline(never)]
    pub(crate) fn new(
        rules: &KeyRules,
        top_speed: Scalar,
        mut sizes: [u8; 3],
        walks: bool,
    ) -> Self {
        let by_largest = rules.limit == KeyLimit::LargestAxis;
        if walks && by_largest {
            for size in &mut sizes {
                // Scaling at full precision first forgives the rounding of the scale itself.
                let scaled = Scalar::from_bits(i32::from(*size) << Scalar::FRAC_NBITS)
                    .times(rules.walk_scale);
                *size = (scaled.to_bits() >> Scalar::FRAC_NBITS) as u8;
            }
        }
        let [forward, side, up] = sizes;
        let (speed, forward_share, side_share) =
            polar(pushed(rules.forward, forward), pushed(rules.side, side));
        let mut keys = Self { speed, forward_share, side_share, up: pushed(rules.up, up) };
        if walks && !by_largest {
            keys.scale(rules.walk_scale);
        }
        if by_largest || rules.limit == KeyLimit::AllAxes {
            let (length, level_share, up_share) = polar(keys.speed, keys.up);
            let length = if by_largest {
                pushed(top_speed, forward.max(side).max(up))
            } else {
                length.min(top_speed)
            };
            (keys.speed, keys.up) = (length.times(level_share), length.times(up_share));
        } else if rules.limit == KeyLimit::Horizontal && keys.speed > top_speed {
            if up != 0 {
                keys.up = rescaled(keys.up, top_speed, keys.speed);
            }
            keys.speed = top_speed;
        }
        keys
    }

    pub(crate) fn forward(&self) -> Scalar {
        self.speed.times(self.forward_share)
    }

    pub(crate) fn scale(&mut self, share: Ratio) {
        self.speed = self.speed.times(share);
        self.up = self.up.times(share);
    }
}

/// The speed that a key asks for at this many steps.
fn pushed(full: Scalar, steps: u8) -> Scalar {
    if steps == Input::FULL as u8 {
        full
    } else {
        full.times(Ratio::from_bits(i32::from(steps) * AXIS_STEP))
    }
}
