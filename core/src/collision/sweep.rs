//! Moving a box in a straight line until something stops it.

use core::borrow::Borrow;

use super::brush::{Brush, Meeting};
use super::surface::{BodyId, Surface};
use crate::math::{Bounds, Dir, Ratio, Scalar, Vec3, units};

/// A box to move through the solids.
///
/// The contract, for each convex solid. A *gap* is how far the box's nearest corner is in front of
/// one of the solid's planes, at the start or at the end of the move.
///
/// 1. The solid is missed if a plane has a positive start gap, and an end gap that is above
///    `reach` or no smaller.
/// 2. With no positive start gap the box starts inside; touching counts. If it also ends inside
///    it is trapped. Otherwise that solid does not block it.
/// 3. The box enters where its last positive gap has shrunk to `skin`, and leaves where it first
///    comes within `skin` of a plane that it ends in front of. It hits if it enters first.
/// 4. The smallest fraction wins, and the solid of lowest [`order`](Brush::order) wins a tie.
///    Among the polygons of a mesh, fractions are compared before they are raised to 0.
///
/// So a clear move never ends inside a solid that it did not start in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sweep {
    /// The box at the start.
    pub from: Bounds,
    /// The move.
    pub delta: Vec3,
    /// The gap left at a hit.
    pub skin: Scalar,
    /// An approach that ends within this gap hits. It is at most `skin`.
    pub reach: Scalar,
    /// A body to pass through, or [`BodyId::STATIC`] for none.
    pub ignore: BodyId,
    /// Where moving bodies are; see [`Rules::time_us`](crate::Rules::time_us).
    pub time_us: u64,
}

/// How a [`Sweep`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hit {
    /// The share of the move that is free: exactly 1 if all of it is.
    pub fraction: Ratio,
    /// Points out of the plane that was hit. It is zero when clear or trapped.
    pub normal: Dir,
    /// What was hit.
    pub surface: Surface,
    /// The box began touching or inside a solid.
    pub started_inside: bool,
    /// It would also end inside that solid, so the fraction is 0.
    pub trapped: bool,
}

impl Hit {
    /// Nothing was in the way.
    pub const CLEAR: Self = Self {
        fraction: Ratio::ONE,
        normal: Dir::ZERO,
        surface: Surface::SOLID,
        started_inside: false,
        trapped: false,
    };

    /// The box starts and ends inside a solid.
    pub const TRAPPED: Self =
        Self { fraction: Ratio::ZERO, started_inside: true, trapped: true, ..Self::CLEAR };

    /// Whether the whole move is free.
    #[inline]
    pub fn is_clear(&self) -> bool {
        self.fraction == Ratio::ONE
    }

    /// The result of one sweep through two sets of solids. `self` wins a tie.
    pub fn or(self, later: Self) -> Self {
        let first = if later.trapped || later.fraction < self.fraction { later } else { self };
        Self { started_inside: self.started_inside || later.started_inside, ..first }
    }
}

impl Sweep {
    /// The longest move along any axis.
    pub const LONGEST: Scalar = units(65_000.0);

    /// A box moved by `delta`, with no skin, at time 0. A longer move than [`Self::LONGEST`] is
    /// shortened, and keeps its direction.
    pub fn new(from: Bounds, delta: Vec3) -> Self {
        Self { from, delta: delta.shortened_to(Self::LONGEST), ..Self::default() }
    }

    /// A point moved by `delta`.
    ///
    /// ```
    /// use strafix::{Collision, Dir, Floor, Sweep, Vec3};
    /// let ray = Sweep::ray(Vec3::whole(0, 0, 50), Vec3::whole(200, 0, -100));
    /// let hit = Floor.sweep(&ray);
    /// assert_eq!((ray.travelled(&hit), hit.normal), (Vec3::whole(100, 0, -50), Dir::UP));
    /// ```
    pub fn ray(start: Vec3, delta: Vec3) -> Self {
        Self::new(Bounds::point(start), delta)
    }

    /// How far the box got.
    pub fn travelled(&self, hit: &Hit) -> Vec3 {
        self.delta.part(hit.fraction)
    }

    /// A box that every solid which can affect this sweep overlaps.
    #[inline(never)]
    pub fn region(&self) -> Bounds {
        self.from.stretched(&self.stretch())
    }

    /// Carries out the contract on these brushes, passing through those that do not block.
    pub fn through<'a>(&self, brushes: impl IntoIterator<Item: Borrow<Brush<'a>>>) -> Hit {
        self.through_visited(|_, visit| brushes.into_iter().for_each(|brush| visit(brush.borrow())))
    }

    /// [`Self::through`] the brushes that `visit_near` finds in a region.
    #[inline(always)]
    pub(crate) fn through_visited(
        &self,
        visit_near: impl FnOnce(&Bounds, &mut dyn FnMut(&Brush<'_>)),
    ) -> Hit {
        let (region, mut hit) = (self.region(), Hit::CLEAR);
        let mut nearest = Nearest::new(&mut hit);
        visit_near(&region, &mut |brush| nearest.consider(self, &region, brush));
        hit
    }

    /// [`Self::region`], for callers that have ruled out overflow.
    #[inline(always)]
    pub(crate) fn region_within_range(&self) -> Bounds {
        self.from.wrapping_stretched(&self.stretch())
    }

    /// How far the sweep looks beyond `from`. Reach counts only in the direction of travel, which
    /// makes missing the region the whole of rule 1 for a brush's axial planes.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn stretch(&self) -> Bounds {
        let zero = Scalar::ZERO;
        Bounds::new(
            self.delta.map(|d| if d < zero { d.wrapping_sub(self.reach) } else { zero }),
            self.delta.map(|d| if d > zero { d.wrapping_add(self.reach) } else { zero }),
        )
    }
}

/// Rule 4 of [`Sweep`]: keeps the first hit, in whatever order the brushes come.
pub(crate) struct Nearest<'a> {
    hit: &'a mut Hit,
    /// The hit's fraction before it was raised to 0.
    rank: Ratio,
    order: u32,
}

impl<'a> Nearest<'a> {
    /// `hit` must start clear.
    #[inline(always)]
    pub(crate) fn new(hit: &'a mut Hit) -> Self {
        Self { hit, rank: Ratio::ONE, order: u32::MAX }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn consider(&mut self, sweep: &Sweep, region: &Bounds, brush: &Brush<'_>) {
        if !brush.bounds.overlaps(region) || !brush.surface.stops(sweep.ignore) {
            return;
        }
        match brush.meet(sweep) {
            Meeting::Missed => {}
            Meeting::Left => self.hit.started_inside = true,
            Meeting::Trapped => (*self.hit, self.rank) = (Hit::TRAPPED, Ratio::MIN),
            Meeting::Entered(rank, normal) => {
                if rank < self.rank || (rank == self.rank && brush.order < self.order) {
                    (self.hit.fraction, self.hit.normal) = (rank.max(Ratio::ZERO), normal);
                    (self.hit.surface, self.rank, self.order) = (brush.surface, rank, brush.order);
                }
            }
        }
    }
}
