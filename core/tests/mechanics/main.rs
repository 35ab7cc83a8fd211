//! The game mechanics around movement, each as a short story under every preset it applies to.

#![cfg(feature = "bake")]

mod crowds;
mod limits;
mod platforms;
mod rules;
mod timing;
mod triggers;

use strafix::bake::Builder;
use strafix::{
    Action, Bounds, Collision, Event, Floor, Input, Player, Preset, Rules, Ruleset, Scalar, Spawn,
    Surface, Vec3, World,
};

fn cuboid([x, y, z]: [i32; 3], [far_x, far_y, far_z]: [i32; 3]) -> Bounds {
    Bounds::new(Vec3::whole(x, y, z), Vec3::whole(far_x, far_y, far_z))
}

/// A wall of trigger across the way along +x.
fn gate(from_x: i32, to_x: i32) -> Bounds {
    cuboid([from_x, -500, 0], [to_x, 500, 2000])
}

/// A floor with a spawn at the origin, and whatever `add` adds.
fn level(add: impl FnOnce(&mut Builder)) -> World<'static> {
    let mut builder = Builder::new();
    builder.add_box(Floor::BOUNDS, Surface::SOLID);
    builder.add_spawn(Spawn::default());
    add(&mut builder);
    World::from_bytes(builder.bake().unwrap().leak()).unwrap()
}

fn with_triggers(triggers: &[(Bounds, Action)]) -> World<'static> {
    level(|builder| {
        for &(bounds, action) in triggers {
            let surface = builder.add_trigger(action).unwrap();
            builder.add_box(bounds, surface);
        }
    })
}

fn every_preset() -> impl Iterator<Item = (&'static str, Rules)> {
    Preset::ALL.iter().map(|preset| (preset.name, preset.ruleset.validate().unwrap()))
}

fn modern() -> Rules {
    Ruleset::MODERN.validate().unwrap()
}

/// No gravity, so that a player keeps a velocity exactly.
fn weightless() -> Rules {
    Ruleset { gravity: Scalar::ZERO, ..Ruleset::MODERN }.validate().unwrap()
}

fn standing(at: Vec3, rules: &Rules, world: &dyn Collision) -> Player {
    Player::spawned(Spawn { position: at, ..Spawn::default() }, rules, world)
}

fn flying(speed: i32) -> Player {
    Player { velocity: Vec3::whole(speed, 0, 0), ..Player::at(Vec3::whole(0, 0, 100)) }
}

fn play(
    player: &mut Player,
    input: Input,
    ticks: u32,
    rules: &Rules,
    world: &dyn Collision,
) -> Vec<Event> {
    (0..ticks).flat_map(|_| player.step(input, rules, world)).collect()
}

fn ticks_in(seconds: f64, rules: &Rules) -> u32 {
    (seconds * 1000.0 / rules.tick_ms.to_num::<f64>()).round() as u32
}

#[track_caller]
fn assert_near(value: Scalar, expected: f64, tolerance: f64) {
    assert!((value.to_num::<f64>() - expected).abs() <= tolerance, "{value} is not {expected}");
}
