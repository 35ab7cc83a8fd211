//! Checks a baked world once, so that queries can trust it.

use core::fmt;

use super::format::{
    BodyRecord, BrushRecord, CONTENT_SECTIONS, CoarseBox, Keyframe, MAGIC, MOVING_LIMIT, NO_BRUSH,
    NODE_WORDS, NodeBytes, PREAMBLE_WORDS, node_brush, node_end, read_spawn,
};
use super::tree::Tree;
use super::view::World;
use crate::collision::{Action, BodyId, Kind, Kinds, Plane};
use crate::math::codec::{checksum, word, words};
use crate::math::{Bounds, Dir, Distance, Grip, Scalar, Vec3};

/// Why bytes are not a baked world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum WorldError {
    /// They do not start as one.
    NotAWorld,
    /// They are of this format version, which this release does not read.
    Version(u32),
    /// They are cut off, or do not match their checksum.
    Damaged,
    /// A record holds a value that baking never writes.
    Invalid {
        /// The kind of record.
        record: &'static str,
        /// Its place among those, from 0.
        index: u32,
    },
}

impl<'a> World<'a> {
    /// Checks the bytes, in time proportional to their length, and then borrows them. They need no
    /// alignment, so `include_bytes!` will do.
    ///
    /// # Errors
    /// If they are not a whole, valid world of a known version.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, WorldError> {
        if !bytes.starts_with(&MAGIC) {
            return Err(WorldError::NotAWorld);
        }
        let (body, stored) = bytes.split_last_chunk().ok_or(WorldError::Damaged)?;
        let version = word(bytes, 1) as u32;
        if version != Self::FORMAT_VERSION {
            return Err(WorldError::Version(version));
        }
        if checksum(body) != u64::from_le_bytes(*stored) {
            return Err(WorldError::Damaged);
        }
        let (mut world, leaves) = Self::split(body).ok_or(WorldError::Damaged)?;
        world.check_records()?;
        world.check_tree(leaves)?;
        let surfaces = world.tree.brushes.iter().map(|bytes| BrushRecord::read(bytes).surface);
        world.kinds = surfaces.fold(Kinds::NONE, Kinds::with);
        Ok(world)
    }

    /// The sections, and the index of each brush's leaf.
    fn split(bytes: &'a [u8]) -> Option<(Self, &'a [[u8; 4]])> {
        fn take<'a, const N: usize>(rest: &mut &'a [u8], count: i32) -> Option<&'a [[u8; N]]> {
            let length = (count as u32 as usize).checked_mul(N)?;
            Some(rest.split_off(..length)?.as_chunks().0)
        }
        let content = bytes.get(4 * PREAMBLE_WORDS..)?;
        let [brushes, planes, spawns, actions, bodies, keyframes] = words(content, 0);
        let rest = &mut content.get(4 * CONTENT_SECTIONS..)?;
        let (brush_records, planes) = (take(rest, brushes)?, take(rest, planes)?);
        let world = Self {
            planes,
            spawns: take(rest, spawns)?,
            actions: take(rest, actions)?,
            bodies: take(rest, bodies)?,
            keyframes: take(rest, keyframes)?,
            hash: checksum(content.get(..content.len() - rest.len())?),
            tree: Tree { nodes: take(rest, word(bytes, 2))?, brushes: brush_records },
            kinds: Kinds::NONE,
        };
        let leaves = take(rest, brushes)?;
        rest.is_empty().then_some((world, leaves))
    }

    fn check_records(&self) -> Result<(), WorldError> {
        check_each("plane", self.planes, |_, bytes| {
            let Plane { normal, offset } = Plane::from_bytes(bytes);
            Dir::from_bits(normal.to_bits()).is_some_and(|normal| !normal.is_zero())
                && offset.unsigned_abs() <= const { Distance::const_from_int(262_144) }
        })?;
        check_each("spawn", self.spawns, |_, bytes| has_opposite(read_spawn(bytes).position))?;
        check_each("trigger", self.actions, |_, bytes| {
            let stored = words(bytes, 0);
            Action::from_words(stored).is_some_and(|action| action.to_words() == stored)
                && (stored[0] == 0 || !stored.contains(&i32::MIN))
        })?;
        // Runs of planes and keyframes follow each other, so no record is checked or used twice.
        let mut next_keyframe = 0;
        check_each("platform", self.bodies, |_, bytes| {
            let body = BodyRecord::read(bytes);
            let follows = body.keyframes.first == next_keyframe;
            next_keyframe = next_keyframe.wrapping_add(body.keyframes.count);
            follows && self.route_is_valid(&body)
        })?;
        let mut next_plane = 0;
        check_each("brush", self.tree.brushes, |_, bytes| {
            let brush = BrushRecord::read(bytes);
            let follows = brush.planes.first == next_plane;
            next_plane = next_plane.wrapping_add(brush.planes.count);
            follows && brush.to_words() == words(bytes, 0) && self.brush_is_valid(&brush)
        })
    }

    fn route_is_valid(&self, body: &BodyRecord) -> bool {
        let Some(route) = body.keyframes.within(self.keyframes) else { return false };
        let frames = route.iter().map(Keyframe::read);
        let (first, last) = (route.first().map(Keyframe::read), route.last().map(Keyframe::read));
        let (first, last) = (first.unwrap_or_default(), last.unwrap_or_default());
        first.time_us == 0
            && first.offset == last.offset
            && last.time_us <= i32::MAX as u32
            && frames.clone().is_sorted_by(|earlier, later| earlier.time_us < later.time_us)
            && frames.chain([first]).all(|frame| body.travel.contains(&Bounds::point(frame.offset)))
            && is_near_origin(&body.travel)
            && has_opposite(body.conveyor)
    }

    fn brush_is_valid(&self, brush: &BrushRecord) -> bool {
        let BrushRecord { bounds, planes, surface } = brush;
        let moves_in_range = surface.body == BodyId::STATIC
            || (surface.body < BodyId::FIRST_DRIVEN
                && self.body(surface.body).map(BodyRecord::read).is_some_and(|body| {
                    body.keyframes.count == 0
                        || (is_near_origin(bounds) && is_near_origin(&self.reach_of(brush)))
                }));
        bounds.contains(&Bounds::point(bounds.max))
            && has_opposite(bounds.min)
            && planes.within(self.planes).is_some()
            && surface.grip <= Grip::ONE
            && surface.kind != Kind::Player
            && (surface.kind != Kind::Trigger || usize::from(surface.id) < self.actions.len())
            && moves_in_range
    }

    /// Everywhere that a brush goes.
    fn reach_of(&self, brush: &BrushRecord) -> Bounds {
        let travel = self
            .body(brush.surface.body)
            .map(|body| BodyRecord::read(body).travel)
            .unwrap_or_default();
        brush.bounds.stretched(&travel)
    }

    /// The tree is not hashed, so it must be proved to hide nothing: each brush has exactly one
    /// leaf, and each box holds all that is under it.
    fn check_tree(&self, leaves: &[[u8; 4]]) -> Result<(), WorldError> {
        check_each("leaf", leaves, |index, leaf| {
            let node = self.tree.nodes.get(word(leaf, 0) as usize);
            node.zip(self.tree.brushes.get(index)).is_some_and(|(node, brush)| {
                let needed = CoarseBox::around(&self.reach_of(&BrushRecord::read(brush)));
                node_brush(node) as usize == index && CoarseBox::of_node(node).contains(needed)
            })
        })?;
        check_each("tree node", self.tree.nodes, |index, node| match node_brush(node) {
            NO_BRUSH => end_of(node)
                .is_some_and(|end| self.children_fit(CoarseBox::of_node(node), index + 1, end)),
            brush => {
                leaves.get(brush as usize).map(|leaf| word(leaf, 0)) == Some(index as i32)
                    && end_of(node) == Some(index + 1)
            }
        })
    }

    /// Whether the nodes from `child` up to `end` are whole subtrees inside `parent`.
    fn children_fit(&self, parent: CoarseBox, mut child: usize, end: usize) -> bool {
        while child < end {
            match self.tree.nodes.get(child) {
                Some(node) if parent.contains(CoarseBox::of_node(node)) => {
                    child = (child + 1).max(end_of(node).unwrap_or(0));
                }
                _ => return false,
            }
        }
        child == end
    }
}

fn check_each<T>(
    record: &'static str,
    records: &[T],
    mut is_valid: impl FnMut(usize, &T) -> bool,
) -> Result<(), WorldError> {
    match records.iter().enumerate().position(|(index, bytes)| !is_valid(index, bytes)) {
        Some(index) => Err(WorldError::Invalid { record, index: index as u32 }),
        None => Ok(()),
    }
}

/// The index of the first node after a node's descendants.
fn end_of(node: &NodeBytes) -> Option<usize> {
    let words = node_end(node) as usize;
    words.is_multiple_of(NODE_WORDS).then_some(words / NODE_WORDS)
}

fn has_opposite(vector: Vec3) -> bool {
    !vector.to_array().contains(&Scalar::MIN)
}

fn is_near_origin(bounds: &Bounds) -> bool {
    Bounds::default().grown(Vec3::splat(MOVING_LIMIT)).contains(bounds)
}

impl fmt::Display for WorldError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotAWorld => out.write_str("this is not a baked world; bake the level first"),
            Self::Version(version) => write!(
                out,
                "the world is of format {version}, and this release reads {}; update strafix",
                World::FORMAT_VERSION
            ),
            Self::Damaged => out.write_str("the world is cut off or damaged; bake the level again"),
            Self::Invalid { record, index } => {
                write!(out, "{record} {index} of the world is invalid; bake the level again")
            }
        }
    }
}

impl core::error::Error for WorldError {}
