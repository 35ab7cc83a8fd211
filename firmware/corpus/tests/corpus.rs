//! The corpus is current, and covers what it claims to.

use std::collections::BTreeSet;
use std::fs;

use strafix::{BodyId, Grip, Player, Preset, Scalar, World, replay};
use strafix_corpus::{Digest, files, play, playground};

const EVENTS: &str = "Jumped Landed Stepped TouchedWall EnteredWater LeftWater Freed Crushed \
    Launched Teleported Respawned EnteredTrigger LeftTrigger RunStarted Checkpoint RunFinished";

fn states(player: &Player) -> [(&'static str, bool); 21] {
    let timers = player.timers;
    [
        ("climbing", player.on_ladder),
        ("under water", player.water_level == 3),
        ("ducked", player.ducked),
        ("tucked", player.tuck_pending),
        ("sprinting", player.sprinting),
        ("walking", player.walking),
        ("pushed", !player.base_velocity.is_zero()),
        ("riding", player.ground_body != BodyId::STATIC),
        ("light", player.gravity_scale != Scalar::ONE),
        ("on ice", player.on_ground && player.grip == Grip::ZERO),
        ("on poor grip", player.on_ground && ![Grip::ZERO, Grip::ONE].contains(&player.grip)),
        ("fast", player.speed() > 700),
        ("ducking", timers.duck_us > 0),
        ("holding a tuck", timers.tuck_us > 0),
        ("recovering from a tuck", timers.eye_us > 0),
        ("jumping out of water", timers.water_jump_us > 0),
        ("catching a ladder", timers.ladder_catch_us > 0),
        ("landing hard", timers.landing_us > 0),
        ("in coyote time", timers.coyote_us > 0),
        ("buffering a jump", timers.jump_buffer_us > 0),
        ("ready to double jump", timers.double_jump_us > 0),
    ]
}

#[test]
fn every_preset_has_a_replay_that_verifies() {
    let baked = playground::bake().unwrap();
    let world = World::from_bytes(&baked).unwrap();
    for preset in Preset::ALL {
        let run = replay::verify(&fs::read(files::replay_path(preset)).unwrap(), &world);
        let recorded_under = run.map(|run| Preset::matching(&run.rules).map(|preset| preset.name));
        assert_eq!(recorded_under, Ok(Some(preset.name)), "run `cargo record-corpus`");
    }
}

#[test]
fn the_replays_reach_every_event_and_state() {
    let all_states = states(&Player::at(Default::default())).map(|(name, _)| name);
    let mut missing: BTreeSet<_> = EVENTS.split_whitespace().chain(all_states).collect();
    play(&files::corpus().unwrap(), |player, input, rules, world| {
        for event in player.step(input, rules, world) {
            missing.remove(format!("{event:?}").split(' ').next().unwrap());
        }
        for (name, _) in states(player).into_iter().filter(|&(_, holds)| holds) {
            missing.remove(name);
        }
    });
    assert!(missing.is_empty(), "never reached: {missing:?}");
}

#[test]
fn one_wrong_bit_in_one_state_changes_the_digest() {
    let digest = |wrong_tick| {
        let mut digest = Digest::default();
        for tick in 0..100 {
            let eye_z = Scalar::from_bits((Some(tick) == wrong_tick).into());
            digest.add(&Player { tick, eye_z, ..Player::at(Default::default()) });
        }
        digest
    };
    assert!((0..100).all(|tick| digest(Some(tick)) != digest(None)));
}
