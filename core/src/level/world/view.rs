//! Queries on a baked world.

use super::format::{
    ActionBytes, BodyBytes, BodyRecord, BrushBytes, BrushRecord, Keyframe, KeyframeBytes,
    SpawnBytes, read_spawn,
};
use super::tree::{Tree, Walk};
use crate::collision::{
    Action, BodyId, Brush, Collision, Hit, Kinds, Motion, Nearby, Nearest, PlaneBytes, Spawn, Sweep,
};
use crate::math::codec::words;
use crate::math::{Bounds, Vec3, divide_wide, quotient};

/// A level of convex brushes, borrowed from baked bytes. It never changes: its platforms are a
/// function of the time.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub(super) tree: Tree<'a>,
    pub(super) planes: &'a [PlaneBytes],
    pub(super) spawns: &'a [SpawnBytes],
    pub(super) actions: &'a [ActionBytes],
    pub(super) bodies: &'a [BodyBytes],
    pub(super) keyframes: &'a [KeyframeBytes],
    pub(super) kinds: Kinds,
    pub(super) hash: u64,
}

impl<'a> World<'a> {
    /// The format version that baking writes.
    pub const FORMAT_VERSION: u32 = 1;

    /// A digest of all that can affect a run: the brushes in order, spawns, triggers and
    /// platforms, but not the search tree.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Where the feet go at the first spawn, or the origin if there is none.
    pub fn spawn(&self) -> Vec3 {
        self.respawn_point().unwrap_or_default().position
    }

    /// Every spawn.
    pub fn spawns(&self) -> impl ExactSizeIterator<Item = Spawn> + use<'a> {
        self.spawns.iter().map(read_spawn)
    }

    /// What each trigger does, by its brushes' surface id.
    pub fn actions(&self) -> impl Iterator<Item = Action> + use<'a> {
        self.actions.iter().filter_map(|bytes| Action::from_words(words(bytes, 0)))
    }

    /// Every brush in order, where it is at `time_us`.
    pub fn brushes(&self, time_us: u64) -> impl ExactSizeIterator<Item = Brush<'a>> {
        (self.tree.brushes.iter().enumerate())
            .map(move |(index, bytes)| self.brush(index, bytes, time_us))
    }

    /// The brushes that touch `region` at `time_us`, and a few more, in no set order.
    pub fn brushes_near(
        &self,
        region: &Bounds,
        time_us: u64,
    ) -> impl Iterator<Item = Brush<'a>> + use<'a, '_> {
        Walk::new(&self.tree, region).map(move |(index, bytes)| self.brush(index, bytes, time_us))
    }

    /// How many platforms and conveyors there are. Their ids run from 1.
    pub fn body_count(&self) -> usize {
        self.bodies.len()
    }

    /// How far a body's brushes are moved at `time_us`.
    #[inline(never)]
    pub fn body_offset(&self, body: BodyId, time_us: u64) -> Vec3 {
        let route =
            self.body(body).and_then(|body| BodyRecord::keyframes(body).within(self.keyframes));
        route.and_then(|route| offset_on(route, time_us)).unwrap_or_default()
    }

    pub(crate) fn kinds(&self) -> Kinds {
        self.kinds
    }

    #[inline]
    pub(super) fn body(&self, body: BodyId) -> Option<&BodyBytes> {
        self.bodies.get(usize::from(body.0).checked_sub(1)?)
    }

    #[inline(always)]
    fn brush_moved(&self, index: usize, bytes: &BrushBytes, offset: Vec3) -> Brush<'a> {
        let BrushRecord { bounds, planes, surface } = BrushRecord::read(bytes);
        let planes = planes.within(self.planes).unwrap_or_else(no_planes);
        Brush::placed(bounds, planes, offset, surface, index as u32)
    }

    #[inline(never)]
    fn brush(&self, index: usize, bytes: &BrushBytes, time_us: u64) -> Brush<'a> {
        let body = BrushRecord::body(bytes);
        let offset =
            if body == BodyId::STATIC { Vec3::ZERO } else { self.body_offset(body, time_us) };
        self.brush_moved(index, bytes, offset)
    }

    #[cold]
    fn add_where_it_is<'b>(
        &'b self,
        nearby: &mut Nearby<'b>,
        index: usize,
        bytes: &BrushBytes,
    ) -> bool {
        nearby.add(self.brush(index, bytes, nearby.time_us()))
    }
}

/// Loading proved that every brush's planes are in range.
#[inline]
fn no_planes<'a>() -> &'a [PlaneBytes] {
    &[]
}

fn offset_on(route: &[KeyframeBytes], time_us: u64) -> Option<Vec3> {
    let period = Keyframe::time_us(route.last()?);
    let time_us = divide_wide(time_us, period).1;
    let reached = route.partition_point(|bytes| Keyframe::time_us(bytes) <= time_us);
    let from = Keyframe::read(route.get(reached.checked_sub(1)?)?);
    let to = route.get(reached).map_or(from, Keyframe::read);
    let since = |time_us: u32| time_us.wrapping_sub(from.time_us) as i32;
    let share = quotient(since(time_us), since(to.time_us));
    Some(from.offset + (to.offset - from.offset).part(share))
}

impl Collision for World<'_> {
    fn sweep(&self, sweep: &Sweep) -> Hit {
        let (region, mut nearest) = (sweep.region(), Nearest::NONE);
        for (index, bytes) in Walk::new(&self.tree, &region) {
            nearest.consider_if_in(&region, sweep, &self.brush(index, bytes, sweep.time_us));
        }
        nearest.hit
    }

    fn volumes(&self, region: &Bounds, time_us: u64, visit: &mut dyn FnMut(&Brush<'_>)) {
        for (index, bytes) in Walk::new(&self.tree, region) {
            visit(&self.brush(index, bytes, time_us));
        }
    }

    fn action(&self, trigger: u16) -> Option<Action> {
        Action::from_words(words(self.actions.get(usize::from(trigger))?, 0))
    }

    fn motion(&self, body: BodyId, from_us: u64, to_us: u64) -> Motion {
        Motion {
            displacement: self.body_offset(body, to_us) - self.body_offset(body, from_us),
            conveyor: self.body(body).map_or(Vec3::ZERO, BodyRecord::conveyor),
        }
    }

    fn respawn_point(&self) -> Option<Spawn> {
        self.spawns().next()
    }

    fn gather<'a>(&'a self, nearby: &mut Nearby<'a>) {
        nearby.declare(self.kinds);
        for (index, bytes) in Walk::new(&self.tree, nearby.region()) {
            let has_room = if BrushRecord::body(bytes) == BodyId::STATIC {
                nearby.add(self.brush_moved(index, bytes, Vec3::ZERO))
            } else {
                self.add_where_it_is(nearby, index, bytes)
            };
            if !has_room {
                break;
            }
        }
    }
}

impl core::fmt::Debug for World<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(out, "World({} brushes, hash {:016x})", self.tree.brushes.len(), self.hash)
    }
}
