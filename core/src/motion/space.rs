//! A tick's queries: answered from the nearby brushes when possible, and else by the level.

use crate::collision::{BodyId, Brush, Collision, Hit, Kind, Kinds, Nearby, Surface, Sweep};
use crate::math::{Bounds, Ratio, Scalar, Vec3, units};
use crate::rules::Rules;

/// A player this near to the origin cannot reach the edge of the range in one tick, so their
/// queries need no saturation.
const SAFE_ZONE: Scalar = units(100_000.0);

pub(crate) struct Space<'a> {
    pub world: &'a dyn Collision,
    rules: &'a Rules,
    /// A body that sweeps pass through.
    pub ignore: BodyId,
    near_edge: bool,
    nearby: Nearby<'a>,
}

/// A move that was made.
#[derive(Clone, Copy)]
pub(crate) struct Trace {
    pub hit: Hit,
    /// Outside every solid, if the start was.
    pub end: Vec3,
}

impl<'a> Space<'a> {
    #[inline(always)]
    pub(crate) fn new(world: &'a dyn Collision, rules: &'a Rules, time_us: u64) -> Self {
        Self {
            world,
            rules,
            ignore: BodyId::STATIC,
            near_edge: false,
            nearby: Nearby::new(time_us),
        }
    }

    /// Makes the tick's one broad-phase query. The region is a guess: a query that leaves it asks
    /// the level, and gets the same answer.
    #[inline]
    pub(crate) fn gather(&mut self, position: Vec3, velocity: Vec3) {
        let travel = velocity.map(|speed| speed >> self.rules.travel_shift);
        let ahead = Bounds::point(travel).union(&Bounds::point(Vec3::ZERO));
        let region = self.rules.surroundings.wrapping_stretched(&ahead);
        let safe =
            const { Bounds::new(Vec3::splat(SAFE_ZONE.wrapping_neg()), Vec3::splat(SAFE_ZONE)) };
        if safe.contains(&Bounds::point(position)) {
            self.nearby.set_region(region.wrapping_moved(position));
        } else {
            self.go_anywhere();
        }
        self.world.gather(&mut self.nearby);
    }

    /// Allows for the player being anywhere in the range, for the rest of the tick.
    pub(crate) fn go_anywhere(&mut self) {
        self.near_edge = true;
        self.nearby.distrust();
    }

    #[inline(always)]
    pub(crate) fn is_near_edge(&self) -> bool {
        self.near_edge
    }

    /// What the level holds anywhere.
    #[inline(always)]
    pub(crate) fn kinds(&self) -> Kinds {
        self.nearby.anywhere()
    }

    pub(crate) fn time_us(&self) -> u64 {
        self.nearby.time_us()
    }

    /// The nearest position that the feet may take.
    pub(crate) fn in_range(&self, position: Vec3) -> Vec3 {
        position.limited(self.rules.position_limit)
    }

    /// What stops `shape` on its way from `start`.
    #[inline(never)]
    pub(crate) fn sweep(&self, shape: &Bounds, start: Vec3, delta: Vec3) -> Hit {
        let sweep = Sweep {
            from: shape.wrapping_moved(start),
            delta,
            skin: self.rules.hull.skin,
            reach: self.rules.hull.reach,
            ignore: self.ignore,
            time_us: self.nearby.time_us(),
        };
        let region = sweep.from.wrapping_stretched(&sweep.stretch());
        match self.nearby.covering(&region) {
            Some(brushes) => sweep.through_region(&region, brushes),
            None => self.ask_level(shape, start, &sweep),
        }
    }

    #[cold]
    #[inline(never)]
    fn ask_level(&self, shape: &Bounds, start: Vec3, sweep: &Sweep) -> Hit {
        let (start, delta) = self.cut_to_range(start, sweep.delta);
        let mut hit = self.world.sweep(&Sweep { from: shape.moved(start), delta, ..*sweep });
        // A host's answer is not trusted with the engine's arithmetic.
        hit.fraction = hit.fraction.clamp(Ratio::ZERO, Ratio::ONE);
        hit
    }

    fn cut_to_range(&self, start: Vec3, delta: Vec3) -> (Vec3, Vec3) {
        let start = self.in_range(start);
        (start, self.in_range(start + delta) - start)
    }

    /// [`Self::sweep`], straight up by `height`.
    pub(crate) fn probe(&self, shape: &Bounds, start: Vec3, height: Scalar) -> Hit {
        self.sweep(shape, start, Vec3::vertical(height))
    }

    /// Moves `shape` as far as it can go. A clear sweep is exact, but the end of a partial one is
    /// rounded, so it is tested; if it is inside a solid, the shape stays put.
    #[inline]
    pub(crate) fn trace(&self, shape: &Bounds, start: Vec3, delta: Vec3) -> Trace {
        let (start, delta) =
            if self.near_edge { self.cut_to_range(start, delta) } else { (start, delta) };
        let hit = self.sweep(shape, start, delta);
        if hit.is_clear() {
            return Trace { hit, end: start.wrapping_add(delta) };
        }
        self.stop_short(shape, start, delta, hit)
    }

    #[inline(never)]
    fn stop_short(&self, shape: &Bounds, start: Vec3, delta: Vec3, hit: Hit) -> Trace {
        if hit.fraction == Ratio::ZERO {
            return Trace { hit, end: start };
        }
        let end = start.wrapping_add(delta.part(hit.fraction));
        if self.is_inside(shape, end) {
            return Trace { hit: Hit { fraction: Ratio::ZERO, ..hit }, end: start };
        }
        Trace { hit, end }
    }

    /// [`Self::trace`], straight up by `height`.
    #[inline(never)]
    pub(crate) fn lift(&self, shape: &Bounds, start: Vec3, height: Scalar) -> Trace {
        self.trace(shape, start, Vec3::vertical(height))
    }

    /// Whether `shape` touches or overlaps a solid at `position`.
    #[inline(never)]
    pub(crate) fn is_inside(&self, shape: &Bounds, position: Vec3) -> bool {
        let bounds = shape.wrapping_moved(position);
        match self.nearby.covering(&bounds) {
            Some(brushes) => brushes
                .iter()
                .any(|brush| brush.touches(&bounds) && brush.surface.stops(self.ignore)),
            None => self.sweep(shape, position, Vec3::ZERO).started_inside,
        }
    }

    pub(crate) fn is_solid_at(&self, point: Vec3) -> bool {
        self.is_inside(&Bounds::default(), point)
    }

    /// Whether a point is in a volume of this kind.
    pub(crate) fn is_in(&self, kind: Kind, point: Vec3) -> bool {
        let (point, mut found) = (Bounds::point(point), false);
        self.volumes(&point, &mut |brush| {
            found |= brush.surface.kind == kind && brush.touches(&point);
        });
        found
    }

    /// Visits the water, ladder, trigger and moving brushes whose bounds overlap `region`.
    #[inline]
    pub(crate) fn volumes(&self, region: &Bounds, visit: &mut dyn FnMut(&Brush<'_>)) {
        let mut visit = |brush: &Brush<'_>| {
            if brush.bounds.overlaps(region) {
                visit(brush);
            }
        };
        match self.nearby.covering(region) {
            Some(brushes) => brushes.iter().for_each(visit),
            None => self.world.volumes(region, self.time_us(), &mut visit),
        }
    }

    /// False only if no brush that touches `region` has a surface that `wanted` accepts.
    #[inline]
    pub(crate) fn may_have(&self, region: &Bounds, wanted: impl Fn(&Surface) -> bool) -> bool {
        self.nearby.may_have(region, wanted)
    }
}
