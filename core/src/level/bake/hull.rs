//! Wraps points in their convex hull. Every decision is made in exact integers.

use alloc::vec::Vec;

use super::bevel::{Edge, Side};
use super::point::{Point, extremes};
use super::solid::{BRUSH_TOLERANCE, Solid};
use super::{Builder, Flaw};

type Corner = [i64; 3];

/// Its corners run anticlockwise, seen from outside.
#[derive(Clone, Copy)]
struct Facet {
    corners: [Corner; 3],
    normal: [i128; 3],
}

impl Facet {
    fn new(corners @ [a, b, c]: [Corner; 3]) -> Self {
        let (u, v) = (between(a, b), between(a, c));
        let term = |i: usize, j: usize| u[i] * v[j] - u[j] * v[i];
        Self { corners, normal: [term(1, 2), term(2, 0), term(0, 1)] }
    }

    /// Positive if the point is in front.
    fn height(&self, point: Corner) -> i128 {
        between(self.corners[0], point).iter().zip(self.normal).map(|(a, b)| a * b).sum()
    }

    fn edges(&self) -> [[Corner; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    fn side(&self) -> Option<Side> {
        let [a, b, c] = self.corners.map(Point::from_grid);
        let area = ((b - a).cross(c - a).length() / 2.0) as f32;
        Some(Side { normal: Point(self.normal.map(|part| part as f64)).unit()?, area })
    }
}

fn between(from: Corner, to: Corner) -> [i128; 3] {
    core::array::from_fn(|axis| i128::from(to[axis] - from[axis]))
}

impl Solid {
    pub(crate) fn from_points(points: &[[f64; 3]]) -> Result<Self, Flaw> {
        if !points.iter().all(|&point| Point(point).is_in_range()) {
            return Err(Flaw::OutOfRange);
        }
        let facets = wrap(&outermost_first(points))?;
        let mut corners: Vec<Corner> = facets.iter().flat_map(|facet| facet.corners).collect();
        corners.sort_unstable();
        corners.dedup();
        let faces: Vec<Side> = facets.iter().filter_map(Facet::side).collect();
        let edges: Vec<Edge> = (facets.iter().flat_map(Facet::edges))
            .filter(|[from, to]| from < to)
            .map(|ends| ends.map(Point::from_grid))
            .filter_map(|[start, end]| Some(Edge { start, along: (end - start).unit()? }))
            .collect();
        let corners = corners.into_iter().map(Point::from_grid).collect();
        Ok(Self::new(corners, &faces, &edges, BRUSH_TOLERANCE))
    }
}

/// In this order no point is swallowed by later ones, so the hull never has more faces than at
/// the end.
fn outermost_first(points: &[[f64; 3]]) -> Vec<Corner> {
    let (low, high) = extremes(points.iter().map(|&point| Point(point).snapped()));
    let mut corners: Vec<Corner> = points.iter().map(|&point| Point(point).to_grid()).collect();
    let doubled_centre = (low + high).to_grid();
    corners.sort_by_cached_key(|corner| {
        let out = between(doubled_centre, corner.map(|step| step * 2));
        -out.iter().map(|part| part * part).sum::<i128>()
    });
    corners
}

fn wrap(points: &[Corner]) -> Result<Vec<Facet>, Flaw> {
    let mut facets = tetrahedron(points).ok_or(Flaw::NoVolume)?.to_vec();
    for &point in points {
        let seen = facets.extract_if(.., |facet| facet.height(point) > 0);
        let mut edges: Vec<[Corner; 2]> = seen.flat_map(|facet| facet.edges()).collect();
        edges.sort_unstable();
        let horizon = edges.iter().filter(|&&[a, b]| edges.binary_search(&[b, a]).is_err());
        facets.extend(horizon.map(|&[a, b]| Facet::new([a, b, point])));
        if facets.len() > Builder::MAX_FACES {
            return Err(Flaw::TooManyFaces);
        }
    }
    Ok(facets)
}

fn tetrahedron(points: &[Corner]) -> Option<[Facet; 4]> {
    let a = *points.first()?;
    let b = *points.iter().find(|&&b| b != a)?;
    let c = *points.iter().find(|&&c| Facet::new([a, b, c]).normal != [0; 3])?;
    let base = Facet::new([a, b, c]);
    let d = *points.iter().find(|&&d| base.height(d) != 0)?;
    let (b, c) = if base.height(d) > 0 { (c, b) } else { (b, c) };
    Some([[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(Facet::new))
}
