//! Makes a solid of a flat polygon.

use alloc::vec::Vec;

use super::bevel::{Edge, Side};
use super::merge::Polygon;
use super::point::{Point, axis_of};
use super::solid::{MESH_TOLERANCE, Solid, THICKNESS};

/// The plane of a region of a mesh.
#[derive(Clone, Copy)]
pub(super) struct Flat {
    pub normal: Point,
    pub point: Point,
}

/// `planes` holds those of the polygon's neighbours.
pub(super) fn sheet(polygon: &Polygon, normal: Point, planes: &[Flat]) -> Solid {
    let front = &polygon.corners;
    // Edges are judged in the plane, so that noise across it makes no bevels.
    let flatten = |&corner: &Point| corner - normal * (corner - front[0]).dot(normal);
    let flat = without_dents(front.iter().map(flatten).collect());
    let edges: Vec<Edge> = (flat.iter().zip(flat.iter().cycle().skip(1)))
        .filter_map(|(&start, &end)| Some(Edge { start, along: (end - start).unit()? }))
        .collect();
    let faces = [normal, -normal].map(|normal| Side { normal, area: polygon.area as f32 });
    let borrowed = polygon.neighbours.iter().filter_map(|&at| borrowed(front, planes[at as usize]));
    let sides: Vec<Side> = faces.into_iter().chain(borrowed).collect();
    let back = front.iter().map(|&corner| (corner - normal * THICKNESS).snapped());
    let corners = front.iter().copied().chain(back).collect();
    Solid { corners, ..Solid::new(flat, &sides, &edges, MESH_TOLERANCE) }
}

/// Corners that were in line can dent an outline by a rounding. No bevel would rest on the edges
/// beside such a dent, and a box would be stopped well clear of them.
fn without_dents(mut outline: Vec<Point>) -> Vec<Point> {
    let turn = |outline: &[Point], index: usize| {
        let [before, at, after] = [0, 1, 2].map(|step| outline[(index + step) % outline.len()]);
        (at - before).cross(after - at)
    };
    let turns = (0..outline.len()).map(|index| turn(&outline, index));
    let Some(winding) = turns.reduce(|sum, turn| sum + turn) else { return outline };
    while let Some(dent) =
        (0..outline.len()).find(|&index| turn(&outline, index).dot(winding) < 0.0)
    {
        outline.remove((dent + 1) % outline.len());
    }
    outline
}

/// A neighbour's plane, if it rests on the polygon. It leaves the shape as it is, but lets a sweep
/// see that a player who slides along the neighbour is clear of this polygon too. Without it the
/// skin makes a hook of the edge between them.
fn borrowed(corners: &[Point], Flat { normal, point }: Flat) -> Option<Side> {
    let heights = corners.iter().map(|&corner| (corner - point).dot(normal));
    let count = |test: fn(f64) -> bool| heights.clone().filter(|&height| test(height)).count();
    let (above, below) = (count(|up| up > MESH_TOLERANCE), count(|up| up < -MESH_TOLERANCE));
    let touching = corners.len() - above - below;
    // Only a box's edge, lying along the plane, is likely to meet a lone corner.
    let needed = if normal.0.contains(&0.0) { 1 } else { 2 };
    let normal = if above == 0 { normal } else { -normal };
    ((above == 0) != (below == 0) && touching >= needed && axis_of(normal).is_none())
        .then_some(Side { normal, area: 0.0 })
}
