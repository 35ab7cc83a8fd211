//! Letting the hull down steep faces, and keeping a walker on the ground.

use strafix::{Event, units};

use super::faces::confined;
use super::level::Trace;
use super::vector::{Real, UP, Vector, ZERO};
use super::{Mechanic, State, Tick};

/// Where a hull that is let down comes to rest.
pub struct Rest {
    position: Vector,
    pub ground: Trace,
    pub is_wedged: bool,
    /// The steep faces on the way.
    faces: Vec<Vector>,
}

impl Tick<'_> {
    pub(super) fn is_runner(&self, velocity: Vector) -> bool {
        let speed = &self.rules.speed;
        velocity.flat().length() <= 1.5 * speed.run.real().max(speed.sprint.real())
    }

    pub(super) fn let_down(&self, from: Vector, depth: f64) -> Option<Rest> {
        let (mut position, mut way, mut faces) = (from, -UP * depth, Vec::new());
        loop {
            let (hit, end) = self.trace(position, way);
            position = end;
            if self.is_standable(hit.normal) {
                return Some(Rest { position, ground: hit, is_wedged: false, faces });
            }
            if hit.normal == ZERO || faces.len() == 3 {
                return None;
            }
            faces.push(hit.normal);
            let (slip, along) = confined(-UP, &faces);
            let support = (self.nudge.vector(slip) + UP).unit();
            if self.is_standable(support) {
                return Some(Rest {
                    position,
                    ground: Trace { normal: support, ..hit },
                    is_wedged: true,
                    faces,
                });
            }
            let left = (position.z - from.z + depth).max(0.0);
            let steepness = self.nudge.number((-slip.unit().z).max(0.5));
            way = self.nudge.along(slip.unit() * (left / steepness), along);
        }
    }

    pub(super) fn follow_ground(&mut self, before: &State) {
        let (start, feet) = (before.position, self.player.position);
        let (is_runner, climbed) = (self.is_runner(before.velocity), (feet.z - start.z).max(0.0));
        let rest = match self.let_down(feet, self.deepest_step() + climbed) {
            None if is_runner => self.walk_in_legs(start, feet),
            rest => rest,
        };
        let Some(mut rest) = rest.filter(|rest| is_runner || rest.faces.is_empty()) else { return };
        let ground = rest.ground.normal;
        let wall_of = |face: Vector| (face.flat() * ground.z - ground.flat() * face.z).unit();
        let skin = self.rules.hull.skin.real();
        if let Some(Trace { normal, .. }) = self.route.wall
            && (is_runner && rest.faces.is_empty() && normal.z > 0.0)
            && (rest.position - start).dot(wall_of(normal)).abs() < skin
        {
            rest.faces.push(normal);
        }
        // A face that the move itself never met only turned the way down.
        let is_lip = |face| self.way_round(rest.position, before.velocity, face, 0).is_some();
        let is_wall =
            |&face: &Vector| self.route.wall.is_some_and(|met| met.normal == face || !is_lip(face));
        let faces: Vec<_> = rest.faces.iter().copied().filter(is_wall).collect();
        let pushed =
            faces.iter().find(|&&face| self.nudge.number(before.velocity.dot(wall_of(face))) < 0.0);
        if let Some(top) =
            pushed.and_then(|&face| self.top_of_kerb(rest.position, face, wall_of(face)))
        {
            self.note(Mechanic::Kerb);
            self.events.push(Event::Stepped { height: units(top.z - start.z) });
            self.player.velocity = before.velocity;
            return self.move_to(top);
        }
        if !faces.is_empty() {
            let walls: Vec<_> = faces.iter().map(|&face| wall_of(face)).collect();
            self.set_velocity(confined(self.player.velocity.flat(), &walls).0);
        }
        if !faces.is_empty()
            && (rest.position - start).largest() < skin
            && self.player.velocity.length() < 1.0
        {
            return self.move_to(start);
        }
        let drop = rest.position.z - feet.z + climbed;
        if ground == UP && drop < -2.0 {
            self.events.push(Event::Stepped { height: units(drop) });
        }
        if rest.position != feet {
            self.move_to(rest.position);
        }
    }

    fn tallest_step(&self) -> f64 {
        self.rules.step.height.real() + self.rules.step.margin.real()
    }

    fn deepest_step(&self) -> f64 {
        self.tallest_step() + 2.0 * self.rules.hull.skin.real()
    }

    fn walk_in_legs(&self, start: Vector, end: Vector) -> Option<Rest> {
        let (leg, mut rest) = (self.nudge.vector((end - start).flat() / 4.0), None::<Rest>);
        for _ in 0..4 {
            let (ahead, spot) = self.trace(rest.map_or(start, |rest| rest.position), leg);
            rest = Some(self.let_down(spot, self.deepest_step()).filter(|_| ahead.is_clear())?);
        }
        rest
    }

    fn top_of_kerb(&self, foot: Vector, face: Vector, wall: Vector) -> Option<Vector> {
        let margin = 2.0 * self.rules.hull.skin.real();
        let above = self.trace(foot, UP * self.tallest_step()).1;
        let land_beyond = |height: f64| {
            let [lean, rise] = [face.z, face.dot(wall)].map(|part| self.nudge.number(part));
            let run = if rise > 0.0 { (height * lean / rise).min(2.0 * height) } else { 0.0 };
            let over = self.trace(above, self.nudge.vector(wall * -(run + margin))).1;
            let (top, end) = self.trace(over, UP * (foot.z - above.z));
            (self.is_standable(top.normal) && end.z > foot.z + margin).then_some(end)
        };
        land_beyond(land_beyond(self.tallest_step())?.z - foot.z)
    }
}
