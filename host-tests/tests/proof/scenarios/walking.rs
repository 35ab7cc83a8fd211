//! Corners, stairs, jumps and ducking.

use strafix::{Ruleset, TickMs, Vec3, units};
use strafix_host_tests::generate::Shape;
use strafix_host_tests::reference::Real;

use super::{IDLE, STILL, floor, half_width, holds_except, level, standing};

fn at_rate(rules: &Ruleset, hertz: u32) -> Ruleset {
    Ruleset { tick_ms: TickMs::from_num(1000.0 / f64::from(hertz)), ..*rules }
}

#[test]
fn a_player_settles_in_a_corner_and_backs_out_at_once() {
    for degrees in [30.0_f64, 90.0, 135.0] {
        let (sin, cos) = (degrees / 2.0).to_radians().sin_cos();
        let wall = |side: f64| {
            let (x, y) = (-400.0 * cos, side * 400.0 * sin);
            let base = [[0.0, 0.0, 0.0], [x, y, 0.0], [64.0, y, 0.0], [64.0, 0.0, 0.0]];
            Shape::prism(&base.map(Vec3::from_f64), Vec3::whole(0, 0, 256))
        };
        let level = level([floor(), wall(-1.0), wall(1.0)]);
        // Quake III bounces off each wall a little, and in a wide corner never comes to rest.
        let bouncing: &[_] = if degrees == 135.0 { &["quake3", "cpma"] } else { &[] };
        holds_except(bouncing, |rules| {
            let mut sim = standing(&level, rules, -140.0);
            (0..200).for_each(|_| _ = sim.step(IDLE.forward()));
            let settled = sim.position();
            for _ in 0..100 {
                sim.step(IDLE.forward());
                let strayed = (sim.position() - settled).length();
                ensure!(strayed < 0.01, "strayed {strayed} in a corner of {degrees}");
            }
            // A slide that runs out of passes leaves some speed into the corner to be undone.
            sim.hold(IDLE.back(), if *rules == Ruleset::MODERN { 0.001 } else { 0.05 });
            ensure!(sim.position().x < settled.x - 0.05, "held in a corner of {degrees}");
            Ok(())
        });
    }
}

#[test]
fn stairs_are_climbed_alike_at_every_tick_rate() {
    for riser in [16, 18, 19] {
        let level = level([floor(), Shape::block([0, -256, 0], [1024, 256, riser])]);
        holds_except(&[], |rules| {
            for hertz in [30, 66, 128, 300] {
                for stance in [IDLE, IDLE.duck()] {
                    let against = -half_width(rules) - rules.hull.skin.real();
                    let mut sim = standing(&level, &at_rate(rules, hertz), against);
                    sim.hold(stance, 0.5);
                    sim.hold(stance.forward(), 0.5);
                    let climbed = sim.position().z > 1.0;
                    ensure!(climbed == (riser <= 18), "{riser} at {hertz} Hz, {stance:?}");
                }
            }
            Ok(())
        });
    }
}

#[test]
fn a_jump_is_as_high_at_every_tick_rate() {
    let level = level([floor()]);
    // Source takes an extra half tick of gravity, QuakeWorld a whole one first, and Quake III rounds.
    let source = ["hl2", "hl2-2004", "hl2mp", "portal", "ahop", "bhop", "surf", "tf2"];
    holds_except(&[&source[..], &["quakeworld", "quake3", "cpma"]].concat(), |rules| {
        let apexes = [60, 125, 250, 333].map(|hertz| {
            let mut sim = standing(&level, &at_rate(rules, hertz), 0.0);
            sim.step(IDLE.jump());
            (0..sim.ticks_in(0.6)).fold(0.0, |apex: f64, _| {
                sim.step(IDLE);
                apex.max(sim.position().z)
            })
        });
        let alike = |a: &f64| *a > 10.0 && apexes.iter().all(|b| (a - b).abs() < 0.1);
        ensure!(apexes.iter().all(alike), "{apexes:?}");
        Ok(())
    });
}

#[test]
fn letting_go_of_duck_near_the_floor_stands_once_there_is_room() {
    let level = level([floor()]);
    // QuakeWorld has no ducking.
    holds_except(&["quakeworld"], |rules| {
        for height in (1..=35).map(f64::from) {
            let mut sim = level.play(rules, [0.0, 0.0, 500.0], STILL);
            sim.hold(IDLE.duck(), 0.05);
            ensure!(sim.player.ducked, "did not duck");
            sim.player.position.z = units(height);
            sim.player.velocity = Vec3::ZERO;
            sim.step(IDLE);
            let has_room = height > rules.duck.air_lift.real() || sim.player.on_ground;
            ensure!(has_room || sim.player.ducked, "stood up {height} above the floor");
            sim.hold(IDLE, 1.0);
            ensure!(!sim.player.ducked, "still down, from {height}");
        }
        Ok(())
    });
}

#[test]
fn letting_go_of_duck_in_a_tunnel_stands_at_its_end() {
    holds_except(&["quakeworld"], |rules| {
        let height = rules.hull.ducked_height.to_num::<i32>() + 4;
        let level = level([floor(), Shape::block([0, -256, height], [128, 256, 256])]);
        let mut sim = standing(&level, rules, -40.0);
        sim.hold(IDLE.duck(), 0.5);
        sim.hold(IDLE.duck().forward(), 1.0);
        ensure!(sim.player.ducked && sim.position().x > 0.0, "did not get in");
        for _ in 0..sim.ticks_in(5.0) {
            sim.step(IDLE.forward());
            ensure!(sim.player.ducked || sim.position().x > 128.0, "stood up in the tunnel");
        }
        ensure!(!sim.player.ducked, "still down");
        Ok(())
    });
}
