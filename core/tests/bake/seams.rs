//! Nothing catches where two shapes, or two triangles, meet.

use std::collections::BTreeSet;

use strafix::{
    Angle, Bounds, Collision, Input, Player, Preset, Rules, Spawn, Surface, Sweep, Vec3, World,
};

use crate::{Point, baked, noise};

type Triangle = [Point; 3];

fn presets() -> impl Iterator<Item = Rules> {
    Preset::ALL.iter().map(|preset| preset.ruleset.validate().unwrap())
}

fn grid(cells: i32, corner: impl Fn(f64, f64) -> Point) -> Vec<Triangle> {
    let at = |x: i32, y: i32| corner(f64::from(x - cells / 2), f64::from(y - cells / 2));
    let quads = (0..cells * cells).map(|cell| (cell % cells, cell / cells));
    let halves = |(x, y)| {
        let [a, b, c, d] = [at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)];
        if (x + y) % 2 == 0 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
    };
    quads.flat_map(halves).collect()
}

/// As one mesh, which is merged, and as one shape for each triangle, which keeps every edge.
fn both_ways(triangles: &[Triangle], floor: Option<Bounds>) -> [Vec<u8>; 2] {
    [triangles.len(), 1].map(|together| {
        baked(|level| {
            floor.into_iter().for_each(|floor| level.add_box(floor, Surface::SOLID));
            triangles.chunks(together).for_each(|some| level.add_triangles(some, Surface::SOLID));
        })
    })
}

fn path(
    bytes: &[u8],
    rules: &Rules,
    spawn: Spawn,
    velocity: Vec3,
    inputs: &[Input],
) -> Vec<Player> {
    let world = World::from_bytes(bytes).unwrap();
    let mut player = Player { velocity, ..Player::spawned(spawn, rules, &world) };
    let step = |input: &Input| {
        player.step(input.yaw(spawn.yaw), rules, &world);
        player
    };
    inputs.iter().map(step).collect()
}

fn turned([x, y, z]: Point, degrees: i32) -> Point {
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    [x * cos - y * sin, x * sin + y * cos, z]
}

#[test]
fn a_floor_of_triangles_is_crossed_exactly_as_a_brush_is() {
    let slab = Bounds::new(Vec3::whole(-256, -256, -8), Vec3::whole(256, 256, 0));
    let brush = baked(|level| level.add_box(slab, Surface::SOLID));
    let meshes = both_ways(&grid(16, |x, y| [32.0 * x, 32.0 * y, 0.0]), None);
    assert_eq!(World::from_bytes(&meshes[0]).unwrap().brushes(0).len(), 1);
    for (rules, degrees) in presets().flat_map(|rules| [0, 90, 45, 200].map(|yaw| (rules, yaw))) {
        let along = |length| Vec3::from_f64(turned([length, 0.0, 0.0], degrees));
        let spawn = Spawn { position: along(-200.0), yaw: Angle::degrees(degrees) };
        let run =
            |bytes| path(bytes, &rules, spawn, along(320.0), &[Input::IDLE.forward().sprint(); 70]);
        let expected = run(&brush);
        let height = expected[0].position.z;
        assert!(expected.iter().all(|player| player.on_ground && player.position.z == height));
        assert!(meshes.iter().all(|mesh| run(mesh) == expected), "{degrees}");
    }
}

fn cube(degrees: i32) -> Vec<Triangle> {
    let side = |(axis, level): (usize, f64)| {
        grid(1, move |u, v| {
            let mut corner = [level, u, v];
            corner.rotate_right(axis);
            turned([corner[0] * 128.0 - 64.0, corner[1] * 128.0 - 64.0, corner[2] * 128.0], degrees)
        })
    };
    (0..3).flat_map(|axis| [(axis, 0.0), (axis, 1.0)]).flat_map(side).collect()
}

#[test]
fn a_jump_that_grazes_a_cube_of_triangles_follows_the_brush_cubes_path() {
    let floor = Bounds::new(Vec3::whole(-999, -999, -8), Vec3::whole(999, 999, 0));
    let mut inputs = [Input::IDLE.forward().sprint(); 120];
    inputs[30] = inputs[30].jump();
    for tilt in [0, 3, 17, 45, 62] {
        let meshes = both_ways(&cube(tilt), Some(floor));
        let brush = baked(|level| {
            level.add_box(floor, Surface::SOLID);
            level.add_hull(&cube(tilt).concat(), Surface::SOLID);
        });
        let approaches = (0..4).flat_map(|side| [8, 14, 25].map(|into| (90 * side + tilt, into)));
        for (rules, (side, into)) in presets().flat_map(|r| approaches.clone().map(move |a| (r, a)))
        {
            let position = Vec3::from_f64(turned([-120.0, -100.0, 0.0], side));
            let spawn = Spawn { position, yaw: Angle::degrees(side + into) };
            let expected = path(&brush, &rules, spawn, Vec3::ZERO, &inputs);
            // Only triangles that are added together can know the planes of their neighbours.
            for mesh in &meshes[..if tilt == 0 { 2 } else { 1 }] {
                for (got, wanted) in
                    path(mesh, &rules, spawn, Vec3::ZERO, &inputs).iter().zip(&expected)
                {
                    let apart = (got.position - wanted.position).length().to_num::<f64>();
                    assert!(apart <= 1.0 / 32.0, "{tilt} {side} {into}: {got:?} {wanted:?}");
                }
            }
        }
    }
}

/// Every plane that faces within a degree of `normal`.
fn planes_like(bytes: &[u8], normal: Point) -> BTreeSet<([i32; 3], i64)> {
    let world = World::from_bytes(bytes).unwrap();
    let planes = world.brushes(0).flat_map(|brush| brush.planes());
    let near = planes.filter(|plane| crate::dot(plane.normal.to_f64(), normal) > 0.9998);
    near.map(|plane| (plane.normal.to_bits(), plane.offset.to_bits())).collect()
}

#[test]
fn wedges_of_one_ramp_share_one_plane() {
    let section = [[0.0, 0.0], [300.0, 0.0], [300.0, 400.0]];
    let bytes = baked(|level| {
        for piece in 0..32 {
            let ends = [piece, piece + 1].map(|end| 90_000.0 + f64::from(end) * 256.0);
            let corners = ends.map(|x| section.map(|[y, z]| turned([x, y, z], 31)));
            level.add_hull(&corners.concat(), Surface::SOLID);
        }
    });
    assert_eq!(planes_like(&bytes, turned([0.0, -0.8, 0.6], 31)).len(), 1);
}

#[test]
fn a_slope_with_holes_and_the_noise_of_f32_has_one_plane() {
    let corner = |x: f64, y: f64| turned([8000.0 + 32.0 * x, 24.0 * y, 32.0 * y], 31);
    let mut triangles = grid(24, |x, y| corner(x, y).map(|value| f64::from(value as f32)));
    let mut random = noise(3);
    triangles.retain(|_| random() < 0.8);
    let bytes = baked(|level| level.add_triangles(&triangles, Surface::SOLID));
    assert_eq!(planes_like(&bytes, turned([0.0, -0.8, 0.6], 31)).len(), 1);
}

#[test]
fn no_ray_slips_between_the_triangles_of_a_hill() {
    let hill = |x: f64, y: f64| [32.0 * x, 32.0 * y, (x * x * y).sin().mul_add(20.0, x).round()];
    let bytes = baked(|level| level.add_triangles(&grid(8, hill), Surface::SOLID));
    let (world, mut random) = (World::from_bytes(&bytes).unwrap(), noise(5));
    for spot in 0..169 {
        // Every corner, and the middle of every edge.
        let at = Vec3::whole(spot % 13 * 16 - 96, spot / 13 * 16 - 96, 0);
        for lean in [Vec3::ZERO, Vec3::from_f64([random(), random(), 0.0])] {
            let up = Vec3::whole(0, 0, 30_000) + lean;
            assert!(!world.sweep(&Sweep::ray(at + up, -up - up)).is_clear(), "{at:?}");
            assert!(!world.sweep(&Sweep::ray(at - up, up + up)).is_clear(), "{at:?}");
        }
    }
}

#[test]
fn merging_covers_the_triangles_and_none_of_the_holes() {
    let mut random = noise(4);
    let all = grid(24, |x, y| turned([32.0 * x, 32.0 * y, 0.0], 20));
    let (kept, holes): (Vec<Triangle>, Vec<Triangle>) = all.iter().partition(|_| random() < 0.7);
    let back_faces = kept.iter().map(|&[a, b, c]| [a, c, b]);
    let two_sided: Vec<Triangle> = kept.iter().copied().chain(back_faces).collect();
    let bytes = baked(|level| level.add_triangles(&two_sided, Surface::SOLID));
    let world = World::from_bytes(&bytes).unwrap();
    let is_solid = |[a, b, c]: &Triangle| {
        let centre = Vec3::from_f64([0, 1, 2].map(|axis| (a[axis] + b[axis] + c[axis]) / 3.0));
        !world.sweep(&Sweep::ray(centre + Vec3::whole(0, 0, 8), Vec3::whole(0, 0, -16))).is_clear()
    };
    assert!(kept.iter().all(is_solid) && !holes.iter().any(is_solid));
    assert!(world.brushes(0).len() < kept.len() / 2);
}
