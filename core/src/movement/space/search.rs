//! Sweeps and overlap tests: answered from the nearby brushes when possible, else by the level.
//!
//! Most of a tick's sweeps are straight up or down. Callers say so with `VERTICAL`, and get a
//! copy of the search that is cut down to that.

use super::Space;
use crate::collision::{AT_SKIN, Hit, Nearest, Sweep};
use crate::math::{Bounds, Fixed32, Ratio, Scalar, Vec3};
use crate::rules::Contact;

impl Space<'_> {
    /// What stops `shape` on its way from `start`.
    pub(crate) fn sweep(&self, shape: &Bounds, start: Vec3, delta: Vec3) -> Hit {
        let mut nearest = Nearest::NONE;
        self.search::<false>(&mut nearest, shape, &start, &delta);
        nearest.hit
    }

    /// [`Self::sweep`], straight up by `height`.
    pub(crate) fn probe(&self, shape: &Bounds, start: Vec3, height: Scalar) -> Hit {
        let mut nearest = Nearest::NONE;
        self.search::<true>(&mut nearest, shape, &start, &Vec3::vertical(height));
        nearest.hit
    }

    /// `nearest` must start as `NONE`.
    #[inline(always)]
    pub(crate) fn search<const VERTICAL: bool>(
        &self,
        nearest: &mut Nearest,
        shape: &Bounds,
        start: &Vec3,
        delta: &Vec3,
    ) {
        if !self.ask_nearby::<VERTICAL>(nearest, shape, start, delta) {
            self.search_level(nearest, shape, start, delta);
        }
        self.keep_skin(nearest, delta);
    }

    /// Under surface contact the level says where the hull touches, and the skin is added here.
    #[inline(always)]
    pub(super) fn keep_skin(&self, nearest: &mut Nearest, delta: &Vec3) {
        if !nearest.hit.is_clear() && self.rules.hull.contact == Contact::Surface {
            let approach = delta.along(nearest.hit.normal).negated().max(Scalar::ZERO);
            nearest.hit.fraction = short_of(nearest.hit.fraction, approach, self.rules.hull.skin);
            // Other solids kept no skin, so the rounded stop may be in one.
            nearest.grazes = true;
        }
    }

    /// Returns false if the sweep goes beyond the nearby brushes.
    #[inline(always)]
    pub(super) fn ask_nearby<const VERTICAL: bool>(
        &self,
        nearest: &mut Nearest,
        shape: &Bounds,
        start: &Vec3,
        delta: &Vec3,
    ) -> bool {
        let region = Sweep::region_of(shape, start, delta, self.rules.sweep_gaps[1]);
        let Some(brushes) = self.nearby.covering(&region) else { return false };
        if VERTICAL {
            for brush in brushes {
                if !brush.bounds.overlaps(&region) {
                    continue;
                }
                if brush.is_box() {
                    nearest.consider_box_in_place(&self.describe(shape, start, delta), brush);
                } else {
                    nearest.consider(&self.describe(shape, start, delta), brush);
                }
            }
        } else {
            // Such a sweep is seldom made unless it will meet something, so it is described once.
            let sweep = self.describe(shape, start, delta);
            for brush in brushes {
                nearest.consider_if_in(&region, &sweep, brush);
            }
        }
        true
    }

    /// True only if a move comes near to no solid at all. Most moves are such.
    #[inline(always)]
    pub(crate) fn is_open(&self, shape: &Bounds, start: &Vec3, delta: &Vec3) -> bool {
        let region = Sweep::region_of(shape, start, delta, self.rules.sweep_gaps[1]);
        let Some(brushes) = self.nearby.covering(&region) else { return false };
        for brush in brushes {
            if brush.bounds.overlaps(&region) && brush.surface.kind.blocks() {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    pub(super) fn search_level(
        &self,
        nearest: &mut Nearest,
        shape: &Bounds,
        start: &Vec3,
        delta: &Vec3,
    ) {
        nearest.hit = self.ask_level(shape, start, delta);
        // A host's answer is not trusted with the engine's arithmetic, or to end outside.
        nearest.hit.fraction = nearest.hit.fraction.max(Ratio::ZERO).min(Ratio::ONE);
        nearest.grazes = true;
    }

    #[inline(never)]
    fn ask_level(&self, shape: &Bounds, start: &Vec3, delta: &Vec3) -> Hit {
        let mut sweep = self.describe(shape, start, delta);
        if self.is_near_edge() {
            self.fit_in_range(shape, start, &mut sweep);
        }
        self.world.sweep(&sweep)
    }

    #[inline(always)]
    fn describe(&self, shape: &Bounds, start: &Vec3, delta: &Vec3) -> Sweep {
        let [skin, reach] = self.rules.sweep_gaps;
        let (ignore, time_us) = (self.ignore, self.nearby.time_us());
        Sweep { from: shape.wrapping_moved(*start), delta: *delta, skin, reach, ignore, time_us }
    }

    fn fit_in_range(&self, shape: &Bounds, &(mut start): &Vec3, sweep: &mut Sweep) {
        self.cut_to_range(&mut start, &mut sweep.delta);
        sweep.from = shape.moved(start);
    }

    pub(super) fn cut_to_range(&self, start: &mut Vec3, delta: &mut Vec3) {
        *start = self.in_range(*start);
        *delta = self.in_range(*start + *delta) - *start;
    }

    /// Whether `shape` touches or overlaps a solid at `position`.
    #[inline]
    pub(crate) fn is_inside(&self, shape: &Bounds, position: &Vec3) -> bool {
        match self.touches_nearby(shape, position) {
            Some(touches) => touches,
            None => self.ask_level(shape, position, &Vec3::ZERO).started_inside,
        }
    }

    #[inline]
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
        self.is_inside(&Bounds::default(), &point)
    }
}

/// The share of a move that ends `skin` short of a plane, given the share that touches it and how
/// far the whole move approaches it.
fn short_of(touch: Ratio, approach: Scalar, skin: Scalar) -> Ratio {
    let share = touch.minus(skin.minus(Sweep::HAIR).share_of(approach));
    if approach.times(share) < AT_SKIN { Ratio::ZERO } else { share }
}
