//! `strafix compare`, and the engine's agreement with the sample of recordings.

use std::fs::File;
use std::path::Path;

use strafix_cli::compare::compare;
use strafix_cli::level::Level;
use strafix_cli::trace::Reader;

use crate::{DATA, Folder, sample_trace};

/// The trace with `change` added to one cell.
fn altered(trace: &str, line: usize, column: &str, change: f64) -> String {
    let mut rows: Vec<Vec<String>> =
        trace.lines().map(|row| row.split(',').map(String::from).collect()).collect();
    let place = rows[4].iter().position(|name| name == column).unwrap();
    rows[line - 1][place] = (rows[line - 1][place].parse::<f64>().unwrap() + change).to_string();
    rows.iter().map(|row| row.join(",") + "\n").collect()
}

#[test]
fn all_nine_recorded_presets_agree_with_the_games_code() {
    let data = Path::new(DATA);
    let report = compare(&[data.join("traces")], &data.join("maps")).unwrap();
    assert_eq!((report.rulesets.len(), report.families.len()), (9, 2));
    for (name, all) in &report.rulesets {
        assert!(all.ticks.total > 250 && all.ticks.percent() >= 99.5, "{name}: {}", all.ticks);
    }
    for (name, all) in &report.families {
        let runs = all.steady_runs;
        assert!(runs.total >= 15 && runs.percent() >= 98.0, "{name}: {runs}");
        assert!(all.wedge_ticks.total > 0, "{name} has its wedge cases apart");
    }
    assert!(report.passed);
}

#[test]
fn the_recordings_agree_as_well_when_nothing_is_carried_from_tick_to_tick() {
    let maps = Path::new(DATA).join("maps");
    for case in compare(&[Path::new(DATA).join("traces")], &maps).unwrap().traces {
        let mut trace = Reader::new(File::open(&case.file).unwrap()).unwrap();
        let level = Level::load(&maps.join(trace.notes().map.as_ref().unwrap())).unwrap();
        let (world, rules) = (level.world().unwrap(), trace.notes().rules.unwrap());
        let (rules, mut before, mut agreeing) =
            (rules.validate().unwrap(), trace.start().unwrap(), 0);
        while let Some(row) = trace.next_row().unwrap() {
            let mut player = before.start(&rules, &world);
            player.step(row.input, &rules, &world);
            agreeing += u64::from(row.difference(&player, &rules).within_tolerance);
            before = row;
        }
        assert_eq!(agreeing, case.ticks.agreeing, "{}", case.file);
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
    let ticks = &report["rulesets"]["hl2mp"]["ticks"];
    // The wrong row is missed, and so is the tick that restarts from it.
    assert_eq!(ticks["total"].as_u64().unwrap() - ticks["agreeing"].as_u64().unwrap(), 2);
}

#[test]
fn the_tolerance_is_a_hundredth_and_flags_are_exact() {
    let trace = sample_trace("hl2mp/jump_standing");
    let last = trace.lines().count();
    let changes = [("x", 0.009, 0), ("x", 0.011, 1), ("vx", 0.009, 0), ("vx", 0.011, 1)];
    for (column, change, misses) in changes.into_iter().chain([("walking", 1.0, 1)]) {
        let folder = Folder::new().with("log.csv", altered(&trace, last, column, change));
        let report = compare(&[folder.path("log.csv")], &folder.path("")).unwrap();
        let ticks = report.rulesets["hl2mp"].ticks;
        assert_eq!(ticks.total - ticks.agreeing, misses, "{column} off by {change}");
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
