//! Lips: faces that a hull a unit smaller would pass, by going along the face beside them.

use super::faces::{confined, pressed_to};
use super::level::{Hull, Trace};
use super::vector::{Real, Vector, ZERO, vector};
use super::{Mechanic, Tick};

impl Tick<'_> {
    /// Steps round the face that was just hit, if it is a lip. Returns the face to turn along
    /// then, or zero.
    pub(super) fn ride_over_lip(&mut self, face: Vector) -> Option<Vector> {
        let (player, earlier) = (self.player, self.route.hits);
        self.route.hits += 1;
        let loss = player.velocity.dot(face).powi(2) / player.velocity.length() / 2.0;
        let lands = !player.on_ground && self.is_standable(face);
        if !self.meets_surfaces() || (earlier == 0 && !lands && self.nudge.number(loss) < 2.0) {
            return None;
        }
        let (spot, ridden) = self.way_round(player.position, player.velocity, face, earlier)?;
        self.note(Mechanic::Lip);
        self.move_to(spot);
        Some(ridden)
    }

    /// A spot from which the hull passes, and the face to turn along.
    pub(super) fn way_round(
        &self,
        position: Vector,
        velocity: Vector,
        face: Vector,
        earlier_hits: usize,
    ) -> Option<(Vector, Vector)> {
        let lip = 1.0 + self.rules.hull.skin.real();
        let meeting = Meeting { tick: self, position, face, heading: velocity.unit(), lip };
        if meeting.is_broad() {
            return None;
        }
        let mut ways: Vec<_> =
            sides(meeting.heading).into_iter().flat_map(|side| meeting.ways(side)).collect();
        let least = ways.iter().map(|way| meeting.sine(way.1)).fold(f64::MAX, f64::min);
        ways.retain(|way| meeting.sine(way.1) == least);
        [0.125, 0.25, 0.5, 1.0, 2.0].into_iter().skip(earlier_hits.min(3)).find_map(|lips| {
            let step =
                |&(side, ridden): &_| Some((meeting.along(ridden).sidestep(side, lips)?, ridden));
            ways.iter().find_map(step)
        })
    }
}

fn sides(heading: Vector) -> [Vector; 9] {
    let right = if heading.flat() == ZERO {
        vector(1.0, 0.0, 0.0)
    } else {
        vector(heading.y, -heading.x, 0.0).unit()
    };
    let up = right.cross(heading);
    [up, -up, right, -right, up + right, up - right, right - up, -right - up, -heading]
        .map(Vector::unit)
}

/// How far a box of this half size reaches along a direction.
fn extent(half_size: Vector, direction: Vector) -> f64 {
    half_size.dot(direction.map(f64::abs))
}

#[derive(Clone, Copy)]
struct Meeting<'a> {
    tick: &'a Tick<'a>,
    position: Vector,
    face: Vector,
    heading: Vector,
    lip: f64,
}

impl Meeting<'_> {
    fn along(self, ridden: Vector) -> Self {
        Self { heading: pressed_to(self.heading, ridden).unit(), ..self }
    }

    fn sine(&self, face: Vector) -> f64 {
        -self.heading.dot(face)
    }

    fn half_size(&self) -> Vector {
        (self.tick.hull().max - self.tick.hull().min) / 2.0
    }

    fn margin(&self, lips: f64) -> Vector {
        self.half_size().map(|half| half.min(lips * self.lip))
    }

    fn centre(&self) -> Vector {
        self.tick.hull().at(self.position).centre()
    }

    fn corner(&self, way: Vector) -> Vector {
        let signed =
            |size: f64, part: f64| if part.abs() < 1e-9 { 0.0 } else { size * part.signum() };
        self.centre() + (self.half_size() - self.margin(2.0)).zip(way, signed)
    }

    fn ray(&self, from: Vector, way: Vector) -> (Trace, Vector) {
        let nudge = &self.tick.nudge;
        self.tick.trace_box(Hull::POINT, nudge.vector(from), nudge.vector(way))
    }

    fn is_broad(&self) -> bool {
        let ray = -self.face * (extent(self.margin(2.0), self.face) + 4.0 * self.lip);
        let meets_core = |heading| Self { heading, ..*self }.send_shrunk(4.0).0.normal == self.face;
        let seen = self.ray(self.corner(-self.face), ray).0.normal;
        seen == self.face || (seen == ZERO && meets_core(self.heading) && meets_core(-self.face))
    }

    /// Each side and turn that gets past the face.
    fn ways(&self, side: Vector) -> Vec<(Vector, Vector)> {
        let mut turns = self.faces_behind(side);
        if !turns.is_empty() {
            turns.retain(|&face| self.tick.nudge.number(self.sine(face)) > 0.0);
            turns.insert(0, ZERO);
        }
        turns.retain(|&ridden| {
            let along = self.along(ridden);
            along.send_shrunk(1.0).1 && along.sidestep(side, 2.0).is_some()
        });
        turns.into_iter().map(|ridden| (side, ridden)).collect()
    }

    fn faces_behind(&self, side: Vector) -> Vec<Vector> {
        let (near, half_size) = (4.0 * self.lip, self.half_size());
        let by_hull = self.tick.sweep(self.position, self.tick.nudge.vector(side * -near)).normal;
        if by_hull == ZERO {
            return Vec::new();
        }
        let by_ray = |from: Vector, length: f64| {
            let (seen, end) = self.ray(from - self.heading * (near / 2.0), side * -length);
            let gap = (self.centre() - end).dot(seen.normal) - extent(half_size, seen.normal);
            if gap.abs() <= near { seen.normal } else { ZERO }
        };
        let turns_less = |face: Vector, sine: f64| self.tick.nudge.number(self.sine(face)) < sine;
        let [central, ahead] = [0.0, near]
            .map(|ahead| by_ray(self.centre() + self.heading * ahead, 2.0 * half_size.length()));
        let corners =
            [0.5, -0.5].map(|ahead| by_ray(self.corner(self.heading * ahead - side), 4.0 * near));
        let mut faces = vec![by_hull, corners[0], corners[1]];
        faces.retain(|&face| central != by_hull && turns_less(face, self.sine(self.face).min(0.5)));
        if central == ahead || turns_less(central, self.sine(self.face)) {
            faces.push(central);
        }
        faces.retain(|&face| face != ZERO && face != self.face);
        faces
    }

    fn sidestep(&self, side: Vector, lips: f64) -> Option<Vector> {
        let across = pressed_to(side * (self.lip * lips), self.heading);
        let step = self.tick.nudge.vector(pressed_to(across, self.face));
        let (hit, mut spot) = self.tick.trace(self.position, step);
        if !hit.is_clear() && self.tick.nudge.number(-step.unit().dot(hit.normal)) < 0.125 {
            let along = self.tick.nudge.along(pressed_to(step, hit.normal), [hit.normal, ZERO]);
            spot = self.tick.trace(self.position, along).1;
        }
        self.send(self.tick.hull(), spot, (spot - self.position).dot(self.face)).1.then_some(spot)
    }

    fn send_shrunk(&self, lips: f64) -> (Trace, bool) {
        let margin = self.margin(lips);
        self.send(self.tick.hull().grown(-margin), self.position, extent(margin, self.face))
    }

    /// Sends a shape at the face's plane. Returns its last sweep, and whether it got through.
    fn send(&self, shape: Hull, start: Vector, retreat: f64) -> (Trace, bool) {
        let (nudge, depth) = (&self.tick.nudge, retreat + 2.0 * self.tick.rules.hull.skin.real());
        let sine = nudge.number(self.sine(self.face));
        let length = if sine > 0.0 { (nudge.number(1.25 * depth) / sine).min(256.0) } else { 0.0 };
        let (mut way, mut spot, mut others) =
            (nudge.vector(self.heading * length), start, Vec::new());
        loop {
            let (trace, end) = self.tick.trace_box(shape, spot, way);
            if trace.normal == ZERO || trace.normal == self.face || others.len() == 2 {
                return (trace, nudge.number((start - end).dot(self.face)) >= depth);
            }
            others.push(trace.normal);
            let (rest, along) = confined(way * (1.0 - trace.fraction), &others);
            (way, spot) = (nudge.along(rest, along), end);
        }
    }
}
