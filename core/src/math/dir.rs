//! Directions and surface normals.

use super::angle::Angle;
use super::root::InverseRoot;
use super::scalar::{Ratio, ratio};
use super::wide::{mul_wide, rounded, sum_of_squares};

/// A unit vector, or zero for "no direction".
///
/// ```
/// use strafix::{Dir, Vec3, ratio};
/// let ramp = Vec3::whole(0, -4, 3).direction();
/// assert!(ramp.z().abs_diff(ratio(0.6)) < ratio(1e-8));
/// assert_eq!(Dir::from_bits(ramp.to_bits()), Some(ramp));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "[i32; 3]", try_from = "[i32; 3]"))]
#[repr(C)]
pub struct Dir {
    // Inside the crate a `Dir` may be shorter than 1, but it is never longer. That keeps every
    // dot product inside 64 bits.
    x: Ratio,
    y: Ratio,
    z: Ratio,
}

impl Dir {
    /// No direction.
    pub const ZERO: Self = Self::new(Ratio::ZERO, Ratio::ZERO, Ratio::ZERO);
    /// Along +x.
    pub const X: Self = Self::new(Ratio::ONE, Ratio::ZERO, Ratio::ZERO);
    /// Along +y.
    pub const Y: Self = Self::new(Ratio::ZERO, Ratio::ONE, Ratio::ZERO);
    /// Along +z: the normal of a level floor.
    pub const UP: Self = Self::new(Ratio::ZERO, Ratio::ZERO, Ratio::ONE);

    /// The level direction at this yaw.
    #[inline]
    pub fn at_yaw(yaw: Angle) -> Self {
        let (sin, cos) = yaw.sin_cos();
        Self::new(cos, sin, Ratio::ZERO)
    }

    /// The direction with these raw bits, if they are zero or within 1e-6 of unit length.
    pub fn from_bits(bits: [i32; 3]) -> Option<Self> {
        let square = sum_of_squares(bits);
        (square == 0 || square.abs_diff(1 << 60) < 1 << 41).then(|| Self::from_valid_bits(bits))
    }

    /// The direction of a vector of any length, for set-up; zero stays zero.
    pub fn from_f64(vector: [f64; 3]) -> Self {
        let largest = vector.iter().fold(0.0, |largest, value| value.abs().max(largest));
        Self::along(vector.map(|value| ratio(value / largest).to_bits()))
    }

    /// The exact components, for drawing and text.
    pub fn to_f64(self) -> [f64; 3] {
        [self.x, self.y, self.z].map(Ratio::to_num)
    }

    /// The raw bits of x, y and z.
    pub const fn to_bits(self) -> [i32; 3] {
        [self.x.to_bits(), self.y.to_bits(), self.z.to_bits()]
    }

    /// The x component.
    pub const fn x(self) -> Ratio {
        self.x
    }

    /// The y component.
    pub const fn y(self) -> Ratio {
        self.y
    }

    /// The z component: 1 for a floor, 0 for a wall.
    pub const fn z(self) -> Ratio {
        self.z
    }

    /// Whether this is [`Dir::ZERO`].
    #[inline]
    pub const fn is_zero(self) -> bool {
        (self.x.to_bits() | self.y.to_bits() | self.z.to_bits()) == 0
    }

    /// The caller keeps the length at most 1.
    pub(crate) const fn new(x: Ratio, y: Ratio, z: Ratio) -> Self {
        Self { x, y, z }
    }

    /// For bits that [`Dir::from_bits`] has accepted before.
    pub(crate) const fn from_valid_bits([x, y, z]: [i32; 3]) -> Self {
        Self::new(Ratio::from_bits(x), Ratio::from_bits(y), Ratio::from_bits(z))
    }

    /// This direction, then its opposite.
    pub(crate) const fn both_ways(self) -> [Self; 2] {
        [self, Self::new(self.x.wrapping_neg(), self.y.wrapping_neg(), self.z.wrapping_neg())]
    }

    /// The direction of a vector in any format.
    pub(crate) fn along([x, y, z]: [i32; 3]) -> Self {
        let root = InverseRoot::of(sum_of_squares([x, y, z]));
        Self::new(root.divide(x), root.divide(y), root.divide(z))
    }

    /// This direction brought back to unit length.
    pub(crate) fn normalised(self) -> Self {
        Self::along(self.to_bits())
    }

    /// This direction with every component positive.
    pub(crate) fn mirrored_positive(self) -> Self {
        Self::new(self.x.wrapping_abs(), self.y.wrapping_abs(), self.z.wrapping_abs())
    }

    /// The cross product, whose length is the sine of the angle to `other`.
    pub(crate) fn cross(self, other: Self) -> Self {
        let ([ax, ay, az], [bx, by, bz]) = (self.to_bits(), other.to_bits());
        Self::from_valid_bits([
            sum_of_products(ay, bz, -az, by),
            sum_of_products(az, bx, -ax, bz),
            sum_of_products(ax, by, -ay, bx),
        ])
    }

    /// This direction turned about z by the angle with this sine and cosine, ignoring its own z.
    #[inline]
    pub(crate) fn turned(self, sin: Ratio, cos: Ratio) -> Self {
        let ([x, y, _], sin, cos) = (self.to_bits(), sin.to_bits(), cos.to_bits());
        Self::from_valid_bits([
            sum_of_products(x, cos, y, -sin),
            sum_of_products(x, sin, y, cos),
            0,
        ])
    }

    /// The level direction a quarter turn clockwise.
    pub(crate) fn right(self) -> Self {
        Self::new(self.y, self.x.wrapping_neg(), Ratio::ZERO)
    }
}

#[inline]
fn sum_of_products(a: i32, b: i32, c: i32, d: i32) -> i32 {
    rounded(mul_wide(a, b) + mul_wide(c, d), Ratio::FRAC_NBITS) as i32
}

impl core::ops::Neg for Dir {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(self.x.wrapping_neg(), self.y.wrapping_neg(), self.z.wrapping_neg())
    }
}

impl From<Dir> for [i32; 3] {
    fn from(direction: Dir) -> Self {
        direction.to_bits()
    }
}

impl TryFrom<[i32; 3]> for Dir {
    type Error = &'static str;
    fn try_from(bits: [i32; 3]) -> Result<Self, Self::Error> {
        Self::from_bits(bits).ok_or("a direction must be zero or of unit length")
    }
}
