use strafix::{Dir, units};

use super::*;

#[test]
fn the_edge_of_the_range_is_an_event_and_never_a_wrap() {
    let rules =
        Ruleset { max_velocity: Scalar::ZERO, ..*weightless().ruleset() }.validate().unwrap();
    for way in [[1, 0, 0], [-1, 0, 0], [0, -1, 0], [0, 0, 1], [-1, 1, 1]] {
        let [x, y, z] = way.map(|sign| sign * 131_071);
        let mut player = Player { velocity: Vec3::whole(x, y, z), ..flying(0) };
        let events = play(&mut player, Input::IDLE, 100, &rules, &Floor);
        assert!(events.contains(&Event::ReachedEdge) && player.velocity.is_zero(), "{way:?}");
        for (at, sign) in player.position.to_f64().into_iter().zip(way) {
            assert!(sign == 0 || at * f64::from(sign) > 130_900.0, "{way:?}");
        }
    }
}

#[test]
fn a_start_in_a_solid_is_freed_to_just_outside_it() {
    let world =
        level(|builder| builder.add_box(cuboid([0, -999, 0], [999, 999, 999]), Surface::SOLID));
    for (name, rules) in every_preset() {
        for [x, z] in [[-100, 0], [-100, -37], [3, 0], [40, -5]] {
            let mut player = Player::at(Vec3::whole(x, 0, z));
            assert_eq!(player.step(Input::IDLE, &rules, &world)[0], Event::Freed, "{name}");
            let bounds = player.bounds(&rules);
            assert!(bounds.max.x < 0 && bounds.min.z > 0, "{name}");
            assert!((player.position - Vec3::whole(x, 0, z)).length() < 100, "{name}");
        }
    }
}

#[test]
fn events_tell_the_story_of_a_run() {
    let world = level(|builder| {
        builder.add_box(cuboid([100, -99, 0], [999, 99, 16]), Surface::SOLID);
        builder.add_box(cuboid([200, -99, 0], [999, 99, 30]), Surface::WATER);
        builder.add_box(cuboid([300, -99, 0], [999, 99, 999]), Surface { id: 9, ..Surface::SOLID });
    });
    let rules = modern();
    let mut player = standing(Vec3::ZERO, &rules, &world);
    let mut events = play(&mut player, Input::IDLE.forward(), 100, &rules, &world);
    events.extend(player.step(Input::IDLE.jump(), &rules, &world));
    events.extend(play(&mut player, Input::IDLE, 60, &rules, &world));
    events.dedup();
    let Some(Event::Landed { fall_speed }) = events.pop() else { panic!("{events:?}") };
    assert_near(fall_speed, 262.0, 7.0);
    let story = [
        Event::Stepped { height: units(16.0) },
        Event::EnteredWater,
        Event::TouchedWall { normal: -Dir::X, surface: 9 },
        Event::Jumped { speed: Scalar::ZERO },
        Event::LeftWater,
        Event::EnteredWater,
    ];
    assert_eq!(events, story);
}

#[test]
fn a_rocket_at_the_feet_throws_the_player_under_every_preset() {
    for (name, rules) in every_preset() {
        let mut player = standing(Vec3::ZERO, &rules, &Floor);
        assert!(
            player.knock_back(Vec3::whole(500, 0, 0), units(120.0), units(600.0), &rules).is_zero()
        );
        player.knock_back(Vec3::whole(-10, 0, 0), units(120.0), units(600.0), &rules);
        play(&mut player, Input::IDLE, ticks_in(0.5, &rules), &rules, &Floor);
        assert!(player.position.z > 150 && player.position.x > 50, "{name}");
    }
}
