//! The scalar formats and their arithmetic.

use fixed::FixedI32;
use fixed::types::extra::LeEqU32;
use fixed::types::{I0F32, I2F30, I8F24, I18F14, I20F44, U1F15, U18F14, U36F28};

use super::root::InverseRoot;
use super::wide::{mul_wide, out_of_range, rounded, saturated};

/// A coordinate in units, or a speed in units per second: ±131071 in steps of 1/16384.
pub type Scalar = I18F14;
/// A factor, a sine or a fraction of a move: ±2, with 1 exact.
pub type Ratio = I2F30;
/// The length of a [`Vec3`](super::Vec3), which can exceed a [`Scalar`].
pub type Length = U18F14;
/// An exact squared length.
pub type SquaredLength = U36F28;
/// An exact distance along a direction: the unrounded sum of three products.
pub type Distance = I20F44;
/// How well feet hold a surface, from 0 (slick) to 1.
pub type Grip = U1F15;
/// A tick's length in milliseconds.
pub type TickMs = I8F24;
/// A tick's length, or part of it, in seconds.
pub(crate) type Seconds = I0F32;
/// An acceleration or friction constant times the tick's length.
pub(crate) type Rate = I8F24;

/// Whether the machine multiplies and divides 64 bits itself, and has memory to spare. Both ways of
/// working give the same bits.
pub(crate) const IS_WIDE: bool = cfg!(any(target_pointer_width = "64", target_family = "wasm"));

/// The [`Scalar`] nearest to `value`, for constants and set-up. It saturates, and NaN gives 0.
///
/// ```
/// assert_eq!(strafix::units(1.5).to_bits(), 3 << 13);
/// ```
pub const fn units(value: f64) -> Scalar {
    Scalar::from_bits(nearest_bits(value, Scalar::FRAC_NBITS))
}

/// The [`Ratio`] nearest to `value`, for constants and set-up. It saturates, and NaN gives 0.
///
/// ```
/// assert_eq!(strafix::ratio(0.7).to_bits(), 751_619_277);
/// ```
pub const fn ratio(value: f64) -> Ratio {
    Ratio::from_bits(nearest_bits(value, Ratio::FRAC_NBITS))
}

const fn nearest_bits(value: f64, fraction_bits: u32) -> i32 {
    let size = (value.abs() * (1u64 << fraction_bits) as f64 + 0.5) as i32;
    if value < 0.0 { -size } else { size }
}

/// `value × factor` for a factor of at most 1 in size, which cannot leave the range.
#[inline]
pub(super) fn shrunk(value: i32, factor: Ratio) -> i32 {
    rounded(mul_wide(value, factor.to_bits()), Ratio::FRAC_NBITS) as i32
}

/// `value × share`, for a share from 0 to 1.
#[inline]
pub(crate) fn part_of<Frac: LeEqU32>(value: FixedI32<Frac>, share: Ratio) -> FixedI32<Frac> {
    FixedI32::from_bits(shrunk(value.to_bits(), share))
}

/// `numerator / denominator` for two values of one format, limited to ±1. Zero over zero is 1.
pub(crate) fn quotient(numerator: i32, denominator: i32) -> Ratio {
    let (top, bottom) = (numerator.unsigned_abs(), denominator.unsigned_abs());
    let size = if top >= bottom { Ratio::ONE } else { proper_quotient(top, bottom) }.to_bits();
    Ratio::from_bits(if (numerator ^ denominator) < 0 { -size } else { size })
}

/// [`quotient`], for `top` below `bottom`.
#[inline]
pub(crate) fn proper_quotient(top: u32, bottom: u32) -> Ratio {
    Ratio::from_bits(if IS_WIDE {
        divide_in_hardware(top, bottom)
    } else {
        divide_by_reciprocal(top, bottom)
    })
}

fn dividend(top: u32, bottom: u32) -> u64 {
    (u64::from(top) << Ratio::FRAC_NBITS) + u64::from(bottom / 2)
}

fn divide_in_hardware(top: u32, bottom: u32) -> i32 {
    dividend(top, bottom).checked_div(u64::from(bottom)).unwrap_or(0) as i32
}

/// The same bits as [`divide_in_hardware`], without a 64-bit division routine.
fn divide_by_reciprocal(top: u32, bottom: u32) -> i32 {
    const MAX_CORRECTIONS: usize = 32;
    // As most ground probes are.
    if bottom & (bottom - 1) == 0 && bottom <= 1 << Ratio::FRAC_NBITS {
        return (top << (bottom.leading_zeros() - 1)) as i32;
    }
    let inverse_root = InverseRoot::of(u64::from(bottom) << 32);
    // Dividing twice by the root of `bottom × 2^32` divides by `bottom`.
    let scaled_top = ((top << inverse_root.even_shift()) >> 1) as i32;
    let once = shrunk(scaled_top, inverse_root.mantissa());
    let mut estimate = shrunk(once, inverse_root.mantissa()) << 1;

    let bottom_wide = i64::from(bottom);
    let product = mul_wide(estimate, (bottom - 1) as i32) + i64::from(estimate);
    let mut remainder = dividend(top, bottom) as i64 - product;
    for _ in 0..MAX_CORRECTIONS {
        if remainder < 0 {
            (estimate, remainder) = (estimate - 1, remainder + bottom_wide);
        } else if remainder >= bottom_wide {
            (estimate, remainder) = (estimate + 1, remainder - bottom_wide);
        } else {
            break;
        }
    }
    estimate
}

/// The quotient and the remainder, for a divisor below 2^31. Dividing by zero gives zeros.
pub(crate) fn divide_wide(dividend: u64, divisor: u32) -> (u64, u32) {
    match u64::from(divisor) {
        0 => (0, 0),
        wide if IS_WIDE => (dividend / wide, (dividend % wide) as u32),
        _ => divide_bit_by_bit(dividend, divisor),
    }
}

/// Rare enough that a kilobyte of library routine is not worth its speed.
fn divide_bit_by_bit(mut bits: u64, divisor: u32) -> (u64, u32) {
    let mut remainder = 0_u32;
    for _ in 0..u64::BITS {
        remainder = (remainder << 1) | (bits >> 63) as u32;
        bits <<= 1;
        if remainder >= divisor {
            (remainder, bits) = (remainder - divisor, bits | 1);
        }
    }
    (bits, remainder)
}

/// The square root of `a × b`, or 0 if that is negative.
pub(crate) fn sqrt_of_product(a: Scalar, b: Scalar) -> Scalar {
    let product = mul_wide(a.to_bits(), b.to_bits()).max(0);
    Scalar::from_bits(saturated(InverseRoot::of(product as u64).root().into()))
}

/// `value × numerator / denominator`, or 0 if the denominator is not positive.
pub(crate) fn rescaled(value: Scalar, numerator: Scalar, denominator: Scalar) -> Scalar {
    let product = mul_wide(value.to_bits(), numerator.to_bits());
    let divisor = denominator.to_bits().max(0) as u32;
    let size = divide_wide(product.unsigned_abs() + u64::from(divisor / 2), divisor).0 as i64;
    Scalar::from_bits(saturated(if product < 0 { -size } else { size }))
}

/// The nearest whole number, with halves going to the even one.
#[inline]
pub(crate) fn whole_ties_even(value: Scalar) -> Scalar {
    const FRACTION: i32 = Scalar::ONE.to_bits() - 1;
    const LARGEST: i32 = i32::MAX - FRACTION;
    let mut bits = value.to_bits();
    if bits.wrapping_add(LARGEST) as u32 > 2 * LARGEST as u32 {
        bits = LARGEST * out_of_range(bits).signum();
    }
    Scalar::from_bits((bits + FRACTION / 2 + ((bits >> Scalar::FRAC_NBITS) & 1)) & !FRACTION)
}

/// A rate as a share, limited to 1.
#[inline]
pub(crate) fn share_from(rate: Rate) -> Ratio {
    Ratio::from_bits(rate.min(Rate::ONE).to_bits() << (Ratio::FRAC_NBITS - Rate::FRAC_NBITS))
}

/// `value × grip`, with the grip limited to 1.
#[inline]
pub(crate) fn gripped<Frac: LeEqU32>(value: FixedI32<Frac>, grip: Grip) -> FixedI32<Frac> {
    if grip >= Grip::ONE {
        return value;
    }
    let share = i32::from(grip.to_bits()) << (Ratio::FRAC_NBITS - Grip::FRAC_NBITS);
    part_of(value, Ratio::from_bits(share))
}

/// The engine's arithmetic on `fixed`'s 32-bit types. It rounds to nearest and saturates, both
/// symmetrically, where `fixed`'s own operators round down and may panic.
///
/// ```
/// use strafix::{Fixed32, ratio, units};
/// assert_eq!(units(320.0).times(ratio(0.1)).plus(units(320.0)), units(352.0));
/// ```
pub trait Fixed32: Copy {
    /// The sum.
    fn plus(self, other: Self) -> Self;
    /// The difference.
    fn minus(self, other: Self) -> Self;
    /// The opposite.
    fn negated(self) -> Self;
    /// The size, without its sign.
    fn size(self) -> Self;
    /// The product, in the format of `self`. The factor must have fraction bits.
    fn times<Frac: LeEqU32>(self, factor: FixedI32<Frac>) -> Self;
    /// `self / whole`, limited to ±1.
    fn share_of(self, whole: Self) -> Ratio;
}

impl<Own: LeEqU32> Fixed32 for FixedI32<Own> {
    #[inline]
    fn plus(self, other: Self) -> Self {
        Self::from_bits(sum(self.to_bits(), other.to_bits()))
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        Self::from_bits(sum(self.to_bits(), other.to_bits().wrapping_neg()))
    }

    #[inline]
    fn negated(self) -> Self {
        self.wrapping_neg()
    }

    #[inline]
    fn size(self) -> Self {
        self.wrapping_abs()
    }

    #[inline]
    fn times<Frac: LeEqU32>(self, factor: FixedI32<Frac>) -> Self {
        Self::from_bits(product::<Frac>(self.to_bits(), factor.to_bits()))
    }

    #[inline]
    fn share_of(self, whole: Self) -> Ratio {
        quotient(self.to_bits(), whole.to_bits())
    }
}

#[inline]
fn sum(a: i32, b: i32) -> i32 {
    match a.checked_add(b) {
        Some(total) if total != i32::MIN => total,
        _ => out_of_range(a | b),
    }
}

#[inline]
fn product<Frac: LeEqU32>(a: i32, b: i32) -> i32 {
    saturated(rounded(mul_wide(a, b), Frac::U32.max(1)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::wide::mul_by_halves;

    /// Edge values, then a seeded stream of every magnitude.
    fn samples() -> impl Iterator<Item = (i32, i32)> {
        const EDGES: [i32; 11] =
            [0, 1, -1, 2, 3, 4096, 0xffff, 1 << 16, 1 << 30, i32::MAX, i32::MIN];
        let mut state = 0x9e37_79b9_7f4a_7c15_u64;
        let mut draw = move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            ((state >> 32) as i32) >> ((state >> 20) % 31)
        };
        let edges = EDGES.into_iter().flat_map(|a| EDGES.map(|b| (a, b)));
        edges.chain((0..2_000_000).map(move |_| (draw(), draw())))
    }

    #[test]
    fn multiplying_by_halves_is_exact() {
        for (a, b) in samples() {
            assert_eq!(mul_by_halves(a, b), i64::from(a) * i64::from(b), "{a} x {b}");
        }
    }

    #[test]
    fn both_divisions_give_the_same_bits() {
        for (a, b) in samples() {
            let (a, b) = (a.unsigned_abs(), b.unsigned_abs());
            let (top, bottom) = (a.min(b), a.max(b));
            if top < bottom {
                let exact = divide_in_hardware(top, bottom);
                assert_eq!(divide_by_reciprocal(top, bottom), exact, "{top} / {bottom}");
            }
        }
    }

    #[test]
    fn long_division_is_exact() {
        for (a, b) in samples().take(50_000).filter(|&(_, b)| b > 0) {
            let (dividend, wide) = ((a as u64).wrapping_mul(0x1_0000_0001), b as u64);
            assert_eq!(
                divide_bit_by_bit(dividend, b as u32),
                (dividend / wide, (dividend % wide) as u32)
            );
        }
    }

    #[test]
    fn ties_round_away_from_zero() {
        let half = ratio(0.5);
        assert_eq!(Scalar::from_bits(3).times(half).to_bits(), 2);
        assert_eq!(Scalar::from_bits(-3).times(half).to_bits(), -2);
    }

    #[test]
    fn saturation_is_symmetric() {
        let (max, min) = (Scalar::MAX, Scalar::MAX.negated());
        assert_eq!(max.plus(Scalar::DELTA), max);
        assert_eq!(min.minus(Scalar::DELTA), min);
        assert_eq!(min.plus(min), min);
        assert_eq!(min.times(ratio(1.5)), min);
        assert_eq!(min.times(ratio(-1.5)), max);
    }
}
