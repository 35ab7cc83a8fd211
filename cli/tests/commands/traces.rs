//! The trace format.

use std::path::Path;

use anyhow::Result;
use strafix::technique::workload::Bot;
use strafix::{
    Angle, BodyId, Buttons, Floor, Grip, Input, Player, Preset, Rules, Run, RunPhase, RunTime,
    Timers, Vec3, ratio, units,
};
use strafix_cli::level::Level;
use strafix_cli::trace::{Notes, Reader, Row, Writer};

use crate::{DATA, sample_trace, utf16};

fn read(bytes: &[u8]) -> Result<(Notes, Vec<Row>)> {
    let mut reader = Reader::new(bytes)?;
    let mut rows = vec![reader.start()?];
    while let Some(row) = reader.next_row()? {
        rows.push(row);
    }
    Ok((reader.notes().clone(), rows))
}

fn written_and_read(rules: &Rules, ticks: &[(Input, Player)]) -> Vec<Row> {
    let mut writer = Writer::new(Vec::new(), rules, None).unwrap();
    ticks.iter().for_each(|(input, player)| writer.row(*input, player).unwrap());
    let (notes, rows) = read(&writer.into_inner()).unwrap();
    assert_eq!((notes.rules, rows.len()), (Some(**rules), ticks.len()));
    rows
}

#[test]
fn every_row_of_play_restarts_exactly_under_every_preset() {
    for map in ["pool", "ladder", "slopes"] {
        let level = Level::load(Path::new(&format!("{DATA}/maps/{map}.map"))).unwrap();
        let world = level.world().unwrap();
        for (index, preset) in (0..).zip(Preset::ALL) {
            let rules = preset.ruleset.validate().unwrap();
            let mut player = Player::spawned(world.spawns().next().unwrap(), &rules, &world);
            let mut bot = Bot::new(index);
            let ticks = (0..400_u16).map(|tick| {
                let buttons = Buttons::from_bits((tick / 23) as u8 & 14).unwrap();
                let input = bot.input().holding(buttons).pitch(Angle(tick.wrapping_mul(97)));
                let input = Input { up: (tick % 255) as i8 / 2, ..input };
                player.step(input, &rules, &world);
                (input, player)
            });
            let ticks: Vec<_> = ticks.collect();
            for (row, tick) in written_and_read(&rules, &ticks).iter().zip(&ticks) {
                assert_eq!((row.input, row.start(&rules, &world)), *tick, "{}", preset.name);
            }
        }
    }
}

#[test]
fn every_field_of_a_player_has_a_column_under_every_preset() {
    let vector = |seed: i32| Vec3::from_bits([seed, -7 * seed, i32::MAX - seed]);
    let player = Player {
        position: vector(1),
        velocity: vector(12_345),
        base_velocity: vector(999_999),
        ladder_normal: Vec3::whole(3, -7, 1).direction(),
        water_jump_push: [units(-35.3553), units(0.0001)],
        eye_z: units(41.7),
        gravity_scale: units(-0.3),
        tick: u32::MAX,
        timers: Timers {
            duck_us: 1,
            tuck_us: 20,
            eye_us: 300,
            water_jump_us: 4001,
            ladder_catch_us: 50_001,
            landing_us: 600_001,
            coyote_us: 7_000_001,
            jump_buffer_us: 80_000_001,
            double_jump_us: u32::MAX,
        },
        run: Run {
            time: RunTime { ticks: 77, fraction: ratio(0.999_999_999) },
            checkpoints: 3,
            phase: RunPhase::Finished,
        },
        grip: Grip::from_bits(12_345),
        ground_body: BodyId(513),
        buttons: Buttons::DUCK | Buttons::WALK,
        water_level: 3,
        on_ground: true,
        on_ladder: true,
        ducked: true,
        duck_moving: true,
        tuck_pending: true,
        jump_held: true,
        sprinting: true,
        walking: true,
        base_renewed: true,
        noclip: true,
        ducked_out_of: 0x8000_0005,
        pushed_off: true,
    };
    for preset in Preset::ALL {
        let rules = preset.ruleset.validate().unwrap();
        let rows = written_and_read(&rules, &[(Input::IDLE.holding(player.buttons), player)]);
        assert_eq!(rows[0].start(&rules, &Floor), player, "{}", preset.name);
    }
}

#[test]
fn a_trace_saved_another_way_reads_the_same() {
    let clean = sample_trace("hl2mp/ledge_20");
    let each_line = |change: fn(&str) -> String| clean.lines().map(change).collect::<String>();
    let (notes, table) = clean.split_at(clean.find("forward,side").unwrap());
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\n\n,,,\n"),
        clean.replace(',', "\t"),
        clean.replace(',', " , "),
        format!("\u{feff}My run\n{notes}{}", table.to_uppercase()),
        format!("sep=;\n{notes}{}", table.replace(',', ";").replace('.', ",")),
        each_line(|line| format!("{line},,\n")),
        each_line(|line| format!("\"{}\"\r\n", line.replace(',', "\",\""))),
    ];
    let content = |bytes: &[u8]| {
        let (notes, mut rows) = read(bytes).unwrap();
        rows.iter_mut().for_each(|row| row.line = 0);
        (notes, rows)
    };
    let expected = content(clean.as_bytes());
    assert_eq!((expected.0.map.as_deref(), expected.0.steady), (Some("steps.map"), true));
    for variant in texts.map(String::into_bytes).into_iter().chain([utf16(&clean)]) {
        assert!(content(&variant) == expected, "{}", String::from_utf8_lossy(&variant[..400]));
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_remedy() {
    for (trace, message) in [
        ("a,b\n1,2", "no line names the columns"),
        ("forward,x\n", "there are no rows"),
        ("# rules: doom\nforward\n0", "line 1: there is no preset `doom`"),
        ("forward,X,x\n0,1,2", "two columns named `x`"),
        (
            "forward\r\n0\r\n\r\n127\r\n",
            "line 4: `forward` is `127`; it must be a number from -1 to 1",
        ),
        ("yaw,x\n0,0\n,0", "line 3: `yaw` is empty"),
        ("yaw\n0\nNaN", "line 3: `yaw` is `NaN`"),
        ("forward,yaw\n,\n1,0", "line 2: every cell is empty"),
        ("forward,buttons\n0,\n,\n1,J", "line 3: every cell is empty"),
        ("forward,yaw\n0,0\n#DIV/0!,0", "line 3: `forward` is `#DIV/0!`"),
        ("forward\n# rules: hl2\n0", "line 2: this note comes too late"),
        ("forward,note\n0,\n1,\"fast\n1,", "a quotation mark after line 2 is never closed"),
        ("buttons\nJX", "use the letters J, D, S and W"),
        ("forward,x\n0,1,5", "3 cells for 2 columns"),
        ("forward;x\n0;1.5\n0;1,500", "line 3: `x` is `1,500`, but earlier numbers"),
        ("forward,x\n0,200000", "from -131072 to 131072"),
        ("forward,ducked\n0,0.5", "whole number"),
        ("f\0o\0r\0", "save it as UTF-8"),
    ] {
        let error = format!("{:#}", read(trace.as_bytes()).unwrap_err());
        assert!(error.contains(message), "{trace:?} gave {error:?}");
    }
}
