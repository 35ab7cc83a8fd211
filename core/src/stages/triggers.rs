//! Finding the triggers along a tick's path, in an order that no level file can change.

use crate::collision::{Action, Brush, Kind};
use crate::context::Tick;
use crate::math::{Bounds, Ratio, Vec3};

/// The most trigger brushes that act in one tick.
const MAX_TOUCHES: usize = 256;

/// When a trigger is met, what it does, and its id: the order in which triggers act.
type Turn = (Ratio, [i32; 6], u16);

/// How the player met one trigger, over all of its brushes.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub first: Ratio,
    pub last: Ratio,
    pub was_inside: bool,
    pub is_inside: bool,
}

/// Where the player has been during the tick.
struct Visit {
    /// Where they began. Before the first tick they were nowhere.
    start: Option<Bounds>,
    /// All of the path, and the start.
    region: Bounds,
    /// A teleport ends the path at this time.
    cut_off: Ratio,
}

impl Tick<'_, '_> {
    #[inline(never)]
    pub(crate) fn touch_triggers(&mut self, start_hull: &Bounds, start: Vec3) {
        let start = start_hull.moved(start);
        let region = self.path.region(self.hull).union(&start);
        if self.space.may_have(&region, |surface| surface.kind == Kind::Trigger) {
            let start = (self.player.tick != 0).then_some(start);
            self.fire_triggers(&mut Visit { start, region, cut_off: Ratio::ONE });
        }
    }

    #[inline(never)]
    fn fire_triggers(&mut self, visit: &mut Visit) {
        // The player is moved first, so that the others can tell whether they end up inside.
        let relocation = self.next_turn(visit, None, true);
        if let Some((turn, action)) = relocation {
            visit.cut_off = turn.0;
            self.relocate(action);
        }
        let mut previous = None;
        for _ in 0..MAX_TOUCHES {
            let Some((turn, action)) = self.next_turn(visit, previous, false) else { break };
            previous = Some(turn);
            let touch = self.touch_of(visit, turn.2);
            if touch.first == turn.0 {
                self.act(action, &touch, relocation.is_some());
            }
        }
        if let Some((_, action)) = relocation {
            self.arrive(action);
        }
    }

    /// The first brush's turn after `previous`, among the triggers that relocate or the others.
    fn next_turn(
        &self,
        visit: &Visit,
        previous: Option<Turn>,
        relocating: bool,
    ) -> Option<(Turn, Action)> {
        let mut next: Option<(Turn, Action)> = None;
        self.each_trigger_brush(visit, &mut |brush| {
            let id = brush.surface.id;
            if let Some(action) = self.space.world.action(id)
                && matches!(action, Action::Teleport { .. } | Action::Kill) == relocating
                && let Some(time) = self.first_touch(visit, brush)
            {
                let turn = (time, action.to_words(), id);
                let is_before = |earlier: &Turn, later: &Turn| earlier < later;
                if previous.is_none_or(|previous| is_before(&previous, &turn))
                    && next.is_none_or(|(next, _)| is_before(&turn, &next))
                {
                    next = Some((turn, action));
                }
            }
        });
        next
    }

    fn touch_of(&self, visit: &Visit, trigger: u16) -> Touch {
        let mut touch =
            Touch { first: Ratio::ONE, last: Ratio::ZERO, was_inside: false, is_inside: false };
        self.each_trigger_brush(visit, &mut |brush| {
            if brush.surface.id == trigger
                && let Some(first) = self.first_touch(visit, brush)
            {
                let last = self.path.touch(self.hull, brush, true).unwrap_or(first);
                touch.first = touch.first.min(first);
                touch.last = touch.last.max(last.min(visit.cut_off));
                touch.was_inside |= visit.start.is_some_and(|start| brush.touches(&start));
                touch.is_inside |= brush.touches(&self.bounds());
            }
        });
        touch
    }

    fn first_touch(&self, visit: &Visit, brush: &Brush<'_>) -> Option<Ratio> {
        if visit.start.is_some_and(|start| brush.touches(&start)) {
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
