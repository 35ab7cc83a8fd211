//! The brushes around a player, found once and shared by a tick's queries.

use super::brush::Brush;
use super::surface::Kinds;
use crate::math::Bounds;

/// Small chips have little stack. A full list only costs time, so results are the same.
const CAPACITY: usize = if cfg!(target_os = "none") { 8 } else { 64 };

/// Collects the answer to [`Collision::gather`](super::Collision::gather).
#[derive(Debug)]
// With a zero beside the empty list, the compiler would clear all of it on every tick.
#[repr(C)]
pub struct Nearby<'a> {
    /// The list holds every brush that touches this.
    region: Bounds,
    anywhere: Kinds,
    time_us: u64,
    brushes: heapless::Vec<Brush<'a>, CAPACITY>,
}

impl<'a> Nearby<'a> {
    /// It covers nothing until it is given a region.
    #[inline(always)]
    pub(crate) fn new(time_us: u64) -> Self {
        Self {
            anywhere: Kinds::NONE,
            region: Bounds::NOWHERE,
            time_us,
            brushes: heapless::Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn set_region(&mut self, region: Bounds) {
        self.region = region;
    }

    /// Every brush that touches this box must be added. When only [`declare`](Self::declare) is
    /// wanted, its lowest corner is above its highest.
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
        // A short list has no room for near misses.
        let misses = cfg!(target_os = "none") && !brush.bounds.overlaps(&self.region);
        if misses || self.brushes.push(brush).is_ok() {
            return true;
        }
        self.distrust();
        false
    }

    /// Sends this tick's queries to the level itself, which may hold anything.
    pub fn give_up(&mut self) {
        self.distrust();
        self.anywhere = Kinds::ALL;
    }

    /// Sends this tick's queries to the level itself.
    pub(crate) fn distrust(&mut self) {
        self.region = Bounds::NOWHERE;
    }

    /// Whether any query can still be answered from the list.
    pub(crate) fn is_trusted(&self) -> bool {
        self.region != Bounds::NOWHERE
    }

    /// What the level holds anywhere.
    #[inline]
    pub(crate) fn anywhere(&self) -> Kinds {
        self.anywhere
    }

    /// What the list holds.
    #[inline]
    pub(crate) fn listed(&self) -> Kinds {
        self.brushes.iter().fold(Kinds::NONE, |kinds, brush| kinds.with(brush.surface))
    }

    /// The list, if it holds everything that touches `bounds`.
    #[inline]
    pub(crate) fn covering(&self, bounds: &Bounds) -> Option<&[Brush<'a>]> {
        self.region.contains(bounds).then_some(&self.brushes)
    }
}
