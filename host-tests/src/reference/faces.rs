//! Sliding under surface contact: the nearest velocity that all the faces allow.

use super::Tick;
use super::vector::{Real, UP, Vector, ZERO};

/// The nearest vector that points into no face, and the faces that it runs along.
pub fn confined(vector: Vector, faces: &[Vector]) -> (Vector, [Vector; 2]) {
    let mut ways = vec![(ZERO, [ZERO; 2])];
    for (index, &face) in faces.iter().enumerate() {
        for &other in &faces[..index] {
            let crease = face.cross(other).unit();
            ways.push((crease * crease.dot(vector), [face, other]));
        }
    }
    ways.extend(faces.iter().map(|&face| (pressed_to(vector, face), [face, ZERO])));
    ways.retain(|(way, _)| faces.iter().all(|face| way.dot(*face) >= -1e-9));
    let nearest = ways.into_iter().max_by(|a, b| a.0.length().total_cmp(&b.0.length()));
    nearest.expect("rest is always allowed")
}

pub fn pressed_to(vector: Vector, face: Vector) -> Vector {
    vector - face * vector.dot(face).min(0.0)
}

impl Tick<'_> {
    /// Sets the velocity after a hit. Returns whether it rises only to follow a slope before a hop.
    pub(super) fn turn_along_faces(
        &mut self,
        faces: &mut Vec<Vector>,
        normal: Vector,
        [base, entry]: [Vector; 2],
    ) -> bool {
        faces.retain(|&face| face != normal);
        if faces.len() == 5 {
            faces.clear();
        }
        faces.push(normal);
        let (mut velocity, mut along) = confined(base, faces);
        let previous = self.route.recent[1];
        if velocity.dot(entry) <= 0.0 && previous != ZERO {
            let crease = normal.cross(previous).unit();
            (velocity, along) = (confined(crease * crease.dot(base), faces).0, [normal, previous]);
        }
        if along[1] != ZERO {
            self.note(super::Mechanic::Crease);
            self.route.recent = along;
        }
        let hops = faces.len() == 1 && self.hops_uphill(base, velocity, normal);
        let velocity = if hops {
            base.flat() - UP * (base.flat().dot(normal) / normal.z)
        } else {
            base + (velocity - base) * self.rules.slide.overclip.real()
        };
        self.player.velocity = self.nudge.changed(base, velocity);
        hops
    }
}
