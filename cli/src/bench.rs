//! `strafix bench`: one pass of the benchmark's workload, on one thread.

use std::io::Write;
use std::time::Instant;

use anyhow::Result;
use clap::value_parser;
use strafix::technique::workload::{self, Bot};
use strafix::{Collision, Player, Rules, World};

use crate::command::{Outcome, print_json};
use crate::level::{Level, LevelChoice};
use crate::rules::{Choice, describe};

#[derive(clap::Args)]
#[command(after_help = "The default rules are quake3's, with 15 ms ticks and a 32x32x72 hull.")]
pub(crate) struct Args {
    #[command(flatten)]
    level: LevelChoice,
    #[command(flatten)]
    rules: Choice,
    /// How many bots play; they never meet
    #[arg(long, value_name = "N", default_value_t = workload::PLAYERS)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    players: u32,
    /// How many ticks each plays
    #[arg(long, value_name = "N", default_value_t = workload::TICKS)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    ticks: u32,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Report {
    rules: String,
    players: u32,
    ticks: u32,
    /// For one player's tick.
    ns_per_tick: f64,
    /// From 0 to 1.
    on_ground: f64,
    mean_speed: f64,
    checksum: String,
}

/// Sums over every player's every tick.
#[derive(Default)]
struct Totals {
    on_ground: u64,
    speed: f64,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome> {
    let rules = args.rules.resolve(workload::RULESET)?;
    let level = args.level.load_or(Level::flat)?;
    let report = measure(args, &rules, &level.world()?);
    if args.json {
        print_json(out, &report)?;
    } else {
        writeln!(out, "rules          {}", report.rules)?;
        writeln!(out, "workload       {} players x {} ticks", report.players, report.ticks)?;
        writeln!(out, "time per tick  {:.1} ns", report.ns_per_tick)?;
        writeln!(out, "on the ground  {:.1}%", 100.0 * report.on_ground)?;
        writeln!(out, "mean speed     {:.1}", report.mean_speed)?;
        writeln!(out, "checksum       {}", report.checksum)?;
    }
    Ok(Outcome::Success)
}

fn measure(&Args { players, ticks, .. }: &Args, rules: &Rules, world: &World<'_>) -> Report {
    let start = Player::spawned(world.respawn_point().unwrap_or_default(), rules, world);
    let mut bots: Vec<_> = (0..players).map(|index| (Bot::new(index), start)).collect();
    let started = Instant::now();
    let totals = run_workload(&mut bots, ticks, rules, world);
    let elapsed = started.elapsed();
    let all_ticks = f64::from(players) * f64::from(ticks);
    Report {
        rules: describe(rules),
        players,
        ticks,
        ns_per_tick: elapsed.as_nanos() as f64 / all_ticks,
        on_ground: totals.on_ground as f64 / all_ticks,
        mean_speed: totals.speed / all_ticks,
        checksum: format!("{:016x}", combined_checksum(bots.iter().map(|(_, player)| player))),
    }
}

// A function of its own, so that a profiler can count the ticks apart from the loading.
#[inline(never)]
fn run_workload(
    bots: &mut [(Bot, Player)],
    ticks: u32,
    rules: &Rules,
    world: &World<'_>,
) -> Totals {
    let mut totals = Totals::default();
    for _ in 0..ticks {
        for (bot, player) in bots.iter_mut() {
            player.step(bot.input(), rules, world);
            let [x, y, _] = player.velocity.to_bits().map(f64::from);
            totals.on_ground += u64::from(player.on_ground);
            totals.speed += (x * x + y * y).sqrt();
        }
    }
    Totals { speed: totals.speed * strafix::Scalar::DELTA.to_num::<f64>(), ..totals }
}

/// One digest of several players, in order.
pub(crate) fn combined_checksum<'a>(players: impl IntoIterator<Item = &'a Player>) -> u64 {
    players.into_iter().fold(0, |sum, player| sum.wrapping_mul(31).wrapping_add(player.checksum()))
}
