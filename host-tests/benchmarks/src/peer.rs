//! The same workload on Rapier's kinematic character controller, in metres, with Quake III's
//! velocity rules in floats around it.

use anyhow::{Context, Result};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{ColliderBuilder, Cuboid, PhysicsWorld, Pose, QueryPipeline, Vector};
use strafix::technique::workload::{Bot, PLAYERS, RULESET, TICKS};
use strafix::{Brush, Buttons, Input, Vec3, World};

use crate::engine::workload_ns;
use crate::{Level, best_of, table};

const METRES: f32 = 0.0254;
const TICK: f32 = 0.015;
const HALF_HULL: Vector = Vector::new(16.0 * METRES, 16.0 * METRES, 36.0 * METRES);
const TOP_SPEED: f32 = 320.0 * METRES;
const STOP_SPEED: f32 = 100.0 * METRES;
const JUMP_SPEED: f32 = 270.0 * METRES;
const GRAVITY: f32 = 800.0 * METRES;
const STEP: f32 = 18.0 * METRES;

pub fn compare(levels: &[Level]) -> Result<()> {
    table(&[
        "Level",
        "Rapier, ns",
        "Its share on the ground",
        "Its mean speed",
        "strafix, ns",
        "Times as fast",
    ]);
    for Level { name, world, .. } in levels {
        let physics = colliders(world)?;
        let mut motion = (0.0, 0.0);
        let seconds = best_of(4, || motion = workload(&physics.query_pipeline(), world.spawn()));
        let (theirs, (grounded, speed)) = (seconds * 1e9 / f64::from(PLAYERS * TICKS), motion);
        let ours = workload_ns(world, &RULESET.validate()?, |_, _| {});
        let share = grounded * 100.0;
        println!(
            "| `{name}` | {theirs:.0} | {share:.0}% | {speed:.0} | {ours:.0} | {:.1} |",
            theirs / ours
        );
    }
    Ok(())
}

fn in_metres(point: [f64; 3]) -> Vector {
    Vector::from(point.map(|units| units as f32)) * METRES
}

/// A cuboid for each box, and a convex hull for every other brush.
fn colliders(world: &World<'_>) -> Result<PhysicsWorld> {
    let mut physics = PhysicsWorld::new();
    for brush in world.brushes(0).filter(|brush| brush.surface.kind.blocks()) {
        let (min, max) =
            (in_metres(brush.bounds.min.to_f64()), in_metres(brush.bounds.max.to_f64()));
        let (centre, half) = ((min + max) / 2.0, (max - min) / 2.0);
        let collider = if brush.planes().len() == 0 {
            ColliderBuilder::cuboid(half.x, half.y, half.z)
        } else {
            let corners: Vec<Vector> = corners(&brush).map(|corner| corner - centre).collect();
            ColliderBuilder::convex_hull(&corners).context("a brush has no volume")?
        };
        physics.insert_collider(collider.translation(centre), None);
    }
    physics.step();
    Ok(physics)
}

fn corners(brush: &Brush<'_>) -> impl Iterator<Item = Vector> {
    strafix::bake::faces(brush).into_iter().flatten().map(in_metres)
}

struct Character {
    centre: Vector,
    velocity: Vector,
    grounded: bool,
}

/// Returns the share of ticks on the ground, and the mean horizontal speed in units per second.
fn workload(queries: &QueryPipeline<'_>, spawn: Vec3) -> (f64, f64) {
    let airborne = KinematicCharacterController {
        up: Vector::Z,
        snap_to_ground: None,
        max_slope_climb_angle: 1.57,
        min_slope_slide_angle: 0.0,
        ..Default::default()
    };
    let walking = KinematicCharacterController {
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(STEP),
            min_width: CharacterLength::Absolute(METRES),
            include_dynamic_bodies: false,
        }),
        snap_to_ground: Some(CharacterLength::Absolute(STEP)),
        max_slope_climb_angle: 0.7_f32.acos(),
        min_slope_slide_angle: 0.7_f32.acos(),
        ..airborne
    };
    let centre = in_metres(spawn.to_f64()) + Vector::Z * HALF_HULL.z;
    let start =
        |index| (Bot::new(index), Character { centre, velocity: Vector::ZERO, grounded: false });
    let mut characters: Vec<_> = (0..PLAYERS).map(start).collect();
    let (mut grounded, mut speed) = (0.0, 0.0);
    for _ in 0..TICKS {
        for (bot, character) in &mut characters {
            character.steer(bot.input());
            character.travel(if character.grounded { &walking } else { &airborne }, queries);
            grounded += f64::from(character.grounded);
            speed += f64::from(character.velocity.truncate().length() / METRES);
        }
    }
    let ticks = f64::from(PLAYERS * TICKS);
    (grounded / ticks, speed / ticks)
}

impl Character {
    fn steer(&mut self, input: Input) {
        if self.grounded && input.buttons.contains(Buttons::JUMP) {
            (self.velocity.z, self.grounded) = (JUMP_SPEED, false);
        }
        if self.grounded {
            self.velocity.z = 0.0;
            let speed = self.velocity.length();
            let left = (speed - speed.max(STOP_SPEED) * 6.0 * TICK).max(0.0);
            self.velocity = self.velocity.normalize_or_zero() * left;
        } else {
            self.velocity.z -= GRAVITY * TICK;
        }
        let (sin, cos) = (input.yaw.to_degrees() as f32).to_radians().sin_cos();
        let (forward, side) = (f32::from(input.forward), f32::from(input.side));
        let wish = Vector::new(forward * cos + side * sin, forward * sin - side * cos, 0.0)
            .normalize_or_zero();
        let gain = if self.grounded { 10.0 } else { 1.0 } * TOP_SPEED * TICK;
        self.velocity += wish * (TOP_SPEED - self.velocity.dot(wish)).clamp(0.0, gain);
    }

    fn travel(&mut self, controller: &KinematicCharacterController, queries: &QueryPipeline<'_>) {
        let (pose, wanted) = (Pose::from_translation(self.centre), self.velocity * TICK);
        let moved = controller.move_shape(
            TICK,
            queries,
            &Cuboid::new(HALF_HULL),
            &pose,
            wanted,
            |collision| {
                let normal = collision.hit.normal1;
                self.velocity -= normal * self.velocity.dot(normal).min(0.0);
            },
        );
        self.centre += moved.translation;
        self.grounded = moved.grounded && self.velocity.z < JUMP_SPEED / 2.0;
    }
}
