//! Turns triangles into flat, two-sided solids. Neighbours that lie in one plane, to within the
//! noise of their coordinates, are given exactly that plane and merged where the result is convex.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::Flaw;
use super::merge::{Polygon, Seam, merged};
use super::point::{Point, extent};
use super::sheet::{Flat, sheet};
use super::solid::{MESH_TOLERANCE, Solid, straightened};

/// How far a corner may be from the plane of its region.
const FLATNESS: f64 = MESH_TOLERANCE / 2.0;
/// Only this many neighbours are considered, which bounds the work.
const MOST_ON_AN_EDGE: usize = 8;
const MOST_AT_A_CORNER: usize = 16;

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
    let mut regions = Vec::new();
    for seed in 0..mesh.triangles.len() {
        if mesh.places[seed].is_none() {
            regions.push(mesh.grow_region(seed));
        }
    }
    drop(mesh);
    let junctions = Junctions::new(&regions);
    let mut neighbours = junctions.around_each();
    let (count, mut solids) = (regions.len(), Vec::new());
    for (index, region) in regions.into_iter().enumerate() {
        progress(index as f32 / count as f32);
        let normal = junctions.planes[index].normal;
        let parts = (region.triangles.iter().zip(&mut neighbours))
            .map(|(each, around)| Polygon::new(each.corners, normal, around));
        let polygons = merged(parts.collect(), region.seams, normal);
        solids.extend(polygons.map(|polygon| sheet(&polygon, normal, &junctions.planes)));
    }
    Ok((solids, without_area))
}

/// Which regions meet at each corner.
struct Junctions {
    planes: Vec<Flat>,
    /// The part of `regions` for each corner of each triangle, in the order of the regions.
    corners: Vec<[u32; 2]>,
    regions: Vec<u32>,
}

impl Junctions {
    fn new(all: &[Region]) -> Self {
        let owned = all.iter().zip(0..).flat_map(|(region, index)| {
            region.corners().map(move |corner| (corner.to_grid(), index))
        });
        let mut sorted: Vec<(_, u32, u32)> =
            owned.zip(0..).map(|((place, region), corner)| (place, region, corner)).collect();
        sorted.sort_unstable();
        let (mut corners, mut regions) = (alloc::vec![[0; 2]; sorted.len()], Vec::new());
        for here in sorted.chunk_by(|a, b| a.0 == b.0) {
            let first = regions.len() as u32;
            let distinct = here.chunk_by(|a, b| a.1 == b.1).map(|same| same[0].1);
            regions.extend(distinct.take(MOST_AT_A_CORNER));
            for &(.., corner) in here {
                corners[corner as usize] = [first, regions.len() as u32];
            }
        }
        Self { planes: all.iter().map(Region::plane).collect(), corners, regions }
    }

    /// For each triangle in turn, the regions that touch its corners.
    fn around_each(&self) -> impl Iterator<Item = impl Iterator<Item = u32>> {
        let at = |&[first, end]: &[u32; 2]| &self.regions[first as usize..end as usize];
        self.corners.chunks(3).map(move |corners| corners.iter().flat_map(at).copied())
    }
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
        // Most regions of a curved mesh stay this small.
        self.triangles.reserve_exact(usize::from(self.triangles.is_empty()));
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

    fn corners(&self) -> impl Iterator<Item = Point> {
        self.triangles.iter().flat_map(|triangle| triangle.corners)
    }

    fn plane(&self) -> Flat {
        let fitted = self.normal_sum.unit().unwrap_or(Point::AXES[2]);
        let normal = straightened(fitted, extent(self.corners()), 1.0 / 256.0, FLATNESS / 2.0);
        Flat { normal, point: self.anchor() + self.corner_sum * (1.0 / self.weight) }
    }
}
