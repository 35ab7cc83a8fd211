//! The level as one tick sees it: the brushes near the player, and behind them all the rest.

mod search;
mod trace;

pub(crate) use trace::Trace;

use crate::collision::{BodyId, Brush, Collision, Kind, Kinds, Nearby, Sweep};
use crate::math::{Bounds, Scalar, Vec3, units};
use crate::rules::Rules;

/// A player this near to the origin cannot reach the edge of the range in one tick, so their
/// queries need no saturation.
const SAFE_ZONE: Scalar = units(100_000.0);

/// What [`Space::may_have`] is asked about.
const VOLUMES: Kinds = Kinds::MOVING
    .union(Kinds::only(Kind::Ladder))
    .union(Kinds::only(Kind::Water))
    .union(Kinds::only(Kind::Trigger));

pub(crate) struct Space<'a> {
    near_edge: bool,
    /// Which of the [`VOLUMES`] are among the nearby brushes.
    listed: Kinds,
    /// A body that sweeps pass through.
    pub ignore: BodyId,
    pub world: &'a dyn Collision,
    pub rules: &'a Rules,
    nearby: Nearby<'a>,
}

impl<'a> Space<'a> {
    /// It has no brushes until [`Self::gather`].
    #[inline(always)]
    pub(crate) fn new(world: &'a dyn Collision, rules: &'a Rules, time_us: u64) -> Self {
        let nearby = Nearby::new(time_us);
        Self { world, rules, ignore: BodyId::STATIC, near_edge: false, listed: Kinds::NONE, nearby }
    }

    /// Makes the tick's one broad-phase query. The region is a guess: a query that leaves it asks
    /// the level, and gets the same answer.
    #[inline(always)]
    pub(crate) fn gather(&mut self, position: &Vec3, velocity: &Vec3) {
        let travel = velocity.map(|speed| speed >> self.rules.travel_shift);
        let region = Sweep::region_of(&self.rules.surroundings, position, &travel, Scalar::ZERO);
        self.nearby.set_region(region);
        if !position.is_within(SAFE_ZONE) {
            self.go_anywhere();
        }
        self.world.gather(&mut self.nearby);
        if self.kinds().meets(VOLUMES) {
            self.listed = self.nearby.listed();
        }
    }

    /// Allows for the player being anywhere in the range, for the rest of the tick.
    pub(crate) fn go_anywhere(&mut self) {
        self.near_edge = true;
        self.nearby.distrust();
    }

    #[inline]
    pub(crate) fn is_near_edge(&self) -> bool {
        self.near_edge
    }

    /// What the level holds anywhere.
    #[inline]
    pub(crate) fn kinds(&self) -> Kinds {
        self.nearby.anywhere()
    }

    /// False only if none of these [`VOLUMES`] touches `region`. `region` may have overflowed
    /// only near the edge, where this is true.
    #[inline]
    pub(crate) fn may_have(&self, kinds: Kinds, region: &Bounds) -> bool {
        self.listed.meets(kinds) || self.nearby.covering(region).is_none()
    }

    pub(crate) fn time_us(&self) -> u64 {
        self.nearby.time_us()
    }

    /// The nearest position that the feet may take.
    pub(crate) fn in_range(&self, position: Vec3) -> Vec3 {
        position.limited(self.rules.position_limit)
    }

    /// Whether a point is in a volume of this kind.
    pub(crate) fn is_in(&self, kind: Kind, point: Vec3) -> bool {
        let (point, mut found) = (Bounds::point(point), false);
        if !self.may_have(Kinds::only(kind), &point) {
            return false;
        }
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
}
