//! Ramp recovery: an airborne slide that gets nowhere backs off the ramp and tries again.

use super::level::{Hull, Trace};
use super::slide::Slide;
use super::unstick::neighbours;
use super::vector::{Vector, ZERO};
use super::{Mechanic, Tick};

#[derive(Default)]
pub struct Recovery {
    active: bool,
    /// Where the next pass aims from.
    origin: Vector,
    last_aim: Vector,
    plane: Vector,
    discarded_normal: Vector,
    just_searched: bool,
}

impl Recovery {
    pub fn aim_from(&mut self, position: Vector) {
        self.origin = position;
    }
}

impl Tick<'_> {
    /// One pass's sweep and where it ends, or `None` if ramp recovery used the pass up.
    pub(super) fn sweep_pass(&mut self, slide: &mut Slide, pass: u16) -> Option<(Trace, Vector)> {
        if slide.recovery.active && !self.back_off_ramp(slide, pass) {
            return None;
        }
        let recovery = &mut slide.recovery;
        let from = if recovery.active { recovery.origin } else { self.player.position };
        recovery.last_aim = recovery.origin + self.rest_of_move();
        let (mut trace, end) = self.trace(from, recovery.last_aim - from);
        if recovery.active {
            trace.normal = recovery.plane;
        }
        recovery.active = self.rules.slide.ramp_recovery
            && !self.meets_surfaces()
            && pass > 0
            && !self.player.on_ground
            && (trace.fraction == 0.0 || trace.started_inside);
        recovery.discarded_normal = trace.normal;
        (!recovery.active).then_some((trace, end))
    }

    /// Steps away from the plane that stalled the slide. Returns false after a search.
    fn back_off_ramp(&mut self, slide: &mut Slide, pass: u16) -> bool {
        self.note(Mechanic::RampRecovery);
        let recovery = &mut slide.recovery;
        if !std::mem::take(&mut recovery.just_searched) {
            let newest_first = slide.planes.iter().rev().copied();
            let mut known = std::iter::once(recovery.discarded_normal).chain(newest_first);
            let Some(plane) =
                known.find(|&plane| plane != ZERO && (plane - recovery.plane).largest() > 1e-12)
            else {
                recovery.plane = self.search_for_ramp(recovery, 0.4 * f64::from(pass));
                recovery.active = recovery.plane != ZERO;
                recovery.just_searched = recovery.active;
                return false;
            };
            recovery.plane = plane;
        }
        slide.base = self.clip(self.player.velocity, recovery.plane);
        self.player.velocity = slide.base;
        recovery.origin += self.nudge.vector(recovery.plane * 0.2);
        true
    }

    fn search_for_ramp(&self, recovery: &Recovery, radius: f64) -> Vector {
        let mut sum = ZERO;
        for offset in neighbours().into_iter().map(|cell| cell * radius) {
            let hull = Hull {
                min: self.hull().min - offset.map(|k| if k > 0.0 { k / 4.0 } else { k / 2.0 }),
                max: self.hull().max + offset.map(|k| if k > 0.0 { k / 2.0 } else { k / 4.0 }),
            };
            let from = recovery.origin + offset;
            let trace = self.sweep_box(hull, from, recovery.last_aim - offset - from);
            if trace.fraction > 0.0 && !trace.started_inside {
                sum += trace.normal;
            }
        }
        // Whether this equals a plane that is already known turns on its last bit, even on an axis.
        self.nudge.vector(sum * 4096.0).unit() * (self.nudge.number(65_536.0) / 65_536.0)
    }
}
