//! Moving a shape as far as a sweep allows.

use super::Space;
use crate::collision::{Hit, Nearest};
use crate::math::{Bounds, Fixed32, Ratio, Scalar, Vec3};
use crate::rules::Contact;

/// A move that was made. It derefs to what stopped it.
#[derive(Clone, Copy)]
pub(crate) struct Trace {
    nearest: Nearest,
    /// Outside every solid, if the start was.
    pub end: Vec3,
}

impl Trace {
    pub(crate) const NONE: Self = Self { nearest: Nearest::NONE, end: Vec3::ZERO };

    /// Rounding is symmetric, so the opposite share undoes this exactly.
    #[inline]
    fn advance(&mut self, delta: &Vec3, share: Ratio) {
        self.end = self.end.wrapping_add(delta.part(share));
    }
}

impl core::ops::Deref for Trace {
    type Target = Hit;
    #[inline]
    fn deref(&self) -> &Hit {
        &self.nearest.hit
    }
}

impl core::ops::DerefMut for Trace {
    #[inline]
    fn deref_mut(&mut self) -> &mut Hit {
        &mut self.nearest.hit
    }
}

impl Space<'_> {
    /// Moves `shape` as far as it can go.
    #[inline(never)]
    pub(crate) fn trace(&self, shape: &Bounds, start: Vec3, mut delta: Vec3) -> Trace {
        let mut trace = Trace::NONE;
        self.trace_into::<false>(&mut trace, shape, &start, &mut delta);
        trace
    }

    /// [`Self::trace`], straight up by `height`.
    #[inline]
    pub(crate) fn lift(&self, shape: &Bounds, start: Vec3, height: Scalar) -> Trace {
        let mut trace = Trace::NONE;
        self.lift_into(&mut trace, shape, &start, height);
        trace
    }

    #[inline(never)]
    pub(crate) fn lift_into(
        &self,
        trace: &mut Trace,
        shape: &Bounds,
        start: &Vec3,
        height: Scalar,
    ) {
        self.trace_into::<true>(trace, shape, start, &mut Vec3::vertical(height));
    }

    #[inline(always)]
    pub(crate) fn trace_into<const VERTICAL: bool>(
        &self,
        trace: &mut Trace,
        shape: &Bounds,
        start: &Vec3,
        delta: &mut Vec3,
    ) {
        trace.nearest = Nearest::NONE;
        trace.end = *start;
        if !self.ask_nearby::<VERTICAL>(&mut trace.nearest, shape, start, delta) {
            if self.is_near_edge() {
                self.cut_to_range(&mut trace.end, delta);
            }
            self.search_level(&mut trace.nearest, shape, &trace.end, delta);
        }
        self.keep_skin(&mut trace.nearest, delta);
        if trace.is_clear() {
            trace.end = trace.end.wrapping_add(*delta);
        } else if trace.fraction != Ratio::ZERO {
            self.stop_short(trace, shape, delta);
        }
    }

    /// A clear sweep is exact, but the end of a partial one is rounded. If that puts it inside a
    /// solid, the shape stays put.
    #[inline(never)]
    fn stop_short(&self, trace: &mut Trace, shape: &Bounds, delta: &Vec3) {
        trace.advance(delta, trace.fraction);
        if trace.nearest.grazes
            && self.is_inside(shape, &trace.end)
            && !self.round_out(trace, shape)
        {
            trace.advance(delta, trace.fraction.negated());
            trace.fraction = Ratio::ZERO;
        }
    }

    /// Under surface contact a hull can slide within a step of a face, so staying put would be a
    /// snag. This moves the end to a neighbouring point that is outside, if there is one.
    #[cold]
    fn round_out(&self, trace: &mut Trace, shape: &Bounds) -> bool {
        let step =
            |corner: i32| Vec3::from_bits([0, 1, 2].map(|axis| (corner >> axis & 1) * 2 - 1));
        let mut neighbours = (0..8).map(|corner| trace.end + step(corner));
        let outside = (self.rules.hull.contact == Contact::Surface)
            .then(|| neighbours.find(|end| !self.is_inside(shape, end)));
        outside.flatten().map(|end| trace.end = end).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collision::{Brush, Collision, Nearby, PlaneBytes, Surface, Sweep};
    use crate::rules::Ruleset;

    struct Pair<'a>([Brush<'a>; 2]);

    impl Collision for Pair<'_> {
        fn sweep(&self, _: &Sweep) -> Hit {
            unreachable!("these moves are short, so the nearby brushes answer")
        }

        fn gather<'a>(&'a self, nearby: &mut Nearby<'a>) {
            assert!(self.0.into_iter().all(|brush| nearby.add(brush)));
        }
    }

    fn cuboid(min: [f64; 3], max: [f64; 3]) -> Brush<'static> {
        Brush::cuboid(Bounds::new(Vec3::from_f64(min), Vec3::from_f64(max)), Surface::SOLID)
    }

    /// Moves a point past `passed` into a wall across x. Returns whether it stayed put, having
    /// checked that it otherwise ends outside.
    fn stays_put(
        rules: &Ruleset,
        passed: Brush<'_>,
        wall_x: f64,
        start: Vec3,
        delta: Vec3,
    ) -> bool {
        let level = Pair([passed, cuboid([wall_x, -99.0, -99.0], [99.0; 3])]);
        let rules = rules.validate().unwrap();
        let mut space = Space::new(&level, &rules, 0);
        space.gather(&Vec3::ZERO, &Vec3::ZERO);
        let trace = space.trace(&Bounds::default(), start, delta);
        assert!(!trace.is_clear() && (trace.end == start || !space.is_solid_at(trace.end)));
        trace.end == start
    }

    #[test]
    fn a_stop_that_rounds_into_a_slanted_wall_stays_put() {
        let mut plane: PlaneBytes = [0; 20];
        let normal = Vec3::whole(3, 4, 0).direction().to_bits().map(i32::to_le_bytes);
        plane[..12].copy_from_slice(normal.as_flattened());
        let (planes, bounds) = ([plane], cuboid([-99.0; 3], [99.0; 3]).bounds);
        let wall = Brush::placed(bounds, &planes, Vec3::ZERO, Surface::SOLID, 0);
        // A fifth of a step in front of it, and along it.
        let (start, along) = (Vec3::from_bits([-1, 1, 0]), Vec3::whole(8, -6, 0));
        let stops = (0..100).map(|step| 1.0 + f64::from(step) * Scalar::DELTA.to_num::<f64>());
        let stayed =
            stops.filter(|&wall_x| stays_put(&Ruleset::HL2, wall, wall_x, start, along)).count();
        assert!((1..100).contains(&stayed), "{stayed}");
    }

    #[test]
    fn a_stop_in_a_corner_that_the_sweep_cuts_stays_put() {
        let corner = cuboid([0.0, -99.0, -99.0], [99.0, 0.0, 99.0]);
        let (start, delta) = (Vec3::from_f64([-4.0, -1.08, 0.0]), Vec3::whole(8, 2, 0));
        assert!(stays_put(&Ruleset::QUAKE3, corner, 0.3, start, delta));
        assert!(!stays_put(&Ruleset::QUAKE3, corner, 2.0, start, delta));
    }

    #[test]
    fn a_stop_before_the_way_out_of_a_solid_stays_put() {
        let (solid, delta) = (cuboid([-4.0; 3], [4.0; 3]), Vec3::whole(8, 0, 0));
        assert!(stays_put(&Ruleset::HL2, solid, 3.0, Vec3::ZERO, delta));
        assert!(!stays_put(&Ruleset::HL2, solid, 6.0, Vec3::ZERO, delta));
    }
}
