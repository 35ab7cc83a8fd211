//! One tick of the core against one tick of the reference, from the same state.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;

use strafix::{Event, Input, Player, Rules, World};
use strafix_cli::rules::describe;

use super::reading::{Quantity, Reading};
use crate::generate::{Case, Draw, Range, rules};
use crate::reference::{self, Level, Mechanic, Nudge, Outcome, State, Vector};
use crate::sim::step_crowd;

/// How many nudged ticks are tried before a difference counts as a fault.
const NUDGES: u64 = 4000;

/// A position or a speed this large can feel the edge of the range, which the reference lacks.
const NEAR_THE_EDGE: f64 = 130_700.0;

/// What a series of comparisons found.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub ticks: u64,
    /// Ticks that differed, but in which nudging the reference gave the core's result.
    pub excused: u64,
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
                let tick = Compared { before, input, rules, level };
                let expected = tick.reference(Nudge::NONE);
                // The reference decides, so that the core cannot excuse itself by saturating.
                if expected.state.velocity.largest() > NEAR_THE_EDGE {
                    return;
                }
                self.compare(&tick, expected, after, &events[index]);
                so_far[index] = *after;
            }
        }
    }

    fn compare(&mut self, tick: &Compared, expected: Outcome, after: &Player, events: &[Event]) {
        let state = State::of(after, tick.rules);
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
            self.excused += 1;
        } else {
            let Outcome { state: other, events: others, .. } = expected;
            panic!("{tick}\n     core: {state:?} {events:?}\nreference: {other:?} {others:?}");
        }
    }

    /// # Panics
    /// If over 1% of the ticks were excused, beyond the `spare` ones.
    #[track_caller]
    pub fn assert_few_excused(&self, spare: u64) {
        assert!(self.excused <= self.ticks / 100 + spare, "too many are excused: {self:?}");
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
}

impl fmt::Display for Compared<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "the core and the reference differ under {}", describe(self.rules))?;
        write!(
            out,
            "    input: {:?}\n   before: {:?}",
            self.input,
            State::of(&self.before, self.rules)
        )
    }
}

/// [`Tally::play`], for a fuzzer. Its cases are tallied together.
///
/// # Panics
/// If the core and the reference disagree, or too many of all the ticks so far were excused.
pub fn play(bytes: &[u8]) {
    // One case can sit on a threshold for all of its ticks, and a fuzzer repeats such a case.
    const SPARE: u64 = 1024;
    thread_local!(static TALLY: RefCell<Tally> = RefCell::default());
    TALLY.with_borrow_mut(|tally| {
        tally.play(bytes);
        tally.assert_few_excused(SPARE);
    });
}
