//! `cost WORLD INPUTS` writes the workload's inputs for the other two programs, and then prints
//! what they do: nanoseconds for a player's tick, the events in a pass, and a checksum.
//! Each tick of all the players counts at its fastest pass, which leaves other programs' time out.

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

use strafix::technique::workload::{Bot, PLAYERS, RULESET, TICKS};
use strafix::{Collision, Input, Player, World};

const PASSES: u32 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, world_file, inputs_file] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: cost WORLD INPUTS".into());
    };
    let (bytes, rules) = (fs::read(world_file)?, RULESET.validate()?);
    let world = World::from_bytes(&bytes)?;
    let mut bots: [Bot; PLAYERS as usize] = std::array::from_fn(|index| Bot::new(index as u32));
    let ticks: Vec<_> = (0..TICKS).map(|_| bots.each_mut().map(Bot::input)).collect();
    fs::write(inputs_file, ticks.iter().flatten().flat_map(as_in_c).collect::<Vec<_>>())?;

    let start = Player::spawned(world.respawn_point().unwrap_or_default(), &rules, &world);
    let (mut fastest, mut events, mut checksum) = ([f64::INFINITY; TICKS as usize], 0, 0);
    for _ in 0..PASSES {
        let mut players = [start; PLAYERS as usize];
        events = 0;
        for (inputs, fastest) in ticks.iter().zip(&mut fastest) {
            let began = Instant::now();
            for (player, &input) in players.iter_mut().zip(inputs) {
                events += player.step(input, &rules, &world).len();
            }
            *fastest = fastest.min(began.elapsed().as_secs_f64());
        }
        checksum = players.iter().fold(0, |all, player| all ^ player.checksum());
    }
    let ns = fastest.iter().sum::<f64>() * 1e9 / f64::from(PLAYERS * TICKS);
    println!("{ns:.1} {events} {checksum:x}");
    Ok(())
}

fn as_in_c(&Input { forward, side, up, buttons, pitch, yaw }: &Input) -> [u8; 8] {
    let ([a, b], [c, d]) = (pitch.0.to_ne_bytes(), yaw.0.to_ne_bytes());
    [forward as u8, side as u8, up as u8, buttons.to_bits(), a, b, c, d]
}
