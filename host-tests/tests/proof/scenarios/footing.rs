//! How `modern` keeps its feet: on slopes and stairs, at steep faces, and when pushed.

use strafix::{Event, Input, Ruleset, Vec3, units};
use strafix_host_tests::generate::Shape;
use strafix_host_tests::reference::Real;
use strafix_host_tests::sim::{Level, Sim};

use super::{
    IDLE, extruded, floor, gully, heading, level, modern_at_each_tick_rate, slope, standing,
};

fn jumps(sim: &mut Sim, input: Input) -> bool {
    sim.step(input.jump()).iter().any(|event| matches!(event, Event::Jumped { .. }))
}

/// Runs for a while. Every tick must end on the ground, with a jump at hand that leaves it.
#[track_caller]
fn run_on_the_ground(sim: &mut Sim, input: Input, seconds: f64, place: &str) {
    for _ in 0..sim.ticks_in(seconds) {
        sim.step(input);
        let (mut jumper, tick_ms) = (sim.clone(), sim.rules.tick_ms);
        assert!(sim.player.on_ground, "airborne {place} at {tick_ms} ms: {:?}", sim.player);
        assert!(jumps(&mut jumper, input), "no jump {place} at {tick_ms} ms: {:?}", sim.player);
    }
}

fn dropped<'a>(level: &'a Level, rules: &Ruleset, position: [f64; 3]) -> Sim<'a> {
    let mut sim = level.play(rules, position, [0.0; 3]);
    sim.hold(IDLE, 2.0);
    sim
}

#[test]
fn a_runner_stays_on_any_walkable_slope_in_any_direction() {
    for degrees in [5.0, 20.0, 35.0, 45.0] {
        let level = level([slope(degrees)]);
        for rules in &modern_at_each_tick_rate() {
            for yaw in (0..360).step_by(30) {
                let mut sim = dropped(&level, rules, [0.0, 0.0, 20.0]);
                let place = format!("on {degrees} degrees, heading {yaw}");
                run_on_the_ground(&mut sim, heading(yaw.into()).forward(), 1.4, &place);
                assert!(sim.position().flat().length() > 150.0, "held {place}");
            }
        }
    }
}

#[test]
fn a_runner_stays_on_a_hill_from_foot_to_foot() {
    for rise in [30.0, 120.0, 200.0] {
        let level = level([floor(), extruded(&[(0.0, 0.0), (200.0, rise), (400.0, 0.0)])]);
        for rules in &modern_at_each_tick_rate() {
            let mut sim = standing(&level, rules, -200.0);
            run_on_the_ground(&mut sim, IDLE.forward(), 4.0, &format!("on a hill of {rise}"));
            assert!(sim.position().x > 450.0);
        }
    }
}

#[test]
fn a_runner_stays_on_stairs_both_ways() {
    for (rise, tread) in [(8, 12), (18, 16), (18, 32), (18, 64)] {
        let step = |index| Shape::block([index * tread, -512, 0], [4000, 512, (index + 1) * rise]);
        let level = level((0..8).map(step).chain([floor()]));
        for rules in &modern_at_each_tick_rate() {
            let mut sim = standing(&level, rules, -100.0);
            let place = format!("on stairs of {rise} by {tread}");
            run_on_the_ground(&mut sim, IDLE.forward(), 3.0, &place);
            assert!(sim.position().z > f64::from(8 * rise), "not at the top {place}");
            run_on_the_ground(&mut sim, IDLE.back(), 4.0, &place);
            assert!(sim.position().z < 1.0, "not at the bottom {place}");
        }
    }
}

#[test]
fn a_fast_player_launches_off_a_ramp() {
    let level = level([floor(), extruded(&[(0.0, 0.0), (200.0, 115.0), (200.0, 0.0)])]);
    for rules in &modern_at_each_tick_rate() {
        let mut sim = standing(&level, rules, -40.0);
        sim.player.velocity = Vec3::whole(1200, 0, 0);
        sim.hold(IDLE, 0.6);
        assert!(sim.position().z > 150.0, "{:?} at {} ms", sim.position(), rules.tick_ms);
    }
}

#[test]
fn a_steep_face_stops_a_walker_on_the_ground() {
    for degrees in [47.0_f64, 60.0, 76.0, 88.0] {
        let run = 300.0 / degrees.to_radians().tan();
        let level = level([floor(), extruded(&[(0.0, 0.0), (run, 300.0), (run, 0.0)])]);
        for rules in &modern_at_each_tick_rate() {
            let (mut sim, place) =
                (standing(&level, rules, -100.0), format!("at {degrees} degrees"));
            run_on_the_ground(&mut sim, IDLE.forward(), 2.0, &place);
            let stop = sim.position();
            assert!(stop.z < 0.1 && stop.x < -16.0, "at {stop:?} {place}");
            run_on_the_ground(&mut sim, IDLE.forward(), 2.0, &place);
            assert!(sim.position() == stop, "crept from {stop:?} to {:?} {place}", sim.position());
            run_on_the_ground(&mut sim, heading(45.0).forward(), 1.0, &place);
            assert!(sim.position().y > 150.0 && sim.position().z < 0.1, "{:?}", sim.position());
        }
    }
}

#[test]
fn a_steep_kerb_is_a_step() {
    let level = level([floor(), extruded(&[(0.0, 0.0), (8.0, 16.0), (900.0, 16.0), (900.0, 0.0)])]);
    for rules in &modern_at_each_tick_rate() {
        let mut sim = standing(&level, rules, -17.0);
        run_on_the_ground(&mut sim, IDLE.forward(), 1.0, "at a kerb");
        assert!(sim.position().x > 200.0, "{:?} at {} ms", sim.position(), rules.tick_ms);
    }
}

#[test]
fn a_player_between_steep_faces_can_walk_out_and_jump() {
    for faces in [[47.0, 47.0], [56.0, 56.0], [50.0, 80.0], [80.0, 80.0]] {
        let level = gully(faces);
        for rules in &modern_at_each_tick_rate() {
            let mut sim = dropped(&level, rules, [2.0, 0.0, 200.0]);
            let place = format!("between {faces:?}");
            run_on_the_ground(&mut sim, heading(90.0).forward(), 1.0, &place);
            assert!(sim.position().y > 250.0, "{:?} {place}", sim.position());
        }
    }
}

/// How far above the floor a player gets who is pushed up, and may jump in that tick.
fn apex(rules: &Ruleset, push: i32, first: Input) -> f64 {
    let level = level([floor()]);
    let mut sim = standing(&level, rules, 0.0);
    sim.player.push(Vec3::whole(0, 0, push));
    sim.step(first);
    let heights = (0..sim.ticks_in(2.0)).map(|_| {
        sim.step(IDLE);
        sim.position().z
    });
    heights.fold(0.0, f64::max)
}

#[test]
fn a_push_and_a_jump_in_one_tick_add_up() {
    for rules in &modern_at_each_tick_rate() {
        for push in [50, 200, 500, 1000] {
            let speed = f64::from(push) + rules.jump.speed.real();
            let (got, ideal) = (apex(rules, push, IDLE.jump()), speed * speed / 1600.0);
            assert!((got - ideal).abs() < 0.5, "{got}, not {ideal}, at {} ms", rules.tick_ms);
        }
    }
}

#[test]
fn the_top_speeds_are_reached_whatever_they_are() {
    let level = level([Shape::block([-999, -999, -64], [60_000, 999, 0])]);
    for speed in [20.0, 320.0, 600.0, 5000.0, 10_000.0] {
        let mut rules = Ruleset::MODERN;
        rules.speed.run = units(speed);
        let mut sim = standing(&level, &rules, 0.0);
        sim.hold(IDLE.forward(), 3.0);
        assert!((sim.velocity().x - speed).abs() < 0.01, "{:?}, not {speed}", sim.velocity());
    }
}
