//! Simulating a replay again, to check it.

use core::fmt;

use super::{Decoder, Item, ReplayError};
use crate::{
    Collision, Events, Input, PHYSICS_VERSION, Player, Preset, Rules, Ruleset, Scalar, Spawn, World,
};

/// A run whose inputs gave every checksum that its replay holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verified {
    /// The rules that the replay brought.
    pub rules: Rules,
    /// The start that the replay brought.
    pub start: Player,
    /// The player after the last tick.
    pub player: Player,
    /// How many ticks it has.
    pub ticks: u64,
}

/// Why a verified run's time does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum NotARecord {
    /// Its rules are no preset's.
    ChangedRules,
    /// Its rules are not those that were asked for.
    OtherRules,
    /// It does not start at rest on a spawn, at tick 0.
    NotFromSpawn,
}

/// Verifies a replay that is all in memory.
///
/// # Errors
/// As [`Verifier::feed`] and [`Verifier::finish`].
pub fn verify(bytes: &[u8], world: &World<'_>) -> Result<Verified, ReplayError> {
    let mut verifier = Verifier::new(world.hash());
    verifier.feed(bytes, world, |_, _, _| {})?;
    verifier.finish().copied()
}

/// Verifies a replay from chunks of any size, in about 2 KB of memory. No byte costs more than
/// three ticks, on average over a block. The [module](super) has an example.
#[derive(Clone, Debug)]
pub struct Verifier {
    decoder: Decoder,
    world_hash: u64,
    run: Option<Verified>,
    last_good_tick: u64,
    desync_tick: Option<u64>,
    /// What explains a desync, if the replay is from another world or release.
    other_cause: Option<ReplayError>,
}

impl Verifier {
    /// A verifier for the world with this hash. A replay from another world or physics version is
    /// simulated all the same, and is verified if every checksum is reproduced.
    pub fn new(world_hash: u64) -> Self {
        let decoder = Decoder::new();
        Self {
            decoder,
            world_hash,
            run: None,
            last_good_tick: 0,
            desync_tick: None,
            other_cause: None,
        }
    }

    /// Simulates the ticks that these bytes complete, and shows each to `on_tick`. Trust nothing
    /// that it sees until [`finish`](Self::finish) succeeds.
    ///
    /// # Errors
    /// If the replay is unreadable, or desyncs. Another world or physics version is then named as
    /// the cause. Later calls give the same error.
    pub fn feed(
        &mut self,
        mut bytes: &[u8],
        world: &dyn Collision,
        mut on_tick: impl FnMut(Input, &Player, &Events),
    ) -> Result<(), ReplayError> {
        if self.run.is_none() {
            self.begin(&mut bytes).map_err(|error| self.decoder.fail(error))?;
        }
        let Some(run) = &mut self.run else { return Ok(()) };
        // Each pass takes bytes or uses up a block.
        loop {
            while let Some(input) = self.decoder.input() {
                let events = run.player.step(input, &run.rules, world);
                run.ticks += 1;
                on_tick(input, &run.player, &events);
            }
            let reproduced = match self.decoder.mark(&mut bytes)? {
                Some(Item::Checksum(low_half)) => run.player.checksum() as u32 == low_half,
                Some(Item::End(checksum)) => run.player.checksum() == checksum,
                _ if self.decoder.has_inputs() => continue,
                _ => return Ok(()),
            };
            if !reproduced {
                let (tick, last_good_tick) = (run.ticks, self.last_good_tick);
                self.desync_tick = Some(tick);
                let desync = ReplayError::Desync { tick, last_good_tick };
                return Err(self.decoder.fail(self.other_cause.unwrap_or(desync)));
            }
            self.last_good_tick = run.ticks;
        }
    }

    /// The run, once the whole replay has been fed.
    ///
    /// # Errors
    /// If feeding failed, or the replay's end has not come.
    pub fn finish(&self) -> Result<&Verified, ReplayError> {
        self.decoder.finish()?;
        self.run.as_ref().ok_or(ReplayError::Truncated)
    }

    /// How many ticks came before the first checksum that differs, whatever the cause.
    pub fn desync_tick(&self) -> Option<u64> {
        self.desync_tick
    }

    // Apart, so that the header is off the stack while ticks run.
    fn begin(&mut self, bytes: &mut &[u8]) -> Result<(), ReplayError> {
        let Some(header) = self.decoder.header(bytes)? else { return Ok(()) };
        self.other_cause = if header.world_hash != self.world_hash {
            Some(ReplayError::World { recorded: header.world_hash, given: self.world_hash })
        } else {
            (header.physics_version != PHYSICS_VERSION)
                .then_some(ReplayError::Physics(header.physics_version))
        };
        let rules = header.rules.validate().map_err(ReplayError::Rules)?;
        self.run = Some(Verified { rules, start: header.start, player: header.start, ticks: 0 });
        Ok(())
    }
}

impl Verified {
    /// Checks that the run's time can stand on a leaderboard. A replay brings its own rules and
    /// start, so verifying it shows only that it is consistent.
    ///
    /// # Errors
    /// Unless it starts at rest on a spawn, under exactly `required` or, if that is `None`, under
    /// an unchanged preset of this release or an earlier one.
    pub fn check_record(
        &self,
        world: &World<'_>,
        required: Option<&Ruleset>,
    ) -> Result<(), NotARecord> {
        match required {
            Some(required) if *self.rules != *required => Err(NotARecord::OtherRules),
            None if !self.is_under_a_preset() => Err(NotARecord::ChangedRules),
            _ if world.spawns().any(|spawn| self.starts_on(spawn, world)) => Ok(()),
            _ => Err(NotARecord::NotFromSpawn),
        }
    }

    fn is_under_a_preset(&self) -> bool {
        Preset::matching(&self.rules).is_some() || Ruleset::RELEASED.contains(&self.rules)
    }

    fn starts_on(&self, spawn: Spawn, world: &World<'_>) -> bool {
        // Resting eyes can be written as 0 or as their height.
        let start = match self.start {
            start if start.eye_z == self.rules.hull.eye_height => resting_eyes(start),
            start => start,
        };
        start == Player::at(spawn.position)
            || start == resting_eyes(Player::spawned(spawn, &self.rules, world))
    }
}

fn resting_eyes(player: Player) -> Player {
    Player { eye_z: Scalar::ZERO, ..player }
}

impl fmt::Display for NotARecord {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::ChangedRules => "its rules are not an unchanged preset",
            Self::OtherRules => "its rules are not the required ones",
            Self::NotFromSpawn => "it does not start at rest on a spawn",
        })
    }
}

impl core::error::Error for NotARecord {}
