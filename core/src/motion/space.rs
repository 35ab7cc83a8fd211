//! A tick's queries: answered from the nearby brushes when possible, and else by the level.

use crate::collision::{
    BodyId, Brush, Collision, Hit, Kind, Kinds, Nearby, Nearest, Surface, Sweep,
};
use crate::math::{Bounds, Ratio, Scalar, Vec3, units};
use crate::rules::{HullRules, Rules};

/// A player this near to the origin cannot reach the edge of the range in one tick, so their
/// queries need no saturation.
const SAFE_ZONE: Scalar = units(100_000.0);

#[repr(C)]
pub(crate) struct Space<'a> {
    near_edge: bool,
    /// A body that sweeps pass through.
    pub ignore: BodyId,
    pub world: &'a dyn Collision,
    rules: &'a Rules,
    nearby: Nearby<'a>,
}

/// A move that was made.
#[derive(Clone, Copy)]
pub(crate) struct Trace {
    pub hit: Hit,
    /// Outside every solid, if the start was.
    pub end: Vec3,
}

impl Trace {
    pub(crate) const NONE: Self = Self { hit: Hit::CLEAR, end: Vec3::ZERO };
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
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn gather(&mut self, &position: &Vec3, velocity: &Vec3) {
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
    #[cfg_attr(not(target_os = "none"), inline(never))]
    pub(crate) fn sweep(&self, shape: &Bounds, start: Vec3, delta: Vec3) -> Hit {
        self.sweep_here(shape, start, delta)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn sweep_here(&self, shape: &Bounds, start: Vec3, delta: Vec3) -> Hit {
        let mut hit = Hit::CLEAR;
        self.sweep_into(&mut hit, shape, &start, &delta);
        hit
    }

    /// `hit` must start clear. Where code is cheap, each caller gets a copy that is cut down to
    /// its kind of move.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn sweep_into(&self, hit: &mut Hit, shape: &Bounds, start: &Vec3, delta: &Vec3) {
        if !self.ask_nearby(hit, shape, start, delta) {
            if cfg!(target_os = "none") {
                return self.ask_level(hit, shape, start, delta);
            }
            // Copies, so that the usual case can keep the originals in registers.
            let mut answer = Hit::CLEAR;
            self.ask_level(&mut answer, shape, &{ *start }, &{ *delta });
            *hit = answer;
        }
    }

    /// Returns false if the sweep goes beyond the nearby brushes.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn ask_nearby(&self, hit: &mut Hit, shape: &Bounds, start: &Vec3, delta: &Vec3) -> bool {
        let sweep = self.describe(shape, start, delta);
        let region = sweep.region_within_range();
        let Some(brushes) = self.nearby.covering(&region) else { return false };
        let mut nearest = Nearest::new(hit);
        for brush in brushes {
            nearest.consider(&sweep, &region, brush);
        }
        true
    }

    #[cold]
    #[inline(never)]
    fn ask_level(&self, hit: &mut Hit, shape: &Bounds, start: &Vec3, delta: &Vec3) {
        let mut sweep = self.describe(shape, start, delta);
        if self.near_edge {
            self.fit_in_range(shape, start, &mut sweep);
        }
        *hit = self.world.sweep(&sweep);
        // A host's answer is not trusted with the engine's arithmetic.
        hit.fraction = hit.fraction.max(Ratio::ZERO).min(Ratio::ONE);
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn describe(&self, shape: &Bounds, start: &Vec3, delta: &Vec3) -> Sweep {
        let HullRules { skin, reach, .. } = self.rules.hull;
        let (ignore, time_us) = (self.ignore, self.nearby.time_us());
        Sweep { from: shape.wrapping_moved(*start), delta: *delta, skin, reach, ignore, time_us }
    }

    #[inline(never)]
    fn fit_in_range(&self, shape: &Bounds, &(mut start): &Vec3, sweep: &mut Sweep) {
        self.cut_to_range(&mut start, &mut sweep.delta);
        sweep.from = shape.moved(start);
    }

    #[inline(never)]
    fn cut_to_range(&self, start: &mut Vec3, delta: &mut Vec3) {
        *start = self.in_range(*start);
        *delta = self.in_range(*start + *delta) - *start;
    }

    /// [`Self::sweep`], straight up by `height`.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    pub(crate) fn probe(&self, shape: &Bounds, start: Vec3, height: Scalar) -> Hit {
        self.probe_here(shape, start, height)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn probe_here(&self, shape: &Bounds, start: Vec3, height: Scalar) -> Hit {
        self.sweep_here(shape, start, Vec3::vertical(height))
    }

    /// Moves `shape` as far as it can go. A clear sweep is exact, but the end of a partial one is
    /// rounded, so it is tested; if it is inside a solid, the shape stays put.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    pub(crate) fn trace(&self, shape: &Bounds, start: Vec3, delta: Vec3) -> Trace {
        self.trace_here(shape, start, delta)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn trace_here(&self, shape: &Bounds, start: Vec3, mut delta: Vec3) -> Trace {
        let mut trace = Trace::NONE;
        self.trace_into(&mut trace, shape, &start, &mut delta);
        trace
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn trace_into(
        &self,
        trace: &mut Trace,
        shape: &Bounds,
        start: &Vec3,
        delta: &mut Vec3,
    ) {
        trace.hit = Hit::CLEAR;
        trace.end = *start;
        if self.near_edge {
            self.cut_to_range(&mut trace.end, delta);
        }
        self.sweep_into(&mut trace.hit, shape, &trace.end, delta);
        if trace.hit.is_clear() {
            trace.end = trace.end.wrapping_add(*delta);
        } else if trace.hit.fraction != Ratio::ZERO {
            self.stop_short(trace, shape, delta);
        }
    }

    #[inline(never)]
    fn stop_short(&self, trace: &mut Trace, shape: &Bounds, delta: &Vec3) {
        let end = trace.end.wrapping_add(delta.part(trace.hit.fraction));
        if self.touches_a_solid(shape, &end) {
            trace.hit.fraction = Ratio::ZERO;
        } else {
            trace.end = end;
        }
    }

    /// [`Self::trace`], straight up by `height`.
    #[inline(never)]
    pub(crate) fn lift(&self, shape: &Bounds, start: Vec3, height: Scalar) -> Trace {
        self.trace_here(shape, start, Vec3::vertical(height))
    }

    /// Whether `shape` touches or overlaps a solid at `position`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn is_inside(&self, shape: &Bounds, position: Vec3) -> bool {
        self.touches_a_solid(shape, &position)
    }

    #[inline(always)]
    fn touches_a_solid(&self, shape: &Bounds, position: &Vec3) -> bool {
        if let Some(touches) = self.touches_nearby(shape, position) {
            return touches;
        }
        let mut hit = Hit::CLEAR;
        self.ask_level(&mut hit, shape, position, &Vec3::ZERO);
        hit.started_inside
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn touches_nearby(&self, shape: &Bounds, position: &Vec3) -> Option<bool> {
        let bounds = shape.wrapping_moved(*position);
        for brush in self.nearby.covering(&bounds)? {
            if brush.touches(&bounds) && brush.surface.stops(self.ignore) {
                return Some(true);
            }
        }
        Some(false)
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
