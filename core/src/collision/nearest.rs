//! Rule 4 of [`Sweep`]: the first hit, in whatever order the brushes come.

use core::borrow::Borrow;

use super::brush::Brush;
use super::meeting::{Cut, Meeting, Miss};
use super::sweep::{Hit, Sweep};
use crate::math::{Bounds, Ratio};

impl Sweep {
    /// Carries out the contract on these brushes, passing through those that do not block.
    pub fn through<'a>(&self, brushes: impl IntoIterator<Item: Borrow<Brush<'a>>>) -> Hit {
        let (region, mut nearest) = (self.region(), Nearest::NONE);
        for brush in brushes {
            nearest.consider_if_in(&region, self, brush.borrow());
        }
        nearest.hit
    }
}

/// The best of the brushes considered so far.
#[derive(Clone, Copy)]
pub(crate) struct Nearest {
    pub hit: Hit,
    /// The hit's fraction before it was raised to 0.
    rank: Ratio,
    order: u32,
    /// A point on the way to the hit, once rounded, may be inside a solid.
    pub grazes: bool,
}

impl Nearest {
    pub(crate) const NONE: Self =
        Self { hit: Hit::CLEAR, rank: Ratio::ONE, order: u32::MAX, grazes: false };

    /// `region` is the sweep's.
    #[inline(always)]
    pub(crate) fn consider_if_in(&mut self, region: &Bounds, sweep: &Sweep, brush: &Brush<'_>) {
        if brush.bounds.overlaps(region) {
            self.consider(sweep, brush);
        }
    }

    /// For a brush whose bounds overlap the sweep's region.
    #[inline(always)]
    pub(crate) fn consider(&mut self, sweep: &Sweep, brush: &Brush<'_>) {
        if !brush.surface.stops(sweep.ignore) {
            return;
        }
        // The same meeting each way. Apart, its two halves each fit in the registers.
        if brush.is_box() {
            self.consider_box(sweep, brush);
        } else {
            self.consider_planes(sweep, brush);
        }
    }

    /// [`Self::consider`] for a box, which is short if the compiler knows the direction.
    #[inline(always)]
    pub(crate) fn consider_box_in_place(&mut self, sweep: &Sweep, brush: &Brush<'_>) {
        if brush.surface.stops(sweep.ignore) {
            self.note(brush.meet_bounds(sweep, &Cut::WHOLE), brush);
        }
    }

    #[inline(never)]
    fn consider_box(&mut self, sweep: &Sweep, brush: &Brush<'_>) {
        self.note(brush.meet_bounds(sweep, &Cut::WHOLE), brush);
    }

    #[inline(never)]
    fn consider_planes(&mut self, sweep: &Sweep, brush: &Brush<'_>) {
        let mut cut = Cut::WHOLE;
        match brush.cut_by_planes(sweep, &mut cut) {
            Some(miss) => self.note(Meeting::Missed(miss), brush),
            None => self.consider_bounds(sweep, brush, &cut),
        }
    }

    #[inline(never)]
    fn consider_bounds(&mut self, sweep: &Sweep, brush: &Brush<'_>, cut: &Cut) {
        self.note(brush.meet_bounds(sweep, cut), brush);
    }

    #[inline(always)]
    fn note(&mut self, meeting: Meeting, brush: &Brush<'_>) {
        match meeting {
            Meeting::Missed(Miss::Wide) => {}
            Meeting::Missed(Miss::Narrow) => self.grazes = true,
            Meeting::Left => (self.hit.started_inside, self.grazes) = (true, true),
            Meeting::Trapped => (self.hit, self.rank) = (Hit::TRAPPED, Ratio::MIN),
            Meeting::Entered(rank, normal) => {
                if rank < self.rank || (rank == self.rank && brush.order < self.order) {
                    (self.hit.fraction, self.hit.normal) = (rank.max(Ratio::ZERO), normal);
                    (self.hit.surface, self.rank, self.order) = (brush.surface, rank, brush.order);
                }
            }
        }
    }
}
