//! A hash table of planes, in which near distances lie side by side. A search through a range of
//! them then misses the cache about once, where a tree of a large level's planes misses at every
//! step. What a search gives does not depend on the hash.

use alloc::vec::Vec;
use core::iter::successors;
use core::ops::RangeInclusive;

/// Any number that names a set of planes.
pub(super) type Drawer = u64;

/// Files the numbers from 0 up, each under a drawer and a place in it.
pub(super) struct Cabinet {
    slots: Vec<Slot>,
    cards: Vec<Card>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The marks of its cards' drawers, so that a search reads few cards of others.
    marks: u32,
    /// Unless there is no mark. It leads round to the oldest.
    newest: u32,
}

struct Card {
    drawer: Drawer,
    place: i32,
    next: u32,
}

impl Cabinet {
    /// Past this many cards, it slows down gradually.
    pub fn with_room_for(cards: usize) -> Self {
        Self { slots: alloc::vec![Slot::default(); cards.next_power_of_two()], cards: Vec::new() }
    }

    /// Files the next number, and returns it.
    pub fn add(&mut self, drawer: Drawer, place: i32) -> u32 {
        let (number, (index, mark)) = (self.cards.len() as u32, self.address(drawer, place));
        let Slot { marks, newest } = self.slots[index];
        let next = match marks {
            0 => number,
            _ => core::mem::replace(&mut self.cards[newest as usize].next, number),
        };
        self.slots[index] = Slot { marks: marks | mark, newest: number };
        self.cards.push(Card { drawer, place, next });
        number
    }

    /// In order of place, and then of age.
    pub fn between(
        &self,
        drawer: Drawer,
        places: RangeInclusive<i32>,
    ) -> impl Iterator<Item = u32> {
        let card = |number: u32| &self.cards[number as usize];
        let marked = places.filter_map(move |place| {
            let (index, mark) = self.address(drawer, place);
            let Slot { marks, newest } = self.slots[index];
            (marks & mark != 0).then_some((place, newest))
        });
        marked.flat_map(move |(place, newest)| {
            successors(Some(card(newest).next), move |&at| (at != newest).then(|| card(at).next))
                .filter(move |&at| (card(at).drawer, card(at).place) == (drawer, place))
        })
    }

    /// A slot's index, and the drawer's mark.
    fn address(&self, drawer: Drawer, place: i32) -> (usize, u32) {
        let hash = drawer.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let index = ((hash >> 32) as u32).wrapping_add_signed(place) as usize;
        (index & (self.slots.len() - 1), 1 << (hash >> 59))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_gives_its_own_cards_in_order_however_crowded_the_slots() {
        for capacity in [0, 4, 1024] {
            let mut cabinet = Cabinet::with_room_for(capacity);
            for (drawer, place) in [(7, 2), (8, 2), (7, -1), (7, 2), (7, 6), (7, -2), (7, 2)] {
                cabinet.add(drawer, place);
            }
            assert!(cabinet.between(7, -1..=5).eq([2, 0, 3, 6]));
            assert_eq!(cabinet.between(9, -9..=9).count(), 0);
        }
    }
}
