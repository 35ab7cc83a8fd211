//! The two ways in which a slide turns its velocity after a hit.

use super::clip::ROUNDING;
use super::slide::{Next, Slide};
use crate::context::Tick;
use crate::math::{Dir, Fixed32, Ratio, Scalar, Vec3, ratio, units};
use crate::rules::SlidePlanes;

/// With accumulated planes, a velocity must leave a plane this fast to count as clear of it.
const CLEAR_SPEED: Scalar = units(0.1);
/// Accumulated planes nearer in direction than this count as one.
const SAME_PLANE: Ratio = ratio(0.99);
/// Ramp recovery pushes off this fast from a plane that it has hit twice.
const PUSH_OFF_SPEED: Scalar = units(20.0);

impl Tick<'_, '_> {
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
            slide.base = self.clip(slide.base, normal);
            self.player.velocity = slide.base;
            return Next::Sweep;
        }

        let mut velocity = slide.base;
        let found = slide.planes.iter().enumerate().any(|(own, &plane)| {
            velocity = self.clip(slide.base, plane);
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

    /// Clips the current velocity, and the end velocity alongside it, to all planes so far.
    #[inline(never)]
    pub(super) fn deflect_current(&mut self, slide: &mut Slide, normal: Dir) -> Next {
        if slide.planes.is_empty() {
            // The direction of travel acts as a plane, so that the slide never turns back.
            if !self.contact.is_zero() {
                let _ = slide.planes.push(self.contact);
            }
            let _ = slide.planes.push(slide.entry.direction());
        }
        let velocity = self.player.velocity;
        if !slide.planes.is_full()
            && slide.planes.iter().any(|plane| plane.dot(normal) > SAME_PLANE)
        {
            self.player.velocity = velocity.advanced(normal, Scalar::ONE);
            return Next::Sweep;
        }
        if slide.planes.push(normal).is_err() {
            return Next::Halt;
        }

        let enters = |velocity: Vec3, plane: Dir| velocity.along(plane) < CLEAR_SPEED;
        let planes = || slide.planes.iter().copied().enumerate();
        let Some((first_index, first)) = planes().find(|&(_, plane)| enters(velocity, plane))
        else {
            return Next::Sweep;
        };
        let (mut current, mut end) = (velocity, slide.base);
        self.clip_both(&mut current, &mut end, first);
        for (second_index, second) in planes() {
            if second_index == first_index || !enters(current, second) {
                continue;
            }
            self.clip_both(&mut current, &mut end, second);
            if current.dot(first).is_negative() {
                let crease = self.crease(first, second);
                (current, end) = (along_crease(velocity, crease), along_crease(slide.base, crease));
                let is_third = |index| index != first_index && index != second_index;
                if planes().any(|(index, plane)| is_third(index) && enters(current, plane)) {
                    return Next::Halt;
                }
            }
        }
        (self.player.velocity, slide.base) = (current, end);
        Next::Sweep
    }

    /// Without gravity the two are equal, and one clip serves.
    fn clip_both(&self, current: &mut Vec3, end: &mut Vec3, normal: Dir) {
        let equal = current == end;
        *current = self.clip(*current, normal);
        *end = if equal { *current } else { self.clip(*end, normal) };
    }

    fn crease(&self, first: Dir, second: Dir) -> Dir {
        let crease = first.cross(second);
        if self.rules.slide.normalise_crease { crease.normalised() } else { crease }
    }
}

#[inline(never)]
fn along_crease(velocity: Vec3, crease: Dir) -> Vec3 {
    crease.times(velocity.along(crease))
}
