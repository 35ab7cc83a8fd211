//! Prints how closely the core follows the reference: over single ticks, and over whole runs.
//!
//! Usage: `agreement [CASES]`, 100000 by default.

use strafix::{Angle, Input, Player, Preset, Rules, Spawn, Vec3};
use strafix_host_tests::check::differential::Tally;
use strafix_host_tests::generate::{Case, Draw, Plan, Shape, inputs, seeded_bytes};
use strafix_host_tests::reference::{self, Nudge, State, Vector};
use strafix_host_tests::sim::Level;

const DRIFT_RUNS: u64 = 200;
const DRIFT_TICKS: usize = 1000;

fn main() {
    let cases = std::env::args().nth(1).map_or(100_000, |text| text.parse().expect("a number"));
    let mut tally = Tally::default();
    (0..cases).for_each(|seed| tally.play(&seeded_bytes(seed, Case::BYTES)));
    println!("{tally:#?}");

    println!("Units apart after {DRIFT_TICKS} ticks on open ground, over {DRIFT_RUNS} runs:");
    let level =
        Level::new(&Plan::open([Shape::block([-100_000, -100_000, -64], [100_000, 100_000, 0])]));
    for preset in Preset::ALL {
        let rules = preset.ruleset.validate().expect("presets are valid");
        let mut drifts: Vec<_> = (0..DRIFT_RUNS).map(|seed| drift(&level, &rules, seed)).collect();
        drifts.sort_by(f64::total_cmp);
        let [median, high, worst] =
            [50, 95, 100].map(|percent| drifts[(drifts.len() - 1) * percent / 100]);
        println!("{:<11} median {median:.4}  95% {high:.4}  worst {worst:.4}", preset.name);
    }
}

/// Each side runs on from its own state, with random keys.
fn drift(level: &Level, rules: &Rules, seed: u64) -> f64 {
    let (world, bytes) = (level.world(), seeded_bytes(seed, 2 * Case::BYTES));
    let spawn = Spawn { position: Vec3::whole(8192, 8192, 0), yaw: Angle::ZERO };
    let mut player = Player::spawned(spawn, rules, &world);
    let (mut state, floor) = (State::of(&player, rules), reference::Level::new(&world, 0));
    let keys: Vec<Input> = inputs(&mut Draw::new(&bytes), DRIFT_TICKS);
    for input in keys {
        player.step(input, rules, &world);
        state = reference::step(&state, input, rules, &floor, Nudge::NONE).state;
    }
    (Vector::from(player.position) - state.position).length()
}
