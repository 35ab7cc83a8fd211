//! The demo, `rules`, `bench`, and what all commands share.

use strafix::technique::workload;
use strafix::{Preset, Ruleset};
use strafix_cli::rules::{describe, from_description, from_toml};

use crate::{Folder, line, utf16};

#[test]
fn the_demo_shows_the_back_hop_every_preset_and_two_verified_runs() {
    let demo = Folder::new().ok("").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(demo.contains("hl2 352 495 781 1353 2497 hl2mp, same inputs 320 320 320 320 320"));
    assert!(demo.contains("course: verified") && demo.contains("s, with splits at"), "{demo}");
    assert!(demo.split_once("surf: verified").is_some_and(|(_, end)| end.contains("time: 13.")));
    for preset in Preset::ALL {
        assert!(demo.contains(preset.name), "{} is not shown", preset.name);
    }
}

#[test]
fn a_wrong_command_line_is_bad_input() {
    let folder = Folder::new();
    folder.strafix("verfy").expect(2, "verify");
    folder.strafix("run").expect(2, "<INPUT>");
    folder.strafix("bench --players 0").expect(2, "--players");
    folder.strafix("bench --map lost.map").expect(2, "cannot read lost.map");
    folder.strafix("run --help").expect(0, "abh 5 hops");
}

#[test]
fn a_reader_who_leaves_early_changes_neither_the_files_nor_the_exit_code() {
    let folder = Folder::new().with("s.txt", "forward 2000 ticks");
    for (arguments, code) in [
        ("rules hl2", 0),
        ("run s.txt --csv - --record s.replay", 0),
        ("verify s.replay", 0),
        ("verify s.replay --rules quake3", 1),
        ("run lost.txt", 2),
    ] {
        let (_, unread) = std::io::pipe().unwrap();
        let mut command = folder.command(arguments);
        let status = command.stdout(unread.try_clone().unwrap()).stderr(unread).status().unwrap();
        assert_eq!(status.code(), Some(code), "{arguments}");
    }
}

#[test]
fn every_command_reads_a_level_with_the_options_of_bake() {
    let folder = Folder::new()
        .with("a.obj", "usemtl mud\nv -99 -99 5\nv 99 -99 5\nv 0 99 5\nf 1 2 3")
        .with("game.toml", "[textures]\nmud = 'slick'")
        .with("s.txt", "forward 20 ticks");
    let options = "--scale 2 --up z --conventions game.toml";
    folder.ok(&format!("bake a.obj -o a.world {options}"));
    let run = folder.ok(&format!("run s.txt --map a.obj {options} --record a.replay --csv a.csv"));
    assert_eq!(run, folder.ok("run s.txt --map a.world"));
    folder.ok("verify a.replay --map a.world");
    folder.ok(&format!("verify a.replay --map a.obj {options}"));
    folder.strafix("verify a.replay --map a.obj --scale 2 --up z").expect(1, "another world");
    folder.ok(&format!("compare a.csv --maps . {options}"));
    folder.strafix("run s.txt --scale 2").expect(2, "give one with --map");
    folder.strafix(&format!("run s.txt --map a.obj {options} --csv game.toml")).expect(2, "twice");
}

#[test]
fn every_preset_is_listed_and_prints_as_a_file_that_reads_back_exactly() {
    let folder = Folder::new();
    let list = folder.ok("rules");
    for preset in Preset::ALL {
        assert_eq!(line(&list, &format!("{} ", preset.name)), preset.about);
        let file = folder.ok(&format!("rules {}", preset.name));
        assert_eq!(from_toml(&file).unwrap(), *preset.ruleset);
        let without_base = file.replace("preset = ", "# ");
        assert_eq!(from_toml(&without_base).unwrap(), *preset.ruleset, "it holds every value");
    }
}

#[test]
fn a_rules_file_changes_what_it_names_and_set_comes_last() {
    let file = "tick_ms = 7.8125\r\nPreset = 'HL2'\r\n[jump]\r\nspeed = 1_000\r\nauto_hop = true";
    let folder = Folder::new().with("my.toml", utf16(file));
    let report = folder.ok("bench --ticks 1 --rules my.toml --set jump.speed=200");
    let rules = "hl2 tick_ms=7.8125 jump.speed=200 jump.auto_hop=true";
    assert_eq!(line(&report, "rules"), rules);
    assert_eq!(describe(&from_description(rules).unwrap()), rules);
}

#[test]
fn a_wrong_rule_is_named_with_its_remedy() {
    let folder = Folder::new();
    for (option, message) in [
        ("--rules hl3", "there is no preset `hl3`"),
        ("--rules lost.toml", "cannot read lost.toml"),
        ("--set gravty=1", "did you mean `gravity`?"),
        ("--set auto_hop=true", "did you mean `jump.auto_hop`?"),
        ("--set jump_speed=1", "did you mean `jump.speed`?"),
        ("--set air-speed-cap=1", "did you mean `air.speed_cap`?"),
        ("--set gravity", "KEY=VALUE"),
        ("--set tick_ms=0", "tick_ms must be a number from 1 to 50, not `0`"),
        ("--set hull.ducked_height=100", "hull.ducked_height must not exceed hull.height"),
    ] {
        folder.strafix(&format!("bench {option}")).expect(2, message);
    }
    for (file, message) in [
        ("gravity = 1\n\n[jump]\nsped = 1", "my.toml: line 4: there is no rule `jump.sped`"),
        ("gravity = 1\ngravity 2", "my.toml: line 2: not valid TOML"),
        ("gravity = [1]", "line 1: a rule is a number"),
        ("order = 'backwards'", "order must be one of"),
        ("", "it sets no rule"),
    ] {
        folder.write("my.toml", file);
        folder.strafix("rules my.toml").expect(2, message);
    }
}

#[test]
fn the_benchmark_defaults_to_its_own_rules_and_repeats_exactly() {
    let folder = Folder::new();
    let bench = |options| folder.json(&format!("bench --map arena.map --json {options}"), 0);
    let (full, small) = (bench(""), bench("--players 3 --ticks 200"));
    let rules: Ruleset = from_description(full["rules"].as_str().unwrap()).unwrap();
    assert_eq!(rules, workload::RULESET);
    assert_eq!((&full["players"], &full["ticks"]), (&64.into(), &2000.into()));
    // Quake III's own code spends 35% of this workload on the ground, at a mean speed of 258.
    assert!((0.32..0.38).contains(&full["on_ground"].as_f64().unwrap()), "{full}");
    assert!((232.0..284.0).contains(&full["mean_speed"].as_f64().unwrap()), "{full}");
    assert_eq!(small["checksum"], bench("--players 3 --ticks 200")["checksum"]);
    assert_ne!(small["checksum"], bench("--players 3 --ticks 200 --rules hl2")["checksum"]);
}

#[test]
fn a_change_that_another_rule_overrules_is_pointed_out() {
    let folder = Folder::new().with("s.txt", "hop for 2 hops");
    let run = "run s.txt --rules modern --set jump.double_jump_speed=50";
    let why = "has no effect while jump.double_jump_ms is 0";
    folder.strafix(run).expect(0, &format!("note: jump.double_jump_speed {why}"));
    assert_eq!(folder.strafix(&format!("{run} --set jump.double_jump_ms=400")).err, "");
    assert!(folder.ok("rules modern").contains(why));
}

#[test]
fn a_printed_preset_has_its_feel_first() {
    let file = Folder::new().ok("rules quake3");
    let (feel, quirks) = file.split_once("Quirks").unwrap();
    assert_eq!(
        feel.lines().filter(|line| !line.starts_with('#') && line.contains(" = ")).count(),
        1 + 24
    );
    assert!(feel.contains("\njump.speed = 270 ") && quirks.contains("\nslide.overclip = "));
}
