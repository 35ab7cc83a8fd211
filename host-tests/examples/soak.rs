//! Plays every preset in generated rooms, and judges each tick with the exact overlap test.
//!
//! Usage: `soak [MILLIONS_OF_TICKS]`, 100 by default.

use std::process::ExitCode;

use strafix::Preset;
use strafix_host_tests::generate::{Case, Draw, Range, inputs, seeded_bytes};
use strafix_host_tests::sim::{Level, step_crowd};

const TICKS_PER_ROOM: usize = 1000;
/// So often, each player is thrown in any direction.
const TICKS_PER_THROW: usize = 100;

fn main() -> ExitCode {
    let millions: u64 = std::env::args().nth(1).map_or(100, |text| text.parse().expect("a number"));
    let (mut ticks, mut rooms, mut faults) = (0, 0, 0);
    while ticks < millions * 1_000_000 {
        let preset = Preset::ALL[rooms % Preset::ALL.len()];
        let bytes = seeded_bytes(rooms as u64, 4 * Case::BYTES);
        let draw = &mut Draw::new(&bytes);
        let rules = preset.ruleset.validate().expect("presets are valid");
        let case = Case {
            inputs: inputs(draw, TICKS_PER_ROOM),
            ..Case::under(rules, draw, Range::Playable)
        };
        let (level, mut players) = (Level::new(&case.plan), case.players.clone());
        let world = level.world();
        for tick in 0..TICKS_PER_ROOM {
            if tick % TICKS_PER_THROW == TICKS_PER_THROW - 1 {
                let speed = draw.pick(&[0, 300, 1000, 3500, 30_000, 131_071]);
                players.iter_mut().for_each(|player| player.push(draw.vector(speed)));
            }
            step_crowd(&mut players, &case.inputs_at(tick), &rules, &world);
            ticks += players.len() as u64;
            if let Some(fault) = players.iter().find_map(|player| level.judge.fault(player, &rules))
            {
                eprintln!("room {rooms} ({}), tick {tick}: {fault}", preset.name);
                faults += 1;
                break;
            }
        }
        rooms += 1;
    }
    println!("{ticks} ticks in {rooms} rooms: {faults} inside a solid or out of the room");
    if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
