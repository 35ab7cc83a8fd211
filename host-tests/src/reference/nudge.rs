//! Noise of the size of the core's rounding, to find out whether a tick turns on a threshold.

use std::cell::RefCell;

use super::state::State;
use super::vector::{Vector, ZERO, vector};

/// Moves each value that the core would round by up to [`Nudge::SIZE`].
#[derive(Clone, Debug)]
pub struct Nudge(Option<RefCell<fastrand::Rng>>);

impl Nudge {
    /// Leaves every value exact.
    pub const NONE: Self = Self(None);
    /// Two steps of the core's grid: most of its values come of two or three roundings.
    pub const SIZE: f64 = 2.0 / 16384.0;

    pub fn seeded(seed: u64) -> Self {
        Self(Some(fastrand::Rng::with_seed(seed).into()))
    }

    /// Zero stays zero, as it does under rounding. Half of all other values stay too, so that ties
    /// which hold on the grid can hold here.
    pub(super) fn number(&self, value: f64) -> f64 {
        match self.0.as_ref().map(RefCell::borrow_mut) {
            Some(mut rng) if value != 0.0 => match rng.u8(..4) {
                0 | 1 => value,
                2 => libm::round(value * 16384.0) / 16384.0,
                _ => value + (2.0 * rng.f64() - 1.0) * Self::SIZE,
            },
            _ => value,
        }
    }

    pub(super) fn vector(&self, vector: Vector) -> Vector {
        vector.map(|value| self.number(value))
    }

    /// Nudges the components of `new` that differ from `old`.
    pub(super) fn changed(&self, old: Vector, new: Vector) -> Vector {
        let each = |old: f64, new: f64| if old == new { new } else { self.number(new) };
        vector(each(old.x, new.x), each(old.y, new.y), each(old.z, new.z))
    }

    /// Nudges a move. If it ran along these planes, it is then backed out of them, as a rounded
    /// move has to be. In a narrow wedge that takes it farther than the nudge itself.
    pub(super) fn along(&self, delta: Vector, planes: [Vector; 2]) -> Vector {
        if self.0.is_none() {
            return delta;
        }
        let mut delta = self.vector(delta);
        let planes = planes
            .map(|normal| if delta.dot(normal).abs() < 2.0 * Self::SIZE { normal } else { ZERO });
        for doublings in 0..20 {
            if planes.iter().any(|&normal| delta.dot(normal) < -1e-10) {
                let back = (planes[0] + planes[1]) * libm::ldexp(Self::SIZE / 2.0, doublings);
                delta += self.vector(back);
            }
        }
        delta
    }

    pub(super) fn start(&self, state: &State) -> State {
        State {
            position: self.vector(state.position),
            velocity: self.vector(state.velocity),
            ..*state
        }
    }
}
