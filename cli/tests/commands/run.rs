//! `strafix run`: its three kinds of input, and its three outputs.

use std::fs;

use crate::{Folder, line, sample_trace};

const BACK_HOPS: &str = "rules hl2\nabh 5 hops\n";

#[test]
fn a_script_its_replay_and_its_trace_end_in_the_same_state() {
    let script = "hold forward turn 200 for 2 s\nhop duck strafe right for 300 ticks";
    let folder = Folder::new().with("s.txt", script);
    let first = folder.ok("run s.txt --map steps.map --set gravity=450.5 --csv t.csv --record r");
    assert_eq!(line(&first, "rules"), "ahop gravity=450.5");
    assert_eq!(folder.ok("run t.csv --map steps.map --record again"), first);
    assert_eq!(folder.ok("run r --map steps.map --csv again.csv"), first);
    assert_eq!(fs::read(folder.path("again")).unwrap(), fs::read(folder.path("r")).unwrap());
    let ticks = |name| folder.text(name).lines().skip(4).map(String::from).collect::<Vec<_>>();
    assert_eq!(ticks("again.csv"), ticks("t.csv"));
}

#[test]
fn a_replay_plays_on_any_world_and_says_if_that_is_why_it_desyncs() {
    let folder = Folder::new().with("s.txt", "hold forward for 3 s");
    folder.ok("run s.txt --map steps.map --record r");
    let flat = folder.strafix("run r --csv t.csv");
    flat.expect(1, "another world");
    assert!(folder.text("t.csv").lines().count() > 200);
}

#[test]
fn the_rules_come_from_the_option_then_the_file_then_the_default() {
    let folder = Folder::new().with("own.txt", BACK_HOPS).with("bare.txt", "abh 5 hops");
    let own = folder.ok("run own.txt --record r");
    assert_eq!(line(&own, "jumps"), "5, taking off at 352 495 781 1353 2497");
    assert_eq!(line(&folder.ok("run bare.txt"), "rules"), "ahop");
    for input in ["own.txt", "r"] {
        let other = folder.ok(&format!("run {input} --rules hl2mp"));
        assert_eq!(line(&other, "jumps"), "5, taking off at 320 320 320 320 320");
    }
}

#[test]
fn a_trace_on_standard_output_is_alone_there_and_has_the_start_row() {
    let folder = Folder::new().with("s.txt", "wait 3 ticks");
    let ran = folder.strafix("run s.txt --csv -").expect(0, "");
    let lines: Vec<_> = ran.out.lines().collect();
    assert_eq!((lines.len(), lines[0]), (6, "# rules: ahop"));
    assert!(lines[1].starts_with("forward,side,up,pitch,yaw,buttons,x,y,z,vx,vy,vz,on_ground,"));
    assert!(ran.err.contains("checksum"));
}

#[test]
fn a_recording_runs_from_its_first_row_and_only_later_inputs_are_read() {
    let trace = sample_trace("goldsrc/duck_tap");
    let inputs_only = trace.lines().enumerate().map(|(index, row)| match index {
        0..6 => format!("{row}\n"),
        _ => Vec::from_iter(row.split(',').take(6)).join(",") + ",nonsense,,\n",
    });
    let folder = Folder::new().with("a.csv", &trace).with("b.csv", inputs_only.collect::<String>());
    let written = folder.ok("run a.csv --map flat.map --csv -");
    assert_eq!(folder.ok("run b.csv --map flat.map --csv -"), written);
    let own_columns: Vec<_> = written.lines().nth(2).unwrap().split(',').collect();
    let mut recorded = trace.lines().nth(4).unwrap().split(',');
    assert!(recorded.all(|name| name == "z_rest" || own_columns.contains(&name)));
    folder.write("c.csv", written);
    folder.strafix("compare c.csv --maps .").expect(0, "100.00%");
}

#[test]
fn a_trace_with_no_position_starts_at_rest_on_the_spawn() {
    let folder = Folder::new()
        .with("t.csv", "forward,yaw,buttons\n0,,\n1,90,J\n1,90,\n")
        .with("s.txt", "face 90\nforward jump\nforward");
    let summary = folder.ok("run t.csv --map flat.map");
    assert_eq!(summary, folder.ok("run s.txt --map flat.map"));
    folder.write("t.csv", "forward,z,vx\n0,500,100\n0\n");
    let summary = folder.ok("run t.csv");
    assert_eq!(line(&summary, "position"), "1.50 0.00 499.93, off the ground");
}

#[test]
fn a_plot_marks_the_jumps_and_stays_small_however_long_the_run() {
    let long = "rules surf\nhop strafe left for 100000 ticks";
    let folder = Folder::new().with("short.txt", BACK_HOPS).with("long.txt", long);
    folder.ok("run short.txt --plot short.svg");
    let plot = folder.text("short.svg");
    assert!(plot.starts_with("<svg") && plot.contains("2497") && plot.contains("Path from above"));
    assert_eq!(plot.matches("<circle").count(), 2 * 5 + 1);
    folder.strafix("run short.txt --plot short.png").expect(2, "plots are SVG");
    folder.ok("run long.txt --plot long.svg");
    assert!(folder.text("long.svg").len() < 100_000);
}

#[test]
fn a_failed_run_leaves_old_files_whole_and_no_others() {
    let folder = Folder::new().with("t.csv", "forward\n0\n1\nfast\n").with("old.csv", "precious");
    let count = || fs::read_dir(folder.path("")).unwrap().count();
    let before = count();
    folder.strafix("run t.csv --csv old.csv --record r").expect(2, "t.csv: line 4: `forward`");
    folder.strafix("run t.csv --csv old.csv --plot lost/p.svg").expect(2, "cannot write lost");
    folder.strafix("run old.csv --csv ./old.csv").expect(2, "named twice");
    folder.strafix("run t.csv --csv new --record new").expect(2, "named twice");
    assert_eq!((folder.text("old.csv").as_str(), count()), ("precious", before));
}

#[test]
fn a_line_that_waits_in_vain_fails_but_its_path_is_written() {
    let folder = Folder::new().with("s.txt", "jump\nwait until z > 500");
    folder.strafix("run s.txt --plot p.svg").expect(1, "s.txt: line 2: what it waits for");
    assert!(folder.path("p.svg").exists());
}
