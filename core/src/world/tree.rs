//! Finds the brushes near a box. The walk needs no stack, and only ever goes forward.

use super::format::{CoarseBox, NodeBytes, node_link};
use crate::codec::half_word;
use crate::math::Bounds;

/// Yields the index of every brush whose leaf overlaps a region.
pub(super) struct Walk<'a> {
    nodes: &'a [NodeBytes],
    next: usize,
    /// A node overlaps the region if none of its half-words is above these.
    limits: [i16; 8],
}

impl<'a> Walk<'a> {
    #[inline(always)]
    pub(super) fn new(nodes: &'a [NodeBytes], region: &Bounds) -> Self {
        let [low_x, low_y, low_z, high_x, high_y, high_z] = CoarseBox::around(region).0;
        let limits = [!high_x, !high_y, !high_z, !low_x, !low_y, !low_z, i16::MAX, i16::MAX];
        Self { nodes, next: 0, limits }
    }

    #[inline(always)]
    fn misses(&self, node: &NodeBytes) -> bool {
        let above = |index: usize| half_word(node, index) as i16 > self.limits[index];
        if cfg!(any(target_feature = "sse2", target_feature = "neon")) {
            // With no early exit, this compiles to one vector comparison.
            (0..8).fold(false, |any, index| any | above(index))
        } else {
            above(0) || above(3) || above(1) || above(4) || above(2) || above(5)
        }
    }
}

impl Iterator for Walk<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while let Some(node) = self.nodes.get(self.next) {
            let link = node_link(node);
            self.next += 1;
            if self.misses(node) {
                self.next = (self.next as isize).max(link as isize) as usize;
            } else if link < 0 {
                return Some(!link as usize);
            }
        }
        None
    }
}
