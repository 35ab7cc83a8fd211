//! One tick of the core against one tick of the reference, from the same state.

use std::collections::BTreeMap;
use std::fmt;

use strafix::{Dir, Event, Input, Player, Ratio, Rules, RunTime, Scalar, World};

use crate::generate::{Case, Draw, Range, rules};
use crate::reference::{self, Level, Mechanic, Nudge, Outcome, Real, State, Vector};
use crate::sim::step_crowd;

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

/// How many nudged ticks are tried before a difference counts as a fault.
const NUDGES: u64 = 4000;

/// A player who has strayed this far can feel the edge of the range, which the reference lacks.
const NEAR_THE_EDGE: f64 = 130_700.0;

/// An outcome, split into what must be equal and what must be near.
struct Reading {
    exact: (Vec<u32>, Vec<Event>),
    numbers: Vec<(Quantity, f64)>,
}

impl Reading {
    fn of(state: &State, events: &[Event]) -> Self {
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
        words.push(state.base_renewed.into());
        Self { exact: (words, events), numbers }
    }

    /// Whether each number is within its bound of the span from `low` to `high`.
    fn lies_between(&self, low: &Self, high: &Self) -> bool {
        let spans = low.numbers.iter().zip(&high.numbers);
        self.exact == low.exact
            && self.numbers.iter().zip(spans).all(|(&(quantity, value), (low, high))| {
                low.1 - quantity.bound() <= value && value <= high.1 + quantity.bound()
            })
    }

    /// How far apart the flags (0 or 1), the positions and the velocities are, beyond their bounds.
    fn distances(&self, other: &Self) -> [f64; 3] {
        let beyond = |first: usize| {
            let pairs = self.numbers[first..first + 3].iter().zip(&other.numbers[first..]);
            pairs.map(|(a, b)| (a.1 - b.1).abs() - a.0.bound()).fold(0.0, f64::max)
        };
        [f64::from(self.exact != other.exact), beyond(0), beyond(3)]
    }

    fn merge(&mut self, other: &Self, choose: fn(f64, f64) -> f64) {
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

/// What a series of comparisons found.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub ticks: u64,
    /// Ticks that differed, but in which nudging the reference gave the core's result.
    pub reproduced: u64,
    /// Ticks that differed, and that nudging did not reproduce but did move about as far.
    pub chaotic: u64,
    /// The largest error of each quantity in the other ticks.
    pub worst: BTreeMap<Quantity, f64>,
    pub mechanics: BTreeMap<Mechanic, u64>,
}

impl Tally {
    /// Plays the case that `bytes` stand for, and compares every tick.
    ///
    /// # Panics
    /// If the core and the reference disagree.
    pub fn play(&mut self, bytes: &[u8]) {
        let draw = &mut Draw::new(bytes);
        let (noclip, misplaced) = (draw.one_in(64), draw.one_in(16).then(|| draw.vector(40)));
        let mut case = Case::under(rules(draw, Range::Playable), draw, Range::Playable);
        let player = &mut case.players[0];
        (player.noclip, player.position) =
            (noclip, player.position + misplaced.unwrap_or_default());
        if case.plan.has_platforms() {
            // The reference does not model a crowd that rides platforms.
            case.players.truncate(1);
        }
        self.follow(&case);
    }

    /// Compares every tick of a case. Each starts from the core's own state.
    pub fn follow(&mut self, case: &Case) {
        let (baked, rules) = (case.plan.bake(), &case.rules);
        let world = World::from_bytes(&baked).expect("the baker's own bytes are a world");
        let (mut players, mut level) = (case.players.clone(), Level::new(&world, 0));
        for tick in 0..case.inputs.len() {
            let (mut so_far, inputs) = (players.clone(), case.inputs_at(tick));
            let events = step_crowd(&mut players, &inputs, rules, &world);
            if players.iter().any(|player| Vector::from(player.position).largest() > NEAR_THE_EDGE)
            {
                return;
            }
            if tick == 0 || case.plan.has_platforms() {
                level = Level::new(&world, rules.time_us(players[0].tick));
            }
            for (index, after) in players.iter().enumerate() {
                let crowded = (players.len() > 1).then(|| level.with_crowd(&so_far, index, rules));
                let level = crowded.as_ref().unwrap_or(&level);
                let (before, input) = (so_far[index], inputs[index]);
                self.compare(&Compared { before, input, rules, level }, after, &events[index]);
                so_far[index] = *after;
            }
        }
    }

    fn compare(&mut self, tick: &Compared, after: &Player, events: &[Event]) {
        let (state, expected) = (State::of(after, tick.rules), tick.reference(Nudge::NONE));
        let (core, exact) = (Reading::of(&state, events), tick.read(&expected));
        self.ticks += 1;
        for &mechanic in &expected.mechanics {
            *self.mechanics.entry(mechanic).or_default() += 1;
        }
        if core.lies_between(&exact, &exact) {
            for (&(quantity, value), expected) in core.numbers.iter().zip(&exact.numbers) {
                let worst = self.worst.entry(quantity).or_default();
                *worst = worst.max((value - expected.1).abs());
            }
        } else if tick.can_be_nudged_to(&core) {
            self.reproduced += 1;
        } else if tick.can_be_nudged_as_far(&exact, &core) {
            self.chaotic += 1;
        } else {
            let Outcome { state: other, events: others, .. } = expected;
            panic!("{tick}\n     core: {state:?} {events:?}\nreference: {other:?} {others:?}");
        }
    }

    /// The ticks that differed, but turn on a threshold.
    pub fn excused(&self) -> u64 {
        self.reproduced + self.chaotic
    }
}

/// The start of a tick.
struct Compared<'a> {
    before: Player,
    input: Input,
    rules: &'a Rules,
    level: &'a Level<'a>,
}

impl Compared<'_> {
    fn reference(&self, nudge: Nudge) -> Outcome {
        reference::step(
            &State::of(&self.before, self.rules),
            self.input,
            self.rules,
            self.level,
            nudge,
        )
    }

    fn read(&self, outcome: &Outcome) -> Reading {
        let reported = outcome.events.len().min(strafix::Events::CAPACITY);
        Reading::of(&outcome.state, &outcome.events[..reported])
    }

    /// Whether rounding explains `core`: among the nudged ticks with its very flags and events,
    /// each of its numbers is reached or straddled.
    fn can_be_nudged_to(&self, core: &Reading) -> bool {
        let mut span: Option<[Reading; 2]> = None;
        let nudged = (0..NUDGES).map(|seed| self.reference(Nudge::seeded(seed)));
        nudged.filter(|outcome| self.read(outcome).exact == core.exact).any(|outcome| {
            let [low, high] =
                span.get_or_insert_with(|| [self.read(&outcome), self.read(&outcome)]);
            low.merge(&self.read(&outcome), f64::min);
            high.merge(&self.read(&outcome), f64::max);
            core.lies_between(low, high)
        })
    }

    /// In a wedge each pass of a slide can fork, so the core's own branch may never come up. Then
    /// some nudge must move the reference's position, and its velocity, at least half as far.
    fn can_be_nudged_as_far(&self, exact: &Reading, core: &Reading) -> bool {
        let wanted = exact.distances(core);
        let mut farthest = [0.0; 3];
        let at_a_wall = self.reference(Nudge::NONE).mechanics.contains(&Mechanic::Wall);
        at_a_wall
            && wanted != [0.0; 3]
            && (0..NUDGES).any(|seed| {
                let moved = exact.distances(&self.read(&self.reference(Nudge::seeded(seed))));
                farthest = [0, 1, 2].map(|index| moved[index].max(farthest[index]));
                farthest.iter().zip(wanted).all(|(&farthest, wanted)| 2.0 * farthest >= wanted)
            })
    }
}

impl fmt::Display for Compared<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "the core and the reference differ under {}", super::describe(self.rules))?;
        write!(
            out,
            "    input: {:?}\n   before: {:?}",
            self.input,
            State::of(&self.before, self.rules)
        )
    }
}

/// [`Tally::play`], with nothing counted.
pub fn play(bytes: &[u8]) {
    Tally::default().play(bytes);
}
