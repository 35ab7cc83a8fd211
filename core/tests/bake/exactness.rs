//! A brush is the shape that it was given as, to a box of any size.

use strafix::bake::faces;
use strafix::{Bounds, Collision, Surface, Sweep, Vec3, World};

use crate::{Point, baked, cross, dot, minus, noise};

const HALF_HULL: Point = [16.0, 16.0, 36.0];
const AXES: [Point; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

/// Every direction that could part a box from the hull of these points, and the hull's reach.
fn separating_axes(points: &[Point]) -> Vec<(Point, f64)> {
    let pairs = (0..points.len()).flat_map(|a| (0..a).map(move |b| minus(points[a], points[b])));
    let edges: Vec<Point> = pairs.chain(AXES).collect();
    let normals = edges.iter().flat_map(|&a| edges.iter().map(move |&b| cross(a, b)));
    let units = normals.filter(|&n| dot(n, n) > 1e-12).map(|n| n.map(|x| x / dot(n, n).sqrt()));
    units.map(|n| (n, points.iter().map(|&at| dot(at, n)).fold(f64::MIN, f64::max))).collect()
}

/// Positive if the box is clear.
fn separation(axes: &[(Point, f64)], centre: Point) -> f64 {
    let gap = |&(n, reach): &(Point, f64)| dot(centre, n) - dot(HALF_HULL, n.map(f64::abs)) - reach;
    axes.iter().map(gap).fold(f64::MIN, f64::max)
}

/// Sweeps boxes at the shape from all round. Each must stop where the exact test has it touch.
fn assert_exact(points: &[Point], bytes: &[u8], sweeps: usize) {
    let (world, axes) = (World::from_bytes(bytes).unwrap(), separating_axes(points));
    let mut random = noise(7);
    let mut hits = 0;
    for sweep in 0..sweeps {
        let (a, b) = (points[sweep % points.len()], points[sweep / 7 % points.len()]);
        let share = random().abs();
        let aim = [0, 1, 2].map(|i| a[i] + (b[i] - a[i]) * share + random() * HALF_HULL[i]);
        let delta = Vec3::from_f64([random(), random(), random()].map(|x| x * 400.0));
        let start = Vec3::from_f64(aim) - delta;
        let hull = Bounds::point(start).grown(Vec3::from_f64(HALF_HULL));
        let sweep = Sweep::new(hull, delta);
        let hit = world.sweep(&sweep);
        let gap = separation(&axes, (start + sweep.travelled(&hit)).to_f64());
        if hit.started_inside {
            assert!(separation(&axes, start.to_f64()) < 0.002, "{points:?} {sweep:?}");
        } else {
            assert!(gap > -0.002 && (hit.is_clear() || gap < 0.002), "{gap} {points:?} {sweep:?}");
            hits += usize::from(!hit.is_clear());
        }
    }
    assert!(hits > sweeps / 4, "{hits}");
}

fn cloud(count: usize, random: &mut impl FnMut() -> f64) -> Vec<Point> {
    let centre = [random(), random(), random()].map(|x| x * 100_000.0);
    (0..count).map(|_| centre.map(|x| (x + random() * 150.0).round())).collect()
}

/// The plane through each three points that has all the others behind it.
fn planes_around(points: &[Point]) -> Vec<(Point, f64)> {
    let triples = points.iter().flat_map(|&a| points.iter().map(move |&b| (a, b)));
    let triples = triples.flat_map(|(a, b)| points.iter().map(move |&c| (a, b, c)));
    let planes = triples.map(|(a, b, c)| (cross(minus(b, a), minus(c, a)), a));
    let outer = |&(n, a): &(Point, Point)| points.iter().all(|&at| dot(minus(at, a), n) <= 0.0);
    planes.filter(|&(n, _)| n != [0.0; 3]).filter(outer).map(|(n, a)| (n, dot(n, a))).collect()
}

#[test]
fn hulls_planes_and_triangles_agree_with_a_separating_axis_test() {
    let mut random = noise(1);
    for _ in 0..40 {
        let points = cloud(7, &mut random);
        assert_exact(&points, &baked(|level| level.add_hull(&points, Surface::SOLID)), 100);
        let planes = planes_around(&points);
        assert_exact(&points, &baked(|level| level.add_planes(&planes, Surface::SOLID)), 100);
        let triangle = [points[0], points[1], points[2]];
        assert_exact(
            &triangle,
            &baked(|level| level.add_triangles(&[triangle], Surface::SOLID)),
            100,
        );
    }
}

#[test]
fn a_long_wedge_one_unit_off_axis_keeps_its_bevels() {
    let end = [[0.0, 0.0, 0.0], [0.0, 256.0, 0.0], [0.0, 100.0, 192.0]];
    for lean in [[1.0, 0.0], [0.0, 1.0], [1.0, -1.0]] {
        let ends = [[13_000.0; 3], [17_096.0, 13_000.0 + lean[0], 13_000.0 + lean[1]]];
        let points = ends.map(|at| end.map(|corner| [0, 1, 2].map(|i| at[i] + corner[i]))).concat();
        let planes = planes_around(&points);
        assert_exact(&points, &baked(|level| level.add_planes(&planes, Surface::SOLID)), 2000);
    }
}

#[test]
fn mirroring_and_whole_moves_give_the_mirrored_and_moved_bits() {
    let (mut random, offset) = (noise(2), Vec3::whole(-9001, 517, 4096));
    for _ in 0..100 {
        let points = cloud(6, &mut random);
        let brush_of = |change: &dyn Fn(Point) -> Point, moved: Vec3| {
            let planes = planes_around(&points.iter().map(|&at| change(at)).collect::<Vec<_>>());
            let bytes = baked(|level| level.add_planes(&planes, Surface::SOLID));
            let brush = World::from_bytes(&bytes).unwrap().brushes(0).next().unwrap().moved(moved);
            let planes = brush.planes().map(|plane| (plane.normal.to_bits(), plane.offset));
            (brush.bounds, planes.collect::<Vec<_>>())
        };
        let (bounds, planes) = brush_of(&|at| at, Vec3::ZERO);
        assert_eq!(brush_of(&|at| minus(at, offset.to_f64()), offset), (bounds, planes.clone()));
        let (mirrored, mirrored_planes) = brush_of(&|[x, y, z]| [x, -y, z], Vec3::ZERO);
        assert_eq!((mirrored.min.y, mirrored.max.y), (-bounds.max.y, -bounds.min.y));
        let expected: Vec<_> = planes.iter().map(|&([x, y, z], d)| ([x, -y, z], d)).collect();
        assert_eq!(mirrored_planes, expected);
    }
}

#[test]
fn a_wedge_keeps_one_plane_and_gives_back_five_faces() {
    let corners = [0.0, 64.0].map(|x| [[x, 0.0, 0.0], [x, 64.0, 0.0], [x, 64.0, 48.0]]).concat();
    let bytes = baked(|level| level.add_hull(&corners, Surface::SOLID));
    let brush = World::from_bytes(&bytes).unwrap().brushes(0).next().unwrap();
    assert_eq!(brush.bounds, Bounds::new(Vec3::ZERO, Vec3::whole(64, 64, 48)));
    assert_eq!(brush.planes().len(), 1);
    let faces = faces(&brush);
    let mut sizes: Vec<usize> = faces.iter().map(Vec::len).collect();
    sizes.sort_unstable();
    assert_eq!(sizes, [3, 3, 4, 4, 4]);
    for face in faces {
        let normal = cross(minus(face[1], face[0]), minus(face[2], face[0]));
        assert!(dot(normal, minus(face[0], [32.0, 48.0, 8.0])) > 0.0, "{face:?}");
    }
}

#[test]
fn points_inside_a_hull_or_on_its_faces_change_nothing() {
    let lattice: Vec<Point> =
        (0..8000).map(|n| [n % 20, n / 20 % 20, n / 400].map(f64::from)).collect();
    let cube = Bounds::new(Vec3::ZERO, Vec3::whole(19, 19, 19));
    assert_eq!(
        baked(|level| level.add_hull(&lattice, Surface::SOLID)),
        baked(|level| level.add_box(cube, Surface::SOLID))
    );
}

#[test]
fn a_flat_box_stops_short_and_long_rays_from_both_sides() {
    for axis in AXES {
        let along = |length: f64| Vec3::from_f64(axis.map(|part| part * length));
        let corner = Vec3::whole(64, 64, 64) - along(64.0);
        let bytes = baked(|level| level.add_box(Bounds::new(-corner, corner), Surface::SOLID));
        let world = World::from_bytes(&bytes).unwrap();
        assert_eq!(world.brushes(0).next().unwrap().bounds.max, corner);
        for distance in [1.0, -1.0, 32_500.0, -32_500.0] {
            let hit = world.sweep(&Sweep::ray(along(distance), along(-2.0 * distance)));
            assert!(
                (hit.fraction.to_num::<f64>() - 0.5).abs() < 1e-4,
                "{axis:?} {distance}: {hit:?}"
            );
        }
    }
}
