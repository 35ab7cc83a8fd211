//! Ramp recovery: an airborne slide that gets nowhere backs off the ramp and tries again.

use super::slide::Slide;
use super::space::Trace;
use super::{NEIGHBOURS, by_signs};
use crate::context::Tick;
use crate::math::{Bounds, Dir, Ratio, Scalar, Vec3, units};

/// All the passes together back off by less than the smallest hull, so no wall is ever crossed.
const BACK_OFF: Scalar = units(0.2);
const SEARCH_GROWTH: Scalar = units(0.4);

pub(super) struct Recovery {
    state: State,
    /// From the player to where the next sweep is aimed from.
    offset: Vec3,
    plane: Dir,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Sliding,
    /// The latest sweep was thrown away.
    Stalled,
    /// A search has chosen the plane.
    Found,
}

impl Recovery {
    pub(super) const NEW: Self =
        Self { state: State::Sliding, offset: Vec3::ZERO, plane: Dir::ZERO };
}

impl Tick<'_, '_> {
    /// One pass of the slide, or false if recovery used it up. `trace` holds the latest sweep.
    #[inline(never)]
    pub(super) fn recovering_pass(
        &mut self,
        trace: &mut Trace,
        recovery: &mut Recovery,
        slide: &mut Slide,
        pass: u16,
    ) -> bool {
        if recovery.state == State::Stalled {
            let is_new = |plane: &Dir| !plane.is_zero() && *plane != recovery.plane;
            let listed = || slide.planes.iter().copied().rfind(is_new);
            let Some(plane) = Some(trace.hit.normal).filter(is_new).or_else(listed) else {
                recovery.plane = self.search_for_ramp(slide, &recovery.offset, pass);
                recovery.state =
                    if recovery.plane.is_zero() { State::Sliding } else { State::Found };
                return false;
            };
            recovery.plane = plane;
        }

        let backs_off = recovery.state != State::Sliding;
        if backs_off {
            slide.base = self.clip(self.player.velocity, recovery.plane);
            self.player.velocity = slide.base.copied();
            recovery.offset = recovery.offset.advanced(recovery.plane, BACK_OFF);
        }
        let (mut start, mut way) = (self.player.position, self.rest_of_move(slide));
        *(if backs_off { &mut start } else { &mut way }) += recovery.offset;
        self.space.trace_into(trace, self.hull, &start, &mut way);
        if backs_off {
            trace.hit.normal = recovery.plane;
        }
        if trace.hit.fraction == Ratio::ZERO || trace.hit.started_inside {
            recovery.state = State::Stalled;
            return false;
        }
        (recovery.state, recovery.offset) = (State::Sliding, Vec3::ZERO);
        true
    }

    /// The mean normal of what slightly larger hulls hit, from all round the player.
    #[inline(never)]
    fn search_for_ramp(&self, slide: &Slide, offset: &Vec3, pass: u16) -> Dir {
        let radius = SEARCH_GROWTH.wrapping_mul_int(pass.into());
        let (start, way) = (self.player.position + *offset, self.rest_of_move(slide));
        let mut sum = Vec3::ZERO;
        let (half, quarter) = (radius / 2, radius / 4);
        for signs in &NEIGHBOURS {
            let shift = by_signs(signs, radius, -radius);
            let growth =
                Bounds::new(by_signs(signs, -quarter, half), by_signs(signs, half, -quarter));
            let shape = self.hull.stretched(&growth);
            let hit = self.space.sweep(&shape, start + shift, way - shift - shift);
            if hit.fraction > Ratio::ZERO && !hit.started_inside {
                sum += hit.normal.times(units(4096.0));
            }
        }
        sum.direction()
    }
}
