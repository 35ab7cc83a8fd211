//! Letting a hull down until something holds it up.

use super::clip::nudged;
use super::faces::confined;
use crate::collision::Hit;
use crate::math::{Bounds, Dir, Fixed32, Ratio, Scalar, Vec3, ratio, rescaled};
use crate::movement::space::Space;

/// The most steep faces that are slid down on the way.
pub(super) const MAX_FACES: usize = 3;

/// Where a hull comes to rest.
pub(crate) struct Rest {
    pub position: Vec3,
    /// What holds it up. In a wedge, the normal is that of the faces' joint support.
    pub ground: Hit,
    /// Only faces too steep to stand on hold it up.
    pub is_wedged: bool,
    /// The steep faces that it slid down.
    pub faces: heapless::Vec<Dir, MAX_FACES>,
}

/// Lowers the hull by up to `depth`, down any steep faces, to ground or a wedge that is level
/// enough to stand in.
pub(crate) fn let_down(
    space: &Space<'_>,
    hull: &Bounds,
    from: Vec3,
    depth: Scalar,
) -> Option<Rest> {
    let (down, bottom) = (-Dir::UP.to_long_vector(), from.z.minus(depth));
    let mut trace = space.lift(hull, from, depth.negated());
    let mut faces = heapless::Vec::new();
    while !trace.normal.is_zero() {
        let position = trace.end;
        if space.rules.is_standable(trace.normal) {
            return Some(Rest { position, ground: *trace, is_wedged: false, faces });
        }
        faces.push(trace.normal).ok()?;
        let slip = confined(down, &faces);
        let support =
            if slip.vector.is_zero() { Dir::UP } else { (slip.vector - down).direction() };
        if space.rules.is_standable(support) {
            let ground = Hit { normal: support, ..*trace };
            return Some(Rest { position, ground, is_wedged: true, faces });
        }
        let direction = slip.vector.direction();
        let steepness = Scalar::ONE.times(direction.z().negated().max(const { ratio(0.5) }));
        let length = rescaled(position.z.minus(bottom).max(Scalar::ZERO), Scalar::ONE, steepness);
        trace = space.trace(hull, position, nudged(direction.times(length), slip.along.each_ref()));
    }
    None
}

impl Rest {
    /// The level direction, away from a steep face, that is square to its foot on this ground.
    pub(crate) fn away_from(&self, face: Dir) -> Dir {
        let ground = self.ground.normal;
        let level = |normal: Dir, by: Ratio| normal.to_long_vector().horizontal().part(by);
        (level(face, ground.z()) - level(ground, face.z())).direction()
    }
}
