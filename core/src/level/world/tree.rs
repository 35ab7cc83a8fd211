//! Finds the brushes near a box. The walk needs no stack, and only ever goes forward.

use core::hint::black_box;

use super::format::{BrushBytes, CoarseBox, NODE_WORDS, NodeBytes, node_brush, node_end};
use crate::math::Bounds;
use crate::math::codec::half_word;

const HAS_VECTORS: bool = cfg!(any(target_feature = "sse2", target_feature = "neon"));

/// A checked tree, and the brushes that its leaves name.
#[derive(Clone, Copy)]
pub(super) struct Tree<'a> {
    pub nodes: &'a [NodeBytes],
    pub brushes: &'a [BrushBytes],
}

/// Yields the index and the record of every brush whose leaf overlaps a region.
pub(super) struct Walk<'a> {
    /// A node overlaps the region if none of its half-words is above these.
    limits: [i16; 8],
    tree: &'a Tree<'a>,
    /// In words.
    next: usize,
}

impl<'a> Walk<'a> {
    #[inline]
    pub(super) fn new(tree: &'a Tree<'a>, region: &Bounds) -> Self {
        let [low_x, low_y, low_z, high_x, high_y, high_z] = CoarseBox::around(region).0;
        let limits = [!high_x, !high_y, !high_z, !low_x, !low_y, !low_z, i16::MAX, i16::MAX];
        // Hiding the two constants keeps all eight lanes in the comparison.
        Self { limits: if HAS_VECTORS { black_box(limits) } else { limits }, tree, next: 0 }
    }

    #[inline(always)]
    fn is_above(&self, node: &NodeBytes, index: usize) -> bool {
        self.limits.get(index).is_some_and(|&limit| half_word(node, index) as i16 > limit)
    }

    #[inline(always)]
    fn misses(&self, node: &NodeBytes) -> bool {
        if HAS_VECTORS {
            // With no early exit, this compiles to one vector comparison.
            (0..8).fold(false, |any, index| any | self.is_above(node, index))
        } else {
            (0..3).any(|axis| self.is_above(node, axis) || self.is_above(node, axis + 3))
        }
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = (usize, &'a BrushBytes);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (words, mut next) =
            (self.tree.nodes.as_flattened().as_chunks::<4>().0, self.next as u32 as usize);
        loop {
            let node =
                words.get(next..next.wrapping_add(NODE_WORDS))?.as_flattened().first_chunk()?;
            if self.misses(node) {
                next = node_end(node) as usize;
            } else {
                // The cast changes nothing, but spares the next turn a test for overflow.
                next = (next + NODE_WORDS) as u32 as usize;
                let index = node_brush(node) as usize;
                if let Some(brush) = self.tree.brushes.get(index) {
                    self.next = next;
                    return Some((index, brush));
                }
            }
        }
    }
}
