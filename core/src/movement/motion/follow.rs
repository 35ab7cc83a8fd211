//! Keeping a walking player on the ground, wherever it leads.

use super::faces::{confined, listed};
use super::let_down::{MAX_FACES, Rest, let_down};
use super::lip::detour;
use crate::math::{Dir, Fixed32, Ratio, Scalar, Vec3, ratio, rescaled};
use crate::movement::context::Tick;
use crate::movement::event::Event;

/// A move that drops by more than a step is tried again in this many legs.
const LEGS: usize = 4;
const LEG: Ratio = ratio(1.0 / LEGS as f64);

impl Tick<'_> {
    /// Ends a ground move that began at `start`, at `velocity`.
    #[inline(never)]
    pub(crate) fn follow_ground(&mut self, start: Vec3, velocity: Vec3) {
        let (feet, is_runner) = (self.player.position, self.is_runner(velocity));
        let climbed = feet.z.minus(start.z).max(Scalar::ZERO);
        let rest = self
            .rest_below(feet, climbed)
            .or_else(|| is_runner.then(|| self.walk_in_legs(start))?);
        let Some(mut rest) = rest.filter(|rest| is_runner || rest.faces.is_empty()) else { return };
        if is_runner && rest.faces.is_empty() && self.is_held_by_face(&rest, start) {
            let _ = rest.faces.push(self.bumps.wall);
        }
        self.keep_walls(&mut rest, velocity);
        let walls: heapless::Vec<Dir, MAX_FACES> =
            listed(rest.faces.iter().map(|&face| rest.away_from(face)));
        let pushed = rest.faces.iter().zip(&walls).find(|(_, wall)| velocity.dot(**wall) < 0);
        if let Some(top) = pushed.and_then(|(&face, &wall)| self.top_of_kerb(&rest, face, wall)) {
            self.events.push(Event::Stepped { height: top.z.minus(start.z) });
            self.player.velocity = velocity;
            return self.move_to(top);
        }
        if !walls.is_empty() {
            self.player.velocity = confined(self.player.velocity.horizontal(), &walls).vector;
        }
        if !walls.is_empty()
            && (rest.position - start).largest() < self.rules.hull.skin
            && self.player.velocity.is_shorter_than(Scalar::ONE)
        {
            // A player who is stopped does not tremble within the skin.
            self.move_to(start);
        } else if rest.position != feet {
            self.report_drop(rest.position.z.minus(feet.z).plus(climbed), rest.ground.normal);
            self.move_to(rest.position);
        }
    }

    /// Forgets the faces that only turned the way down: lips, and all if the move met no wall.
    fn keep_walls(&self, rest: &mut Rest, velocity: Vec3) {
        let (wall, spot) = (self.bumps.wall, rest.position);
        let is_lip = |face: Dir| detour(&self.space, self.hull, spot, velocity, face, 0).is_some();
        rest.faces.retain(|&face| face == wall || !(wall.is_zero() || is_lip(face)));
    }

    /// Whether the move climbed a steep face by so little that the way back down missed it.
    fn is_held_by_face(&self, rest: &Rest, start: Vec3) -> bool {
        let face = self.bumps.wall;
        face.z().is_positive()
            && (start - rest.position).along(rest.away_from(face)).size() < self.rules.hull.skin
    }

    /// The ground up to a step below a spot that is `climbed` above where the player stood.
    fn rest_below(&self, spot: Vec3, climbed: Scalar) -> Option<Rest> {
        let step = self.rules.step_reach.plus(self.rules.hull.skin * 2);
        let_down(&self.space, self.hull, spot, step.plus(climbed))
    }

    /// One tick can pass several narrow stairs, or more than a step's worth of slope.
    fn walk_in_legs(&self, start: Vec3) -> Option<Rest> {
        let leg = (self.player.position - start).horizontal().part(LEG);
        let walk = |from: Vec3| {
            let ahead = self.space.trace(self.hull, from, leg);
            if ahead.is_clear() { self.rest_below(ahead.end, Scalar::ZERO) } else { None }
        };
        (1..LEGS).try_fold(walk(start)?, |rest, _| walk(rest.position))
    }

    /// Where to stand on top of a steep face that is no taller than a step.
    fn top_of_kerb(&self, foot: &Rest, face: Dir, wall: Dir) -> Option<Vec3> {
        let (hull, skin) = (self.hull, self.rules.hull.skin);
        let above = self.space.lift(hull, foot.position, self.rules.step_reach).end;
        let land_beyond = |height: Scalar| {
            let [lean, rise] = [face.z(), face.cosine(wall)].map(|part| Scalar::ONE.times(part));
            let run = rescaled(height, lean, rise).min(height.plus(height)).plus(skin * 2);
            let over = self.space.trace(hull, above, wall.times(run.negated())).end;
            let top = self.space.lift(hull, over, foot.position.z.minus(above.z));
            (self.is_standable(top.normal) && top.end.z > foot.position.z.plus(skin * 2))
                .then_some(top.end)
        };
        let far = land_beyond(self.rules.step_reach)?;
        land_beyond(far.z.minus(foot.position.z))
    }
}
