//! Lifts, and other players.

use strafix::{Action, Event, Input, Keyframe, Player, Vec3};
use strafix_host_tests::generate::{Role, Shape};
use strafix_host_tests::sim::{Sim, step_crowd};

use super::{IDLE, floor, holds_except, level, standing, trigger};

fn lift(height: i32, leg_us: u32) -> Shape {
    let stop = |legs: u32, z| Keyframe { time_us: legs * leg_us, offset: Vec3::whole(0, 0, z) };
    let route = vec![stop(0, 0), stop(1, height), stop(2, 0)];
    Shape::block([-64, -64, -8], [64, 64, 0]).with(Role::Platform { route, conveyor: Vec3::ZERO })
}

#[test]
fn saved_bytes_hold_all_of_a_run() {
    let push = Action::Push { velocity: Vec3::whole(0, 50, 0) };
    let zones = [trigger(Action::Custom { id: 1 }, 90, 120), trigger(push, 100, 140)];
    let level = level([lift(40, 1_000_000), floor()].into_iter().chain(zones));
    holds_except(&[], |rules| {
        let mut sim = standing(&level, rules, 0.0);
        let legs = [(IDLE, 0.2), (IDLE.jump(), 0.1), (IDLE.duck(), 1.0), (IDLE.forward(), 1.5)];
        let held = |&(input, seconds)| vec![input; sim.ticks_in(seconds) as usize];
        let inputs: Vec<_> = legs.iter().flat_map(held).collect();
        let mut seen = Vec::new();
        for ahead in inputs.windows(8) {
            let mut live = sim.clone();
            let saved = Player::from_bytes(&sim.player.to_bytes()).map_err(|e| e.to_string())?;
            let mut restored = level.resume(sim.rules, saved);
            for &input in ahead {
                ensure!(live.step(input) == restored.step(input), "the events differ");
                ensure!(live.player == restored.player, "the states differ");
            }
            seen.extend(sim.step(ahead[0]));
        }
        ensure!(seen.iter().any(|event| matches!(event, Event::Jumped { .. })), "no jump");
        ensure!(seen.contains(&Event::LeftTrigger { id: 1 }), "no trigger");
        Ok(())
    });
}

#[test]
fn a_player_with_another_on_top_stays_ducked_and_both_can_leave() {
    let level = level([floor()]);
    holds_except(&["quakeworld"], |rules| {
        let mut below = standing(&level, rules, 0.0);
        below.hold(IDLE.duck(), 0.5);
        let on_top = below.player.position.raised(rules.hull.ducked_height + rules.hull.skin);
        let mut pair = [below.player, Player { tick: below.player.tick, ..Player::at(on_top) }];
        let hold = |pair: &mut [Player; 2], inputs: [Input; 2]| {
            (0..below.ticks_in(1.5)).try_for_each(|_| {
                step_crowd(pair, &inputs, &below.rules, &below.world);
                let [low, high] = pair.map(|player| player.bounds(&below.rules));
                ensure!(!low.overlaps(&high), "they overlap");
                Ok(())
            })
        };
        hold(&mut pair, [IDLE.duck(), IDLE])?;
        hold(&mut pair, [IDLE, IDLE])?;
        ensure!(pair[0].ducked && pair[1].on_ground, "they came apart");
        for (leaver, inputs) in [(0, [IDLE.forward(), IDLE]), (1, [IDLE, IDLE.forward()])] {
            let mut parted = pair;
            hold(&mut parted, inputs)?;
            ensure!(parted[leaver].position.x > 64, "player {leaver} could not leave");
            ensure!(!parted[0].ducked && parted[1].position.z < 3, "{parted:?}");
        }
        Ok(())
    });
}

#[test]
fn a_rider_keeps_a_constant_gap_to_a_lift() {
    let level = level([lift(200, 2_000_000)]);
    holds_except(&[], |rules| {
        let mut sim = standing(&level, rules, 0.0);
        let gap = |sim: &Sim| {
            let seconds = f64::from(sim.player.tick) * sim.dt() % 4.0;
            sim.position().z - 100.0 * seconds.min(4.0 - seconds)
        };
        let first = gap(&sim);
        for _ in 0..sim.ticks_in(100.0) {
            sim.step(IDLE);
            ensure!((gap(&sim) - first).abs() < 1e-3, "the gap went from {first} to {}", gap(&sim));
            ensure!(sim.player.on_ground, "airborne at tick {}", sim.player.tick);
        }
        Ok(())
    });
}
