//! Ramp recovery: an airborne slide that gets nowhere backs off the ramp and tries again.

use super::slide::Slide;
use super::{NEIGHBOURS, by_signs};
use crate::math::{Bounds, Dir, Ratio, Scalar, Vec3, units};
use crate::movement::context::Tick;
use crate::movement::space::Trace;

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

    /// Takes the latest plane hit that is not the one just tried. Returns false if there is none.
    fn choose_plane(&mut self, trace: &Trace, slide: &Slide) -> bool {
        let is_new = |plane: &&Dir| !plane.is_zero() && **plane != self.plane;
        let listed = || slide.planes.iter().rfind(is_new);
        let Some(plane) = Some(&trace.normal).filter(is_new).or_else(listed) else { return false };
        self.plane = *plane;
        true
    }
}

impl Tick<'_> {
    /// One pass of the slide, or false if recovery used it up. `trace` holds the latest sweep.
    #[inline]
    pub(super) fn recovering_pass(
        &mut self,
        trace: &mut Trace,
        recovery: &mut Recovery,
        slide: &mut Slide,
        pass: u16,
    ) -> bool {
        if recovery.state == State::Stalled && !recovery.choose_plane(trace, slide) {
            self.search_for_ramp(trace, recovery, slide, pass);
            return false;
        }
        self.back_off_and_trace(trace, recovery, slide)
    }

    #[inline(never)]
    fn back_off_and_trace(
        &mut self,
        trace: &mut Trace,
        recovery: &mut Recovery,
        slide: &mut Slide,
    ) -> bool {
        let backs_off = recovery.state != State::Sliding;
        if backs_off {
            slide.base = self.clipped(self.player.velocity, &recovery.plane);
            self.player.velocity = slide.base;
            recovery.offset = recovery.offset.advanced(recovery.plane, BACK_OFF);
        }
        let (mut start, mut way) = (self.player.position, self.rest_of_move(slide));
        *(if backs_off { &mut start } else { &mut way }) += recovery.offset;
        *trace = self.space.trace(self.hull, start, way);
        if backs_off {
            trace.normal = recovery.plane;
        }
        if trace.fraction == Ratio::ZERO || trace.started_inside {
            recovery.state = State::Stalled;
            return false;
        }
        (recovery.state, recovery.offset) = (State::Sliding, Vec3::ZERO);
        true
    }

    /// Takes the mean normal of what slightly larger hulls hit, from all round the player.
    #[inline(never)]
    fn search_for_ramp(
        &self,
        trace: &mut Trace,
        recovery: &mut Recovery,
        slide: &Slide,
        pass: u16,
    ) {
        let (way, mut sum) = (self.rest_of_move(slide), Vec3::ZERO);
        for signs in &NEIGHBOURS {
            let Feeler { shape, start, way } = &self.feeler(signs, &recovery.offset, &way, pass);
            **trace = self.space.sweep(shape, *start, *way);
            if trace.fraction > Ratio::ZERO && !trace.started_inside {
                sum += trace.normal.times(units(4096.0));
            }
        }
        recovery.plane = sum.direction();
        recovery.state = if recovery.plane.is_zero() { State::Sliding } else { State::Found };
    }

    fn feeler(&self, signs: &[i8; 3], offset: &Vec3, way: &Vec3, pass: u16) -> Feeler {
        let radius = SEARCH_GROWTH.wrapping_mul_int(pass.into());
        let (half, quarter, shift) = (radius / 2, radius / 4, by_signs(signs, radius, -radius));
        let growth = Bounds::new(by_signs(signs, -quarter, half), by_signs(signs, half, -quarter));
        Feeler {
            shape: self.hull.stretched(&growth),
            start: self.player.position + *offset + shift,
            way: *way - shift - shift,
        }
    }
}

/// One sweep of the search for a ramp.
struct Feeler {
    shape: Bounds,
    start: Vec3,
    way: Vec3,
}
