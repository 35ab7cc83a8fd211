//! Finds the players near a box, in time that does not grow with the crowd.

use super::crowd::MAX_PLAYERS;
use crate::collision::{BodyId, Brush, Kind, Surface};
use crate::math::{Bounds, Vec3};
use crate::movement::player::Player;
use crate::rules::Rules;

/// Cells are 128 units across, and of unlimited height.
const CELL_SHIFT: u32 = 21;
const END: u16 = u16::MAX;
/// Everything else wins ties against a player, and then the earlier player does.
const FIRST_ORDER: u32 = u32::MAX - 2 * MAX_PLAYERS as u32;

type Cell = [i32; 2];

fn cell_of(position: Vec3) -> Cell {
    [position.x, position.y].map(|coordinate| coordinate.to_bits() >> CELL_SHIFT)
}

/// A hash table of cells, each holding a linked list of players.
pub(super) struct Grid {
    first: heapless::Vec<u16, { 2 * MAX_PLAYERS }>,
    next: heapless::Vec<u16, MAX_PLAYERS>,
}

impl Grid {
    /// For at most [`MAX_PLAYERS`].
    #[inline]
    pub(super) fn of(players: &[Player]) -> Self {
        let mut grid = Self { first: heapless::Vec::new(), next: heapless::Vec::new() };
        let _ = grid.first.resize(2 * players.len().next_power_of_two(), END);
        let _ = grid.next.resize(players.len(), END);
        for (player, index) in players.iter().zip(0..) {
            grid.insert(index, cell_of(player.position));
        }
        grid
    }

    pub(super) fn update(&mut self, index: u16, from: Vec3, to: Vec3) {
        let (from, to) = (cell_of(from), cell_of(to));
        if self.bucket(from) != self.bucket(to) {
            self.remove(index, from);
            self.insert(index, to);
        }
    }

    fn bucket(&self, [x, y]: Cell) -> usize {
        let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
        (mixed >> 16) as usize & self.first.len().wrapping_sub(1)
    }

    /// The players in a cell's bucket, which other cells may share.
    fn chain(&self, cell: Cell) -> impl Iterator<Item = u16> {
        let present = |index: &u16| *index != END;
        let first = self.first.get(self.bucket(cell)).copied().filter(present);
        core::iter::successors(first, move |&index| {
            self.next.get(usize::from(index)).copied().filter(present)
        })
    }

    fn insert(&mut self, index: u16, cell: Cell) {
        let bucket = self.bucket(cell);
        if let (Some(first), Some(next)) =
            (self.first.get_mut(bucket), self.next.get_mut(usize::from(index)))
        {
            *next = core::mem::replace(first, index);
        }
    }

    fn remove(&mut self, index: u16, cell: Cell) {
        let (bucket, before) =
            (self.bucket(cell), self.chain(cell).take_while(|&other| other != index).last());
        let after = self.next.get(usize::from(index)).copied().unwrap_or(END);
        let link = match before {
            Some(before) => self.next.get_mut(usize::from(before)),
            None => self.first.get_mut(bucket),
        };
        if let Some(link) = link {
            *link = after;
        }
    }
}

/// The crowd as one of its players sees it.
pub(super) struct Others<'a> {
    pub grid: &'a Grid,
    pub players: &'a [Player],
    pub rules: &'a Rules,
    /// Where everyone was before platforms moved them.
    pub starts: &'a [Vec3],
    /// That player, as their own move begins.
    pub own_bounds: Bounds,
    pub own_start: Vec3,
    pub own_is_airborne: bool,
}

impl Others<'_> {
    /// Whoever the player already overlaps does not block them. That covers the player too, and
    /// lets players who spawn in one spot walk apart. But a rider whom a lift has just raised into
    /// a falling player stays solid, so that the fall ends on top of them.
    fn is_ghost(&self, index: u16, bounds: &Bounds) -> bool {
        let began_apart = |start: &Vec3| {
            let hull = self.rules.hull(true);
            !hull.moved(*start).overlaps(&hull.moved(self.own_start))
        };
        let caught = |rider: &Player| {
            let start = self.starts.get(usize::from(index));
            rider.ground_body != BodyId::STATIC && start.is_some_and(began_apart)
        };
        bounds.overlaps(&self.own_bounds)
            && !(self.own_is_airborne && self.players.get(usize::from(index)).is_some_and(caught))
    }

    pub(super) fn near<'b>(&self, region: &Bounds, visit: &mut dyn FnMut(Brush<'b>)) {
        let mut offer = |index: u16, player: &Player| {
            let bounds = player.bounds(self.rules);
            if bounds.overlaps(region) && !player.noclip && !self.is_ghost(index, &bounds) {
                // Whoever stands on a rider is carried by the same platform.
                let surface =
                    Surface { id: index, body: player.ground_body, ..Surface::of(Kind::Player) };
                let mut brush = Brush::cuboid(bounds, surface);
                brush.order = FIRST_ORDER + u32::from(index);
                visit(brush);
            }
        };
        let feet = region.grown(self.rules.hull(false).max);
        let ([west, south], [east, north]) = (cell_of(feet.min), cell_of(feet.max));
        if (east - west + 1) * (north - south + 1) > self.players.len() as i32 {
            return self.players.iter().zip(0..).for_each(|(player, index)| offer(index, player));
        }
        for x in west..=east {
            for y in south..=north {
                for index in self.grid.chain([x, y]) {
                    let player = self.players.get(usize::from(index));
                    if let Some(player) = player.filter(|player| cell_of(player.position) == [x, y])
                    {
                        offer(index, player);
                    }
                }
            }
        }
    }
}
