//! Finds the corners and edges of the space behind some planes.

use alloc::vec::Vec;

use super::bevel::{Edge, Side};
use super::point::{Point, extent};
use super::solid::{BRUSH_TOLERANCE, Solid, straightened};
use super::{Builder, Flaw};

/// Planes whose normals are nearer than this never meet.
const PARALLEL: f64 = 1e-9;
/// Lengths below this are rounding errors.
const NOISE: f64 = 1e-7;
/// A shape thinner than this has no volume.
const THINNEST: f64 = 1.0 / 65_536.0;

#[derive(Clone, Copy)]
struct HalfSpace {
    normal: Point,
    distance: f64,
}

impl HalfSpace {
    fn new(&(normal, distance): &([f64; 3], f64)) -> Result<Self, Flaw> {
        let distance = distance / Point(normal).length();
        let normal = Point(normal).unit().filter(|_| distance.is_finite()).ok_or(Flaw::Plane)?;
        Ok(Self { normal, distance })
    }

    fn gap(&self, point: Point) -> f64 {
        point.dot(self.normal) - self.distance
    }
}

impl Solid {
    /// Each plane is an outward normal, and the value of `normal · point` on it.
    pub(crate) fn from_planes(planes: &[([f64; 3], f64)]) -> Result<Self, Flaw> {
        if planes.len() > Builder::MAX_FACES {
            return Err(Flaw::TooManyFaces);
        }
        let planes = distinct(planes)?;
        let mut rims = alloc::vec![Vec::new(); planes.len()];
        let mut edges = Vec::new();
        for first in 0..planes.len() {
            for second in first + 1..planes.len() {
                if let Some((along, ends)) = shared_edge(&planes, first, second)? {
                    edges.push(Edge { start: ends[0], along });
                    rims[first].push(ends);
                    rims[second].push(ends);
                }
            }
        }
        let mut corners: Vec<_> = rims.iter().flatten().flatten().map(|at| at.to_grid()).collect();
        corners.sort_unstable();
        corners.dedup();
        let corners: Vec<Point> = corners.into_iter().map(Point::from_grid).collect();
        let has_depth = |plane: &HalfSpace| corners.iter().any(|&at| plane.gap(at) < -THINNEST);
        if corners.is_empty() || !planes.iter().all(has_depth) {
            return Err(Flaw::NoVolume);
        }
        let faces: Vec<Side> = planes.iter().zip(&rims).filter_map(face).collect();
        Ok(Self::new(corners, &faces, &edges, BRUSH_TOLERANCE))
    }
}

/// Of planes that face the same way, only the innermost counts.
fn distinct(planes: &[([f64; 3], f64)]) -> Result<Vec<HalfSpace>, Flaw> {
    let mut kept: Vec<HalfSpace> = Vec::with_capacity(planes.len());
    for plane in planes {
        let plane = HalfSpace::new(plane)?;
        match kept.iter_mut().find(|other| (other.normal - plane.normal).largest() < PARALLEL) {
            Some(other) if plane.distance < other.distance => *other = plane,
            Some(_) => {}
            None => kept.push(plane),
        }
    }
    Ok(kept)
}

/// The direction and ends of what the other planes leave of the line where two meet.
fn shared_edge(
    planes: &[HalfSpace],
    first: usize,
    second: usize,
) -> Result<Option<(Point, [Point; 2])>, Flaw> {
    let (a, b) = (planes[first], planes[second]);
    let crossing = a.normal.cross(b.normal);
    let sine = crossing.length();
    if sine < PARALLEL / 2.0 {
        return Ok(None);
    }
    let along = crossing.map(|part| part / sine);
    // Setting out from a point of one plane, and staying in it, keeps a shallow edge on the surface.
    let (foot, across) = (a.normal * a.distance, along.cross(a.normal));
    let origin = foot - across * (b.gap(foot) / sine);
    let (mut from, mut to) = (f64::NEG_INFINITY, f64::INFINITY);
    for (_, plane) in planes.iter().enumerate().filter(|&(at, _)| at != first && at != second) {
        let (gap, rate) = (plane.gap(origin), along.dot(plane.normal));
        if rate.abs() < 1e-13 {
            if gap > NOISE {
                return Ok(None);
            }
        } else if rate > 0.0 {
            to = to.min(-gap / rate);
        } else {
            from = from.max(-gap / rate);
        }
        if to - from < NOISE {
            return Ok(None);
        }
    }
    if from.is_infinite() || to.is_infinite() {
        return Err(Flaw::Open);
    }
    let ends = [from, to].map(|distance| origin + along * distance);
    let in_range = ends.iter().all(|end| end.is_finite() && end.snapped().is_in_range());
    if in_range { Ok(Some((along, ends))) } else { Err(Flaw::OutOfRange) }
}

/// The face with these edges, unless the plane only grazes the solid.
fn face((plane, rim): (&HalfSpace, &Vec<[Point; 2]>)) -> Option<Side> {
    let hub = rim.first()?[0];
    let area: f64 = rim.iter().map(|&[a, b]| (a - hub).cross(b - hub).length() / 2.0).sum();
    let size = extent(rim.iter().flatten().copied());
    let normal = straightened(plane.normal, size, BRUSH_TOLERANCE / 64.0, BRUSH_TOLERANCE / 4.0);
    (area > NOISE * size.largest()).then_some(Side { normal, area: area as f32 })
}
