use strafix::rules::Field;

use super::*;

#[test]
fn every_value_of_every_preset_reads_back_from_its_text_and_its_bits() {
    for Preset { ruleset, name, .. } in Preset::ALL {
        let mut copy = Ruleset::QUAKE3;
        for field in Field::all() {
            copy.set(field.key(), &ruleset.get(field).to_string()).unwrap();
        }
        assert_eq!(copy, **ruleset);
        assert_eq!(Ruleset::from_raw(&ruleset.to_raw()), Ok(**ruleset));
        assert_eq!(Preset::matching(ruleset).unwrap().name, *name);
    }
}

#[test]
fn a_refused_value_is_named_with_its_remedy() {
    let refusal = |key, text| {
        let mut ruleset = Ruleset::HL2;
        ruleset.set(key, text).and_then(|()| ruleset.validate()).unwrap_err().to_string()
    };
    assert_eq!(refusal("tick_ms", "0.5"), "tick_ms must be a number from 1 to 50");
    assert_eq!(refusal("jump.auto_hop", "maybe"), "jump.auto_hop must be true or false");
    assert_eq!(refusal("step.route", "low"), "step.route must be one of: farther, high");
    assert_eq!(refusal("hull.height", "30"), "hull.ducked_height must not exceed hull.height");
    assert!(
        refusal("duck.style", "instant").starts_with("duck.tuck_ms conflicts with duck.style: ")
    );
    assert_eq!(refusal("gravty", "1"), "no rule has that key");
}

#[test]
fn coyote_time_and_jump_buffering_can_be_switched_on_in_any_preset() {
    let world =
        level(|builder| builder.add_box(cuboid([-99, -99, 0], [50, 99, 200]), Surface::SOLID));
    let jumps = |events: &[Event]| {
        events.iter().filter(|event| matches!(event, Event::Jumped { .. })).count()
    };
    for Preset { ruleset, name, .. } in Preset::ALL {
        for (window_ms, expected) in [(0, 0), (100, 1)] {
            let mut ruleset = **ruleset;
            (ruleset.jump.coyote_ms, ruleset.jump.buffer_ms) = (window_ms, window_ms);
            let rules = ruleset.validate().unwrap();

            let mut late = standing(Vec3::whole(0, 0, 200), &rules, &world);
            while late.on_ground {
                late.step(Input::IDLE.forward(), &rules, &world);
            }
            play(&mut late, Input::IDLE, 3, &rules, &world);
            assert_eq!(
                jumps(&play(&mut late, Input::IDLE.jump(), 10, &rules, &world)),
                expected,
                "{name}"
            );

            let mut early =
                Player { velocity: Vec3::whole(0, 0, -200), ..Player::at(Vec3::whole(999, 0, 9)) };
            early.step(Input::IDLE.jump(), &rules, &world);
            assert_eq!(
                jumps(&play(&mut early, Input::IDLE, 20, &rules, &world)),
                expected,
                "{name}"
            );
        }
    }
}
