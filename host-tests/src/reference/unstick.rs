//! Freeing a player who is inside a solid.

use strafix::Kind;

use super::vector::{Real, Vector, vector};
use super::{Mechanic, Tick};

/// The 27 cells around and including the origin: along one axis first, and upward ones first.
pub fn neighbours() -> Vec<Vector> {
    let sign = |digit: i32| f64::from(1 - digit % 3);
    let mut cells: Vec<_> = (0..27).map(|i| vector(sign(i), sign(i / 3), sign(i / 9))).collect();
    cells.sort_by_key(|cell| cell.dot(*cell) as u8);
    cells
}

impl Tick<'_> {
    /// Moves to a free spot within 256 units, through no solid but those that the player is in.
    pub(super) fn squeeze_out(&mut self) -> bool {
        self.find_room(256.0, |tick, start, way| tick.trace(start, way).1)
    }

    /// Crosses other solids if there is no other way, but never just to get out of a player.
    pub(super) fn get_free(&mut self) -> bool {
        let hull = self.hull().at(self.player.position);
        let in_a_player = self.level.of_kind(Kind::Player).any(|other| other.touches(hull));
        self.squeeze_out()
            || (!in_a_player && self.find_room(65_000.0, |_, start, way| start + way))
    }

    fn find_room(
        &mut self,
        farthest: f64,
        reach: impl Fn(&Self, Vector, Vector) -> Vector,
    ) -> bool {
        self.note(Mechanic::Unstick);
        let (start, ways) = (self.player.position, neighbours());
        let mut distance = self.rules.hull.skin.real();
        while distance <= farthest {
            for &way in &ways[1..] {
                let spot = reach(self, start, way * distance);
                if !self.is_stuck_at(spot) {
                    self.player.position = self.trace(spot, start - spot).1;
                    return true;
                }
            }
            distance *= 2.0;
        }
        false
    }
}
