//! What a builder refuses, and what it works out for its user.

use strafix::bake::{BakeError, Builder, Flaw};
use strafix::{Action, BodyId, Bounds, Keyframe, Kind, Surface, Vec3, World};

use crate::{Point, baked};

const CUBE: Bounds = Bounds::new(Vec3::ZERO, Vec3::whole(8, 8, 8));

fn flaw_of(add: impl FnOnce(&mut Builder)) -> Flaw {
    let mut level = Builder::new();
    level.add_box(CUBE, Surface::SOLID);
    add(&mut level);
    match level.bake() {
        Err(BakeError::Shape { index: 1, flaw }) => flaw,
        other => panic!("{other:?}"),
    }
}

fn slab(top: f64) -> Vec<(Point, f64)> {
    let sides = [[1.0, 0.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, -1.0, 0.0]];
    let lids = [([0.0, 0.0, -1.0], 0.0), ([0.0, 0.0, 1.0], top)];
    sides.map(|normal| (normal, 8.0)).into_iter().chain(lids).collect()
}

#[test]
fn an_unusable_shape_is_named_with_its_flaw() {
    let planes =
        |planes: &[(Point, f64)]| flaw_of(|level| level.add_planes(planes, Surface::SOLID));
    assert_eq!(planes(&slab(8.0)[..5]), Flaw::Open);
    assert_eq!(planes(&slab(0.0)), Flaw::NoVolume);
    assert_eq!(planes(&slab(-8.0)), Flaw::NoVolume);
    assert_eq!(planes(&slab(200_000.0)), Flaw::OutOfRange);
    assert_eq!(planes(&slab(f64::NAN)), Flaw::Plane);
    assert_eq!(planes(&slab(8.0).repeat(100)), Flaw::TooManyFaces);
    let square = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    assert_eq!(flaw_of(|level| level.add_hull(&square, Surface::SOLID)), Flaw::NoVolume);
    let far = [[[0.0; 3], [1.0, 0.0, 0.0], [0.0, f64::INFINITY, 0.0]]];
    assert_eq!(flaw_of(|level| level.add_triangles(&far, Surface::SOLID)), Flaw::OutOfRange);
    let unknown_body = Surface { body: BodyId(1), ..Surface::SOLID };
    for surface in [Surface::of(Kind::Trigger), Surface::of(Kind::Player), unknown_body] {
        assert_eq!(flaw_of(|level| level.add_box(CUBE, surface)), Flaw::Surface);
    }
}

fn there_and_back(height: i32, leg_us: u32) -> [Keyframe; 3] {
    [0, 1, 2].map(|stop| Keyframe {
        time_us: stop as u32 * leg_us,
        offset: Vec3::whole(0, 0, stop % 2 * height),
    })
}

#[test]
fn a_platform_needs_a_closed_route_at_a_safe_speed_and_in_range() {
    let add = |route: &[Keyframe]| Builder::new().add_platform(route, Vec3::ZERO);
    assert_eq!(add(&there_and_back(2000, 1_000_000)), Ok(BodyId(1)));
    assert_eq!(add(&there_and_back(2001, 1_000_000)), Err(BakeError::PlatformSpeed));
    assert_eq!(add(&there_and_back(100, 1_000_000)[..2]), Err(BakeError::Route));
    assert_eq!(add(&there_and_back(100, 0)), Err(BakeError::Route));
    let flaw = flaw_of(|level| {
        let body = level.add_platform(&there_and_back(64_999, 1 << 29), Vec3::ZERO).unwrap();
        level.add_box(CUBE, Surface { body, ..Surface::SOLID });
    });
    assert_eq!(flaw, Flaw::MovesOutOfRange);
}

#[test]
fn checkpoints_are_renumbered_and_the_finish_asks_for_them_all() {
    let zones = |indices: [u16; 3], checkpoints| {
        let zones = indices.map(|index| Action::Checkpoint { index });
        [&[Action::Finish { checkpoints }], &zones[..]].concat()
    };
    let bytes = baked(|level| {
        for action in zones([30, 10, 30], 0) {
            level.add_trigger(action).unwrap();
        }
    });
    assert_eq!(
        World::from_bytes(&bytes).unwrap().actions().collect::<Vec<_>>(),
        zones([1, 0, 1], 2)
    );
}
