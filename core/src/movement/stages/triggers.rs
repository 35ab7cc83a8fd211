//! Finding the triggers along a tick's path, in an order that no level file can change.

use crate::collision::{Action, Brush, Kind, Kinds};
use crate::math::{Bounds, Fixed32, Ratio, Vec3};
use crate::movement::context::{Start, Tick};

/// The most trigger brushes that act in one tick.
const MAX_TOUCHES: usize = 256;

/// When a trigger is met, what it does, and its id: the order in which triggers act.
#[derive(Clone, Copy)]
struct Turn {
    time: Ratio,
    words: [i32; 6],
    id: u16,
}

impl Turn {
    fn is_before(&self, other: &Self) -> bool {
        (self.time, &self.words, self.id) < (other.time, &other.words, other.id)
    }
}

/// How the player met one trigger, over all of its brushes.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub first: Ratio,
    pub last: Ratio,
    pub was_inside: bool,
    pub is_inside: bool,
    /// The hull itself ends in it, and not just the room that ducking saved.
    pub is_touched: bool,
}

/// Where the player has been during the tick.
struct Visit {
    start: Bounds,
    /// The room that any stance could take up at the start.
    start_room: Bounds,
    ducked_out_of: u32,
    /// All of the path, and the start.
    region: Bounds,
    /// A teleport ends the path at this time.
    cut_off: Ratio,
}

impl Tick<'_> {
    pub(crate) fn touch_triggers(&mut self, start: &Start) {
        if self.path.is_recorded()
            && let Some(visit) = &mut self.visit_near_triggers(start)
        {
            self.fire_triggers(visit);
        }
    }

    fn visit_near_triggers(&self, start: &Start) -> Option<Visit> {
        let (mut hull, extent) = (*self.rules.hull(false), self.path.extent(&start.position));
        if self.meets_surfaces() {
            hull.min.z = self.rules.duck.air_lift.negated();
        }
        if !self.space.may_have(Kinds::only(Kind::Trigger), &hull.wrapping_stretched(&extent)) {
            return None;
        }
        Some(Visit {
            start: self.rules.hull(start.was_ducked).moved(start.position),
            start_room: hull.moved(start.position),
            ducked_out_of: start.ducked_out_of,
            region: hull.stretched(&extent),
            cut_off: Ratio::ONE,
        })
    }

    #[inline(never)]
    fn fire_triggers(&mut self, visit: &mut Visit) {
        // The player is moved first, so that the others can tell whether they end up inside.
        let mut relocation = None;
        if let Some(turn) = self.next_turn(visit, None, true) {
            (visit.cut_off, relocation) = (turn.time, Some(turn.id));
            self.relocate(&self.action_of(turn.id));
        }
        self.act_in_turn(visit, relocation.is_some());
        if let Some(trigger) = relocation {
            self.arrive(&self.action_of(trigger));
        }
    }

    fn act_in_turn(&mut self, visit: &Visit, relocated: bool) {
        let mut previous = None;
        for _ in 0..MAX_TOUCHES {
            previous = self.next_turn(visit, previous.as_ref(), false);
            let Some(turn) = &previous else { break };
            let touch = self.touch_of(visit, turn.id);
            if touch.first == turn.time {
                self.act(&self.action_of(turn.id), &touch, relocated);
                if touch.is_inside && !touch.is_touched {
                    self.player.ducked_out_of |= bit_of(turn.id);
                }
            }
        }
    }

    /// For a trigger that has had a turn, and so has an action.
    fn action_of(&self, trigger: u16) -> Action {
        self.space.world.action(trigger).unwrap_or(Action::Kill)
    }

    /// The first brush's turn after `previous`, among the triggers that relocate or the others.
    fn next_turn(&self, visit: &Visit, previous: Option<&Turn>, relocating: bool) -> Option<Turn> {
        let mut next: Option<Turn> = None;
        self.each_trigger_brush(visit, &mut |brush| {
            let id = brush.surface.id;
            if let Some(action) = self.space.world.action(id)
                && relocates(&action) == relocating
                && let Some(time) = self.first_touch(visit, brush)
            {
                let turn = Turn { time, words: action.to_words(), id };
                if previous.is_none_or(|previous| previous.is_before(&turn))
                    && next.as_ref().is_none_or(|next| turn.is_before(next))
                {
                    next = Some(turn);
                }
            }
        });
        next
    }

    fn touch_of(&self, visit: &Visit, trigger: u16) -> Touch {
        let (first, last) = (Ratio::ONE, Ratio::ZERO);
        let mut touch =
            Touch { first, last, was_inside: false, is_inside: false, is_touched: false };
        let leaving_hull = self.leaving_hull();
        self.each_trigger_brush(visit, &mut |brush| {
            if brush.surface.id == trigger
                && let Some(first) = self.first_touch(visit, brush)
            {
                let last = self.path.touch(&leaving_hull, brush, true).unwrap_or(first);
                touch.first = touch.first.min(first);
                touch.last = touch.last.max(last.min(visit.cut_off));
                touch.was_inside |= self.began_in(visit, brush);
                touch.is_inside |= brush.touches(&leaving_hull.moved(self.player.position));
                touch.is_touched |= brush.touches(&self.bounds());
            }
        });
        touch
    }

    /// What must be clear of a trigger to have left it. Were that the ducked hull, each tap of duck
    /// could leave and enter again.
    fn leaving_hull(&self) -> Bounds {
        if self.player.ducked && self.meets_surfaces() {
            self.rules.hull(false).moved(Vec3::vertical(self.lift_if_airborne().negated()))
        } else {
            *self.hull
        }
    }

    /// Before the first tick the player was nowhere.
    fn began_in(&self, visit: &Visit, brush: &Brush<'_>) -> bool {
        let id = brush.surface.id;
        let ducked_out = visit.ducked_out_of & bit_of(id) != 0 && !relocates(&self.action_of(id));
        self.player.tick != 0
            && brush.touches(if ducked_out { &visit.start_room } else { &visit.start })
    }

    fn first_touch(&self, visit: &Visit, brush: &Brush<'_>) -> Option<Ratio> {
        if self.began_in(visit, brush) {
            return Some(Ratio::ZERO);
        }
        let on_path =
            self.path.touch(self.hull, brush, false).filter(|&time| time <= visit.cut_off);
        on_path.or_else(|| brush.touches(&self.bounds()).then_some(visit.cut_off))
    }

    /// May visit a brush twice.
    fn each_trigger_brush(&self, visit: &Visit, each: &mut dyn FnMut(&Brush<'_>)) {
        let end = self.bounds();
        let regions = [&visit.region, &end];
        for region in regions.into_iter().take(if visit.region.contains(&end) { 1 } else { 2 }) {
            self.space.volumes(region, &mut |brush| {
                if brush.surface.kind == Kind::Trigger {
                    each(brush);
                }
            });
        }
    }
}

fn relocates(action: &Action) -> bool {
    matches!(action, Action::Teleport { .. } | Action::Kill)
}

/// A trigger's place in [`Player::ducked_out_of`](crate::Player::ducked_out_of).
fn bit_of(trigger: u16) -> u32 {
    1 << (u32::from(trigger) % u32::BITS)
}
