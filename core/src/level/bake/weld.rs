//! Rounds solids to brushes. Sides that lie in one plane get the very same bits, so that a player
//! who is clear of one is clear of all, and cannot catch on the seam between them.

use alloc::vec::Vec;

use super::bevel::Side;
use super::filing::{Cabinet, Drawer};
use super::point::{GRID_BITS, Point, axis_of};
use super::solid::{Solid, support};
use super::write::FinishedBrush;
use crate::collision::{Plane, Surface};
use crate::math::{Bounds, Dir, Distance, Ratio, Scalar, Vec3};

/// Two sides may differ in direction by their tolerance over this length.
const TILT_LENGTH: f64 = 64.0;
/// Planes are filed by their normal, in cells of which there are this many to 1.
const CELLS: f64 = 256.0;
/// Bounds the work for a side among very many planes that are all but the same.
const MOST_CANDIDATES: usize = 128;

struct SharedPlane {
    normal: Point,
    bits: [i32; 3],
    /// Of the side that founded it.
    distance: f64,
    /// Far enough out for every side in it.
    offset: i64,
}

/// Only solids that move together, and all block or all do not, share planes.
type Group = (u16, bool);

struct Planes {
    planes: Vec<SharedPlane>,
    /// A drawer for each group and cell, and in it a place for each whole unit of distance.
    filed: Cabinet,
}

pub(super) fn brushes(
    solids: &[(Solid, Surface)],
    progress: &mut dyn FnMut(f32),
) -> Vec<FinishedBrush> {
    let sides: Vec<(&Side, &(Solid, Surface))> = solids
        .iter()
        .flat_map(|owner| owner.0.sides.iter().map(move |side| (side, owner)))
        .collect();
    // The largest face knows a plane's direction best.
    let mut order: Vec<(f32, u32)> = sides.iter().map(|(side, _)| side.area).zip(0..).collect();
    order.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut table = Planes { planes: Vec::new(), filed: Cabinet::with_room_for(sides.len() / 2) };
    let mut chosen = alloc::vec![0; sides.len()];
    for (done, (_, index)) in order.into_iter().enumerate() {
        if done % 1024 == 0 {
            progress(done as f32 / sides.len() as f32);
        }
        let (side, (solid, surface)) = sides[index as usize];
        chosen[index as usize] = table.share(side, solid, (surface.body.0, surface.kind.blocks()));
    }
    let mut planes = chosen.into_iter().map(|index| &table.planes[index as usize]);
    let brush = |(solid, surface): &(Solid, Surface)| {
        finish(solid, *surface, planes.by_ref().take(solid.sides.len()))
    };
    solids.iter().map(brush).collect()
}

impl Planes {
    fn share(&mut self, side: &Side, solid: &Solid, group: Group) -> u32 {
        let distance = support(&solid.corners, side.normal);
        let index = self.find(side, distance, solid, group).unwrap_or_else(|| {
            let index = self.filed.add(drawer(group, side.normal.0.map(cell)), distance as i32);
            let one = f64::from(Ratio::ONE.to_bits());
            let bits = side.normal.0.map(|part| libm::round(part * one) as i32);
            self.planes.push(SharedPlane { normal: side.normal, bits, distance, offset: i64::MIN });
            index
        });
        let plane = &mut self.planes[index as usize];
        plane.offset = plane.offset.max(exact_offset(&solid.corners, plane.bits));
        index
    }

    /// The oldest plane that this side lies in.
    fn find(&self, side: &Side, distance: f64, solid: &Solid, group: Group) -> Option<u32> {
        let (tolerance, tilt) = (solid.tolerance, solid.tolerance / TILT_LENGTH);
        let furthest = solid.corners.iter().map(|corner| corner.largest()).fold(0.0, f64::max);
        let slack = tolerance + 3.0 * tilt * furthest;
        let (nearest, last) = ((distance - slack) as i32, (distance + slack) as i32);
        let [xs, ys, zs] = side.normal.0.map(|part| cell(part - tilt)..=cell(part + tilt));
        let rows = xs.flat_map(|x| ys.clone().map(move |y| [x, y]));
        let cells = rows.flat_map(|[x, y]| zs.clone().map(move |z| [x, y, z]));
        let candidates = cells.flat_map(|cell| {
            self.filed.between(drawer(group, cell), nearest..=last).take(MOST_CANDIDATES)
        });
        let lies_in = |plane: &SharedPlane| {
            (plane.normal - side.normal).largest() <= tilt
                && solid.corners.iter().all(|corner| {
                    let is_on_side = corner.dot(side.normal) >= distance - tolerance / 4.0;
                    let height = corner.dot(plane.normal) - plane.distance;
                    height <= tolerance && (height >= -tolerance || !is_on_side)
                })
        };
        candidates.filter(|&index| lies_in(&self.planes[index as usize])).min()
    }
}

fn drawer((body, blocks): Group, cell: [i16; 3]) -> Drawer {
    let rest = (u64::from(body) << 1) | u64::from(blocks);
    cell.iter().fold(rest, |high, &part| (high << 12) | (part as u64 & 0xfff))
}

fn cell(part: f64) -> i16 {
    libm::round(part * CELLS) as i16
}

/// The least offset that has every corner behind it, as the bits of a [`Distance`].
fn exact_offset(corners: &[Point], normal: [i32; 3]) -> i64 {
    let along = |corner: &Point| -> i128 {
        let terms = corner.to_grid().into_iter().zip(normal);
        terms.map(|(step, part)| i128::from(step) * i128::from(part)).sum()
    };
    let furthest = corners.iter().map(along).max().unwrap_or_default();
    -(-furthest >> (GRID_BITS + Ratio::FRAC_NBITS - Distance::FRAC_NBITS)) as i64
}

/// An axial plane's offset in steps: rounded outwards, unless it is only noise above a step.
fn outward_steps(offset: i64) -> i32 {
    let noise = 1 << (Distance::FRAC_NBITS - Scalar::FRAC_NBITS - 2);
    -((noise - offset) >> (Distance::FRAC_NBITS - Scalar::FRAC_NBITS)) as i32
}

fn finish<'a>(
    solid: &Solid,
    surface: Surface,
    shared: impl Iterator<Item = &'a SharedPlane>,
) -> FinishedBrush {
    let (low, high) = solid.extremes();
    let steps = |corner: Point| {
        corner.to_grid().map(|step| outward_steps(step << (Distance::FRAC_NBITS - GRID_BITS)))
    };
    let (mut below, mut above) = (steps(-low), steps(high));
    let mut planes: Vec<Plane> = Vec::new();
    for &SharedPlane { normal, bits, offset, .. } in shared {
        match axis_of(normal) {
            Some(axis) if normal[axis] > 0.0 => above[axis] = outward_steps(offset),
            Some(axis) => below[axis] = outward_steps(offset),
            None => {
                let (normal, offset) = (Dir::from_valid_bits(bits), Distance::from_bits(offset));
                if !planes.contains(&Plane { normal, offset }) {
                    planes.push(Plane { normal, offset });
                }
            }
        }
    }
    let bounds = Bounds::new(-Vec3::from_bits(below), Vec3::from_bits(above));
    FinishedBrush { bounds, planes, surface }
}
