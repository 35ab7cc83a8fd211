//! From an input's three axes to the speeds that they ask for.

use super::choices::KeyLimit;
use super::ruleset::KeyRules;
use crate::math::{Fixed32, Ratio, Scalar, polar, rescaled};

/// An input axis at the end of its travel.
pub(crate) const FULL_AXIS: i8 = 127;
/// One step of an input axis.
const AXIS_STEP: i32 = Ratio::ONE.to_bits() / FULL_AXIS as i32;

/// The movement axes as speeds, with forward and side split into a length and a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys {
    pub speed: Scalar,
    pub forward_share: Ratio,
    pub side_share: Ratio,
    pub up: Scalar,
}

impl Keys {
    /// For the sizes of an input's forward, side and up axes. See [`Self::with_signs_of`].
    #[inline(never)]
    pub(crate) fn new(rules: &KeyRules, top_speed: Scalar, axes: [i8; 3], walks: bool) -> Self {
        let mut sizes = axes.map(|axis| axis.unsigned_abs().min(FULL_AXIS as u8));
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
        let [full_forward, full_side, full_up] = rules.speeds(top_speed);
        let (speed, forward_share, side_share) =
            polar(pushed(full_forward, forward), pushed(full_side, side));
        let mut keys = Self { speed, forward_share, side_share, up: pushed(full_up, up) };
        if walks && !by_largest {
            keys.scale(rules.walk_scale);
        }
        if by_largest || matches!(rules.limit, KeyLimit::AllAxes | KeyLimit::Stretched) {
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

    /// Gives keys that were worked out from the sizes of these axes their signs.
    #[inline]
    pub(crate) fn with_signs_of(self, [forward, side, up]: [i8; 3]) -> Self {
        fn signed<Number: Fixed32>(size: Number, axis: i8) -> Number {
            if axis < 0 { size.negated() } else { size }
        }
        Self {
            forward_share: signed(self.forward_share, forward),
            side_share: signed(self.side_share, side),
            up: signed(self.up, up),
            ..self
        }
    }

    pub(crate) fn forward(&self) -> Scalar {
        self.speed.times(self.forward_share)
    }

    pub(crate) fn scale(&mut self, share: Ratio) {
        self.speed = self.speed.times(share);
        self.up = self.up.times(share);
    }
}

impl KeyRules {
    /// What the forward, side and up keys ask for when fully down.
    pub(crate) fn speeds(&self, top_speed: Scalar) -> [Scalar; 3] {
        let (speeds, fastest) = ([self.forward, self.side, self.up], self.forward.max(self.side));
        if self.limit == KeyLimit::Stretched && fastest < top_speed && fastest != Scalar::ZERO {
            speeds.map(|speed| rescaled(speed, top_speed, fastest))
        } else {
            speeds
        }
    }
}

/// What keys that are fully down or up ask for at one top speed, worked out in advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Keyboard([Keys; 8]);

impl Keyboard {
    /// For each value of an axis: 0 at rest, 1 at either end, or else too much for an index.
    const HELD: &[u8; 256] = &{
        let mut held = [u8::MAX; 256];
        (held[0], held[FULL_AXIS as usize], held[-FULL_AXIS as u8 as usize]) = (0, 1, 1);
        held
    };

    pub(super) fn new(rules: &KeyRules, top_speed: Scalar) -> Self {
        Self(core::array::from_fn(|held| {
            let axes = [1, 2, 4].map(|key| if held & key == 0 { 0 } else { FULL_AXIS });
            Keys::new(rules, top_speed, axes, false)
        }))
    }

    #[inline]
    pub(crate) fn get(&self, [forward, side, up]: [i8; 3]) -> Option<&Keys> {
        let held = |axis: i8| usize::from(Self::HELD[usize::from(axis as u8)]);
        self.0.get(held(forward) + 2 * held(side) + 4 * held(up))
    }
}

/// The speed that a key asks for at this many steps.
fn pushed(full: Scalar, steps: u8) -> Scalar {
    if steps == FULL_AXIS as u8 {
        full
    } else {
        full.times(Ratio::from_bits(i32::from(steps) * AXIS_STEP))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Preset;

    #[test]
    fn the_keyboard_holds_what_would_be_worked_out() {
        const AXIS: [i8; 7] = [-128, -127, -1, 0, 1, 126, 127];
        for Preset { ruleset, .. } in Preset::ALL {
            let keyboard = Keyboard::new(&ruleset.keys, ruleset.speed.run);
            let all = AXIS.into_iter().flat_map(|forward| {
                AXIS.into_iter().flat_map(move |side| AXIS.map(|up| [forward, side, up]))
            });
            let held = all.filter_map(|axes| Some((axes, *keyboard.get(axes)?)));
            assert_eq!(held.clone().count(), 27);
            for (axes, keys) in held {
                assert_eq!(keys, Keys::new(&ruleset.keys, ruleset.speed.run, axes, false));
            }
        }
    }
}
