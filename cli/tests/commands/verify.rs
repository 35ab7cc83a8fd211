//! `strafix verify`: its verdicts, and which runs get a time.

use std::fs;

use strafix::bake::Builder;
use strafix::replay::{Header, Recorder};
use strafix::{
    Action, Bounds, Floor, Input, PHYSICS_VERSION, Player, Ruleset, Scalar, Spawn, Surface, Vec3,
    World,
};

use crate::Folder;

const RUN: &str = "rules hl2mp\nhold forward until finish";

/// A straight course: the start zone ends at x = 200, and a player's box is 32 wide.
fn course() -> Vec<u8> {
    let mut builder = Builder::new();
    builder.add_box(Floor::BOUNDS, Surface::SOLID);
    builder.add_spawn(Spawn::default());
    for (from, to, action) in [
        (-200, 200, Action::Start { speed_limit: Scalar::ZERO }),
        (422, 423, Action::Checkpoint { index: 0 }),
        (707, 708, Action::Finish { checkpoints: 1 }),
    ] {
        let zone = builder.add_trigger(action).unwrap();
        builder.add_box(Bounds::new(Vec3::whole(from, -99, 0), Vec3::whole(to, 99, 99)), zone);
    }
    builder.bake().unwrap()
}

/// A replay of running down the course, by a recorder who may cheat.
fn forged(change_header: fn(&mut Header), meddle: fn(&mut Player)) -> Vec<u8> {
    let (bytes, rules, mut file) = (course(), Ruleset::HL2MP.validate().unwrap(), Vec::new());
    let world = World::from_bytes(&bytes).unwrap();
    let mut header = Header::new(&rules, world.hash(), &Player::at(world.spawn()));
    change_header(&mut header);
    let (mut player, input) = (header.start, Input::IDLE.forward());
    let mut recorder = Recorder::new(&header, |bytes| file.extend(bytes));
    for _ in 0..300 {
        meddle(&mut player);
        player.step(input, &rules, &world);
        recorder.record(input, &player, |bytes| file.extend(bytes));
    }
    recorder.finish(&player, |bytes| file.extend(bytes));
    file
}

fn folder() -> Folder {
    Folder::new().with("course", course()).with("run.txt", RUN)
}

#[test]
fn an_honest_run_gets_its_time_and_splits_to_a_fraction_of_a_tick() {
    let folder = folder().with("by-library", forged(|_| {}, |_| {}));
    folder.ok("run run.txt --map course --record by-script --csv t.csv");
    folder.ok("run t.csv --map course --record by-trace");
    let report = folder.json("verify by-script by-trace by-library --map course --json", 0);
    assert_eq!(report["passed"], true);
    for verdict in report["replays"].as_array().unwrap() {
        // 190 and 475 units at 190 units a second.
        let near = |time: &serde_json::Value, to: f64| (time.as_f64().unwrap() - to).abs() < 1e-4;
        assert!(near(&verdict["splits"][0], 1.0) && near(&verdict["time"], 2.5), "{verdict}");
        assert_eq!(verdict["rules"], "hl2mp");
    }
    folder
        .strafix("verify by-script --map course")
        .expect(0, "under hl2mp")
        .expect(0, "  time: 2.");
}

#[test]
fn changed_rules_get_a_time_only_when_exactly_they_are_asked_for() {
    let folder = folder();
    folder.ok("run run.txt --map course --set gravity=100 --record low");
    let verify = |options: &str| folder.strafix(&format!("verify low --map course {options}"));
    verify("").expect(0, "hl2mp gravity=100").expect(0, "no time: its rules are not an unchanged");
    verify("--json").expect(0, "\"time\": null");
    verify("--rules hl2mp").expect(1, "no time: its rules are not the required ones, hl2mp");
    verify("--rules hl2mp --set gravity=100").expect(0, "  time: 2.");
}

#[test]
fn a_start_that_is_not_at_rest_on_a_spawn_gets_no_time() {
    let cheats: [fn(&mut Header); 6] = [
        |header| header.start.position.x += Scalar::from_num(100),
        |header| header.start.velocity = Vec3::whole(3000, 0, 0),
        |header| header.start.base_velocity = Vec3::whole(3000, 0, 0),
        |header| header.start.gravity_scale /= 2,
        |header| header.start.tick = 500,
        |header| header.start.run.phase = strafix::RunPhase::Running,
    ];
    let folder = folder();
    for cheat in cheats {
        folder.write("r", forged(cheat, |_| {}));
        folder.strafix("verify r --map course").expect(0, "no time: it does not start at rest");
    }
}

#[test]
fn a_run_that_reproduces_gets_its_time_whatever_its_world_hash_and_physics_version() {
    let elsewhere = |header: &mut Header| {
        header.world_hash ^= 1;
        header.physics_version = PHYSICS_VERSION + 1;
    };
    let folder = folder().with("r", forged(elsewhere, |_| {}));
    folder.strafix("verify r --map course").expect(0, "time: 2.500021 s");
}

#[test]
fn each_kind_of_failure_has_its_own_status_and_message() {
    let honest = forged(|_| {}, |_| {});
    let mut flipped = honest.clone();
    flipped[honest.len() - 30] ^= 4;
    let push = |player: &mut Player| player.velocity.x += Scalar::from_num(player.tick / 200 * 50);
    let later = |header: &mut Header| header.physics_version = PHYSICS_VERSION + 1;
    let folder = folder().with("good", &honest);
    for (file, code, status, message) in [
        (forged(|_| {}, push), 1, "desync", "the checksum at tick 256 differs"),
        (flipped, 1, "damaged", "damaged: the block at byte"),
        (honest[..honest.len() - 1].to_vec(), 1, "damaged", "cut short"),
        (forged(|header| header.world_hash ^= 1, push), 1, "other_world", "another world"),
        (forged(later, push), 1, "other_physics", "physics version"),
        (RUN.into(), 2, "unreadable", "not a strafix replay"),
    ] {
        folder.write("bad", file);
        folder.strafix("verify bad good --map course").expect(code, message);
        let report = folder.json("verify bad good --map course --json", code);
        let [bad, good] = [0, 1].map(|index| &report["replays"][index]);
        assert_eq!([&bad["status"], &good["status"]], [status, "verified"]);
        assert!(bad["time"].is_null() && report["passed"] == false);
    }
    fs::remove_file(folder.path("bad")).unwrap();
    folder.strafix("verify bad").expect(2, "cannot read bad");
}
