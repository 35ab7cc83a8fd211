//! The brushes around a player, found once and shared by a tick's queries.

use super::brush::Brush;
use super::surface::{Kinds, Surface};
use crate::math::{Bounds, Vec3};

/// Small chips have little stack. A full list only costs time, so results are the same.
const CAPACITY: usize = if cfg!(target_os = "none") { 4 } else { 64 };

/// Collects the answer to [`Collision::gather`](super::Collision::gather).
#[derive(Debug)]
#[repr(C)]
pub struct Nearby<'a> {
    region: Bounds,
    complete: bool,
    anywhere: Kinds,
    time_us: u64,
    brushes: heapless::Vec<Brush<'a>, CAPACITY>,
}

impl<'a> Nearby<'a> {
    #[inline(always)]
    pub(crate) fn new(time_us: u64) -> Self {
        Self {
            region: Bounds::point(Vec3::ZERO),
            time_us,
            complete: true,
            anywhere: Kinds::NONE,
            brushes: heapless::Vec::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn set_region(&mut self, region: Bounds) {
        self.region = region;
    }

    /// Every brush that touches this box must be added.
    pub fn region(&self) -> &Bounds {
        &self.region
    }

    /// Where moving bodies are.
    pub fn time_us(&self) -> u64 {
        self.time_us
    }

    /// Says what the level holds anywhere, near or not. Work for other kinds is skipped.
    #[inline]
    pub fn declare(&mut self, kinds: Kinds) {
        self.anywhere = self.anywhere.union(kinds);
    }

    /// Adds a brush, and returns false once there is no point in adding more.
    #[inline(always)]
    pub fn add(&mut self, brush: Brush<'a>) -> bool {
        self.complete &= self.brushes.push(brush).is_ok();
        self.complete
    }

    /// Sends this tick's queries to the level itself, which may hold anything.
    pub fn give_up(&mut self) {
        self.distrust();
        self.anywhere = Kinds::ALL;
    }

    /// Sends this tick's queries to the level itself.
    pub(crate) fn distrust(&mut self) {
        self.complete = false;
    }

    /// What the level holds anywhere.
    #[inline(always)]
    pub(crate) fn anywhere(&self) -> Kinds {
        self.anywhere
    }

    /// The list, if it holds everything that touches `bounds`.
    #[inline(always)]
    pub(crate) fn covering(&self, bounds: &Bounds) -> Option<&[Brush<'a>]> {
        (self.complete && self.region.contains(bounds)).then_some(&self.brushes)
    }

    /// Whether a brush that touches `bounds` may have a surface that `wanted` accepts.
    #[inline]
    pub(crate) fn may_have(&self, bounds: &Bounds, wanted: impl Fn(&Surface) -> bool) -> bool {
        self.covering(bounds).is_none_or(|list| list.iter().any(|brush| wanted(&brush.surface)))
    }
}
