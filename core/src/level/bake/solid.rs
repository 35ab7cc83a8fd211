//! A convex shape on its way to becoming a brush.

use alloc::vec::Vec;

use super::bevel::{self, Edge, Side};
use super::point::{Point, extremes};
use crate::math::{Bounds, Vec3};

/// How far a brush's face may be from a plane and still be taken to lie in it.
pub(super) const BRUSH_TOLERANCE: f64 = 1.0 / 1024.0;
/// The same for a mesh, whose corners have been through `f32` or a few decimals.
pub(super) const MESH_TOLERANCE: f64 = 1.0 / 128.0;
/// Two steps, added at the back of a flat shape. With none, a ray would leave as it enters, and miss.
pub(super) const THICKNESS: f64 = 2.0 / 16_384.0;

#[derive(Clone, Debug)]
pub(crate) struct Solid {
    /// On the grid, and in range.
    pub(super) corners: Vec<Point>,
    /// The faces, then the bevels, in the order that a sweep should try them.
    pub(super) sides: Vec<Side>,
    pub(super) tolerance: f64,
}

impl Solid {
    pub(super) fn new(
        mut corners: Vec<Point>,
        faces: &[Side],
        edges: &[Edge],
        tolerance: f64,
    ) -> Self {
        let mut sides = bevel::sides(&corners, faces, edges, tolerance);
        // Every solid is kept until the end, so spare capacity would set the peak of memory.
        corners.shrink_to_fit();
        sides.shrink_to_fit();
        Self { corners, sides, tolerance }
    }

    /// A box that welding leaves exactly as it is.
    pub(super) fn cuboid(bounds: Bounds) -> Self {
        let corners = [bounds.min, bounds.max].map(|corner| Point(corner.to_f64())).into();
        Self { corners, sides: Vec::new(), tolerance: 0.0 }
    }

    pub(crate) fn extremes(&self) -> (Point, Point) {
        extremes(self.corners.iter().copied())
    }

    /// Its box, to the nearest step.
    pub(super) fn rough_bounds(&self) -> Bounds {
        let (low, high) = self.extremes();
        Bounds::new(Vec3::from_f64(low.0), Vec3::from_f64(high.0))
    }
}

/// How far the furthest corner is along `normal`.
pub(super) fn support(corners: &[Point], normal: Point) -> f64 {
    corners.iter().map(|corner| corner.dot(normal)).fold(f64::NEG_INFINITY, f64::max)
}

/// `normal` without the components that are only noise: those below `most` that tilt a face of
/// this size by less than `tolerance`. That keeps floors level and walls upright.
pub(super) fn straightened(normal: Point, size: Point, most: f64, tolerance: f64) -> Point {
    let is_noise = |part: f64, size: f64| part.abs() < most && part.abs() * size < tolerance;
    let kept = normal.zip(size, |part, size| if is_noise(part, size) { 0.0 } else { part });
    kept.unit().unwrap_or(normal)
}
