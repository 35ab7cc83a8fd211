//! Bakes the course, and records the built-in runs on it with the host's engine.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Result, bail};
use strafix::import::bake_level;
use strafix::replay::{Header, Recorder};
use strafix::technique::{Performer, Technique};
use strafix::{Angle, Input, Player, Rules, Ruleset, Vec3, World};

const COURSE: &str = "../../cli/levels/course.map";
const MAX_TICKS: u32 = 2000;

/// Something to do on the course.
struct Run {
    name: &'static str,
    ruleset: &'static Ruleset,
    start: Vec3,
    style: Style,
    is_done: fn(&Player) -> bool,
}

enum Style {
    DownTheRunway(Technique),
    Surf,
    Walk,
}

const RUNS: [Run; 4] = [
    Run {
        name: "accelerated back hop",
        ruleset: &Ruleset::HL2,
        start: Vec3::whole(0, 0, 1),
        style: Style::DownTheRunway(Technique::Abh),
        is_done: |player| player.speed() > 2000,
    },
    Run {
        name: "air strafing",
        ruleset: &Ruleset::QUAKEWORLD,
        start: Vec3::whole(0, 0, 1),
        style: Style::DownTheRunway(Technique::StrafeHop),
        is_done: |player| player.speed() > 600,
    },
    Run {
        name: "surfing",
        ruleset: &Ruleset::SURF,
        start: Vec3::whole(2700, 0, 513),
        style: Style::Surf,
        is_done: |player| player.position.y > 2304 && !player.on_ground,
    },
    Run {
        name: "stairs",
        ruleset: &Ruleset::QUAKE3,
        start: Vec3::whole(1400, 0, 1),
        style: Style::Walk,
        is_done: |player| player.position.z >= 192,
    },
];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed={COURSE}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let baked = bake_level(COURSE, &fs::read(COURSE)?, &Default::default())?.bytes;
    let world = World::from_bytes(&baked)?;
    let mut list = String::new();
    for run in &RUNS {
        let (name, replay) = (run.name, run.record(&world)?);
        writeln!(list, "BuiltInRun {{ name: {name:?}, replay: &{replay:?} }},")?;
    }
    fs::write(out.join("runs.rs"), format!("[{list}]"))?;
    Ok(fs::write(out.join("course.world"), baked)?)
}

impl Run {
    fn record(&self, world: &World<'_>) -> Result<Vec<u8>> {
        let rules = self.ruleset.validate()?;
        let (mut player, mut replay) = (Player::at(self.start), Vec::new());
        let header = Header::new(&rules, world.hash(), &player);
        let mut recorder = Recorder::new(&header, |bytes| replay.extend(bytes));
        let mut choose = self.style.player(&rules, world);
        while !(self.is_done)(&player) {
            if player.tick == MAX_TICKS {
                bail!("the built-in run of {} does not reach its goal on this course", self.name);
            }
            let input = choose(&player);
            player.step(input, &rules, world);
            recorder.record(input, &player, |bytes| replay.extend(bytes));
        }
        recorder.finish(&player, |bytes| replay.extend(bytes));
        Ok(replay)
    }
}

impl Style {
    fn player<'a>(
        &self,
        rules: &'a Rules,
        world: &'a World<'a>,
    ) -> Box<dyn FnMut(&Player) -> Input + 'a> {
        match *self {
            Self::DownTheRunway(technique) => {
                let mut performer = Performer::new(technique, Angle::HALF);
                Box::new(move |player| performer.input(player, rules, world))
            }
            Self::Surf => Box::new(|player| {
                let north = Input::IDLE.yaw(Angle::QUARTER);
                if player.on_ground { north.forward() } else { north.left() }
            }),
            Self::Walk => Box::new(|_| Input::IDLE.forward()),
        }
    }
}
