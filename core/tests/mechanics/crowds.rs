use strafix::{Angle, CrowdError, Keyframe, MAX_PLAYERS, step_all};

use super::*;

#[test]
fn players_who_start_apart_never_overlap() {
    let world = level(|_| {});
    for (name, rules) in every_preset() {
        let spots = (0..36).map(|index| Vec3::whole(index % 6 * 70 - 175, index / 6 * 70 - 175, 0));
        let mut players: Vec<Player> = spots.map(|spot| standing(spot, &rules, &world)).collect();
        let mut bumps = 0;
        for tick in 0..150 {
            let inwards = |player: &Player| {
                let input = Input::IDLE
                    .forward()
                    .yaw(Angle::towards(-player.position.x, -player.position.y));
                if tick % 40 == 0 { input.jump() } else { input }
            };
            let inputs: Vec<Input> = players.iter().map(inwards).collect();
            step_all(&mut players, &inputs, &rules, &world, |_, events| {
                bumps += events
                    .iter()
                    .filter(|event| matches!(event, Event::TouchedWall { .. }))
                    .count();
            })
            .unwrap();
            for (index, player) in players.iter().enumerate() {
                let overlaps =
                    |other: &Player| other.bounds(&rules).overlaps(&player.bounds(&rules));
                assert!(!players[..index].iter().any(overlaps), "{name}, tick {tick}");
            }
        }
        assert!(bumps > 100, "{name}");
    }
}

#[test]
fn players_who_spawn_in_one_spot_walk_apart() {
    let rules = modern();
    let mut players = [standing(Vec3::ZERO, &rules, &Floor); 2];
    let inputs = [Input::IDLE.forward(), Input::IDLE.back()];
    let mut alone = players;
    for _ in 0..50 {
        step_all(&mut players, &inputs, &rules, &Floor, |_, _| {}).unwrap();
        for (player, input) in alone.iter_mut().zip(inputs) {
            player.step(input, &rules, &Floor);
        }
    }
    assert_eq!(players, alone);
}

#[test]
fn a_stack_of_players_rides_a_lift_in_either_order() {
    let world = level(|builder| {
        let route = [(0, 0), (1_000_000, 300), (2_000_000, 0)];
        let route = route.map(|(time_us, z)| Keyframe { time_us, offset: Vec3::whole(0, 0, z) });
        let body = builder.add_platform(&route, Vec3::ZERO).unwrap();
        builder.add_box(cuboid([-64, -64, 0], [64, 64, 8]), Surface { body, ..Surface::SOLID });
    });
    let rules = modern();
    for lower in [0, 1] {
        let mut players = [Player::at(Vec3::whole(0, 0, 200)); 2];
        players[lower] = standing(Vec3::whole(0, 0, 8), &rules, &world);
        for tick in 0..400 {
            step_all(&mut players, &[Input::IDLE; 2], &rules, &world, |_, events| {
                assert!(!events.contains(&Event::Crushed));
            })
            .unwrap();
            if tick > 60 {
                assert!(players.iter().all(|player| player.on_ground), "tick {tick}");
                assert_near(players[1 - lower].position.z - players[lower].position.z, 72.03, 0.04);
            }
        }
    }
}

#[test]
fn a_crowd_beyond_the_limits_is_refused() {
    let step = |players: usize, inputs: usize| {
        let mut players = vec![Player::at(Vec3::ZERO); players];
        step_all(&mut players, &vec![Input::IDLE; inputs], &modern(), &Floor, |_, _| {})
    };
    assert_eq!(step(0, 0), Ok(()));
    assert_eq!(step(MAX_PLAYERS, MAX_PLAYERS), Ok(()));
    assert_eq!(step(MAX_PLAYERS + 1, MAX_PLAYERS + 1), Err(CrowdError::TooManyPlayers));
    assert_eq!(step(2, 1), Err(CrowdError::InputCount));
}
