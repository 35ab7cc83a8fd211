//! The core against the reference.

use std::cell::RefCell;

use proptest::test_runner::TestRunner;
use strafix::{Action, Angle, Input, Player, Preset, Ruleset, Vec3};
use strafix_host_tests::check::differential::Tally;
use strafix_host_tests::generate::{Case, Draw, Plan, Range, Role, Shape, seeded_bytes};
use strafix_host_tests::reference::Mechanic;

use crate::{case_bytes, seeded};

/// Random rooms seldom have a face that is low and steep, under rules that climb it.
fn walks_at_kerbs() -> impl Iterator<Item = Case> {
    (0..200).map(|index| {
        let (rise, run) = (8 + index % 12, 4 + index % 5);
        let side = [(0, 0), (run, rise), (300, rise), (300, 0)];
        let kerb =
            Shape::prism(&side.map(|(x, z)| Vec3::whole(x, -300, z)), Vec3::whole(0, 600, 0));
        Case {
            rules: Ruleset::MODERN.validate().unwrap(),
            plan: Plan::open([Shape::block([-300, -300, -8], [300, 300, 0]), kerb]),
            players: vec![Player::at(Vec3::whole(-18 - index % 7, 0, 1))],
            inputs: vec![Input::IDLE.forward().yaw(Angle(50 * index as u16)); 30],
        }
    })
}

/// They seldom have a trigger that only the head is in, either.
fn ducks_in_triggers() -> impl Iterator<Item = Case> {
    let zone = Shape::block([-40, -40, 50], [40, 40, 80]);
    let zone = zone.with(Role::Trigger(Action::Custom { id: 1 }));
    let plan = Plan::open([Shape::block([-300, -300, -8], [300, 300, 0]), zone]);
    [Ruleset::MODERN, Ruleset::SURF, Ruleset::AHOP].into_iter().map(move |rules| Case {
        rules: rules.validate().unwrap(),
        plan: plan.clone(),
        players: vec![Player::at(Vec3::whole(0, 0, 1))],
        inputs: [[Input::IDLE.duck(); 60], [Input::IDLE; 60]].concat().repeat(2),
    })
}

#[test]
fn a_tick_agrees_with_the_reference_under_any_rules() {
    let tally = RefCell::new(Tally::default());
    let agreement = TestRunner::new(seeded(6000)).run(&case_bytes(), |bytes| {
        tally.borrow_mut().play(&bytes);
        Ok(())
    });
    agreement.unwrap_or_else(|error| panic!("{error}"));
    let mut tally = tally.into_inner();
    walks_at_kerbs().chain(ducks_in_triggers()).for_each(|case| tally.follow(&case));
    println!("{tally:#?}");
    tally.assert_few_excused(0);
    for mechanic in Mechanic::ALL {
        let count = tally.mechanics.get(&mechanic).copied().unwrap_or_default();
        assert!(count >= 100, "only {count} ticks exercise {mechanic:?}");
    }
}

#[test]
fn a_tick_agrees_with_the_reference_under_each_preset() {
    for preset in Preset::ALL {
        let mut tally = Tally::default();
        for seed in 0..200 {
            let (bytes, rules) =
                (seeded_bytes(seed, Case::BYTES), preset.ruleset.validate().unwrap());
            let mut case = Case::under(rules, &mut Draw::new(&bytes), Range::Playable);
            case.players.truncate(1);
            tally.follow(&case);
        }
        tally.assert_few_excused(0);
    }
}
