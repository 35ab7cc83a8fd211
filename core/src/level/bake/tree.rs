//! Builds the tree of boxes that finds the brushes near a player. Its shape affects only speed.

use alloc::vec::Vec;

use crate::level::world::format::{CoarseBox, NO_BRUSH};

/// A node as the format stores it.
pub(super) struct Node {
    pub bounds: CoarseBox,
    pub brush: u32,
    pub end: usize,
}

/// The size of a typical tick's query, in the tree's cells.
const QUERY_CELLS: [i64; 3] = [12, 12, 32];
/// A node that more than this percentage of its parent's queries would enter is not worth its test.
const MOST_ENTERED_PERCENT: u64 = 50;
const BINS: usize = 16;
/// Below this depth every split is in half, which bounds both the time and the recursion.
const MAX_UNEVEN_DEPTH: u32 = 48;

#[derive(Clone, Copy)]
struct Item {
    bounds: CoarseBox,
    brush: u32,
    /// What a split may sort by: the centre on each axis, and the size, which parts floors and
    /// skies from the detail among them.
    keys: [i32; 4],
}

pub(super) fn build(brushes: impl Iterator<Item = CoarseBox>) -> Vec<Node> {
    let mut items: Vec<Item> = (brushes.zip(0..))
        .map(|(bounds, brush)| {
            let centre = |axis: usize| i32::from(bounds.0[axis]) + i32::from(!bounds.0[axis + 3]);
            let size = odds(bounds).ilog2() as i32;
            Item { bounds, brush, keys: [centre(0), centre(1), centre(2), size] }
        })
        .collect();
    let mut nodes = Vec::with_capacity(items.len() * 3 / 2);
    if !items.is_empty() {
        let all = odds(enclose(&items));
        add_subtree(&mut nodes, &mut items, all, 0);
    }
    nodes
}

fn add_subtree(nodes: &mut Vec<Node>, items: &mut [Item], parent_odds: u64, depth: u32) {
    if let [Item { bounds, brush, .. }] = *items {
        return nodes.push(Node { bounds, brush, end: nodes.len() + 1 });
    }
    let bounds = enclose(items);
    let worth_testing = odds(bounds) * 100 <= parent_odds * MOST_ENTERED_PERCENT;
    let own_index = nodes.len();
    if worth_testing {
        nodes.push(Node { bounds, brush: NO_BRUSH, end: 0 });
    }
    let uneven = if depth < MAX_UNEVEN_DEPTH { split(items) } else { None };
    let (left, right) = items.split_at_mut(uneven.unwrap_or(items.len() / 2));
    let odds = if worth_testing { odds(bounds) } else { parent_odds };
    add_subtree(nodes, left, odds, depth + 1);
    add_subtree(nodes, right, odds, depth + 1);
    if worth_testing {
        nodes[own_index].end = nodes.len();
    }
}

/// Moves the cheapest left side to the front and returns its length, unless all keys are equal.
fn split(items: &mut [Item]) -> Option<usize> {
    let candidates = (0..4).filter_map(|key| cheapest_cut(items, key));
    let (_, binning, last_left_bin) = candidates.min_by_key(|&(cost, ..)| cost)?;
    let mut left = 0;
    for index in 0..items.len() {
        if binning.bin(&items[index]) <= last_left_bin {
            items.swap(left, index);
            left += 1;
        }
    }
    Some(left)
}

#[derive(Clone, Copy)]
struct Binning {
    key: usize,
    lowest: i32,
    /// Bins per unit of the key, with 24 fraction bits.
    scale: i64,
}

impl Binning {
    fn bin(self, item: &Item) -> usize {
        ((i64::from(item.keys[self.key] - self.lowest) * self.scale) >> 24) as usize
    }
}

fn cheapest_cut(items: &[Item], key: usize) -> Option<(u128, Binning, usize)> {
    let keys = items.iter().map(|item| item.keys[key]);
    let (lowest, highest) = (keys.clone().min()?, keys.max()?);
    let scale = ((BINS as i64) << 24) / i64::from(highest - lowest + 1);
    let binning = Binning { key, lowest, scale };
    let mut bins = [Group::EMPTY; BINS];
    for item in items {
        let bin = &mut bins[binning.bin(item)];
        *bin = bin.and(Group { bounds: item.bounds, count: 1 });
    }
    let mut rest = [Group::EMPTY; BINS];
    for bin in (1..BINS).rev() {
        rest[bin - 1] = rest[bin].and(bins[bin]);
    }
    let mut left = Group::EMPTY;
    let cuts = (0..BINS).filter(|&bin| bins[bin].count > 0 && rest[bin].count > 0).map(|bin| {
        left = left.and(bins[bin]);
        (left.cost() + rest[bin].cost(), binning, bin)
    });
    cuts.min_by_key(|&(cost, ..)| cost)
}

#[derive(Clone, Copy)]
struct Group {
    bounds: CoarseBox,
    count: u32,
}

impl Group {
    const EMPTY: Self = Self { bounds: CoarseBox([i16::MAX; 6]), count: 0 };

    fn and(self, other: Self) -> Self {
        let union = core::array::from_fn(|side| self.bounds.0[side].min(other.bounds.0[side]));
        Self { bounds: CoarseBox(union), count: self.count + other.count }
    }

    /// Searching a group takes far less than testing all of it. The root fitted real levels best.
    fn cost(self) -> u128 {
        u128::from(odds(self.bounds)) * u128::from((u64::from(self.count) << 16).isqrt())
    }
}

fn enclose(items: &[Item]) -> CoarseBox {
    let groups = items.iter().map(|item| Group { bounds: item.bounds, count: 1 });
    groups.fold(Group::EMPTY, Group::and).bounds
}

/// Proportional to the chance that a query overlaps the box.
fn odds(bounds: CoarseBox) -> u64 {
    let cells = |axis: usize| i64::from(!bounds.0[axis + 3]) - i64::from(bounds.0[axis]);
    (0..3).map(|axis| (cells(axis).max(0) + QUERY_CELLS[axis]) as u64).product()
}
