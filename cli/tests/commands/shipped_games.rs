//! Take-offs logged in the shipped games. The logs are other people's work and are not in this
//! repository: set `STRAFIX_GAME_LOGS` to their folder, and run the ignored tests.

use std::collections::HashMap;
use std::path::Path;

use strafix::{Angle, Event, Floor, Input, Player, Ruleset, Spawn, Vec3};

type Record = HashMap<String, String>;

fn log(name: &str) -> Vec<Record> {
    let folder = std::env::var("STRAFIX_GAME_LOGS").expect("set STRAFIX_GAME_LOGS");
    let reader = csv::Reader::from_path(Path::new(&folder).join(name).with_extension("csv"));
    reader.unwrap().deserialize().map(Result::unwrap).collect()
}

fn number(record: &Record, column: &str) -> f64 {
    record[column].parse().unwrap()
}

fn row_at(log: &[Record], tick: f64) -> &Record {
    log.iter().find(|row| number(row, "tick") == tick).unwrap()
}

/// The speed after a jump by a player on the ground who already holds the input's other buttons.
fn speed_after_jump(ruleset: Ruleset, velocity: [f64; 3], input: Input) -> f64 {
    let rules = ruleset.validate().unwrap();
    let mut player = Player::spawned(Spawn::default(), &rules, &Floor);
    for _ in 0..50 {
        player.step(Input::IDLE.holding(input.buttons), &rules, &Floor);
    }
    player.velocity = Vec3::from_f64(velocity);
    let events = player.step(input.jump(), &rules, &Floor);
    assert!(events.iter().any(|event| matches!(event, Event::Jumped { .. })));
    player.speed().to_num()
}

#[test]
#[ignore = "needs the games' logs"]
fn the_pure_hops_of_half_life_2_and_portal_are_reproduced_within_a_hundredth() {
    let jumps = log("jumps");
    let pure: Vec<_> = jumps.iter().filter(|jump| !jump["cap_if_pure_hop"].is_empty()).collect();
    assert_eq!(pure.len(), 13);
    for jump in pure {
        let portal = jump["log"].starts_with("portal");
        // The logs hold no inputs, so the limit that a hop met tells its stance.
        let stance = match (portal, jump["cap_if_pure_hop"].as_str()) {
            (false, "209") | (true, "165") => Input::IDLE.duck(),
            (false, "225") => Input::IDLE.walk(),
            _ => Input::IDLE,
        };
        let rows = log(&jump["log"]);
        let before = row_at(&rows, number(jump, "tick") - 1.0);
        let speed = speed_after_jump(
            if portal { Ruleset::PORTAL } else { Ruleset::HL2 },
            [number(before, "vx"), number(before, "vy"), 0.0],
            stance.yaw(Angle::from_degrees(number(jump, "yaw") + 180.0)),
        );
        let error = (speed - number(jump, "speed_after")).abs();
        println!("{} tick {}: off by {error:.4}", jump["log"], jump["tick"]);
        assert!(error <= 0.01, "{speed} for {jump:?}");
    }
}

#[test]
#[ignore = "needs the games' logs"]
fn the_forward_hops_of_the_2004_engine_are_reproduced_within_the_logs_error() {
    let rows = log("demo_hl2_oldengine");
    let speed_at = |tick| number(row_at(&rows, tick), "speed2d_from_position");
    for tick in [44.0, 149.0, 184.0, 222.0, 257.0] {
        let velocity = [speed_at(tick), 0.0, 0.0];
        let speed = speed_after_jump(Ruleset::HL2_2004, velocity, Input::IDLE.forward());
        println!("tick {tick}: {speed:.1} against {}", speed_at(tick + 1.0));
        assert!((speed - speed_at(tick + 1.0)).abs() <= 3.0, "{speed} at tick {tick}");
    }
}
