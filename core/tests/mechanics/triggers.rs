use strafix::{Angle, TeleportVelocity, ratio, units};

use super::*;

#[test]
fn a_trigger_of_many_brushes_is_entered_and_left_once() {
    let world = level(|builder| {
        let surface = builder.add_trigger(Action::Custom { id: 7 }).unwrap();
        for x in [100, 130, 160] {
            builder.add_box(gate(x, x + 30), surface);
        }
    });
    for speed in [200, 3000] {
        let events = play(&mut flying(speed), Input::IDLE, 100, &weightless(), &world);
        assert!(matches!(
            events[..],
            [Event::EnteredTrigger { id: 7, .. }, Event::LeftTrigger { id: 7 }]
        ));
    }
}

#[test]
fn triggers_fire_in_the_order_of_the_path() {
    let world = with_triggers(&[
        (gate(40, 41), Action::Custom { id: 1 }),
        (gate(31, 32), Action::Custom { id: 2 }),
    ]);
    let events = play(&mut flying(2000), Input::IDLE, 1, &weightless(), &world);
    let [Event::EnteredTrigger { id: 2, at }, Event::EnteredTrigger { id: 1, .. }] = events[..]
    else {
        panic!("{events:?}");
    };
    assert_eq!(at, ratio(0.5));
}

#[test]
fn a_teleport_ends_the_path_and_enters_what_is_at_the_destination() {
    let destination = Spawn { position: Vec3::whole(1000, 0, 100), yaw: Angle::QUARTER };
    let world = with_triggers(&[
        (gate(20, 21), Action::Teleport { destination, velocity: TeleportVelocity::Redirect }),
        (gate(30, 31), Action::Kill),
        (gate(35, 36), Action::Custom { id: 1 }),
        (gate(990, 1010), Action::Custom { id: 2 }),
    ]);
    let mut player = flying(2000);
    let events = play(&mut player, Input::IDLE, 1, &weightless(), &world);
    assert!(matches!(
        events[..],
        [Event::EnteredTrigger { id: 2, .. }, Event::Teleported { yaw: Angle::QUARTER }]
    ));
    assert_eq!((player.position, player.velocity), (destination.position, Vec3::whole(0, 2000, 0)));
}

#[test]
fn a_kill_puts_the_player_back_on_the_spawn_at_rest() {
    let world = with_triggers(&[
        (gate(50, 60), Action::Gravity { scale: units(0.5) }),
        (gate(100, 101), Action::Kill),
    ]);
    for (name, rules) in every_preset() {
        let mut player = flying(1000);
        let died = (0..100).any(|_| {
            player
                .step(Input::IDLE, &rules, &world)
                .contains(&Event::Respawned { yaw: Angle::ZERO })
        });
        assert!(died, "{name}");
        assert_eq!(
            (player.position, player.velocity),
            (Vec3::vertical(rules.hull.skin), Vec3::ZERO)
        );
        assert_eq!(player.gravity_scale, 1);
    }
}

#[test]
fn a_gravity_trigger_scales_the_fall() {
    let world = with_triggers(&[(gate(-50, 50), Action::Gravity { scale: units(0.25) })]);
    let mut player = flying(0);
    play(&mut player, Input::IDLE, 11, &modern(), &world);
    assert_near(player.velocity.z, -12.0 - 10.0 * 3.0, 0.001);
}

#[test]
fn a_jump_pad_peaks_at_its_target() {
    let world = with_triggers(&[(
        cuboid([-8, -8, 0], [8, 8, 1]),
        Action::JumpPad { apex: Vec3::whole(300, -100, 200) },
    )]);
    let rules = modern();
    let mut player = standing(Vec3::ZERO, &rules, &world);
    assert!(player.step(Input::IDLE, &rules, &world).contains(&Event::Launched));
    while player.velocity.z > 0 {
        player.step(Input::IDLE, &rules, &world);
    }
    assert_near(player.position.x, 300.0, 7.0);
    assert_near(player.position.y, -100.0, 3.0);
    assert_near(player.position.z, 200.0, 0.2);
}

#[test]
fn a_push_is_free_of_friction_and_becomes_the_players_own_on_leaving() {
    let world =
        with_triggers(&[(gate(-100, 100), Action::Push { velocity: Vec3::whole(400, 0, 0) })]);
    let rules = Ruleset::HL2.validate().unwrap();
    let mut player = standing(Vec3::ZERO, &rules, &world);
    play(&mut player, Input::IDLE, 11, &rules, &world);
    assert_eq!((player.position.x, player.velocity), (units(60.0), Vec3::ZERO));
    while player.velocity.is_zero() {
        player.step(Input::IDLE, &rules, &world);
    }
    assert_near(player.velocity.x, 400.0 * 1.0075 * 0.94, 0.001);
}

#[test]
fn an_upward_push_lifts_off_the_ground_and_accelerates() {
    let world =
        with_triggers(&[(gate(-100, 100), Action::Push { velocity: Vec3::whole(0, 0, 1000) })]);
    let rules = modern();
    let mut player = standing(Vec3::ZERO, &rules, &world);
    play(&mut player, Input::IDLE, 41, &rules, &world);
    assert!(!player.on_ground);
    assert_near(player.velocity.z, 40.0 * 0.015 * 200.0, 0.01);
}

#[test]
fn an_impulse_acts_once_on_entering() {
    let world =
        with_triggers(&[(gate(100, 5000), Action::Impulse { velocity: Vec3::whole(50, 0, 0) })]);
    let mut player = flying(300);
    assert_eq!(play(&mut player, Input::IDLE, 100, &weightless(), &world), [Event::Launched]);
    assert_eq!(player.velocity.x, 350);
}

#[test]
fn trying_a_step_does_not_touch_what_is_overhead() {
    let world = level(|builder| {
        builder.add_box(cuboid([50, -500, 0], [60, 500, 200]), Surface::SOLID);
        let surface = builder.add_trigger(Action::Kill).unwrap();
        builder.add_box(cuboid([-500, -500, 84], [500, 500, 90]), surface);
    });
    for (name, rules) in every_preset() {
        let mut player = standing(Vec3::ZERO, &rules, &world);
        let events =
            play(&mut player, Input::IDLE.forward().yaw(Angle::degrees(30)), 80, &rules, &world);
        assert!(!events.is_empty(), "{name}");
        assert!(events.iter().all(|event| matches!(event, Event::TouchedWall { .. })), "{name}");
    }
}
