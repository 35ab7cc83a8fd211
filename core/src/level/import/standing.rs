//! Finds somewhere to stand in a level that has no spawn.

use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::level::bake::point::Point;
use crate::{Angle, Bounds, Collision, Scalar, Sweep, Vec3, World, ratio, units};

/// The largest preset's standing player, with room to spare.
const HULL: Bounds = Bounds::new(Vec3::whole(-25, -25, 0), Vec3::whole(25, 25, 84));
const MOST_FLOORS: usize = 512;
const MOST_SPOTS: usize = 256;
/// Each of these may go through every brush and triangle.
const MOST_CLOSE_LOOKS: usize = 64;

/// A spot on the largest floor, and indoors if possible, which rules out a sealed level's roof.
pub(super) fn free_spot(world: &World<'_>, is_buried: &dyn Fn(Point) -> bool) -> Option<Vec3> {
    let solids = world.brushes(0).filter(|brush| brush.surface.kind.blocks());
    let mut floors: Vec<Bounds> = solids.map(|brush| brush.bounds).collect();
    floors.sort_by_cached_key(|bounds| {
        let width = |low: Scalar, high: Scalar| u64::from(high.abs_diff(low).to_bits());
        Reverse(width(bounds.min.x, bounds.max.x) * width(bounds.min.y, bounds.max.y))
    });
    let spots = floors.iter().take(MOST_FLOORS).flat_map(|floor| spots_on(world, floor));
    let spots: Vec<Vec3> = spots.take(MOST_SPOTS).collect();
    let has_ceiling = |feet: &&Vec3| sees_solid(world, **feet, Vec3::vertical(Sweep::LONGEST));
    let covered = spots.iter().filter(has_ceiling).take(MOST_CLOSE_LOOKS);
    let indoors = covered.filter(|&&feet| has_walls(world, feet));
    let mut best = indoors.chain(spots.iter().take(MOST_CLOSE_LOOKS));
    let open = best.find(|feet| !is_buried(Point(feet.raised(HULL.max.z / 2).to_f64())));
    open.or_else(|| spots.iter().find(|feet| !has_ceiling(feet))).or(spots.first()).copied()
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

fn has_walls(world: &World<'_>, feet: Vec3) -> bool {
    (0..8).all(|eighth| {
        let (sin, cos) = Angle::degrees(eighth * 45 + 10).sin_cos();
        let look = Vec3::new(Sweep::LONGEST, Scalar::ZERO, Scalar::ZERO).times(cos)
            + Vec3::new(Scalar::ZERO, Sweep::LONGEST, Scalar::ZERO).times(sin);
        sees_solid(world, feet, look)
    })
}

fn sees_solid(world: &World<'_>, feet: Vec3, look: Vec3) -> bool {
    !world.sweep(&Sweep::ray(feet.raised(HULL.max.z), look)).is_clear()
}
