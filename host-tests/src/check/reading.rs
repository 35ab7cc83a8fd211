//! The outcome of a tick as flags and numbers, and how near two of them must be.

use strafix::{Dir, Event, Ratio, RunTime, Scalar};

use crate::reference::{Real, State, Vector};

/// The kinds of number that a tick gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    /// A position or a height, in units.
    Length,
    /// In units per second.
    Velocity,
    /// A normal or a factor.
    Ratio,
    /// A moment within a tick, in ticks.
    Time,
    /// A timer, in microseconds.
    Timer,
}

impl Quantity {
    /// How far the core may be from the reference, on each axis.
    pub fn bound(self) -> f64 {
        match self {
            Self::Length | Self::Time => 0.001,
            Self::Velocity => 0.002,
            Self::Ratio => 1e-6,
            Self::Timer => 1.0,
        }
    }
}

/// An outcome, split into what must be equal and what must be near.
pub struct Reading {
    pub exact: (Vec<u32>, Vec<Event>),
    pub numbers: Vec<(Quantity, f64)>,
}

impl Reading {
    pub fn of(state: &State, events: &[Event]) -> Self {
        use Quantity::{Length, Ratio, Time, Timer, Velocity};
        let State { timers: t, .. } = state;
        let vectors = [
            (Length, state.position),
            (Velocity, state.velocity),
            (Velocity, state.base_velocity),
            (Velocity, state.water_jump_push),
            (Ratio, state.ladder_normal),
        ];
        let parts =
            |(quantity, vector): (_, Vector)| vector.to_array().map(|part| (quantity, part));
        let mut numbers: Vec<_> = vectors.into_iter().flat_map(parts).collect();
        numbers.extend([(Length, state.eye_z), (Time, state.run_time)]);
        numbers.extend([state.grip, state.gravity_scale].map(|factor| (Ratio, factor)));
        numbers.extend([t.duck_us, t.eye_us].map(|timer| (Timer, f64::from(timer))));
        let events = events.iter().map(|&event| without_numbers(event, &mut numbers)).collect();

        let mut words = vec![state.tick, state.run_phase as u32, state.checkpoints.into()];
        words.extend([t.tuck_us, t.water_jump_us, t.ladder_catch_us, t.landing_us]);
        words.extend([t.coyote_us, t.jump_buffer_us, t.double_jump_us, state.ground_body.0.into()]);
        words.extend([state.buttons.to_bits(), state.water_level].map(u32::from));
        words.extend([state.on_ground, state.on_ladder, state.noclip].map(u32::from));
        words.extend([state.ducked, state.duck_moving, state.tuck_pending].map(u32::from));
        words.extend([state.jump_held, state.sprinting, state.walking].map(u32::from));
        words.extend([state.base_renewed.into(), state.pushed_off.into(), state.ducked_out_of]);
        Self { exact: (words, events), numbers }
    }

    /// Whether each number is within its bound of the span from `low` to `high`.
    pub fn lies_between(&self, low: &Self, high: &Self) -> bool {
        let spans = low.numbers.iter().zip(&high.numbers);
        self.exact == low.exact
            && self.numbers.iter().zip(spans).all(|(&(quantity, value), (low, high))| {
                low.1 - quantity.bound() <= value && value <= high.1 + quantity.bound()
            })
    }

    pub fn merge(&mut self, other: &Self, choose: fn(f64, f64) -> f64) {
        for (own, other) in self.numbers.iter_mut().zip(&other.numbers) {
            own.1 = choose(own.1, other.1);
        }
    }
}

/// Moves an event's numbers to the list, and leaves zeros in their place.
fn without_numbers(mut event: Event, numbers: &mut Vec<(Quantity, f64)>) -> Event {
    use std::mem::take;
    match &mut event {
        Event::Jumped { speed } | Event::Landed { fall_speed: speed } => {
            numbers.push((Quantity::Velocity, take::<Scalar>(speed).real()));
        }
        Event::Stepped { height } => numbers.push((Quantity::Length, take(height).real())),
        Event::TouchedWall { normal, .. } => {
            numbers.extend(take::<Dir>(normal).to_f64().map(|part| (Quantity::Ratio, part)));
        }
        Event::EnteredTrigger { at, .. } => {
            numbers.push((Quantity::Time, take::<Ratio>(at).real()))
        }
        Event::Checkpoint { time, .. } | Event::RunFinished { time } => {
            numbers.push((Quantity::Time, take::<RunTime>(time).real()));
        }
        _ => {}
    }
    event
}
