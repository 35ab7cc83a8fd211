//! Rules that generated cases reach too seldom to guard.

use strafix::{
    Action, Angle, Dir, Event, Input, Player, Ruleset, Spawn, Surface, TeleportVelocity, Vec3,
};
use strafix_host_tests::generate::{Plan, Role, Shape};
use strafix_host_tests::sim::{Level, step_crowd};

const IDLE: Input = Input::IDLE;

fn on_a_floor(shapes: impl IntoIterator<Item = Shape>) -> Level {
    let floor = Shape::block([-1024, -1024, -64], [1024, 1024, 0]);
    Level::new(&Plan::open(shapes.into_iter().chain([floor])))
}

#[test]
fn trying_a_step_from_its_full_height_fires_no_trigger_overhead() {
    let overhead = Shape::block([-64, -64, 80], [64, 64, 96]).with(Role::Trigger(Action::Kill));
    let level = on_a_floor([Shape::block([0, -64, 0], [512, 64, 4]), overhead]);
    let mut sim = level.play(&Ruleset::MODERN, [-100.0, 0.0, 0.03125], [0.0; 3]);
    for _ in 0..60 {
        assert!(!sim.step(IDLE.forward()).contains(&Event::Respawned { yaw: Angle::ZERO }));
    }
    assert!(sim.position().x > 100.0 && sim.position().z > 4.0, "{:?}", sim.player);
}

#[test]
fn a_slide_that_gets_nowhere_ends_at_rest() {
    let level = on_a_floor([Shape::block([0, -512, 0], [64, 512, 512])]);
    let mut rules = Ruleset::HL2;
    rules.slide.passes = 1;
    let mut sim = level.play(&rules, [-16.01, 0.0, 100.0], [300.0, 300.0, 0.0]);
    sim.step(IDLE);
    assert_eq!(sim.player.velocity.horizontal(), Vec3::ZERO);
}

#[test]
fn the_edge_of_the_range_takes_only_the_outward_speed() {
    let level = on_a_floor([]);
    for sign in [-1.0, 1.0] {
        let mut sim =
            level.play(&Ruleset::MODERN, [sign * 131_040.0, 5.0, 0.0], [sign * 3000.0, 200.0, 0.0]);
        assert_eq!(sim.step(IDLE)[..], [Event::ReachedEdge]);
        assert_eq!(sim.position().x, sign * 131_044.0);
        assert_eq!(sim.player.velocity.horizontal(), Vec3::whole(0, 200, 0));
    }
}

#[test]
fn teleporting_into_another_player_never_crosses_a_wall() {
    let destination = Spawn { position: Vec3::whole(0, 0, 1), yaw: Angle::ZERO };
    let teleport = Action::Teleport { destination, velocity: TeleportVelocity::Reset };
    let level = on_a_floor([
        Shape::block([-24, -24, 0], [-20, 24, 80]),
        Shape::block([20, -24, 0], [24, 24, 80]),
        Shape::block([-24, -24, 0], [24, -20, 80]),
        Shape::block([-24, 20, 0], [24, 24, 80]),
        Shape::block([-24, -24, 80], [24, 24, 84]),
        Shape::block([400, -64, 0], [600, 64, 64]).with(Role::Trigger(teleport)),
    ]);
    let mut pair = [destination.position, Vec3::whole(500, 0, 1)].map(Player::at);
    step_crowd(&mut pair, &[IDLE; 2], &Ruleset::MODERN.validate().unwrap(), &level.world());
    assert_eq!(pair[1].position, destination.position);
}

#[test]
fn a_climber_steps_back_on_to_a_floor_only_if_it_is_dry() {
    let ladder = Shape::block([0, -32, 0], [8, 32, 256]).with(Role::Still(Surface::LADDER));
    for (water_depth, backwards) in [(-32, -200.0), (8, 0.0)] {
        let water = Shape::block([-64, -64, -40], [0, 64, water_depth]);
        let level = on_a_floor([ladder.clone(), water.with(Role::Still(Surface::WATER))]);
        let mut sim = level.play(&Ruleset::HL2, [-16.03125, 0.0, 0.5], [0.0, 0.0, 10.0]);
        (sim.player.on_ladder, sim.player.ladder_normal) = (true, -Dir::X);
        sim.step(IDLE.back());
        assert_eq!(sim.velocity().x, backwards);
    }
}
