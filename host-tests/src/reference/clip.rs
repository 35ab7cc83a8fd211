//! Turning a velocity along a plane or a crease.

use strafix::Buttons;

use super::vector::{Real, Vector};
use super::{Mechanic, Tick};

impl Tick<'_> {
    /// Takes away the part of `vector` that runs into or out of a plane.
    pub(super) fn project(&self, vector: Vector, normal: Vector) -> Vector {
        let (outward, overclip) = (vector.dot(normal), self.rules.slide.overclip.real());
        vector - normal * if outward < 0.0 { outward * overclip } else { outward / overclip }
    }

    pub(super) fn clip(&self, velocity: Vector, normal: Vector) -> Vector {
        let slide = &self.rules.slide;
        let drop_small =
            |speed: f64| if speed.abs() < slide.zero_below.real() { 0.0 } else { speed };
        let clipped = self.nudge.changed(velocity, self.project(velocity, normal)).map(drop_small);
        if self.hops_uphill(velocity, clipped, normal) { velocity.flat() } else { clipped }
    }

    pub(super) fn hops_uphill(&self, velocity: Vector, clipped: Vector, normal: Vector) -> bool {
        self.rules.slide.hop_keeps_uphill_speed
            && self.holds(Buttons::JUMP)
            && self.is_standable(normal)
            && clipped.z <= self.rules.footing.lift_off_speed.real()
            && velocity.flat().dot(normal) < 0.0
            && clipped.flat().length() <= velocity.flat().length()
    }

    pub(super) fn crease(&mut self, first: Vector, second: Vector) -> Vector {
        self.note(Mechanic::Crease);
        let crease = first.cross(second);
        if self.rules.slide.normalise_crease { crease.unit() } else { crease }
    }

    /// Turns the velocity along the ground, at the same speed.
    pub(super) fn redirect(&mut self) {
        let velocity = self.player.velocity;
        if velocity.dot(self.contact) != 0.0 {
            let along = self.clip(velocity, self.contact);
            self.set_velocity(along.unit() * velocity.length());
        }
    }
}
