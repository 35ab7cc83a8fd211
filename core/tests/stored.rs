//! Files that released versions wrote. Each must open, whole, in every later one, so never
//! regenerate them: add files for a new version beside them.

use strafix::replay::{Playback, verify};
use strafix::rules::Contact;
use strafix::{
    BodyId, Buttons, Dir, Grip, Player, Ruleset, Run, RunPhase, RunTime, Timers, Vec3, World,
    ratio, units,
};

const WORLD_1: &[u8] = include_bytes!("fixtures/course-1.world");
const REPLAY_1: &[u8] = include_bytes!("fixtures/course-1.replay");
const PLAYER_1: &[u8] = include_bytes!("fixtures/player-1.bin");

#[test]
fn a_world_of_format_1_opens_at_any_alignment() {
    for padding in 0..4 {
        let padded = [&vec![0; padding], WORLD_1].concat();
        let world = World::from_bytes(&padded[padding..]).unwrap();
        assert_eq!((world.spawns().len(), world.actions().count(), world.body_count()), (1, 6, 1));
        assert_eq!(world.brushes(0).filter(|brush| brush.surface.kind.blocks()).count(), 61);
    }
}

#[test]
fn a_replay_of_format_1_opens_and_is_still_a_record() {
    let world = World::from_bytes(WORLD_1).unwrap();
    let (header, inputs) = Playback::new(REPLAY_1).unwrap();
    let mut rules = Ruleset::AHOP;
    rules.hull.contact = Contact::Skin;
    assert_eq!((header.world_hash, header.physics_version, header.rules), (world.hash(), 1, rules));
    assert_eq!(inputs.map(Result::unwrap).count(), 1556);
    let run = verify(REPLAY_1, &world).unwrap();
    assert_eq!(
        (run.player.run.phase, run.check_record(&world, None)),
        (RunPhase::Finished, Ok(()))
    );
}

#[test]
fn replays_under_the_first_releases_presets_are_still_records() {
    let world = World::from_bytes(WORLD_1).unwrap();
    let replays: [&[u8]; 3] = [
        include_bytes!("fixtures/modern-1.replay"),
        include_bytes!("fixtures/surf-1.replay"),
        include_bytes!("fixtures/bhop-1.replay"),
    ];
    for replay in replays {
        assert_eq!(verify(replay, &world).unwrap().check_record(&world, None), Ok(()));
    }
}

#[test]
fn a_player_of_format_1_opens_with_every_field() {
    let expected = Player {
        buttons: Buttons::JUMP | Buttons::DUCK,
        water_level: 2,
        on_ground: true,
        on_ladder: false,
        ducked: true,
        duck_moving: false,
        tuck_pending: true,
        jump_held: false,
        sprinting: true,
        walking: false,
        base_renewed: true,
        noclip: false,
        ducked_out_of: 0,
        pushed_off: false,
        grip: Grip::from_num(0.5),
        ground_body: BodyId(3),
        position: Vec3::whole(1, 2, -3),
        velocity: Vec3::whole(4, 5, 6),
        base_velocity: Vec3::whole(7, 8, 9),
        ladder_normal: Dir::Y,
        water_jump_push: [units(10.0), units(11.0)],
        eye_z: units(12.0),
        gravity_scale: units(0.5),
        tick: 77,
        timers: Timers {
            duck_us: 1,
            tuck_us: 2,
            eye_us: 3,
            water_jump_us: 4,
            ladder_catch_us: 5,
            landing_us: 6,
            coyote_us: 7,
            jump_buffer_us: 8,
            double_jump_us: 9,
        },
        run: Run {
            time: RunTime { ticks: 20, fraction: ratio(0.5) },
            checkpoints: 2,
            phase: RunPhase::Running,
        },
    };
    assert_eq!(Player::from_bytes(PLAYER_1), Ok(expected));
}
