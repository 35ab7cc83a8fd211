//! The core against the reference.

use std::cell::RefCell;

use proptest::test_runner::TestRunner;
use strafix::Preset;
use strafix_host_tests::check::differential::Tally;
use strafix_host_tests::generate::{Case, Draw, Range, seeded_bytes};
use strafix_host_tests::reference::Mechanic;

use crate::{case_bytes, seeded};

#[track_caller]
fn assert_few_excused(tally: &Tally) {
    assert!(
        tally.excused() * 100 <= tally.ticks && tally.chaotic <= 1 + tally.ticks / 100_000,
        "{tally:?}"
    );
}

#[test]
fn a_tick_agrees_with_the_reference_under_any_rules() {
    let tally = RefCell::new(Tally::default());
    let agreement = TestRunner::new(seeded(6000)).run(&case_bytes(), |bytes| {
        tally.borrow_mut().play(&bytes);
        Ok(())
    });
    agreement.unwrap_or_else(|error| panic!("{error}"));
    let tally = tally.into_inner();
    println!("{tally:#?}");
    assert_few_excused(&tally);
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
        assert_few_excused(&tally);
    }
}
