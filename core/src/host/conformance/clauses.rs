//! What must hold for every answer.

use super::Fault;
use crate::{BodyId, Bounds, Brush, Collision, Distance, Grip, Hit, Kind, Nearby, Ratio};
use crate::{Scalar, Sweep, Vec3, units};

/// How many places along a move are tested for solids that it passed through.
const SAMPLES: i32 = 16;

pub(super) fn check(level: &dyn Collision, sweep: &Sweep, hit: &Hit) -> Result<(), Fault> {
    let case = Case { level, sweep, hit };
    let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
    require(level.sweep(sweep) == *hit, Fault::Unrepeatable)?;
    require(case.is_well_formed(), Fault::Malformed)?;
    require(hit.started_inside == case.is_inside(sweep.from), Fault::StartedInside)?;
    require(!hit.trapped || case.is_inside(sweep.from.moved(sweep.delta)), Fault::Trapped)?;
    if !hit.is_clear() && !hit.trapped {
        require(case.has_an_opposing_normal(), Fault::Normal)?;
        require(hit.surface.stops(sweep.ignore) && hit.surface.grip <= Grip::ONE, Fault::Surface)?;
        require(case.leaves_a_skin(), Fault::NoSkin)?;
        require(case.is_inside(case.end().grown(case.slack())), Fault::StoppedShort)?;
        require(case.can_ignore_the_body(), Fault::Ignore)?;
    }
    require(hit.started_inside || case.stays_outside(), Fault::PassedThrough)?;
    require(case.finds_the_same_volumes(), Fault::Volumes)?;
    require(case.gathers_the_same(), Fault::Gather)
}

struct Case<'a> {
    level: &'a dyn Collision,
    sweep: &'a Sweep,
    hit: &'a Hit,
}

impl Case<'_> {
    fn is_inside(&self, from: Bounds) -> bool {
        self.level.sweep(&Sweep { from, delta: Vec3::ZERO, ..*self.sweep }).trapped
    }

    fn end(&self) -> Bounds {
        self.sweep.from.moved(self.sweep.travelled(self.hit))
    }

    /// The contract lets a move cut a corner, or stop short, by up to a skin and a rounding.
    fn slack(&self) -> Vec3 {
        Vec3::splat((self.sweep.skin * 2).max(units(1.0 / 256.0)))
    }

    fn is_well_formed(&self) -> bool {
        let Hit { fraction, normal, started_inside, trapped, .. } = *self.hit;
        (Ratio::ZERO..=Ratio::ONE).contains(&fraction)
            && (!trapped || (started_inside && fraction == Ratio::ZERO))
            && (normal.is_zero() || !(trapped || self.hit.is_clear()))
    }

    fn has_an_opposing_normal(&self) -> bool {
        self.sweep.delta.dot(self.hit.normal) < Distance::ZERO
    }

    fn leaves_a_skin(&self) -> bool {
        let bare = Sweep { skin: Scalar::ZERO, reach: Scalar::ZERO, ..*self.sweep };
        self.sweep.skin == Sweep::HAIR
            || self.hit.fraction == Ratio::ZERO
            || self.level.sweep(&bare).fraction != self.hit.fraction
    }

    fn can_ignore_the_body(&self) -> bool {
        let ignore = self.hit.surface.body;
        ignore == BodyId::STATIC || {
            let again = self.level.sweep(&Sweep { ignore, ..*self.sweep });
            again.is_clear() || again.trapped || again.surface.body != ignore
        }
    }

    fn stays_outside(&self) -> bool {
        let (core, path) = (self.sweep.from.grown(-self.slack()), self.sweep.travelled(self.hit));
        let at = |sample| core.moved(path.times(Ratio::ONE / SAMPLES * sample));
        let ends_inside = self.hit.is_clear() && self.is_inside(self.end());
        !ends_inside && (1..=SAMPLES).all(|sample| !self.is_inside(at(sample)))
    }

    fn finds_the_same_volumes(&self) -> bool {
        let (own, time_us) = (self.sweep.from, self.sweep.time_us);
        let touched = |region: Bounds| {
            let mut count = 0;
            self.level.volumes(&region, time_us, &mut |brush| count += self.counts(brush));
            count
        };
        touched(own) == touched(own.grown(Vec3::whole(128, 128, 128)))
    }

    /// 1 for a volume that the box starts in.
    fn counts(&self, brush: &Brush<'_>) -> usize {
        let is_volume = brush.surface.kind != Kind::Solid || brush.surface.body != BodyId::STATIC;
        usize::from(is_volume && brush.touches(&self.sweep.from))
    }

    fn gathers_the_same(&self) -> bool {
        let (region, mut nearby) = (self.sweep.region(), Nearby::new(self.sweep.time_us));
        nearby.set_region(region);
        self.level.gather(&mut nearby);
        nearby.covering(&region).is_none_or(|list| {
            let mut volumes = 0;
            let count = &mut |brush: &Brush<'_>| volumes += self.counts(brush);
            self.level.volumes(&region, self.sweep.time_us, count);
            self.sweep.through(list) == *self.hit
                && list.iter().map(|brush| self.counts(brush)).sum::<usize>() == volumes
        })
    }
}
