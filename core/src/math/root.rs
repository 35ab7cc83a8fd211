//! Square roots, from a table and one Newton step. The relative error is below 5e-9.

use fixed::types::I2F30 as Ratio;

use super::wide::{mul_wide, rounded};

/// `2^16 / sqrt(x)` for x from 1 to 4 in steps of 1/64.
static TABLE: [u16; 193] = {
    let mut table = [u16::MAX; 193];
    let mut index = 1;
    while index < table.len() {
        table[index] = ((1u64 << 40) / (64 + index as u64)).isqrt().div_ceil(2) as u16;
        index += 1;
    }
    table
};

/// One over the square root of an integer, as a mantissa and a power of two.
#[derive(Clone, Copy)]
pub(super) struct InverseRoot {
    /// The square moved into 1..4, with 29 fraction bits.
    square: i32,
    /// One over the root of `square`.
    mantissa: Ratio,
    /// Half of the shift that moved the square there.
    half_shift: u32,
}

impl InverseRoot {
    /// For 0, both [`Self::root`] and [`Self::divide`] give 0.
    #[inline]
    pub(super) fn of(square: u64) -> Self {
        let half_shift = (square | 1).leading_zeros() / 2;
        let top = ((square << (2 * half_shift)) >> 32) as u32;
        let index = ((top >> 24) as usize).saturating_sub(64);
        let (above, below) = (u32::from(TABLE[index]), u32::from(TABLE[index + 1]));
        let guess = above - (((above - below) * ((top >> 8) & 0xffff)) >> 16);

        let square = (top >> 1) as i32;
        let almost_one = mul_wide(square, ((guess * guess) >> 1) as i32);
        let error = (1_i32 << 30).wrapping_sub((almost_one >> 30) as i32);
        let correction = ((guess >> 2) as i32).wrapping_mul(error) >> 15;
        let mantissa = Ratio::from_bits((guess << 14) as i32 + correction);
        Self { square, mantissa, half_shift }
    }

    pub(super) fn mantissa(self) -> Ratio {
        self.mantissa
    }

    pub(super) fn even_shift(self) -> u32 {
        2 * self.half_shift
    }

    /// The square root itself.
    #[inline]
    pub(super) fn root(self) -> u32 {
        let doubled = mul_wide(self.square, self.mantissa.to_bits()) >> (27 + self.half_shift);
        ((doubled + 1) >> 1).min(u32::MAX.into()) as u32
    }

    /// `value / root`, for a value no larger than the root.
    #[inline]
    pub(super) fn divide(self, value: i32) -> Ratio {
        let scaled = match self.half_shift {
            0 => value / 2,
            shift => value << (shift - 1),
        };
        Ratio::from_bits(rounded(mul_wide(scaled, self.mantissa.to_bits()), 30) as i32)
    }
}
