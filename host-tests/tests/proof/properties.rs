//! What holds for any rules, level, state and input.

use proptest::prelude::*;
use strafix::{
    Action, Event, Grip, Player, Ratio, Ruleset, Run, RunTime, Scalar, StateError, Vec3,
};
use strafix_cli::rules::describe;
use strafix_host_tests::check::{invariants, readers};
use strafix_host_tests::generate::{Case, Draw, Isometry, Range, Role, any_player, rules, valid};
use strafix_host_tests::sim::{Level, step_crowd};

use crate::{case_bytes, seeded};

/// Takes out what has a handedness of its own.
fn without_lopsided_parts(mut case: Case) -> Case {
    let mut ruleset = *case.rules.ruleset();
    ruleset.slide.ramp_recovery = false;
    case.rules = ruleset.validate().unwrap();
    // Quake III lays "right" on a slope with a clip that treats it and "left" differently.
    if ruleset.ground.follow_slope && ruleset.slide.overclip != Ratio::ONE {
        case.inputs.iter_mut().for_each(|input| input.side = 0);
    }
    // Two launchers that are met at once act in the order of their values.
    let mut launchers = 0;
    case.plan.shapes.retain(|shape| {
        let launches =
            matches!(shape.role, Role::Trigger(Action::Launch { .. } | Action::JumpPad { .. }));
        launchers += u32::from(launches);
        !launches || launchers == 1
    });
    case
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// The same check also compares the tree with testing every brush, and restores a save at
    /// every tick.
    #[test]
    fn no_player_gets_into_a_solid_or_out_of_the_room(bytes in case_bytes()) {
        invariants::play(&bytes);
    }

    #[test]
    fn moving_a_level_by_whole_units_changes_nothing(bytes in case_bytes(), x in -60_000..60_000, z in -60_000..60_000) {
        let case = Case::from_bytes(&bytes, Range::Playable);
        let isometry = Isometry { offset: Vec3::whole(x, x / 3, z) - case.plan.spawn.position, ..Isometry::default() };
        let moved = case.moved(&isometry);
        let (level, moved_level) = (Level::new(&case.plan), Level::new(&moved.plan));
        let (mut players, mut moved_players) = (case.players.clone(), moved.players);
        for tick in 0..case.inputs.len() {
            let inputs = case.inputs_at(tick);
            let events = step_crowd(&mut players, &inputs, &case.rules, &level.world());
            prop_assert_eq!(events, step_crowd(&mut moved_players, &inputs, &case.rules, &moved_level.world()));
            prop_assert_eq!(&players.iter().map(|player| isometry.player(player)).collect::<Vec<_>>(), &moved_players);
        }
    }

    #[test]
    fn a_mirrored_level_and_input_give_the_mirrored_tick(bytes in case_bytes(), flip_x: bool) {
        let case = without_lopsided_parts(Case::from_bytes(&bytes, Range::Playable));
        let mirror = Isometry { flip_x, flip_y: !flip_x, ..Isometry::default() };
        let (level, mirrored_level) = (Level::new(&case.plan), Level::new(&mirror.plan(&case.plan)));
        let mut sim = level.resume(case.rules, case.players[0]);
        for &input in &case.inputs {
            let before = sim.player;
            let mut image = mirrored_level.resume(case.rules, mirror.player(&before));
            let events = sim.step(input);
            image.step(mirror.input(input));
            let searched = events.iter().any(|event| matches!(event, Event::Freed | Event::Crushed));
            prop_assert!(searched || image.player == mirror.player(&sim.player), "{}\n{before:?}\n{input:?}\n{:?}\n{:?} {events:?}", describe(&case.rules), mirror.player(&sim.player), image.player);
        }
    }

    #[test]
    fn every_ruleset_survives_its_raw_words_and_its_text(bytes in case_bytes()) {
        let ruleset = *rules(&mut Draw::new(&bytes), Range::Extreme).ruleset();
        prop_assert_eq!(Ruleset::from_raw(&ruleset.to_raw()), Ok(ruleset));
        let mut typed = Ruleset::HL2;
        for field in strafix::rules::Field::all() {
            typed.set(field.key(), &ruleset.get(field).to_string())?;
        }
        prop_assert_eq!(typed, ruleset);
    }

    #[test]
    fn a_replay_gives_back_its_rules_inputs_and_end(bytes in case_bytes()) {
        let case = Case::from_bytes(&bytes, Range::Playable);
        let level = Level::new(&case.plan);
        readers::recorded_and_verified(&case.rules, case.players[0], &case.inputs.repeat(3), &level.world());
    }

    #[test]
    fn a_saved_player_comes_back_the_same(bytes in case_bytes()) {
        let player = valid(any_player(&mut Draw::new(&bytes)));
        prop_assert_eq!(Player::from_bytes(&player.to_bytes()), Ok(player));
    }
}

#[test]
fn a_saved_value_that_no_player_has_is_refused_by_name() {
    let (plain, lowest) = (Player::at(Vec3::ZERO), Vec3::vertical(Scalar::MIN));
    let overrun = Run { time: RunTime { ticks: 0, fraction: Ratio::ONE }, ..plain.run };
    for (player, name) in [
        (Player { position: lowest, ..plain }, "position"),
        (Player { velocity: lowest, ..plain }, "velocity"),
        (Player { base_velocity: lowest, ..plain }, "base_velocity"),
        (Player { water_jump_push: [Scalar::MIN; 2], ..plain }, "water_jump_push"),
        (Player { grip: Grip::MAX, ..plain }, "grip"),
        (Player { run: overrun, ..plain }, "run"),
    ] {
        assert_eq!(Player::from_bytes(&player.to_bytes()), Err(StateError::Invalid(name)));
    }
}
