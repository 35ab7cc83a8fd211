//! The demo: every technique performed by the engine, then a timed course and a surf run.

use std::io::Write;

use anyhow::{Context, Result};
use strafix::replay::{Header, Recorder};
use strafix::technique::{Performer, Technique};
use strafix::{Angle, Event, Input, Player, Preset, Rules, Ruleset, Scalar, Spawn, World};

use crate::bench::combined_checksum;
use crate::command::Outcome;
use crate::level::Level;
use crate::rules;
use crate::script::Script;
use crate::verify::Verdict;

const HOPS: usize = 5;
/// Ends a row whose rules do not let it hop.
const MOST_TICKS: usize = 10_000;

/// A technique, its title, and the presets where it matters.
const SHOWS: [(Technique, &str, &str); 5] = [
    (Technique::BunnyHop, "Bunny hop: jump on landing", "hl2-2004 hl2"),
    (
        Technique::StrafeHop,
        "Air strafe, while hopping",
        "hl2 modern bhop surf tf2 quakeworld goldsrc quake3 cpma textbook",
    ),
    (Technique::Abh, "ABH: hop facing backwards", "hl2 ahop portal"),
    (Technique::Ash, "ASH: hold back and a side", "hl2 portal"),
    (Technique::Afh, "AFH: tap back on take-off", "hl2 portal"),
];

/// A run from the spawn, up to its last hop.
struct Attempt {
    inputs: Vec<Input>,
    take_offs: Vec<Scalar>,
    player: Player,
}

pub(crate) fn run(out: &mut dyn Write) -> Result<Outcome> {
    let checksum = show_techniques(out)?;
    writeln!(out, "\nFinal checksum of these runs, the same on every machine: {checksum:016x}")?;
    writeln!(out)?;
    let (course, surf) = (include_str!("../levels/course.txt"), include_str!("../levels/surf.txt"));
    match show_run("course", &Level::course()?, course, out)? {
        Outcome::Success => show_run("surf", &Level::surf()?, surf, out),
        failure => Ok(failure),
    }
}

/// Runs a shipped level by its script, records that, and verifies the recording.
fn show_run(name: &str, level: &Level, script: &str, out: &mut dyn Write) -> Result<Outcome> {
    let (world, script) = (level.world()?, Script::parse(script)?);
    let rules = script.rules().unwrap_or(rules::DEFAULT).validate()?;

    let header = Header::new(&rules, world.hash(), &script.start(&rules, &world).0);
    let mut replay = Vec::new();
    let mut recorder = Recorder::new(&header, |bytes| replay.extend(bytes));
    let player = script.play(&rules, &world, &mut |input, player, _| {
        recorder.record(input, player, |bytes| replay.extend(bytes));
        Ok(())
    })?;
    recorder.finish(&player, |bytes| replay.extend(bytes));

    let bytes = replay.len();
    writeln!(out, "{name}.map: run by a script, recorded in {bytes} bytes, replayed.")?;
    let verdict = Verdict::of(name.into(), &replay[..], &world, None);
    writeln!(out, "{verdict}")?;
    Ok(verdict.outcome())
}

fn show_techniques(out: &mut dyn Write) -> Result<u64> {
    let (level, multiplayer) = (Level::flat()?, Ruleset::HL2MP.validate()?);
    let world = level.world()?;
    let mut finals = Vec::new();
    writeln!(out, "{:<28}{:<20}Take-off speed, hop by hop", "Technique", "Rules")?;
    for (technique, title, presets) in SHOWS {
        let mut rows = Vec::new();
        for name in presets.split(' ') {
            let rules = Preset::named(name).context("no such preset")?.ruleset.validate()?;
            let mut performer = Performer::new(technique, Angle::ZERO);
            let next = |player: &Player| Some(performer.input(player, &rules, &world));
            rows.push((name, Attempt::new(&rules, &world, next)));
        }
        let mut inputs = rows[0].1.inputs.iter().copied();
        let same = Attempt::new(&multiplayer, &world, |_| inputs.next());
        rows.insert(1, ("hl2mp, same inputs", same));
        for (index, (name, attempt)) in rows.iter().enumerate() {
            let speeds = attempt.take_offs.iter().map(|speed| format!("{speed:>6.0}"));
            let title = if index == 0 { title } else { "" };
            writeln!(out, "{title:<28}{name:<18}{}", speeds.collect::<String>())?;
            finals.push(attempt.player);
        }
    }
    Ok(combined_checksum(&finals))
}

impl Attempt {
    fn new(
        rules: &Rules,
        world: &World<'_>,
        mut next: impl FnMut(&Player) -> Option<Input>,
    ) -> Self {
        let mut player = Player::spawned(Spawn::default(), rules, world);
        let (mut inputs, mut take_offs) = (Vec::new(), Vec::new());
        while take_offs.len() < HOPS && inputs.len() < MOST_TICKS {
            let Some(input) = next(&player) else { break };
            inputs.push(input);
            for event in player.step(input, rules, world) {
                if let Event::Jumped { speed } = event {
                    take_offs.push(speed);
                }
            }
        }
        Self { inputs, take_offs, player }
    }
}
