//! What each technique gains, under the rules where it works and those where it does not.

use strafix::technique::{Performer, Side, Technique, air_strafe};
use strafix::{Angle, Buttons, Event, Floor, Input, Player, Preset, Ruleset, Spawn, Vec3};

/// The take-off speeds of the first `hops` hops, and the inputs that gave them.
fn perform(mut performer: Performer, ruleset: Ruleset, hops: usize) -> (Vec<f64>, Vec<Input>) {
    let rules = ruleset.validate().unwrap();
    let mut player = Player::spawned(Spawn::default(), &rules, &Floor);
    let (mut speeds, mut inputs) = (Vec::new(), Vec::new());
    while speeds.len() < hops {
        assert!(inputs.len() < 5000, "{performer:?} stopped hopping after {speeds:?}");
        let input = performer.input(&player, &rules, &Floor);
        speeds.extend(player.step(input, &rules, &Floor).iter().filter_map(take_off));
        inputs.push(input);
    }
    (speeds, inputs)
}

fn take_off(event: &Event) -> Option<f64> {
    if let Event::Jumped { speed } = event { Some(speed.to_num()) } else { None }
}

fn speeds(technique: Technique, ruleset: Ruleset, hops: usize) -> Vec<f64> {
    perform(Performer::new(technique, Angle::degrees(25)), ruleset, hops).0
}

#[track_caller]
fn assert_near(speeds: &[f64], expected: &[f64]) {
    let near = speeds.iter().zip(expected).all(|(speed, expected)| (speed - expected).abs() < 0.05);
    assert!(near && speeds.len() == expected.len(), "{speeds:?} is not {expected:?}");
}

#[test]
fn each_crouched_back_hop_doubles_the_speed_above_209() {
    for ruleset in [Ruleset::HL2, Ruleset::AHOP] {
        assert_near(&speeds(Technique::Abh, ruleset, 5), &[352.0, 495.0, 781.0, 1353.0, 2497.0]);
    }
    assert_near(&speeds(Technique::Abh, Ruleset::PORTAL, 4), &[225.0, 285.0, 405.0, 645.0]);
}

#[test]
fn standing_and_walking_back_hops_have_limits_of_their_own() {
    let holding = |buttons, hops| {
        let mut performer = Performer::new(Technique::Abh, Angle::ZERO);
        performer.buttons = buttons;
        perform(performer, Ruleset::HL2, hops).0
    };
    assert_near(&holding(Buttons::NONE, 5), &[352.0, 419.0, 553.0, 821.0, 1357.0]);
    assert_near(&holding(Buttons::WALK, 4), &[352.0, 479.0, 733.0, 1241.0]);
}

#[test]
fn side_and_forward_hops_gain_on_every_hop() {
    for ruleset in [Ruleset::HL2, Ruleset::AHOP, Ruleset::PORTAL] {
        for technique in [Technique::Ash, Technique::Afh] {
            let speeds = speeds(technique, ruleset, 5);
            assert!(speeds.windows(2).all(|pair| pair[1] > pair[0] + 20.0), "{speeds:?}");
            assert!(speeds[4] > 2.0 * speeds[0], "{technique:?}: {speeds:?}");
        }
    }
}

#[test]
fn the_accelerated_hops_gain_nothing_in_multiplayer() {
    let rules = Ruleset::HL2MP.validate().unwrap();
    for technique in [Technique::Abh, Technique::Ash, Technique::Afh] {
        let (_, inputs) = perform(Performer::new(technique, Angle::ZERO), Ruleset::HL2, 5);
        let mut player = Player::spawned(Spawn::default(), &rules, &Floor);
        let events = inputs.into_iter().flat_map(|input| player.step(input, &rules, &Floor));
        let same_inputs: Vec<_> = events.filter_map(|event| take_off(&event)).collect();
        assert_eq!(same_inputs.len(), 5);
        for speed in same_inputs.into_iter().chain(speeds(technique, Ruleset::HL2MP, 5)) {
            assert!(speed < 320.5, "{technique:?} reached {speed}");
        }
    }
}

#[test]
fn the_old_engine_adds_half_the_forward_move_to_every_hop() {
    let speeds = speeds(Technique::BunnyHop, Ruleset::HL2_2004, 5);
    assert_near(&speeds, &[285.0, 380.0, 475.0, 570.0, 665.0]);
}

#[test]
fn a_perfect_bunny_hop_never_loses_speed_under_any_preset() {
    for preset in Preset::ALL {
        let speeds = speeds(Technique::BunnyHop, *preset.ruleset, 6);
        let kept = speeds.windows(2).all(|pair| pair[1] > pair[0] - 0.05);
        assert!(kept && speeds[0] > 149.0, "{}: {speeds:?}", preset.name);
    }
}

#[test]
fn every_technique_keeps_hopping_under_every_preset() {
    for (preset, technique) in Preset::ALL.iter().flat_map(|it| Technique::ALL.map(|t| (it, t))) {
        let (speeds, inputs) = perform(Performer::new(technique, Angle::ZERO), *preset.ruleset, 3);
        assert!(speeds[0] > 149.0 && inputs.len() < 400, "{technique:?} {}", preset.name);
    }
}

#[test]
fn strafing_gains_on_every_hop_where_nothing_caps_it() {
    for name in "modern hl2mp hl2-2004 bhop surf quakeworld quake3 cpma textbook".split(' ') {
        let speeds = speeds(Technique::StrafeHop, *Preset::named(name).unwrap().ruleset, 6);
        assert!(speeds.windows(2).all(|pair| pair[1] > pair[0] + 5.0), "{name}: {speeds:?}");
    }
    assert!(speeds(Technique::StrafeHop, Ruleset::TF2, 6).iter().all(|&speed| speed < 360.01));
}

#[test]
fn no_other_yaw_or_keys_gain_more_than_the_air_strafe() {
    for preset in Preset::ALL {
        // Rounding and Portal's ban on braking depend on the axes, which a strafe ignores.
        let mut ruleset = Ruleset { round_velocity: false, ..*preset.ruleset };
        ruleset.set("air.no_braking_above", "0").unwrap();
        let rules = ruleset.validate().unwrap();
        for velocity in [Vec3::whole(60, 20, -1), Vec3::whole(-300, 400, 100)] {
            let mut player = Player { velocity, ..Player::at(Vec3::whole(0, 0, 500)) };
            player.step(Input::IDLE, &rules, &Floor);
            let after = |input| {
                let mut player = player;
                player.step(input, &rules, &Floor);
                player.speed().to_num::<f64>()
            };
            let yaws = (0..=u16::MAX).step_by(64).map(|yaw| Input::IDLE.left().yaw(Angle(yaw)));
            let best = yaws.flat_map(|keys| [keys, keys.forward()]).map(after).fold(0.0, f64::max);
            for side in [Side::Left, Side::Right] {
                let speed = after(air_strafe(Input::IDLE, side, &player, &rules));
                assert!(speed > best - 0.01, "{}: {speed} is below {best}", preset.name);
            }
        }
    }
}
