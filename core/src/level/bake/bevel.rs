//! Chooses a brush's planes.
//!
//! A box clears a convex solid exactly when one of these parts them: a face of the box, a face of
//! the solid, or a plane along an edge of each. The last are the bevels.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::point::{Point, axis_of, extent};

/// A tilt shows over the length of the solid and of the box swept against it.
const HULL_SIZE: f64 = 128.0;
/// Allows for the snapping of corners, when asking whether a plane rests on an edge.
const RESTING: f64 = 1.0 / 65_536.0;

/// A plane that rests on a solid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub normal: Point,
    /// Zero for a bevel.
    pub area: f32,
}

/// Where two faces meet.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub start: Point,
    /// Of length 1.
    pub along: Point,
}

/// The distinct faces and then the bevels, each with the likeliest to reject a player first.
pub(super) fn sides(
    corners: &[Point],
    faces: &[Side],
    edges: &[Edge],
    tolerance: f64,
) -> Vec<Side> {
    let same_within = tolerance / (extent(corners.iter().copied()).length() + HULL_SIZE);
    let is_same = |a: Point, b: Point| (a - b).largest() <= same_within;
    let mut sides: Vec<Side> = Vec::with_capacity(faces.len());
    let mut faces = faces.to_vec();
    faces.sort_by(likeliest_first);
    for face in faces {
        match sides.iter_mut().find(|side| is_same(side.normal, face.normal)) {
            Some(side) => side.area += face.area,
            None => sides.push(face),
        }
    }
    for edge in edges {
        for normal in bevel_normals(edge) {
            let is_axial = Point::AXES.iter().any(|&axis| is_same(axis, normal.map(f64::abs)));
            if !is_axial
                && corners.iter().all(|&corner| (corner - edge.start).dot(normal) <= RESTING)
                && !sides.iter().any(|side| is_same(side.normal, normal))
            {
                sides.push(Side { normal, area: 0.0 });
            }
        }
    }
    sides.sort_by(likeliest_first);
    sides
}

fn bevel_normals(edge: &Edge) -> impl Iterator<Item = Point> {
    let axes = if axis_of(edge.along).is_some() { &[][..] } else { &Point::AXES };
    let crossings = axes.iter().map(|&axis| edge.along.cross(axis));
    // An edge this near to an axis strays from it by less than a step over the whole range.
    let normals = crossings.filter(|normal| normal.largest() > 1e-10).filter_map(Point::unit);
    normals.flat_map(|normal| [normal, -normal])
}

/// Large faces, and those that face up, come first. Mirroring changes none of the keys.
fn likeliest_first(a: &Side, b: &Side) -> Ordering {
    let keys = |side: &Side| {
        let [x, _, up] = side.normal.0.map(|part| part as f32);
        [side.area * (2.0 + up), up, x.abs()]
    };
    keys(b).partial_cmp(&keys(a)).unwrap_or(Ordering::Equal)
}
