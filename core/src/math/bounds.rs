//! Axis-aligned boxes.

use super::scalar::{Scalar, ratio};
use super::vec3::Vec3;

/// An axis-aligned box. Its faces belong to it, so boxes that touch overlap.
///
/// ```
/// use strafix::{Bounds, Vec3};
/// let cube = Bounds::new(Vec3::ZERO, Vec3::whole(64, 64, 64));
/// assert!(cube.overlaps(&cube.moved(Vec3::whole(64, 0, 0))));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// A box that contains nothing.
    pub(crate) const NOWHERE: Self = Self::new(Vec3::splat(Scalar::MAX), Vec3::splat(Scalar::MIN));

    /// The box between a lowest and a highest corner.
    pub const fn new(min: Vec3, max: Vec3) -> Self {
        Self { min, max }
    }

    /// The box that holds one point.
    pub const fn point(point: Vec3) -> Self {
        Self::new(point, point)
    }

    /// This box moved by `offset`.
    pub fn moved(&self, offset: Vec3) -> Self {
        Self::new(self.min + offset, self.max + offset)
    }

    /// This box grown by `margin` on every side.
    pub fn grown(&self, margin: Vec3) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    /// Everywhere that this box reaches when moved by any offset in `offsets`.
    pub fn stretched(&self, offsets: &Self) -> Self {
        Self::new(self.min + offsets.min, self.max + offsets.max)
    }

    /// The smallest box that holds both.
    pub fn union(&self, other: &Self) -> Self {
        Self::new(self.min.zip(other.min, Scalar::min), self.max.zip(other.max, Scalar::max))
    }

    /// The middle of the box.
    pub fn centre(&self) -> Vec3 {
        let half = const { ratio(0.5) };
        self.min.part(half) + self.max.part(half)
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.z <= other.max.z
            && self.max.z >= other.min.z
            && self.min.x <= other.max.x
            && self.max.x >= other.min.x
            && self.min.y <= other.max.y
            && self.max.y >= other.min.y
    }

    /// Whether all of `other` is in this box.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        self.min.x <= other.min.x
            && self.min.y <= other.min.y
            && self.min.z <= other.min.z
            && self.max.x >= other.max.x
            && self.max.y >= other.max.y
            && self.max.z >= other.max.z
    }

    /// [`Self::stretched`], for callers that have ruled out overflow.
    #[inline]
    pub(crate) fn wrapping_stretched(&self, offsets: &Self) -> Self {
        Self::new(self.min.wrapping_add(offsets.min), self.max.wrapping_add(offsets.max))
    }

    /// [`Self::moved`], for callers that have ruled out overflow.
    #[inline]
    pub(crate) fn wrapping_moved(&self, offset: Vec3) -> Self {
        Self::new(self.min.wrapping_add(offset), self.max.wrapping_add(offset))
    }
}
