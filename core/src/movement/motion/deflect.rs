//! The three ways in which a slide turns its velocity after a hit.

use super::clip::ROUNDING;
use super::faces::{Confined, along_crease, confined, pressed_to};
use super::slide::{Next, Slide};
use crate::math::{Dir, Fixed32, Ratio, Scalar, Vec3, ratio, rescaled, units};
use crate::movement::context::Tick;
use crate::rules::SlidePlanes;

/// With accumulated planes, a velocity must leave a plane this fast to count as clear of it.
const CLEAR_SPEED: Scalar = units(0.1);
/// Accumulated planes nearer in direction than this count as one.
const SAME_PLANE: Ratio = ratio(0.99);
/// Ramp recovery pushes off this fast from a plane that it has hit twice.
const PUSH_OFF_SPEED: Scalar = units(20.0);

impl Tick<'_> {
    /// Clips an earlier velocity to whichever one plane leaves it clear of the others.
    #[inline(never)]
    pub(super) fn deflect_base(&mut self, slide: &mut Slide, normal: Dir) -> Next {
        if slide.planes.push(normal).is_err() {
            return Next::Halt;
        }
        let in_flight = !self.player.on_ground && !self.player.on_ladder;
        if slide.planes.len() == 1
            && in_flight
            && self.rules.slide.planes == SlidePlanes::SinceProgress
        {
            self.clip(&mut slide.base, &normal);
            self.player.velocity = slide.base;
            return Next::Sweep;
        }

        let mut velocity = slide.base;
        let found = slide.planes.iter().enumerate().any(|(own, &plane)| {
            velocity = self.clipped(slide.base, &plane);
            let clears = |other: &Dir| velocity.along(*other) >= ROUNDING.negated();
            slide.planes.iter().enumerate().all(|(index, other)| index == own || clears(other))
        });
        if !found {
            let [first, second] = slide.planes[..] else { return Next::Halt };
            if first == second && self.rules.slide.ramp_recovery {
                self.player.velocity =
                    slide.base.advanced(first, PUSH_OFF_SPEED).with_z(velocity.z);
                return Next::Finish;
            }
            velocity = along_crease(velocity, self.crease(first, second));
        }
        self.player.velocity = velocity;
        // Turning back is how a player would jitter in a corner.
        if velocity.agrees_with(slide.entry) { Next::Sweep } else { Next::Halt }
    }

    /// Takes the nearest velocity that all the faces within the skin leave open.
    pub(super) fn deflect_along_faces(&mut self, slide: &mut Slide, normal: Dir) -> Next {
        slide.planes.retain(|&plane| plane != normal);
        if slide.planes.is_full() {
            slide.planes.clear();
        }
        let _ = slide.planes.push(normal);
        let mut way = confined(slide.base, &slide.planes);
        // Turning back is how a player would jitter in a corner, so its other side counts too.
        if !way.vector.agrees_with(slide.entry) && !slide.previous.is_zero() {
            let crease = normal.cross(slide.previous).normalised();
            let vector = confined(along_crease(slide.base, crease), &slide.planes).vector;
            way = Confined { vector, along: [normal, slide.previous] };
        }
        if !way.along[1].is_zero() {
            [slide.latest, slide.previous] = way.along;
        }
        let bounce = (way.vector - slide.base).part(self.rules.slide.overclip.minus(Ratio::ONE));
        self.player.velocity = way.vector + bounce;
        slide.hops = self.rules.slide.hop_keeps_uphill_speed
            && slide.planes.len() == 1
            && self.hops_uphill(slide.base, way.vector, normal);
        if slide.hops {
            let (level, lean) = (slide.base.horizontal(), normal.to_long_vector().z);
            let rise = rescaled(level.along(-normal), Dir::UP.to_long_vector().z, lean);
            self.player.velocity = pressed_to(level.with_z(rise), normal);
        }
        Next::Sweep
    }

    /// Clips the current velocity, and the end velocity alongside it, to all planes so far.
    #[inline(never)]
    pub(super) fn deflect_current(&mut self, slide: &mut Slide, normal: &Dir) -> Next {
        if slide.planes.is_empty() {
            // The direction of travel acts as a plane, so that the slide never turns back.
            if !self.contact.is_zero() {
                let _ = slide.planes.push(self.contact);
            }
            let _ = slide.planes.push(slide.entry.direction());
        }
        if slide.planes.is_full() {
            return Next::Halt;
        }
        if slide.planes.iter().any(|plane| plane.is_nearer_than(*normal, SAME_PLANE)) {
            self.add_velocity(normal.times(Scalar::ONE));
            return Next::Sweep;
        }
        let _ = slide.planes.push(*normal);

        let planes = &slide.planes[..];
        let mut pair = [self.player.velocity, slide.base];
        let Some(first) = planes.iter().find(|plane| enters(&pair[0], plane)) else {
            return Next::Sweep;
        };
        self.clip_both(&mut pair, first);
        for second in planes {
            if core::ptr::eq(first, second) || !enters(&pair[0], second) {
                continue;
            }
            self.clip_both(&mut pair, second);
            if pair[0].dot(*first).is_negative()
                && !self.follow_crease(&mut pair, slide, first, second)
            {
                return Next::Halt;
            }
        }
        [self.player.velocity, slide.base] = pair;
        Next::Sweep
    }

    /// Without gravity the two velocities are equal, and one clip serves.
    #[inline]
    fn clip_both(&self, [current, end]: &mut [Vec3; 2], normal: &Dir) {
        let equal = current.z == end.z && current == end;
        self.clip(current, normal);
        if equal {
            *end = *current;
        } else {
            self.clip(end, normal);
        }
    }

    /// Returns false if a third plane is in the way.
    fn follow_crease(
        &self,
        pair: &mut [Vec3; 2],
        slide: &Slide,
        first: &Dir,
        second: &Dir,
    ) -> bool {
        let crease = self.crease(*first, *second);
        *pair = [along_crease(self.player.velocity, crease), along_crease(slide.base, crease)];
        let is_third = |plane| !core::ptr::eq(plane, first) && !core::ptr::eq(plane, second);
        !slide.planes.iter().any(|plane| is_third(plane) && enters(&pair[0], plane))
    }

    fn crease(&self, first: Dir, second: Dir) -> Dir {
        let crease = first.cross(second);
        if self.rules.slide.normalise_crease { crease.normalised() } else { crease }
    }
}

#[inline]
fn enters(velocity: &Vec3, plane: &Dir) -> bool {
    !velocity.reaches(*plane, CLEAR_SPEED)
}
