//! The replays that every platform must play to the same bits, and the code that plays them.

#![no_std]
#![warn(missing_docs)]

#[cfg(feature = "bake")]
extern crate std;

mod crowd;
#[cfg(feature = "bake")]
pub mod files;
pub mod pack;
#[cfg(feature = "bake")]
pub mod playground;

use core::fmt;

use strafix::replay::Playback;
use strafix::{Input, Player, Rules, World};

/// Anything that stops the corpus from being played means that it is out of date.
const STALE: &str = "the corpus is stale: run `cargo record-corpus` in firmware/";

/// A checksum over every state that it was shown, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest {
    /// The checksum.
    pub checksum: u64,
    /// How many states it covers.
    pub states: u32,
}

impl Digest {
    /// Takes in one state.
    pub fn add(&mut self, player: &Player) {
        // Each of these steps can be undone, so one wrong state always changes the result.
        let mixed = (self.checksum ^ player.checksum()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        *self = Self { checksum: mixed.rotate_left(29), states: self.states + 1 };
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x} over {} states", self.checksum, self.states)
    }
}

/// Plays a packed corpus, which is a world and then its replays, and after them a crowd in that
/// world. `step` must step the player, and may watch.
///
/// # Panics
/// If the corpus is stale.
pub fn play(corpus: &[u8], mut step: impl FnMut(&mut Player, Input, &Rules, &World<'_>)) -> Digest {
    let mut files = pack::files(corpus);
    let world = World::from_bytes(files.next().expect(STALE)).expect(STALE);
    let mut digest = Digest::default();
    for replay in files {
        play_replay(replay, &world, &mut step, &mut digest);
    }
    crowd::play(&world, &mut digest);
    digest
}

/// [`play`], for a caller who only wants the result.
pub fn digest(corpus: &[u8]) -> Digest {
    play(corpus, |player, input, rules, world| _ = player.step(input, rules, world))
}

// Apart, so that a chip with 16 KB never holds a replay and the crowd at once.
#[inline(never)]
fn play_replay(
    replay: &[u8],
    world: &World<'_>,
    step: &mut dyn FnMut(&mut Player, Input, &Rules, &World<'_>),
    digest: &mut Digest,
) {
    let (header, inputs) = Playback::new(replay).expect(STALE);
    assert!(header.world_hash == world.hash(), "{STALE}");
    let (mut player, rules) = (header.start, header.rules.validate().expect(STALE));
    for input in inputs {
        step(&mut player, input.expect(STALE), &rules, world);
        digest.add(&player);
    }
}
