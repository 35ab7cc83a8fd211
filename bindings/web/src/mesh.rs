//! Brushes as triangles, for drawing.

use std::collections::BTreeMap;

use strafix::bake::faces;
use strafix::{Action, Collision, Grip, Kind, Surface, World};
use wasm_bindgen::prelude::*;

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
