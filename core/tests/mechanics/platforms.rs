use strafix::{Angle, Body, Grip, Keyframe, Scene, Shape};

use super::*;

/// A slab that goes to `offset` and back, taking two seconds each way.
fn add_shuttle(builder: &mut Builder, slab: Bounds, offset: Vec3) {
    let route = [(0, Vec3::ZERO), (2_000_000, offset), (4_000_000, Vec3::ZERO)];
    let route = route.map(|(time_us, offset)| Keyframe { time_us, offset });
    let body = builder.add_platform(&route, Vec3::ZERO).unwrap();
    builder.add_box(slab, Surface { body, ..Surface::SOLID });
}

#[test]
fn a_train_carries_its_rider_and_a_jump_lands_on_the_same_spot() {
    let world = level(|builder| {
        add_shuttle(builder, cuboid([-64, -64, 92], [64, 64, 100]), Vec3::whole(600, 0, 0))
    });
    for (name, rules) in every_preset() {
        let mut player = standing(Vec3::whole(0, 0, 100), &rules, &world);
        play(&mut player, Input::IDLE, 10, &rules, &world);
        assert_eq!(player.position.x, world.body_offset(player.ground_body, rules.time_us(10)).x);
        player.step(Input::IDLE.jump(), &rules, &world);
        assert_near(player.velocity.x, 300.0, 0.01);
        play(&mut player, Input::IDLE, ticks_in(1.2, &rules), &rules, &world);
        let train = world.body_offset(player.ground_body, rules.time_us(player.tick));
        assert!(player.on_ground && player.velocity.is_zero(), "{name}");
        assert_near(player.position.x, train.x.to_num(), 6.0);
    }
}

#[test]
fn a_moving_wall_pushes_a_player_ahead_of_it() {
    let world = level(|builder| {
        add_shuttle(builder, cuboid([-100, -64, 0], [-50, 64, 100]), Vec3::whole(400, 0, 0))
    });
    for (name, rules) in every_preset() {
        let mut player = standing(Vec3::ZERO, &rules, &world);
        assert_eq!(
            play(&mut player, Input::IDLE, ticks_in(3.0, &rules), &rules, &world),
            [],
            "{name}"
        );
        assert_near(player.bounds(&rules).min.x, 350.0, 2.0);
    }
}

#[test]
fn a_crushed_player_is_squeezed_aside_or_respawned() {
    for (half_width, respawns) in [(40, false), (600, true)] {
        let press =
            cuboid([1000 - half_width, -half_width, 200], [1000 + half_width, half_width, 600]);
        let world = level(|builder| add_shuttle(builder, press, Vec3::whole(0, 0, -200)));
        let rules = modern();
        let mut player = standing(Vec3::whole(1000, 0, 0), &rules, &world);
        let events = play(&mut player, Input::IDLE, 140, &rules, &world);
        assert_eq!(events[0], Event::Crushed);
        assert_eq!(events.contains(&Event::Respawned { yaw: Angle::ZERO }), respawns);
        assert!(
            player.on_ground
                && !player.bounds(&rules).overlaps(&press.moved(Vec3::whole(0, 0, -200)))
        );
    }
}

#[test]
fn a_conveyor_moves_whoever_stands_on_it() {
    let belt = Body {
        conveyor: Vec3::whole(0, 100, 0),
        ..Body::new(Shape::Box(cuboid([-99, -999, 0], [99, 999, 8])), Vec3::ZERO)
    };
    let belts = [belt];
    let scene = Scene::new(&Floor, &belts);
    for (name, rules) in every_preset() {
        let mut player = standing(Vec3::whole(0, 0, 8), &rules, &scene);
        play(&mut player, Input::IDLE, ticks_in(1.0, &rules), &rules, &scene);
        assert_near(player.position.y, 100.0, 2.0);
        assert!(player.velocity.is_zero(), "{name}");
    }
}

#[test]
fn a_host_driven_ramp_is_solid_where_it_is_now() {
    let mut builder = Builder::new();
    let corners =
        [[0.0, 0.0], [200.0, 0.0], [200.0, 100.0]].map(|[x, z]| [[x, -99.0, z], [x, 99.0, z]]);
    builder.add_hull(corners.as_flattened(), Surface::SOLID);
    let bytes = builder.bake().unwrap();
    let ramp = World::from_bytes(&bytes).unwrap();
    let bodies = [Body::new(Shape::Baked(&ramp), Vec3::whole(-116, 0, 500))];
    let mut player = Player::at(Vec3::whole(0, 0, 600));
    play(&mut player, Input::IDLE, 100, &modern(), &Scene::new(&Floor, &bodies));
    assert!(player.on_ground);
    assert_near(player.position.z, 500.0 + (player.position.x.to_num::<f64>() + 132.0) / 2.0, 0.1);
}

#[test]
fn slick_ground_has_no_friction_but_can_be_walked_off() {
    let world = level(|builder| {
        builder.add_box(
            cuboid([-9000, -99, 0], [9000, 99, 8]),
            Surface { grip: Grip::ZERO, ..Surface::SOLID },
        );
    });
    for (name, rules) in every_preset() {
        let mut player = standing(Vec3::whole(0, 0, 8), &rules, &world);
        play(&mut player, Input::IDLE.forward(), 20, &rules, &world);
        let speed = player.velocity.x;
        play(&mut player, Input::IDLE, 100, &rules, &world);
        assert!(speed > 20 && player.velocity.x == speed, "{name}");
    }
}
