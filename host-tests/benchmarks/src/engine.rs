//! The library's own features.

use std::hint::black_box;

use anyhow::Result;
use strafix::replay::{Header, Recorder, verify};
use strafix::technique::workload::{Bot, PLAYERS, RULESET, TICKS};
use strafix::{
    Collision, Dir, Input, Player, Preset, Rules, Ruleset, Scalar, Spawn, Sweep, Vec3, World,
    step_all, units,
};

use crate::{Level, best_of, table};

const PASSES: u32 = 15;

/// Nanoseconds for each player tick of the workload, with `meddle` called before every tick.
pub fn workload_ns(world: &World<'_>, rules: &Rules, meddle: impl Fn(&mut Player, Input)) -> f64 {
    let seconds = best_of(PASSES, || {
        let mut players: Vec<_> =
            (0..PLAYERS).map(|index| (Bot::new(index), Player::at(world.spawn()))).collect();
        for _ in 0..TICKS {
            for (bot, player) in &mut players {
                let input = bot.input();
                meddle(player, input);
                player.step(input, rules, world);
            }
        }
        players
    });
    seconds * 1e9 / f64::from(PLAYERS * TICKS)
}

pub fn levels(levels: &[Level]) -> Result<()> {
    table(&["Level", "Brushes", "Baking, ms", "Baked, bytes", "Tick, ns"]);
    let rules = RULESET.validate()?;
    for Level { name, world, bake_seconds, bytes } in levels {
        let (brushes, tick) = (world.brushes(0).len(), workload_ns(world, &rules, |_, _| {}));
        println!("| `{name}` | {brushes} | {:.1} | {bytes} | {tick:.0} |", bake_seconds * 1e3);
    }
    Ok(())
}

pub fn presets(arena: &World<'_>) -> Result<()> {
    table(&["Preset", "Tick, ns", "Times `quake3`"]);
    let baseline = workload_ns(arena, &Ruleset::QUAKE3.validate()?, |_, _| {});
    for preset in Preset::ALL {
        let tick = workload_ns(arena, &preset.ruleset.validate()?, |_, _| {});
        println!("| `{}` | {tick:.0} | {:.2} |", preset.name, tick / baseline);
    }
    Ok(())
}

/// Every tick starts at the given speed along the view, so most fast ticks hit something.
pub fn speeds(arena: &World<'_>) -> Result<()> {
    table(&["Speed, units/s", "Tick, ns"]);
    let rules = RULESET.validate()?;
    for speed in [300.0, 1000.0, 3000.0, 10_000.0, 30_000.0, 100_000.0] {
        let tick = workload_ns(arena, &rules, |player, input| {
            player.velocity = Dir::at_yaw(input.yaw).times(units(speed)).with_z(player.velocity.z);
        });
        println!("| {speed} | {tick:.0} |");
    }
    Ok(())
}

/// Bots on a grid 100 units apart, after they have had time to land and mingle.
fn crowd(count: u32, rules: &Rules, world: &World<'_>) -> Result<(Vec<Bot>, Vec<Player>)> {
    let side = count.isqrt() as i32;
    let place = |index: i32| {
        Vec3::whole((index % side - side / 2) * 100, (index / side - side / 2) * 100, 400)
    };
    let spawn =
        |index| Player::spawned(Spawn { position: place(index), ..Spawn::default() }, rules, world);
    let mut crowd = ((0..count).map(Bot::new).collect(), (0..count as i32).map(spawn).collect());
    play(&mut crowd, 100, rules, world)?;
    Ok(crowd)
}

fn play(
    (bots, players): &mut (Vec<Bot>, Vec<Player>),
    ticks: u32,
    rules: &Rules,
    world: &World<'_>,
) -> Result<()> {
    let mut inputs = Vec::new();
    for _ in 0..ticks {
        inputs.clear();
        inputs.extend(bots.iter_mut().map(Bot::input));
        step_all(players, &inputs, rules, world, |_, _| {})?;
    }
    Ok(())
}

pub fn crowds(arena: &World<'_>) -> Result<()> {
    table(&["Colliding players", "Player tick, ns"]);
    let rules = RULESET.validate()?;
    for count in [4, 16, 64, 256, 1024] {
        let (start, ticks) = (crowd(count, &rules, arena)?, PLAYERS * TICKS / count);
        let seconds = best_of(PASSES, || play(&mut start.clone(), ticks, &rules, arena));
        println!("| {count} | {:.0} |", seconds * 1e9 / f64::from(count * ticks));
    }
    Ok(())
}

pub fn services(arena: &World<'_>) -> Result<()> {
    table(&["Library call", "Cost"]);
    let rules = RULESET.validate()?;
    rollback(arena, &rules)?;
    replays(arena, &rules)?;

    const CALLS: u32 = 100_000;
    let per_call = |name: &str, call: &dyn Fn(u32)| {
        let seconds = best_of(PASSES, || (0..CALLS).for_each(call));
        println!("| {name} | {:.0} ns |", seconds * 1e9 / f64::from(CALLS));
    };
    let player = Player::at(arena.spawn());
    per_call("A player's checksum", &|_| _ = black_box(black_box(player).checksum()));
    per_call("Saving and loading a player", &|_| {
        _ = black_box(Player::from_bytes(&black_box(player).to_bytes()))
    });
    for length in [64, 4096] {
        per_call(&format!("A ray of {length} units"), &|call| {
            let way = Dir::at_yaw(strafix::Angle(call as u16)).times(Scalar::from_num(length));
            black_box(arena.sweep(&Sweep::ray(arena.spawn(), way)));
        });
    }
    Ok(())
}

/// Each rollback starts one tick later than the last, as in a running game.
fn rollback(arena: &World<'_>, rules: &Rules) -> Result<()> {
    const FRAMES: u32 = 500;
    let mut saved = vec![crowd(16, rules, arena)?];
    for frame in 0..FRAMES as usize - 1 {
        saved.push(saved[frame].clone());
        play(&mut saved[frame + 1], 1, rules, arena)?;
    }
    let seconds = best_of(PASSES, || {
        saved.iter().try_for_each(|frame| play(&mut frame.clone(), 8, rules, arena))
    });
    println!(
        "| Restoring 16 colliding players and stepping 8 ticks | {:.1} µs |",
        seconds * 1e6 / f64::from(FRAMES)
    );
    Ok(())
}

fn replays(arena: &World<'_>, rules: &Rules) -> Result<()> {
    for ticks in [1000, 200_000] {
        let mut bot = Bot::new(0);
        let inputs: Vec<Input> = (0..ticks).map(|_| bot.input()).collect();
        let simulate = |each: &mut dyn FnMut(Input, &Player)| {
            let mut player = Player::at(arena.spawn());
            for &input in &inputs {
                player.step(input, rules, arena);
                each(input, &player);
            }
            player
        };
        let record = || {
            let (header, mut file) =
                (Header::new(rules, arena.hash(), &Player::at(arena.spawn())), Vec::new());
            let mut recorder = Recorder::new(&header, |bytes| file.extend(bytes));
            let end = simulate(&mut |input, player| {
                recorder.record(input, player, |bytes| file.extend(bytes))
            });
            recorder.finish(&end, |bytes| file.extend(bytes));
            file
        };
        let file = record();
        verify(&file, arena)?;
        let plain = best_of(PASSES, || simulate(&mut |_, _| {}));
        let (recording, verifying) =
            (best_of(PASSES, record), best_of(PASSES, || verify(&file, arena)));
        println!("| Recording {ticks} ticks | {:.2} times simulating |", recording / plain);
        println!("| Verifying {ticks} ticks | {:.2} times simulating |", verifying / plain);
    }
    Ok(())
}
