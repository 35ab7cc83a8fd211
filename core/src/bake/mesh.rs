//! Turns triangles into flat, two-sided solids. Neighbours that lie in one plane, to within the
//! noise of their coordinates, are given exactly that plane and merged where the result is convex.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::Flaw;
use super::merge::{Polygon, Seam, merged};
use super::point::{Point, extent};
use super::solid::{Edge, MESH_TOLERANCE, Side, Solid, straightened};

/// How far a corner may be from the plane of its region.
const FLATNESS: f64 = MESH_TOLERANCE / 2.0;
/// Only this many of the triangles on one edge are compared, which bounds the work.
const MOST_ON_AN_EDGE: usize = 8;

#[derive(Clone, Copy)]
struct Triangle {
    corners: [Point; 3],
    /// Twice the area long.
    normal: Point,
}

/// The solids of a mesh, and how many of its triangles had no area.
pub(super) fn solids(
    triangles: &[[[f64; 3]; 3]],
    progress: &mut dyn FnMut(f32),
) -> Result<(Vec<Solid>, usize), Flaw> {
    if !triangles.iter().flatten().all(|&corner| Point(corner).is_in_range()) {
        return Err(Flaw::OutOfRange);
    }
    let mut usable: Vec<Triangle> = triangles.iter().filter_map(Triangle::new).collect();
    let without_area = triangles.len() - usable.len();
    drop_repeats(&mut usable);
    usable.sort_by(|a, b| b.normal.dot(b.normal).total_cmp(&a.normal.dot(a.normal)));
    let mut mesh = Mesh::new(usable);
    let mut solids = Vec::new();
    for seed in 0..mesh.triangles.len() {
        if mesh.places[seed].is_none() {
            progress(seed as f32 / mesh.triangles.len() as f32);
            solids.extend(mesh.grow_region(seed).into_solids());
        }
    }
    Ok((solids, without_area))
}

impl Triangle {
    fn new(corners: &[[f64; 3]; 3]) -> Option<Self> {
        let corners @ [a, b, c] = corners.map(|corner| Point(corner).snapped());
        let normal = (b - a).cross(c - a);
        (normal.length() > 1e-5 * extent(corners).largest()).then_some(Self { corners, normal })
    }

    fn edge(&self, index: usize) -> [Point; 2] {
        [self.corners[index % 3], self.corners[(index + 1) % 3]]
    }
}

/// The same for any order of the points.
fn key<const N: usize>(points: [Point; N]) -> [[i64; 3]; N] {
    let mut key = points.map(Point::to_grid);
    key.sort_unstable();
    key
}

/// Exporters make a face two-sided by writing it twice.
fn drop_repeats(triangles: &mut Vec<Triangle>) {
    let mut keys: Vec<_> = triangles.iter().map(|each| key(each.corners)).zip(0..).collect();
    keys.sort_unstable();
    keys.dedup_by_key(|(key, _)| *key);
    let mut kept: Vec<usize> = keys.into_iter().map(|(_, index)| index).collect();
    kept.sort_unstable();
    *triangles = kept.into_iter().map(|index| triangles[index]).collect();
}

struct Mesh {
    triangles: Vec<Triangle>,
    /// Edge `3 * triangle + n` leads to the next that has the same ends, round in a ring.
    rings: Vec<usize>,
    /// The seed of each triangle's region, and its place in that region.
    places: Vec<Option<(usize, usize)>>,
}

impl Mesh {
    fn new(triangles: Vec<Triangle>) -> Self {
        let count = 3 * triangles.len();
        let mut edges: Vec<_> =
            (0..count).map(|at| (key(triangles[at / 3].edge(at)), at)).collect();
        edges.sort_unstable();
        let mut rings = alloc::vec![0; count];
        for ring in edges.chunk_by(|a, b| a.0 == b.0).flat_map(|all| all.chunks(MOST_ON_AN_EDGE)) {
            for (&(_, edge), &(_, next)) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                rings[edge] = next;
            }
        }
        Self { places: alloc::vec![None; triangles.len()], triangles, rings }
    }

    /// Spreads from a triangle over its neighbours while they stay in its plane.
    fn grow_region(&mut self, seed: usize) -> Region {
        let mut region = Region::default();
        self.places[seed] = Some((seed, region.add(self.triangles[seed])));
        let mut queue = VecDeque::from([(seed, 0)]);
        while let Some((current, place)) = queue.pop_front() {
            for edge in 3 * current..3 * current + 3 {
                let ring = core::iter::successors(Some(edge), |&at| Some(self.rings[at]));
                for other in ring.skip(1).take_while(|&at| at != edge).map(|at| at / 3) {
                    if self.places[other].is_none() && region.holds(&self.triangles[other]) {
                        let place = region.add(self.triangles[other]);
                        self.places[other] = Some((seed, place));
                        queue.push_back((other, place));
                    }
                    let later = self.places[other].filter(|&(of, at)| of == seed && at > place);
                    let ends = self.triangles[current].edge(edge);
                    region.seams.extend(later.map(|(_, at)| Seam { parts: [place, at], ends }));
                }
            }
        }
        region
    }
}

/// Triangles in one plane, which is fitted to them as they come.
#[derive(Default)]
struct Region {
    triangles: Vec<Triangle>,
    seams: Vec<Seam>,
    normal_sum: Point,
    /// The corners, from the first one, weighted by area.
    corner_sum: Point,
    weight: f64,
}

impl Region {
    fn add(&mut self, triangle: Triangle) -> usize {
        self.triangles.push(triangle);
        let (normal, weight) = (triangle.normal, triangle.normal.length());
        let agrees = normal.dot(self.normal_sum) >= 0.0;
        self.normal_sum = self.normal_sum + if agrees { normal } else { -normal };
        for corner in triangle.corners {
            self.corner_sum = self.corner_sum + (corner - self.anchor()) * weight;
            self.weight += weight;
        }
        self.triangles.len() - 1
    }

    fn anchor(&self) -> Point {
        self.triangles[0].corners[0]
    }

    fn holds(&self, triangle: &Triangle) -> bool {
        let centre = self.corner_sum * (1.0 / self.weight);
        let limit = FLATNESS * self.normal_sum.length();
        let height = |corner: Point| (corner - self.anchor() - centre).dot(self.normal_sum);
        triangle.corners.iter().all(|&corner| height(corner).abs() <= limit)
    }

    fn into_solids(self) -> impl Iterator<Item = Solid> {
        let size = extent(self.triangles.iter().flat_map(|triangle| triangle.corners));
        let fitted = self.normal_sum.unit().unwrap_or(Point::AXES[2]);
        let normal = straightened(fitted, size, 1.0 / 256.0, FLATNESS / 2.0);
        let parts = self.triangles.iter().map(|triangle| Polygon::new(triangle.corners, normal));
        merged(parts.collect(), self.seams, normal).map(move |polygon| flat_solid(polygon, normal))
    }
}

fn flat_solid(Polygon { corners, area }: Polygon, normal: Point) -> Solid {
    // Edges are judged in the plane, so that noise across it makes no bevels.
    let flatten = |&corner: &Point| corner - normal * (corner - corners[0]).dot(normal);
    let flat: Vec<Point> = corners.iter().map(flatten).collect();
    let edges: Vec<Edge> = (flat.iter().zip(flat.iter().cycle().skip(1)))
        .filter_map(|(&start, &end)| Some(Edge { start, along: (end - start).unit()? }))
        .collect();
    let faces = [normal, -normal].map(|normal| Side { normal, area: area as f32 });
    Solid { corners, ..Solid::new(flat, &faces, &edges, MESH_TOLERANCE) }
}
