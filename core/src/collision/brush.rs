//! A convex solid.

use super::surface::Surface;
use crate::math::codec::words;
use crate::math::{Bounds, Dir, Distance, Fixed32, Ratio, Scalar, Vec3, units};

/// The points whose distance along `normal` is `offset`. The solid is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Plane {
    /// Points out of the solid.
    pub normal: Dir,
    /// Within ±262144.
    pub offset: Distance,
}

/// A [`Plane`] as a world stores it: the normal, then the offset.
pub(crate) type PlaneBytes = [u8; 20];

impl Plane {
    #[inline]
    pub(crate) fn from_bytes(bytes: &PlaneBytes) -> Self {
        let offset = bytes.last_chunk().map_or(0, |&offset| i64::from_le_bytes(offset));
        Self { normal: Dir::from_valid_bits(words(bytes, 0)), offset: Distance::from_bits(offset) }
    }

    /// How far the box's nearest corner is in front, exactly.
    #[inline]
    pub(super) fn gap(&self, to: &Bounds) -> i64 {
        let nearest = |normal: Ratio| if normal.is_negative() { &to.max } else { &to.min };
        let normal = self.normal;
        let corner = Vec3::new(nearest(normal.x()).x, nearest(normal.y()).y, nearest(normal.z()).z);
        corner.dot(normal).to_bits() - self.offset.to_bits()
    }
}

/// A convex solid or volume: its bounds, cut by slanted planes. These include the bevels that make
/// sweeping a box against each plane in turn exact.
#[derive(Clone, Copy, Debug)]
pub struct Brush<'a> {
    /// Where it is now. The bounds are its six axial planes.
    pub bounds: Bounds,
    /// What it is made of.
    pub surface: Surface,
    /// Of two brushes hit at the same fraction, the lower order wins.
    pub order: u32,
    /// From where it is now back to where its planes are.
    pub(super) to_rest: Vec3,
    pub(super) planes: &'a [PlaneBytes],
}

impl<'a> Brush<'a> {
    /// A box. A ray passes through one that is less than two steps of a [`Scalar`] thick.
    pub const fn cuboid(bounds: Bounds, surface: Surface) -> Self {
        Self { bounds, surface, order: 0, to_rest: Vec3::ZERO, planes: &[] }
    }

    /// A brush that is `offset` from where its bounds and planes say. The planes must have unit
    /// normals and offsets in range, and the sum must not overflow.
    #[inline]
    pub(crate) fn placed(
        at_rest: Bounds,
        planes: &'a [PlaneBytes],
        offset: Vec3,
        surface: Surface,
        order: u32,
    ) -> Self {
        let bounds =
            Bounds::new(at_rest.min.wrapping_add(offset), at_rest.max.wrapping_add(offset));
        Self { bounds, surface, order, to_rest: offset.map(Fixed32::negated), planes }
    }

    /// This brush moved by `offset`.
    pub fn moved(&self, offset: Vec3) -> Self {
        Self { bounds: self.bounds.moved(offset), to_rest: self.to_rest - offset, ..*self }
    }

    /// Its slanted faces and bevels, where they are now.
    pub fn planes(&self) -> impl ExactSizeIterator<Item = Plane> + use<'a> {
        let to_rest = self.to_rest;
        self.planes.iter().map(Plane::from_bytes).map(move |Plane { normal, offset }| Plane {
            normal,
            offset: offset.saturating_sub(to_rest.dot(normal)),
        })
    }

    /// Whether its bounds are all there is to it.
    #[inline]
    pub(crate) fn is_box(&self) -> bool {
        self.planes.is_empty()
    }

    /// Whether `bounds` touches or overlaps it, exactly.
    #[inline]
    pub fn touches(&self, bounds: &Bounds) -> bool {
        self.bounds.overlaps(bounds)
            && (self.planes.is_empty()
                || self.is_behind_planes(bounds.wrapping_moved(self.to_rest)))
    }

    /// Whether it is no thicker than 1/32, along an axis or between its first two planes.
    pub(super) fn is_sheet(&self) -> bool {
        const THICKEST: Scalar = units(1.0 / 32.0);
        let Bounds { min, max } = &self.bounds;
        if max.x <= min.x.plus(THICKEST)
            || max.y <= min.y.plus(THICKEST)
            || max.z <= min.z.plus(THICKEST)
        {
            return true;
        }
        let [front, back, ..] = self.planes else { return false };
        let (front, back) = (Plane::from_bytes(front), Plane::from_bytes(back));
        front.normal == -back.normal
            && front.offset.to_bits() <= exact(THICKEST) - back.offset.to_bits()
    }

    fn is_behind_planes(&self, at_rest: Bounds) -> bool {
        self.planes.iter().all(|plane| Plane::from_bytes(plane).gap(&at_rest) <= 0)
    }
}

/// A scalar as the bits of a [`Distance`].
#[inline]
pub(super) fn exact(distance: Scalar) -> i64 {
    i64::from(distance.to_bits()) << Ratio::FRAC_NBITS
}
