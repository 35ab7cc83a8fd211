//! The `bake` command, the course, and bots let loose in levels.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use strafix::technique::workload::{self, Bot};
use strafix::{Collision, Player, Rules, Ruleset, Spawn, Sweep, Vec3, World};
use strafix_cli::level::Level;

const COURSE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/course.map");
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/course.txt");

fn strafix(folder: &Path, args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_strafix")).current_dir(folder).args(args).output().unwrap()
}

fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_script_finishes_the_baked_course_and_its_map_verifies_the_time() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| printed(strafix(folder.path(), args));
    let report = run(&["bake", COURSE, "-o", "course.world"]);
    assert!(!report.contains("skipped") && !report.contains("note"), "{report}");
    assert!(fs::metadata(folder.path().join("course.world")).unwrap().len() < 16_000);
    run(&["run", SCRIPT, "--map", "course.world", "--record", "course.replay"]);
    let verdict = run(&["verify", "course.replay", "--map", COURSE]);
    assert!(verdict.contains("with splits at"), "{verdict}");
}

#[test]
fn the_script_has_room_for_small_changes_to_the_rules() {
    for change in ["gravity=590", "gravity=610", "tick_ms=14", "tick_ms=16"] {
        let run = strafix(Path::new("."), &["run", SCRIPT, "--map", COURSE, "--set", change]);
        assert!(printed(run).contains("finished"), "{change}");
    }
}

#[test]
fn the_options_reach_the_baker() {
    let folder = tempfile::tempdir().unwrap();
    let mesh = "v 0 0 0\nv 50 0 0\nv 0 90 0\nf 1 2 3\nusemtl leaf\nv 0 0 9\nf 1 2 4\n";
    fs::write(folder.path().join("a.obj"), mesh).unwrap();
    fs::write(folder.path().join("a.toml"), "[textures]\nleaf = 'ignore'").unwrap();
    let args = ["bake", "a.obj", "-o", "a", "--scale", "2", "--up", "Z", "--conventions", "a.toml"];
    assert!(printed(strafix(folder.path(), &args)).contains("100 x 180 units, 0 high"));
}

#[test]
fn a_failed_bake_leaves_every_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (level, old) = (folder.path().join("a.map"), folder.path().join("old"));
    fs::copy(COURSE, &level).unwrap();
    fs::write(&old, "old").unwrap();
    for args in [["bake", "a.map", "-o", "./a.map"], ["bake", "old", "-o", "a.map"]] {
        assert_eq!(strafix(folder.path(), &args).status.code(), Some(2));
    }
    assert_eq!(fs::read(level).unwrap(), fs::read(COURSE).unwrap());
}

/// Whether every one of many rays from a player's middle hits something.
fn is_enclosed(world: &World<'_>, rules: &Rules, player: &Player) -> bool {
    // The odd lean keeps a ray off the very line where two walls touch, which it would pass.
    let lean = Vec3::from_f64([0.137, 0.291, 0.073]);
    let mut looks = (0..125).map(|n| Vec3::whole(n % 5 - 2, n / 5 % 5 - 2, n / 25 - 2) + lean);
    looks.all(|look| {
        let ray = Sweep::ray(player.bounds(rules).centre(), look.direction().times(Sweep::LONGEST));
        !world.sweep(&ray).is_clear()
    })
}

/// Returns whether the level is sealed around the spawn.
fn roam(world: &World<'_>, rules: &Rules, spawn: Spawn, bot: u32) -> Result<bool, String> {
    let (mut bot, mut player) = (Bot::new(bot), Player::spawned(spawn, rules, world));
    let is_sealed = is_enclosed(world, rules, &player);
    for _ in 0..workload::TICKS {
        player.step(bot.input(), rules, world);
        let hull = player.bounds(rules);
        let mut near = world.brushes_near(&hull, rules.time_us(player.tick));
        if near.any(|brush| brush.surface.kind.blocks() && brush.touches(&hull)) {
            return Err(format!("inside a solid at {:?}, tick {}", player.position, player.tick));
        }
    }
    if is_sealed && !is_enclosed(world, rules, &player) {
        return Err(format!("left the level, and is at {:?}", player.position));
    }
    Ok(is_sealed)
}

/// Lets at least the workload's number of bots go, and some from every spawn.
fn faults_in(path: &Path) -> Vec<String> {
    let level = Level::load(path).unwrap();
    let world = level.world().unwrap();
    let spawns: Vec<Spawn> = world.spawns().collect();
    let bots = workload::PLAYERS.max(2 * spawns.len() as u32);
    let (mut faults, mut sealed) = (Vec::new(), 0);
    for rules in [workload::RULESET, Ruleset::AHOP].map(|rules| rules.validate().unwrap()) {
        for (bot, &spawn) in (0..bots).zip(spawns.iter().cycle()) {
            match roam(&world, &rules, spawn, bot) {
                Ok(is_sealed) => sealed += u32::from(is_sealed),
                Err(why) => {
                    faults.push(format!("{}: bot {bot} from {spawn:?}: {why}", path.display()))
                }
            }
        }
    }
    println!("{}: {} bots, {sealed} of them sealed in", path.display(), 2 * bots);
    faults
}

#[test]
fn no_bot_gets_into_a_solid_on_the_course() {
    assert_eq!(faults_in(Path::new(COURSE)), [""; 0]);
}

#[test]
#[ignore = "needs STRAFIX_LEVELS, a list of level files in the form of PATH"]
fn no_bot_gets_into_a_solid_or_out_of_a_sealed_level() {
    let paths: Vec<PathBuf> =
        std::env::split_paths(&std::env::var_os("STRAFIX_LEVELS").unwrap()).collect();
    let faults: Vec<String> = paths.iter().flat_map(|path| faults_in(path)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
