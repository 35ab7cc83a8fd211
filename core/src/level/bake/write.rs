//! Lays a finished level out as bytes.

use alloc::vec::Vec;

use super::tree;
use crate::collision::{Action, Plane, Spawn, Surface};
use crate::level::world::format::{BrushRecord, CoarseBox, Extent, MAGIC, NODE_WORDS};
use crate::level::world::{Keyframe, World};
use crate::math::codec::checksum;
use crate::math::{Bounds, Vec3};

/// A level whose numbers are all in their final form.
#[derive(Clone, Debug, Default)]
pub(crate) struct Finished {
    pub brushes: Vec<FinishedBrush>,
    pub spawns: Vec<Spawn>,
    /// Indexed by a trigger brush's surface id.
    pub actions: Vec<Action>,
    /// Body id 1 is the first.
    pub bodies: Vec<FinishedBody>,
}

#[derive(Clone, Debug)]
pub(crate) struct FinishedBrush {
    pub bounds: Bounds,
    /// The slanted faces, then the bevels.
    pub planes: Vec<Plane>,
    pub surface: Surface,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FinishedBody {
    /// Empty for a body that stays put.
    pub route: Vec<Keyframe>,
    pub conveyor: Vec3,
}

impl FinishedBody {
    pub(super) fn travel(&self) -> Bounds {
        let stops = self.route.iter().map(|frame| Bounds::point(frame.offset));
        stops.reduce(|all, stop| all.union(&stop)).unwrap_or_default()
    }
}

impl Finished {
    /// The caller keeps to the format's limits; [`World::from_bytes`] is the judge.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let travels: Vec<Bounds> = self.bodies.iter().map(FinishedBody::travel).collect();
        let reach = |brush: &FinishedBrush| {
            let body = usize::from(brush.surface.body.0).checked_sub(1);
            let travel = body.and_then(|body| travels.get(body)).copied().unwrap_or_default();
            CoarseBox::around(&brush.bounds.stretched(&travel))
        };
        let nodes = tree::build(self.brushes.iter().map(reach));

        let mut out = Words(MAGIC.into());
        out.put([World::FORMAT_VERSION as i32, nodes.len() as i32]);
        self.put_content(&mut out, &travels);
        let mut leaves = alloc::vec![0; self.brushes.len()];
        for (index, node) in nodes.iter().enumerate() {
            out.0.extend(node.bounds.0.iter().flat_map(|half| half.to_le_bytes()));
            out.put([node.brush as i32, (node.end * NODE_WORDS) as i32]);
            if let Some(leaf) = leaves.get_mut(node.brush as usize) {
                *leaf = index as i32;
            }
        }
        out.put(leaves);
        let Words(mut bytes) = out;
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    fn put_content(&self, out: &mut Words, travels: &[Bounds]) {
        let planes = self.brushes.iter().flat_map(|brush| &brush.planes);
        let keyframes = self.bodies.iter().flat_map(|body| &body.route);
        let counts = [
            self.brushes.len(),
            planes.clone().count(),
            self.spawns.len(),
            self.actions.len(),
            self.bodies.len(),
            keyframes.clone().count(),
        ];
        out.put(counts.map(|count| count as i32));

        let mut first = 0;
        for &FinishedBrush { bounds, ref planes, surface } in &self.brushes {
            let planes = Extent { first, count: planes.len() as u32 };
            out.put(BrushRecord { bounds, planes, surface }.to_words());
            first += planes.count;
        }
        for plane in planes {
            out.put(plane.normal.to_bits());
            out.0.extend(plane.offset.to_le_bytes());
        }
        for spawn in &self.spawns {
            out.put(spawn.position.to_bits());
            out.put([spawn.yaw.0.into()]);
        }
        out.put(self.actions.iter().flat_map(|action| action.to_words()));
        let mut first = 0;
        for (body, travel) in self.bodies.iter().zip(travels) {
            out.put([travel.min, travel.max, body.conveyor].into_iter().flat_map(Vec3::to_bits));
            out.put([first, body.route.len() as i32]);
            first += body.route.len() as i32;
        }
        for frame in keyframes {
            out.put([frame.time_us as i32]);
            out.put(frame.offset.to_bits());
        }
    }
}

struct Words(Vec<u8>);

impl Words {
    fn put(&mut self, words: impl IntoIterator<Item = i32>) {
        for word in words {
            self.0.extend_from_slice(&word.to_le_bytes());
        }
    }
}
