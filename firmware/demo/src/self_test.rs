//! Replays that the build recorded, to be played again on the chip.

use strafix::World;
use strafix::replay::Verifier;

/// A run on the course.
pub struct BuiltInRun<'a> {
    /// What it shows.
    pub name: &'a str,
    /// Its replay, which holds the checksums that the host reached.
    pub replay: &'a [u8],
}

/// The runs that every boot plays.
pub static RUNS: &[BuiltInRun<'_>] = &include!(concat!(env!("OUT_DIR"), "/runs.rs"));

impl BuiltInRun<'_> {
    /// Plays the run, logs the result, and returns whether this machine agrees with the host.
    // Apart, so that the verifier is off the stack before the game starts.
    #[inline(never)]
    pub fn passes(&self, world: &World<'_>) -> bool {
        let mut verifier = Verifier::new(world.hash());
        let mut top_speed = 0;
        let fed = verifier.feed(self.replay, world, |_, player, _| {
            top_speed = player.speed().to_num::<u32>().max(top_speed);
        });
        let outcome = fed.and_then(|()| verifier.finish());
        match outcome {
            Ok(run) => defmt::info!(
                "{=str}: {} ticks, up to {} units/s, checksum {=u64:016x}, as on the host",
                self.name,
                run.ticks,
                top_speed,
                run.player.checksum(),
            ),
            Err(error) => defmt::error!("{=str}: {}", self.name, error),
        }
        outcome.is_ok()
    }
}
