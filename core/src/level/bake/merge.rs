//! Joins the triangles of one plane into few convex polygons.

use alloc::vec::Vec;

use super::point::{Point, extent};
use super::solid::MESH_TOLERANCE;

const MOST_CORNERS: usize = 32;
const MOST_NEIGHBOURS: usize = 64;
/// A join can make an earlier refusal possible, so the seams are tried again, this often at most.
const PASSES: usize = 12;
/// How deep a dent in an outline may be filled in.
const DENT: f64 = MESH_TOLERANCE / 4.0;

#[derive(Default)]
pub(super) struct Polygon {
    /// In order round the outline.
    pub corners: Vec<Point>,
    /// Of the triangles in it.
    pub area: f64,
    /// The regions that touch it, largest first.
    pub neighbours: Vec<u32>,
}

/// An edge that two triangles share.
pub(super) struct Seam {
    pub parts: [usize; 2],
    pub ends: [Point; 2],
}

/// Removes seams, longest first, wherever that leaves a convex polygon.
pub(super) fn merged(
    mut parts: Vec<Polygon>,
    mut seams: Vec<Seam>,
    normal: Point,
) -> impl Iterator<Item = Polygon> {
    let length = |seam: &Seam| (seam.ends[1] - seam.ends[0]).length() as f32;
    seams.sort_by(|a, b| length(b).total_cmp(&length(a)));
    let mut joined_to: Vec<usize> = (0..parts.len()).collect();
    for _ in 0..PASSES {
        let before = seams.len();
        seams.retain(|seam| {
            let [a, b] = seam.parts.map(|part| root(&mut joined_to, part));
            if a == b {
                return false;
            }
            let Some(whole) = parts[a].join(&parts[b], seam.ends, normal) else { return true };
            (parts[a], parts[b], joined_to[b]) = (whole, Polygon::default(), a);
            false
        });
        if seams.len() == before {
            break;
        }
    }
    parts.into_iter().filter(|part| !part.corners.is_empty())
}

fn root(joined_to: &mut [usize], mut part: usize) -> usize {
    while joined_to[part] != part {
        joined_to[part] = joined_to[joined_to[part]];
        part = joined_to[part];
    }
    part
}

impl Polygon {
    pub(super) fn new(
        corners: [Point; 3],
        normal: Point,
        neighbours: impl Iterator<Item = u32>,
    ) -> Self {
        Self {
            area: area(&corners, normal),
            corners: corners.into(),
            neighbours: listed(neighbours),
        }
    }

    /// Two polygons on either side of a seam are convex together if their outline adds no area.
    fn join(&self, other: &Self, [start, end]: [Point; 2], normal: Point) -> Option<Self> {
        let along = (end - start).unit()?;
        let across = normal.cross(along);
        let keeps_to = |polygon: &Self, side: f64| {
            polygon.corners.iter().all(|&corner| (corner - start).dot(across) * side >= -DENT)
        };
        if ![1.0, -1.0].into_iter().any(|side| keeps_to(self, side) && keeps_to(other, -side)) {
            return None;
        }
        let all = self.corners.iter().chain(&other.corners);
        let place = |&at: &Point| ([(at - start).dot(along), (at - start).dot(across)], at);
        let corners = outline(all.map(place).collect());
        let neighbours = self.neighbours.iter().chain(&other.neighbours);
        let covered = self.area + other.area;
        let allowance = DENT * extent(corners.iter().copied()).largest();
        ((3..=MOST_CORNERS).contains(&corners.len())
            && (area(&corners, normal) - covered).abs() <= allowance)
            .then(|| Self { corners, area: covered, neighbours: listed(neighbours.copied()) })
    }
}

fn listed(neighbours: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut list: Vec<u32> = neighbours.collect();
    list.sort_unstable();
    list.dedup();
    list.truncate(MOST_NEIGHBOURS);
    list
}

fn area(corners: &[Point], normal: Point) -> f64 {
    let fan = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
    fan.map(|doubled| doubled.dot(normal)).sum::<f64>().abs() / 2.0
}

/// The convex outline of points, each with its place in the plane, by Andrew's monotone chain.
fn outline(points: Vec<([f64; 2], Point)>) -> Vec<Point> {
    // On a grid the turns are exact, so no rounding can reorder points that are in line.
    let on_grid = |place: [f64; 2]| place.map(|value| libm::round(value * 65_536.0) as i128);
    let mut points: Vec<_> = points.into_iter().map(|(place, at)| (on_grid(place), at)).collect();
    points.sort_by_key(|&(place, _)| place);
    let mut outline = Vec::with_capacity(points.len());
    for _ in 0..2 {
        let mut chain: Vec<([i128; 2], Point)> = Vec::with_capacity(points.len());
        for &point @ (c, _) in &points {
            while let [.., (a, _), (b, _)] = chain[..]
                && (b[0] - a[0]) * (c[1] - a[1]) <= (b[1] - a[1]) * (c[0] - a[0])
            {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        outline.extend(chain.iter().map(|&(_, at)| at));
        points.reverse();
    }
    outline
}
