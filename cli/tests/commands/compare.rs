//! `strafix compare`, and the engine's agreement with the sample of recordings.

use std::fs::File;
use std::path::Path;

use serde_json::Value;
use strafix::rules::Contact;
use strafix_cli::level::Level;
use strafix_cli::trace::Reader;

use crate::{DATA, Folder, sample_trace, strafix};

/// The trace with `change` added to one cell.
fn altered(trace: &str, line: usize, column: &str, change: f64) -> String {
    let mut rows: Vec<Vec<String>> =
        trace.lines().map(|row| row.split(',').map(String::from).collect()).collect();
    let place = rows[4].iter().position(|name| name == column).unwrap();
    rows[line - 1][place] = (rows[line - 1][place].parse::<f64>().unwrap() + change).to_string();
    rows.iter().map(|row| row.join(",") + "\n").collect()
}

/// The report on the whole sample, which must pass.
fn sample_report() -> Value {
    let output = strafix()
        .args(["compare", "traces", "--maps", "maps", "--set", "hull.contact=skin", "--json"])
        .current_dir(DATA)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// How many agree, and how many there are.
fn counts(tally: &Value) -> [u64; 2] {
    ["agreeing", "total"].map(|key| tally[key].as_u64().unwrap())
}

#[test]
fn all_nine_recorded_presets_agree_with_the_games_code() {
    let report = sample_report();
    let [rulesets, families] = ["rulesets", "families"].map(|key| report[key].as_object().unwrap());
    assert_eq!((rulesets.len(), families.len()), (9, 2));
    for (name, all) in rulesets {
        let [agreeing, total] = counts(&all["ticks"]);
        assert!(total > 250 && 1000 * agreeing >= 995 * total, "{name}: {all}");
    }
    for (name, all) in families {
        let [agreeing, total] = counts(&all["steady_runs"]);
        assert!(total >= 15 && 100 * agreeing >= 98 * total, "{name}: {all}");
        assert!(counts(&all["wedge_ticks"])[1] > 0, "{name} has its wedge cases apart");
    }
    assert_eq!(report["passed"], true);
}

#[test]
fn the_recordings_agree_as_well_when_nothing_is_carried_from_tick_to_tick() {
    let maps = Path::new(DATA).join("maps");
    for case in sample_report()["traces"].as_array().unwrap() {
        let file = Path::new(DATA).join(case["file"].as_str().unwrap());
        let mut trace = Reader::new(File::open(file).unwrap()).unwrap();
        let level = Level::load(&maps.join(trace.notes().map.as_ref().unwrap())).unwrap();
        let (world, mut rules) = (level.world().unwrap(), trace.notes().rules.unwrap());
        rules.hull.contact = Contact::Skin;
        let (rules, mut before, mut agreeing) =
            (rules.validate().unwrap(), trace.start().unwrap(), 0);
        while let Some(row) = trace.next_row().unwrap() {
            let mut player = before.start(&rules, &world);
            player.step(row.input, &rules, &world);
            agreeing += u64::from(row.difference(&player, &rules).within_tolerance);
            before = row;
        }
        assert_eq!(agreeing, counts(&case["ticks"])[0], "{}", case["file"]);
    }
}

#[test]
fn a_wrong_tick_fails_and_is_named_by_file_line_and_column() {
    let folder = Folder::new().with("log.csv", sample_trace("hl2mp/jump_standing"));
    folder.strafix("compare log.csv --maps .").expect(0, "Passed");
    folder.write("log.csv", altered(&folder.text("log.csv"), 20, "vy", 5.0));
    let ran = folder.strafix("compare . --maps .").expect(1, "FAILED");
    assert!(ran.out.contains("log.csv:2") && ran.out.contains("vy "), "{}", ran.out);
    let report = folder.json("compare log.csv --maps . --json", 1);
    assert_eq!(report["passed"], false);
    let [agreeing, total] = counts(&report["rulesets"]["hl2mp"]["ticks"]);
    // The wrong row is missed, and so is the tick that restarts from it.
    assert_eq!(total - agreeing, 2);
}

#[test]
fn the_tolerance_is_a_hundredth_and_flags_are_exact() {
    let trace = sample_trace("hl2mp/jump_standing");
    let last = trace.lines().count();
    let changes = [("x", 0.009, 0), ("x", 0.011, 1), ("vx", 0.009, 0), ("vx", 0.011, 1)];
    for (column, change, misses) in changes.into_iter().chain([("walking", 1.0, 1)]) {
        let folder = Folder::new().with("log.csv", altered(&trace, last, column, change));
        let report = folder.json("compare log.csv --maps . --json", i32::from(misses > 0));
        let [agreeing, total] = counts(&report["rulesets"]["hl2mp"]["ticks"]);
        assert_eq!(total - agreeing, misses, "{column} off by {change}");
    }
}

#[test]
fn a_log_with_only_inputs_position_and_velocity_can_be_compared() {
    let trace = sample_trace("hl2/duck_repress");
    let rows = trace.lines().skip(4).map(|row| Vec::from_iter(row.split(',').take(12)).join(","));
    let folder = Folder::new().with("own.csv", rows.collect::<Vec<_>>().join("\n"));
    folder.strafix("compare own.csv").expect(2, "own.csv: it has no `# rules:` line");
    folder.write("own.csv", format!("# rules: my-game\n{}", folder.text("own.csv")));
    folder.strafix("compare own.csv").expect(2, "line 1: there is no preset `my-game`");
    folder.ok("run own.csv --rules hl2");
    folder.strafix("compare own.csv --rules hl2").expect(0, "100.00%");
    folder.strafix("compare own.csv --rules quake3").expect(1, "FAILED");
}

#[test]
fn what_cannot_be_compared_is_bad_input() {
    let folder = Folder::new();
    folder.strafix("compare . --maps .").expect(2, "there is no .csv file");
    folder.write("a.csv", "# rules: hl2\n# map: lost.map\nforward,x,y,z\n0,0,0,1\n1,0,0,1");
    folder.strafix("compare a.csv --maps .").expect(2, "lost.map");
    folder.strafix("compare a.csv").expect(2, "give --maps");
    folder.write("a.csv", "# rules: hl2\nforward,x,y,z\n0,0,0,1\n1,,,");
    folder.strafix("compare a.csv --maps .").expect(2, "a.csv: line 4: it needs x, y and z");
}
