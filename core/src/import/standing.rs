//! Finds somewhere to stand in a level that has no spawn.

use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::bake::point::Point;
use crate::{Angle, Bounds, Collision, Scalar, Sweep, Vec3, World, ratio, units};

/// The largest preset's standing player, with room to spare.
const HULL: Bounds = Bounds::new(Vec3::whole(-25, -25, 0), Vec3::whole(25, 25, 84));
const MOST_FLOORS: usize = 1024;
/// Each of these costs a look at every triangle.
const MOST_BURIAL_TESTS: usize = 64;

/// A spot on the largest floor, and indoors if possible, which rules out a sealed level's roof.
pub(super) fn free_spot(world: &World<'_>, is_buried: &dyn Fn(Point) -> bool) -> Option<Vec3> {
    let solids = world.brushes(0).filter(|brush| brush.surface.kind.blocks());
    let mut floors: Vec<Bounds> = solids.map(|brush| brush.bounds).collect();
    floors.sort_by_cached_key(|bounds| {
        let width = |low: Scalar, high: Scalar| u64::from(high.abs_diff(low).to_bits());
        Reverse(width(bounds.min.x, bounds.max.x) * width(bounds.min.y, bounds.max.y))
    });
    let spots = floors.iter().take(MOST_FLOORS).flat_map(|floor| spots_on(world, floor));
    let (indoors, outdoors): (Vec<Vec3>, Vec<Vec3>) = spots.partition(|&at| is_indoors(world, at));
    let is_open = |at: &&Vec3| !is_buried(Point(at.raised(HULL.max.z / 2).to_f64()));
    let best = [&indoors, &outdoors].map(|spots| spots.iter().take(MOST_BURIAL_TESTS));
    best.into_iter().flatten().find(is_open).or(outdoors.first()).or(indoors.first()).copied()
}

fn spots_on(world: &World<'_>, floor: &Bounds) -> impl Iterator<Item = Vec3> {
    let (low, high) = (Point(floor.min.to_f64()), Point(floor.max.to_f64()));
    let drop = Vec3::vertical(units(low[2] - high[2] - 2.0));
    let shares = [[0.5, 0.5], [0.25, 0.25], [0.75, 0.75], [0.25, 0.75], [0.75, 0.25]];
    shares.into_iter().filter_map(move |[x, y]| {
        let across = (high - low).zip(Point([x, y, 1.0]), |size, share| size * share);
        let start = Vec3::from_f64((low + across + Point::AXES[2]).0);
        let fall = Sweep { skin: units(1.0 / 32.0), ..Sweep::new(HULL.moved(start), drop) };
        let hit = world.sweep(&fall);
        let feet = start + fall.travelled(&hit);
        let body = HULL.moved(feet);
        let is_free = || world.brushes_near(&body, 0).all(|brush| !brush.touches(&body));
        (hit.normal.z() >= ratio(0.7) && is_free()).then_some(feet)
    })
}

/// Whether there is a ceiling, and a wall whichever way one looks.
fn is_indoors(world: &World<'_>, feet: Vec3) -> bool {
    let eyes = feet.raised(HULL.max.z);
    let around = (0..8).map(|eighth| {
        let (sin, cos) = Angle::degrees(eighth * 45 + 10).sin_cos();
        Vec3::from_f64([cos, sin, ratio(0.0)].map(|part| part.to_num::<f64>() * 65_000.0))
    });
    let mut looks = [Vec3::vertical(Sweep::LONGEST)].into_iter().chain(around);
    looks.all(|look| !world.sweep(&Sweep::ray(eyes, look)).is_clear())
}
