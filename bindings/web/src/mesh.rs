//! Brushes as triangles. A baked brush keeps only planes, so each face is cut out of its plane by
//! the others.

use std::collections::BTreeMap;

use strafix::{Action, Brush, Collision, Grip, Kind, Surface, World};
use wasm_bindgen::prelude::*;

type Point = [f64; 3];

/// A corner may be this far in front of a plane without being cut off.
const TOLERANCE: f64 = 1e-3;
/// A narrower face is a bevel, which only rounding gave an area.
const NARROWEST: f64 = 0.02;

/// Triangles that are anticlockwise from outside.
#[wasm_bindgen]
pub struct Mesh {
    kind: &'static str,
    /// The platform that it moves with, for `World.bodyOffset`; 0 if it is still.
    #[wasm_bindgen(readonly)]
    pub body: u16,
    positions: Vec<f32>,
}

#[wasm_bindgen]
impl Mesh {
    #[wasm_bindgen(getter, unchecked_return_type = "MeshKind")]
    pub fn kind(&self) -> String {
        self.kind.into()
    }

    /// A copy of the corners: nine numbers for each triangle.
    pub fn positions(&self) -> Vec<f32> {
        self.positions.clone()
    }
}

pub(crate) fn of(world: &World<'_>) -> Vec<Mesh> {
    let mut meshes = BTreeMap::<_, Vec<f32>>::new();
    for brush in world.brushes(0) {
        let body = brush.surface.body;
        let positions = meshes.entry((kind_of(brush.surface, world), body.0)).or_default();
        for face in faces(&brush.moved(-world.body_offset(body, 0))) {
            let fan = face[1..].windows(2).flat_map(|edge| [face[0], edge[0], edge[1]]);
            positions.extend(fan.flatten().map(|value| value as f32));
        }
    }
    meshes.into_iter().map(|((kind, body), positions)| Mesh { kind, body, positions }).collect()
}

fn kind_of(surface: Surface, world: &World<'_>) -> &'static str {
    match surface.kind {
        Kind::Solid | Kind::Player if surface.grip == Grip::ZERO => "slick",
        Kind::Solid | Kind::Player => "solid",
        Kind::Ladder => "ladder",
        Kind::Water => "water",
        Kind::Trigger => match world.action(surface.id) {
            Some(Action::Start { .. }) => "start",
            Some(Action::Checkpoint { .. }) => "checkpoint",
            Some(Action::Finish { .. }) => "finish",
            Some(Action::Push { .. } | Action::Impulse { .. }) => "booster",
            Some(Action::Launch { .. } | Action::JumpPad { .. }) => "booster",
            Some(Action::Teleport { .. }) => "teleport",
            Some(Action::Kill) => "kill",
            _ => "trigger",
        },
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Plane {
    normal: Point,
    offset: f64,
}

fn faces(brush: &Brush<'_>) -> Vec<Vec<Point>> {
    let (min, max) = (brush.bounds.min.to_f64(), brush.bounds.max.to_f64());
    let axial = |axis: usize, sign: f64, limit: Point| Plane {
        normal: std::array::from_fn(|other| if other == axis { sign } else { 0.0 }),
        offset: sign * limit[axis],
    };
    let planes: Vec<Plane> = (0..3)
        .flat_map(|axis| [axial(axis, -1.0, min), axial(axis, 1.0, max)])
        .chain(
            brush
                .planes()
                .map(|it| Plane { normal: it.normal.to_f64(), offset: it.offset.to_num() }),
        )
        .collect();
    let face = |plane: &Plane| {
        let mut others = planes.iter().filter(|&other| other != plane);
        others.try_fold(plane.across(min, max), |face, other| other.cut(&face))
    };
    planes.iter().filter_map(face).filter(|face| is_wide(face)).collect()
}

impl Plane {
    fn gap(&self, point: Point) -> f64 {
        (0..3).map(|axis| self.normal[axis] * point[axis]).sum::<f64>() - self.offset
    }

    /// The part of the plane that lies over a box, seen along the axis that it faces most.
    fn across(&self, min: Point, max: Point) -> Vec<Point> {
        let size = |axis: &usize| self.normal[*axis].abs();
        let depth = (0..3).max_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or(0);
        let (first, second) = ((depth + 1) % 3, (depth + 2) % 3);
        let mut corners = [(min, min), (max, min), (max, max), (min, max)].map(|(a, b)| {
            let mut corner = [0.0; 3];
            (corner[first], corner[second]) = (a[first], b[second]);
            corner[depth] = -self.gap(corner) / self.normal[depth];
            corner
        });
        if self.normal[depth] < 0.0 {
            corners.reverse();
        }
        corners.into()
    }

    /// What is left of a face behind the plane, if anything.
    fn cut(&self, face: &[Point]) -> Option<Vec<Point>> {
        let mut kept = Vec::with_capacity(face.len() + 1);
        for (from, to) in edges(face) {
            let (start, end) = (self.gap(from), self.gap(to));
            if start <= TOLERANCE {
                kept.push(from);
            }
            if start.min(end) < -TOLERANCE && start.max(end) > TOLERANCE {
                let share = start / (start - end);
                kept.push([0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share));
            }
        }
        (kept.len() >= 3).then_some(kept)
    }
}

fn edges(face: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    face.iter().copied().zip(face.iter().copied().cycle().skip(1))
}

fn is_wide(face: &[Point]) -> bool {
    let length = |vector: Point| vector.iter().map(|part| part * part).sum::<f64>().sqrt();
    let double_area =
        length([(1, 2), (2, 0), (0, 1)].map(|(u, v)| {
            edges(face).map(|(from, to)| (from[u] - to[u]) * (from[v] + to[v])).sum()
        }));
    let side = |(from, to): (Point, Point)| length([0, 1, 2].map(|axis| to[axis] - from[axis]));
    double_area > NARROWEST * edges(face).map(side).sum::<f64>()
}
