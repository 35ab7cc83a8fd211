//! The script language.

use strafix::{Angle, Floor, Input, Player, Ruleset};
use strafix_cli::script::Script;

use crate::{Folder, utf16};

fn play(text: &str) -> (Vec<Input>, Player) {
    let script = Script::parse(text).unwrap();
    let rules = script.rules().unwrap_or(Ruleset::HL2MP).validate().unwrap();
    let mut inputs = Vec::new();
    let player = script.play(&rules, &Floor, &mut |input, _, _| {
        inputs.push(input);
        Ok(())
    });
    (inputs, player.unwrap())
}

#[test]
fn keys_last_as_long_as_their_line_and_the_view_stays() {
    let script = "face 90\nhold forward 50% left sprint for 2 ticks\npitch -45\njump\nwait 15 ms";
    let view = Input::IDLE.yaw(Angle::QUARTER);
    let held = Input { forward: 64, ..view.left().sprint() };
    let up = view.pitch(Angle::degrees(-45));
    assert_eq!(play(script).0, [held, held, up.jump(), up]);
}

#[test]
fn a_turn_is_spread_over_a_fixed_length_and_repeats_add_up() {
    let (inputs, _) = play("repeat 2\n repeat 2 times\n turn right 90 for 2 ticks\n end\nend");
    let expected = (1..=8).map(|tick| Input::IDLE.yaw(Angle::degrees(-45 * tick)));
    assert_eq!(inputs, expected.collect::<Vec<_>>());
    assert_eq!(play("turn 720 for 3 seconds").0.len(), 200);
}

#[test]
fn a_line_ends_on_the_tick_that_meets_its_condition() {
    let x = play("hold forward until x > 100").1.position.x;
    assert!(x > 100 && x < 103, "{x}");
    let player = play("start 0 0 100\nvelocity 50 0 200\nwait until falling").1;
    assert!(player.velocity.z < 0 && player.velocity.z > -10 && player.velocity.x == 50);
    assert!(play("jump\nwait until landing").1.on_ground);
    assert_eq!(play("jump until airborne").0.len(), 1);
    let speed = play("velocity 300 0 0\nwait until speed < 100").1.speed();
    assert!(speed < 100 && speed > 93, "{speed}");
}

#[test]
fn strafing_steers_to_a_point_and_gains_speed_on_the_way() {
    let (_, player) =
        play("rules modern\nforward 1 s\nhop strafe toward -900 2000 until within 32");
    assert!(player.speed() > 500, "{player:?}");
    assert!(play("forward 1 s\njump\nstrafe left 9 ticks").1.velocity.y > 30);
    assert!(play("forward 1 s\njump\nstrafe right 9 ticks").1.velocity.y < -30);
}

#[test]
fn each_technique_word_performs_its_technique() {
    let speed = |line: &str| play(&format!("# rules: hl2\n{line}")).1.speed().round();
    assert_eq!([speed("abh 2 hops"), speed("abh standing 2 hops")], [495, 419]);
    assert_eq!([speed("abh walk 2 hops"), speed("bhop 3 hops")], [479, 285]);
    assert_eq!(speed("abh 2 hops\nabh 2 hops"), 1353, "a second line goes on from the first");
    assert!(speed("ash 4 hops") > 900 && speed("afh 4 hops") > 1200);
    assert!(play("strafe-hop 4 hops").1.speed() > 280);
}

#[test]
fn a_script_typed_or_saved_another_way_gives_the_same_run() {
    let clean = "rules hl2\nhold forward sprint for 40 ticks\nturn 90\nhold jump until x > 200\n";
    let folder = Folder::new().with("s.txt", clean);
    let expected = folder.ok("run s.txt");
    let typed =
        "# Rules: HL2\n\n----\n\tForward+Sprint, 40ticks // go\nturn left 90°\njump until x>200";
    let texts = [typed.into(), clean.replace('\n', "\r\n"), clean.replace('\n', "\r")];
    let bytes =
        [utf16(clean), format!("\u{feff}{clean}").into(), [b"# \xe9\n", clean.as_bytes()].concat()];
    for variant in texts.map(String::into_bytes).into_iter().chain(bytes) {
        folder.write("s.txt", variant);
        assert_eq!(folder.ok("run s.txt"), expected);
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_remedy() {
    let too_deep = "repeat 1\n".repeat(17);
    for (script, message) in [
        (
            "jump\r\n\r\nhold foward 3 ticks",
            "line 3: unknown word `foward` (did you mean `forward`",
        ),
        ("forward 10", "10 needs a unit"),
        ("forward 1,000 ticks", "1 needs a unit"),
        ("forward 2.5 ticks", "whole number"),
        ("forward -2 s", "above 0"),
        ("forward back", "two keys for one axis"),
        ("wait 2 s until landing", "two lengths"),
        ("wait", "add a length"),
        ("abh", "needs a length"),
        ("abh forward 2 hops", "its own keys"),
        ("forward 2 hops", "add `hop`"),
        ("face north", "as in `face 90`, but found `north`"),
        ("wait until tea", "`until` takes"),
        ("wait until within 5", "needs a point"),
        ("jump\nstart 0 0 9", "line 2: this sets up the start"),
        ("rules hl2\nrules hl2", "named twice"),
        ("repeat 2\njump", "line 1: this `repeat` has no `end`"),
        ("end", "no `repeat` is open"),
        ("repeat 9\nturn 1\nend", "plays no tick"),
        ("repeat 100000\nwait 100000 ticks\nend", "limit of 100000000 ticks"),
        (&too_deep, "line 17: repeats nest 16 deep"),
        ("# nothing", "plays no tick"),
    ] {
        let error = format!("{:#}", Script::parse(script).unwrap_err());
        assert!(error.contains(message), "{script:?} gave {error:?}");
    }
}
