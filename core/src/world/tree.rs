//! Finds the brushes near a box. The walk needs no stack, and only ever goes forward.

use core::hint::black_box;

use super::format::{CoarseBox, NodeBytes, node_link};
use crate::codec::half_word;
use crate::math::Bounds;

const HAS_VECTORS: bool = cfg!(any(target_feature = "sse2", target_feature = "neon"));

/// Yields the index of every brush whose leaf overlaps a region.
pub(super) struct Walk<'a> {
    nodes: &'a [NodeBytes],
    /// The same nodes. Unless the compiler loses track of that, it takes the vector apart.
    links: &'a [NodeBytes],
    next: usize,
    /// A node overlaps the region if none of its half-words is above these.
    limits: [i16; 8],
}

impl<'a> Walk<'a> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn new(nodes: &'a [NodeBytes], region: &Bounds) -> Self {
        let [low_x, low_y, low_z, high_x, high_y, high_z] = CoarseBox::around(region).0;
        let limits = [!high_x, !high_y, !high_z, !low_x, !low_y, !low_z, i16::MAX, i16::MAX];
        // Hiding the two constants keeps all eight lanes in the comparison.
        let (links, limits) =
            if HAS_VECTORS { (black_box(nodes), black_box(limits)) } else { (nodes, limits) };
        let count = nodes.len().min(links.len());
        Self {
            nodes: nodes.get(..count).unwrap_or_default(),
            links: links.get(..count).unwrap_or_default(),
            next: 0,
            limits,
        }
    }

    #[inline(always)]
    fn misses(&self, node: &NodeBytes) -> bool {
        let above = |index: usize| half_word(node, index) as i16 > self.limits[index];
        if HAS_VECTORS {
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
        while let Some((node, link)) = self.nodes.get(self.next).zip(self.links.get(self.next)) {
            let link = node_link(link);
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
