//! Moving a shape as far as a sweep allows.

use super::Space;
use crate::collision::{Hit, Nearest};
use crate::math::{Bounds, Fixed32, Ratio, Scalar, Vec3};

/// A move that was made. It derefs to what stopped it.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Trace {
    nearest: Nearest,
    /// Outside every solid, if the start was.
    pub end: Vec3,
}

impl Trace {
    pub(crate) const NONE: Self = Self { nearest: Nearest::NONE, end: Vec3::ZERO };

    /// Rounding is symmetric, so the opposite share undoes this exactly.
    #[cfg_attr(not(compact), inline(always))]
    #[cfg_attr(compact, inline(never))]
    fn advance(&mut self, delta: &Vec3, share: Ratio) {
        self.end = self.end.wrapping_add(delta.part(share));
    }
}

impl core::ops::Deref for Trace {
    type Target = Hit;
    #[inline(always)]
    fn deref(&self) -> &Hit {
        &self.nearest.hit
    }
}

impl core::ops::DerefMut for Trace {
    #[inline(always)]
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
    #[cfg_attr(not(compact), inline(always))]
    #[cfg_attr(compact, inline(never))]
    pub(crate) fn lift(&self, shape: &Bounds, start: Vec3, height: Scalar) -> Trace {
        let mut trace = Trace::NONE;
        self.lift_into(&mut trace, shape, &start, height);
        trace
    }

    #[cfg_attr(compact, inline(always))]
    #[cfg_attr(not(compact), inline(never))]
    pub(crate) fn lift_into(
        &self,
        trace: &mut Trace,
        shape: &Bounds,
        start: &Vec3,
        height: Scalar,
    ) {
        self.trace_into::<true>(trace, shape, start, &mut Vec3::vertical(height));
    }

    #[cfg_attr(not(compact), inline(always))]
    #[cfg_attr(compact, inline(never))]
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
        if trace.is_clear() {
            trace.end = trace.end.wrapping_add(*delta);
        } else if trace.fraction != Ratio::ZERO {
            self.stop_short(trace, shape, delta);
        }
    }

    /// A clear sweep is exact, but the end of a partial one is rounded. If that puts it inside a
    /// solid, the shape stays put.
    #[cfg_attr(compact, inline(always))]
    #[cfg_attr(not(compact), inline(never))]
    fn stop_short(&self, trace: &mut Trace, shape: &Bounds, delta: &Vec3) {
        trace.advance(delta, trace.fraction);
        if trace.nearest.grazes && self.is_inside(shape, &trace.end) {
            trace.advance(delta, trace.fraction.negated());
            trace.fraction = Ratio::ZERO;
        }
    }

    /// [`Self::sweep`], into a trace that the caller has to spare. Its end is left alone.
    #[inline(always)]
    pub(crate) fn sweep_into(&self, trace: &mut Trace, shape: &Bounds, start: &Vec3, delta: &Vec3) {
        trace.nearest = Nearest::NONE;
        self.search::<false>(&mut trace.nearest, shape, start, delta);
    }
}
