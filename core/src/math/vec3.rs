//! Positions, displacements and velocities.

use fixed::FixedI32;
use fixed::types::extra::LeEqU32;

use super::dir::Dir;
use super::root::InverseRoot;
use super::scalar::{
    Distance, Fixed32, Length, Ratio, Scalar, Seconds, SquaredLength, part_of, ratio, shrunk, units,
};
use super::wide::{mul_wide, rounded, saturated, sum_of_squares};

/// A position, displacement or velocity. Z is up. Its operators saturate and never panic.
///
/// ```
/// use strafix::Vec3;
/// let velocity = Vec3::whole(300, 0, 0) + Vec3::whole(0, 400, -20);
/// assert_eq!(velocity.horizontal().length(), 500);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Vec3 {
    /// Forward at yaw 0.
    pub x: Scalar,
    /// To the left at yaw 0.
    pub y: Scalar,
    /// Up.
    pub z: Scalar,
}

impl Vec3 {
    /// The origin, or rest.
    pub const ZERO: Self = Self::splat(Scalar::ZERO);

    /// A vector of these components.
    pub const fn new(x: Scalar, y: Scalar, z: Scalar) -> Self {
        Self { x, y, z }
    }

    /// A vector of whole units, saturating beyond ±131071.
    pub const fn whole(x: i32, y: i32, z: i32) -> Self {
        const fn whole(value: i32) -> Scalar {
            let size = value.saturating_abs().saturating_mul(Scalar::ONE.to_bits());
            Scalar::from_bits(size * value.signum())
        }
        Self::new(whole(x), whole(y), whole(z))
    }

    /// The nearest vector, for set-up. See [`units`].
    pub const fn from_f64([x, y, z]: [f64; 3]) -> Self {
        Self::new(units(x), units(y), units(z))
    }

    /// The exact components, for drawing and text.
    pub fn to_f64(self) -> [f64; 3] {
        self.to_array().map(Scalar::to_num)
    }

    /// The same value on every axis.
    pub const fn splat(value: Scalar) -> Self {
        Self::new(value, value, value)
    }

    /// Straight up by `z`.
    pub const fn vertical(z: Scalar) -> Self {
        Self::new(Scalar::ZERO, Scalar::ZERO, z)
    }

    /// The components as x, y, z.
    pub const fn to_array(self) -> [Scalar; 3] {
        [self.x, self.y, self.z]
    }

    /// The raw bits of x, y and z.
    pub const fn to_bits(self) -> [i32; 3] {
        [self.x.to_bits(), self.y.to_bits(), self.z.to_bits()]
    }

    /// The vector with these raw bits.
    pub const fn from_bits([x, y, z]: [i32; 3]) -> Self {
        Self::new(Scalar::from_bits(x), Scalar::from_bits(y), Scalar::from_bits(z))
    }

    /// This vector with z set to zero.
    pub const fn horizontal(self) -> Self {
        self.with_z(Scalar::ZERO)
    }

    /// This vector with another z.
    pub const fn with_z(self, z: Scalar) -> Self {
        Self::new(self.x, self.y, z)
    }

    /// This vector moved up by `height`.
    #[inline]
    pub fn raised(self, height: Scalar) -> Self {
        self.with_z(self.z.plus(height))
    }

    /// Whether every component is zero.
    #[inline]
    pub const fn is_zero(self) -> bool {
        (self.x.to_bits() | self.y.to_bits() | self.z.to_bits()) == 0
    }

    /// The exact squared length.
    #[inline]
    pub fn length_squared(self) -> SquaredLength {
        SquaredLength::from_bits(sum_of_squares(self.to_bits()))
    }

    /// The length, within half a step plus 5e-9 of itself.
    pub fn length(self) -> Length {
        Length::from_bits(InverseRoot::of(sum_of_squares(self.to_bits())).root())
    }

    /// The direction; zero stays zero.
    pub fn direction(self) -> Dir {
        Dir::along(self.to_bits())
    }

    /// The exact distance along `direction`.
    #[inline]
    pub fn dot(self, direction: Dir) -> Distance {
        let ([x, y, z], [along_x, along_y, along_z]) = (self.to_bits(), direction.to_bits());
        Distance::from_bits(mul_wide(x, along_x) + mul_wide(y, along_y) + mul_wide(z, along_z))
    }

    /// Each component times `factor`.
    #[inline]
    pub fn times<Frac: LeEqU32>(self, factor: FixedI32<Frac>) -> Self {
        self.map(|component| component.times(factor))
    }

    /// The length, saturated to a [`Scalar`].
    pub(crate) fn speed(self) -> Scalar {
        Scalar::from_bits(saturated(self.length().to_bits().into()))
    }

    /// The length of a sum of [`Dir::to_long_vector`]s, as a multiple of one of them.
    pub(crate) fn long_vector_length(self) -> Ratio {
        Ratio::from_bits(self.speed().to_bits().saturating_mul(2))
    }

    /// Compares the length with a limit that is not negative, exactly and without a root.
    #[inline]
    pub(crate) fn compare_length(self, limit: Scalar) -> core::cmp::Ordering {
        let limit = limit.to_bits();
        sum_of_squares(self.to_bits()).cmp(&(mul_wide(limit, limit) as u64))
    }

    /// Whether the length is below a small limit; most vectors are ruled out without a product.
    #[inline]
    pub(crate) fn is_shorter_than(self, limit: Scalar) -> bool {
        self.x.size() < limit && self.y.size() < limit && self.compare_length(limit).is_lt()
    }

    /// Whether no component is larger in size than `limit`, which is not negative.
    #[inline]
    pub(crate) fn is_within(self, limit: Scalar) -> bool {
        let within = |value: Scalar| {
            value.wrapping_add(limit).to_bits() as u32 <= 2 * limit.to_bits() as u32
        };
        within(self.x) && within(self.y) && within(self.z)
    }

    /// The rounded distance along `direction`.
    #[inline]
    pub(crate) fn along(self, direction: Dir) -> Scalar {
        Scalar::from_bits(saturated(rounded(self.dot(direction).to_bits(), Ratio::FRAC_NBITS)))
    }

    /// If `direction` is exactly along an axis, the component on that axis and the direction's sign.
    #[inline]
    pub(crate) fn component_along(&mut self, direction: &Dir) -> Option<(&mut Scalar, i32)> {
        let (component, bits) = match direction.to_bits() {
            [0, 0, z] => (&mut self.z, z),
            [0, y, 0] => (&mut self.y, y),
            [x, 0, 0] => (&mut self.x, x),
            _ => return None,
        };
        let sign = bits >> Ratio::FRAC_NBITS;
        (sign << Ratio::FRAC_NBITS == bits).then_some((component, sign))
    }

    /// Whether [`Self::along`] is at least `least`, which is positive. It needs no rounding.
    #[inline]
    pub(crate) fn reaches(self, direction: Dir, least: Scalar) -> bool {
        self.dot(direction).to_bits()
            >= (2 * i64::from(least.to_bits()) - 1) << (Ratio::FRAC_NBITS - 1)
    }

    /// Whether the two vectors are less than a right angle apart.
    pub(crate) fn agrees_with(self, other: Self) -> bool {
        let ([ax, ay, az], [bx, by, bz]) = (self.to_bits(), other.to_bits());
        mul_wide(ax, bx).saturating_add(mul_wide(ay, by)).saturating_add(mul_wide(az, bz)) > 0
    }

    /// This vector plus `amount` along `direction`.
    #[inline]
    pub(crate) fn advanced(self, direction: Dir, amount: Scalar) -> Self {
        self + direction.times(amount)
    }

    /// A share of this vector, for a share from 0 to 1.
    #[inline]
    pub(crate) fn part(self, share: Ratio) -> Self {
        self.map(|component| part_of(component, share))
    }

    /// How far this velocity travels in `time`.
    #[inline]
    pub(crate) fn over(self, time: Seconds) -> Self {
        self.map(|speed| {
            let product = mul_wide(speed.to_bits(), time.to_bits());
            Scalar::from_bits(rounded(product, Seconds::FRAC_NBITS) as i32)
        })
    }

    /// Each component limited to the same component of `limit`, either way.
    #[inline]
    pub(crate) fn limited(self, limit: Self) -> Self {
        self.zip(limit, |value, limit| value.min(limit).max(limit.negated()))
    }

    /// This vector, scaled down if need be so that no component exceeds `limit` in size.
    pub(crate) fn shortened_to(self, limit: Scalar) -> Self {
        self.part(limit.share_of(self.largest()))
    }

    /// The size of the largest component.
    pub(crate) fn largest(self) -> Scalar {
        let [x, y, z] = self.map(Scalar::saturating_abs).to_array();
        x.max(y).max(z)
    }

    /// The sum, for callers that have ruled out overflow or that tolerate any result.
    #[inline]
    pub(crate) fn wrapping_add(self, other: Self) -> Self {
        self.zip(other, Scalar::wrapping_add)
    }

    #[inline]
    pub(crate) fn map(self, each: impl Fn(Scalar) -> Scalar) -> Self {
        Self::new(each(self.x), each(self.y), each(self.z))
    }

    #[inline]
    pub(crate) fn zip(self, other: Self, each: impl Fn(Scalar, Scalar) -> Scalar) -> Self {
        Self::new(each(self.x, other.x), each(self.y, other.y), each(self.z, other.z))
    }
}

/// What a direction does with vectors.
impl Dir {
    /// The vector of this direction and `length`.
    #[inline]
    pub fn times(self, length: Scalar) -> Vec3 {
        // A component can exceed 1 by a rounding, which must not carry the product out of range.
        const LONGEST: i32 = i32::MAX - (1 << 13);
        let length = length.to_bits().clamp(-LONGEST, LONGEST);
        Vec3::from_bits([
            shrunk(length, self.x()),
            shrunk(length, self.y()),
            shrunk(length, self.z()),
        ])
    }

    /// Whether the rounded cosine of the angle to `other` is above `cosine`, which is positive.
    #[inline]
    pub(crate) fn is_nearer_than(self, other: Self, cosine: Ratio) -> bool {
        Vec3::from_bits(self.to_bits()).reaches(other, Scalar::from_bits(cosine.to_bits() + 1))
    }

    /// The cosine of the angle to `other`.
    pub(crate) fn cosine(self, other: Self) -> Ratio {
        Ratio::from_bits(Vec3::from_bits(self.to_bits()).along(other).to_bits())
    }

    /// This direction as a vector 32768 units long, so that vector arithmetic keeps its precision.
    pub(crate) fn to_long_vector(self) -> Vec3 {
        let [x, y, z] = self.to_bits();
        Vec3::from_bits([x / 2, y / 2, z / 2])
    }
}

/// Splits a pair into its length and the two components of its direction.
///
/// Keyboards give pairs along an axis or a diagonal, which need no root.
#[inline]
pub(crate) fn polar(a: Scalar, b: Scalar) -> (Scalar, Ratio, Ratio) {
    const ROOT_HALF: i32 = ratio(core::f64::consts::FRAC_1_SQRT_2).to_bits();
    const ROOT_TWO: Ratio = ratio(core::f64::consts::SQRT_2);
    let signed = |size: i32, sign: Scalar| Ratio::from_bits(size * sign.to_bits().signum());
    if a == Scalar::ZERO || b == Scalar::ZERO {
        let one = Ratio::ONE.to_bits();
        ((a | b).size(), signed(one, a), signed(one, b))
    } else if a.size() == b.size() {
        (a.size().times(ROOT_TWO), signed(ROOT_HALF, a), signed(ROOT_HALF, b))
    } else {
        let (a, b) = (a.to_bits(), b.to_bits());
        let root = InverseRoot::of(mul_wide(a, a) as u64 + mul_wide(b, b) as u64);
        (Scalar::from_bits(saturated(root.root().into())), root.divide(a), root.divide(b))
    }
}

impl core::ops::Add for Vec3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, Scalar::plus)
    }
}

impl core::ops::Sub for Vec3 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl core::ops::Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.map(Scalar::negated)
    }
}

impl core::ops::AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl core::ops::SubAssign for Vec3 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reaching_a_speed_agrees_with_the_rounded_speed_even_at_a_tie() {
        let (half, least) = (Dir::new(ratio(0.5), Ratio::ZERO, Ratio::ZERO), Scalar::from_bits(10));
        for x in -24..24 {
            let vector = Vec3::from_bits([x, 0, 0]);
            assert_eq!(vector.reaches(half, least), vector.along(half) >= least, "{x}");
        }
    }
}
