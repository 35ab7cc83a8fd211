//! Angles and their sines. The error is below 3e-9, and the symmetries of the circle are exact.

use super::scalar::{Ratio, Scalar};
use super::wide::mul_wide;

/// An angle of 65536 steps to the turn. Yaw runs anticlockwise from +x; pitch is positive down.
///
/// ```
/// use strafix::{Angle, Ratio};
/// assert_eq!(Angle::degrees(450), Angle::QUARTER);
/// assert_eq!(Angle::HALF.sin_cos(), (Ratio::ZERO, Ratio::NEG_ONE));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct Angle(pub u16);

const EIGHTH: u16 = 1 << 13;
const STEPS_PER_ENTRY: u16 = 32;
/// One step in radians, with 40 fraction bits.
const STEP_RADIANS: i32 = 105_414_357;

/// Sine and cosine over the first eighth of the turn.
static OCTANT: [(i32, i32); 257] = {
    const PI_WITH_60_BITS: i128 = 3_622_009_729_038_561_421;
    let mut table = [(0, 0); 257];
    let mut index = 0;
    while index < table.len() {
        let radians = PI_WITH_60_BITS * index as i128 / 1024;
        let (mut series, mut term, mut power) = ([0_i128; 2], 1_i128 << 60, 0);
        while power < 20 {
            series[power % 2] += if power % 4 < 2 { term } else { -term };
            power += 1;
            term = ((term * radians) >> 60) / power as i128;
        }
        let [cos, sin] = series;
        table[index] = (((sin + (1 << 29)) >> 30) as i32, ((cos + (1 << 29)) >> 30) as i32);
        index += 1;
    }
    table
};

impl Angle {
    /// Along +x, or level.
    pub const ZERO: Self = Self(0);
    /// 90 degrees.
    pub const QUARTER: Self = Self(1 << 14);
    /// 180 degrees.
    pub const HALF: Self = Self(1 << 15);

    /// The angle nearest to a whole number of degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self(((degrees.rem_euclid(360) * 65536 + 180) / 360) as u16)
    }

    /// The angle nearest to `degrees`, for set-up and text. Ties go away from zero.
    pub const fn from_degrees(degrees: f64) -> Self {
        let steps = (degrees.abs() * (65536.0 / 360.0) + 0.5) as u64 as u16;
        Self(if degrees < 0.0 { steps.wrapping_neg() } else { steps })
    }

    /// The exact angle in degrees, from -180 up to 180, for drawing and text.
    pub const fn to_degrees(self) -> f64 {
        self.steps() as f64 * (360.0 / 65536.0)
    }

    /// The angle in steps either side of zero.
    pub const fn steps(self) -> i16 {
        self.0 as i16
    }

    /// The angle nearest to the direction of `(x, y)`; zero if both are zero.
    ///
    /// ```
    /// use strafix::{Angle, units};
    /// assert_eq!(Angle::towards(units(-3.0), units(3.0)), Angle::degrees(135));
    /// ```
    pub fn towards(x: Scalar, y: Scalar) -> Self {
        let size = |value: Scalar| value.saturating_abs().to_bits();
        let (long, short) = (size(x).max(size(y)), size(x).min(size(y)));
        // How far the direction lies anticlockwise of an angle in the first octant.
        let ahead = |steps: u16| {
            let (sin, cos) = octant_sin_cos(steps);
            mul_wide(short, cos) - mul_wide(long, sin)
        };
        let mut steps = 0;
        for bit in (0..EIGHTH.ilog2()).rev() {
            if ahead(steps | (1 << bit)) > 0 {
                steps |= 1 << bit;
            }
        }
        steps += u16::from(ahead(steps) > -ahead(steps + 1));

        let first_quadrant =
            if size(y) > size(x) { Self::QUARTER - Self(steps) } else { Self(steps) };
        let upper_half = if x < 0 { Self::HALF - first_quadrant } else { first_quadrant };
        if y < 0 { -upper_half } else { upper_half }
    }

    /// The sine and the cosine.
    #[inline]
    pub fn sin_cos(self) -> (Ratio, Ratio) {
        let (sin, cos) = quadrant_sin_cos(self.0 % Self::QUARTER.0);
        let (sin, cos) = if self.0 & Self::QUARTER.0 == 0 { (sin, cos) } else { (cos, -sin) };
        let (sin, cos) = if self.0 & Self::HALF.0 == 0 { (sin, cos) } else { (-sin, -cos) };
        (Ratio::from_bits(sin), Ratio::from_bits(cos))
    }
}

#[inline(always)]
const fn quadrant_sin_cos(steps: u16) -> (i32, i32) {
    let mirrored = steps > EIGHTH;
    let (small, large) = octant_sin_cos(if mirrored { Angle::QUARTER.0 - steps } else { steps });
    if mirrored { (large, small) } else { (small, large) }
}

/// The nearest table entry, turned the rest of the way by a second-order series.
#[inline(always)]
const fn octant_sin_cos(steps: u16) -> (i32, i32) {
    let index = (steps + STEPS_PER_ENTRY / 2) / STEPS_PER_ENTRY;
    let (sin, cos) = OCTANT[if index < 256 { index as usize } else { 256 }];
    let rest = steps as i32 - (index * STEPS_PER_ENTRY) as i32;
    let radians = rest * STEP_RADIANS;
    // Half the square of `radians`, with 34 fraction bits.
    let half_square = (rest * rest * 20_213) >> 8;
    (turned(sin, cos, radians, half_square), turned(cos, -sin, radians, half_square))
}

#[inline]
const fn turned(value: i32, slope: i32, radians: i32, half_square: i32) -> i32 {
    value + ((mul_wide(slope, radians) + (1 << 39)) >> 40) as i32
        - (((value >> 15) * half_square + (1 << 18)) >> 19)
}

impl core::ops::Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl core::ops::Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl core::ops::Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}
