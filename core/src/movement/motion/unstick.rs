//! Freeing a player who touches or overlaps a solid.

use super::{NEIGHBOURS, by_signs};
use crate::collision::{Kind, Sweep};
use crate::math::{Fixed32, Scalar, units};
use crate::movement::context::Tick;
use crate::movement::event::Event;

/// A way out is looked for this far before other solids stop counting as walls.
const NEAR: Scalar = units(256.0);

impl Tick<'_> {
    #[inline]
    pub(crate) fn is_stuck(&self) -> bool {
        self.space.is_inside(self.hull, &self.player.position)
    }

    #[inline]
    pub(crate) fn get_free(&mut self) {
        if self.is_stuck() && self.free() {
            self.events.push(Event::Freed);
        }
    }

    /// Moves to a near free spot, passing through no solid but those that the player is in.
    pub(crate) fn squeeze_out(&mut self) -> bool {
        self.search_for_room(NEAR, false)
    }

    /// Moves to a free spot, through other solids only if there is no other way.
    pub(crate) fn free(&mut self) -> bool {
        self.squeeze_out()
            || (!self.overlaps_a_player() && self.search_for_room(Sweep::LONGEST, true))
    }

    /// Players who overlap pass through each other, which is no reason to cross a wall.
    fn overlaps_a_player(&self) -> bool {
        let mut found = false;
        self.space.volumes(&self.bounds(), &mut |brush| {
            found |= brush.surface.kind == Kind::Player;
        });
        found
    }

    /// Tries every direction at one skin, then at twice that, and so on up to `farthest`.
    fn search_for_room(&mut self, farthest: Scalar, through_solids: bool) -> bool {
        self.space.go_anywhere();
        let (hull, start) = (self.hull, self.player.position);
        let mut distance = self.rules.hull.skin;
        while distance <= farthest {
            for signs in &NEIGHBOURS {
                let way = by_signs(signs, distance, -distance);
                let spot = if through_solids {
                    self.space.in_range(start + way)
                } else {
                    self.space.trace(hull, start, way).end
                };
                if !self.space.is_inside(hull, &spot) {
                    // Doubling overshoots, so come back as near as there is room.
                    self.player.position = self.space.trace(hull, spot, start - spot).end;
                    return true;
                }
            }
            distance = distance.plus(distance);
        }
        false
    }
}
