//! Riding over the lips left where the pieces of a ramp or a wall miss each other.
//!
//! A face is a lip if the hull met it beside another, and a hull that is a unit smaller on every
//! side would pass it by going along that other. Only sweeps are used, so any level will do.

use super::clip::nudged;
use super::faces::{confined, listed, pressed_to};
use crate::math::{Bounds, Dir, Fixed32, Ratio, Scalar, Vec3, ratio, rescaled, units};
use crate::movement::space::{Space, Trace};

/// On each axis. Two corners that are snapped to the grid miss each other by at most this.
const TALLEST_LIP: Scalar = Scalar::ONE;
/// How many lips count as near.
const NEAR_LIPS: i32 = 4;
/// The sidesteps that are tried, in lips.
const SIDESTEPS: [Scalar; 5] = [units(0.125), units(0.25), units(0.5), units(1.0), units(2.0)];
/// A look past a face is this much longer than it need be, since other faces may turn it.
const SLACK: Ratio = ratio(1.25);
/// A face at the hull's rim that would turn it more than this, as a sine, is a lip itself.
const STEEPEST_EDGE: Scalar = units(0.5);
/// A sidestep slides along a face that it meets at a smaller sine than this.
const GRAZING: Ratio = ratio(0.125);
const HALF: Ratio = ratio(0.5);
const FARTHEST_LOOK: Scalar = units(256.0);

/// The way over a lip.
#[derive(Clone, Copy)]
pub(crate) struct Detour {
    /// A spot just beside the hull, from which it passes.
    pub position: Vec3,
    /// The face that it must turn along to pass, or zero.
    pub ridden: Dir,
}

/// If the `face` that a hull has run into is a lip, the way over it. Each of the `earlier` hits of
/// the same slide doubles the least sidestep, so that two lips cannot hand the hull to and fro.
#[inline(never)]
pub(crate) fn detour(
    space: &Space<'_>,
    hull: &Bounds,
    position: Vec3,
    velocity: Vec3,
    face: Dir,
    earlier: usize,
) -> Option<Detour> {
    let half_size = (hull.max - hull.min).part(HALF);
    let (centre, heading) = (position + hull.centre(), velocity.direction());
    let approach = Approach { space, hull, position, centre, half_size, face, heading };
    if approach.is_broad() {
        return None;
    }
    let way_on = |side: Dir| Some((side, approach.least_turn(side)?));
    let mut ways: heapless::Vec<_, 9> =
        listed(sides(approach.heading).iter().map(|side| side.direction()).filter_map(way_on));
    let least = ways.iter().map(|&(_, ridden)| approach.turn(ridden)).min()?;
    ways.retain(|&(_, ridden)| approach.turn(ridden) == least);
    SIDESTEPS.iter().skip(earlier.min(3)).find_map(|&lips| {
        ways.iter().find_map(|&(side, ridden)| {
            Some(Detour { position: approach.along(ridden).sidestep(side, lips)?, ridden })
        })
    })
}

/// Eight directions across a heading, the upright and level ones first, and then backwards.
fn sides(heading: Dir) -> [Vec3; 9] {
    let right = heading.right().normalised();
    let right = if right.is_zero() { Dir::X } else { right };
    let (right, up) = (right.to_long_vector(), right.cross(heading).to_long_vector());
    let back = -heading.to_long_vector();
    [up, -up, right, -right, up + right, up - right, right - up, -right - up, back]
}

/// A hull that is at a face, and heading into it.
#[derive(Clone, Copy)]
struct Approach<'a> {
    space: &'a Space<'a>,
    hull: &'a Bounds,
    position: Vec3,
    centre: Vec3,
    half_size: Vec3,
    face: Dir,
    heading: Dir,
}

impl Approach<'_> {
    fn along(self, ridden: Dir) -> Self {
        Self { heading: pressed_to(self.heading.to_long_vector(), ridden).direction(), ..self }
    }

    /// Quick tests that rule out nearly every face: whether a ray from just inside the hull meets
    /// it too, or meets nothing while a much smaller hull does, both along the heading and head on.
    fn is_broad(&self) -> bool {
        let (inwards, margin) = (-self.face, self.margin(NEAR_LIPS));
        let core_meets_it = |heading: Dir| {
            let core = self.hull.grown(-margin);
            Self { heading, ..*self }.look(&core, self.position, extent(margin, inwards)).normal
                == self.face
        };
        let ray = inwards.times(extent(self.margin(2), inwards).plus(self.lip() * NEAR_LIPS));
        let seen = self.ray(self.corner(inwards.to_long_vector()), ray).normal;
        seen == self.face
            || (seen.is_zero() && core_meets_it(self.heading) && core_meets_it(inwards))
    }

    /// If a step to `side` gets past the face, the face to turn along for that, or zero for none.
    fn least_turn(&self, side: Dir) -> Option<Dir> {
        let ([.., widest], faces) = (SIDESTEPS, self.faces_behind(side));
        let is_open = |along: Self| along.is_low() && along.sidestep(side, widest).is_some();
        if faces.is_empty() || is_open(*self) {
            return (!faces.is_empty()).then_some(Dir::ZERO);
        }
        let turning = faces.into_iter().filter(|&face| self.turn(face).is_positive());
        turning.filter(|&face| is_open(self.along(face))).min_by_key(|&face| self.turn(face))
    }

    fn is_low(&self) -> bool {
        let margin = self.margin(1);
        self.passes(&self.hull.grown(-margin), self.position, extent(margin, self.face))
    }

    /// The faces that the hull may be riding, and that a step to `side` would leave. Edges can hide
    /// them from the hull itself, so rays look too: several, since one may go down a seam.
    fn faces_behind(&self, side: Dir) -> heapless::Vec<Dir, 4> {
        let (near, half_size) = (self.lip() * NEAR_LIPS, self.half_size);
        let by_hull = self.space.sweep(self.hull, self.position, (-side).times(near)).normal;
        if by_hull.is_zero() {
            return heapless::Vec::new();
        }
        let by_ray = |from: Vec3, length: Scalar| {
            let seen = self.ray(from.advanced(-self.heading, near / 2), (-side).times(length));
            let depth = (self.centre - seen.end).along(seen.normal);
            let gap = depth.minus(extent(half_size, seen.normal));
            if gap.size() <= near { seen.normal } else { Dir::ZERO }
        };
        let from_centre =
            |ahead| by_ray(self.centre.advanced(self.heading, ahead), half_size.speed() * 2);
        let from_corner = |ahead: Ratio| {
            let way = self.heading.to_long_vector().part(ahead) - side.to_long_vector();
            by_ray(self.corner(way), near * 4)
        };
        let central = from_centre(Scalar::ZERO);
        let mut faces = heapless::Vec::new();
        if central != by_hull {
            let at_rim = [by_hull, from_corner(HALF), from_corner(HALF.negated())];
            let steepest = self.steepness().min(STEEPEST_EDGE);
            faces = listed(at_rim.into_iter().filter(|&face| self.turn(face) < steepest));
        }
        // A steeper face may be another lip, unless two rays agree on it.
        if self.turn(central) < self.steepness() || central == from_centre(near) {
            let _ = faces.push(central);
        }
        faces.retain(|&face| !face.is_zero() && face != self.face);
        faces
    }

    /// Where a step to the side ends, if the hull passes from there.
    fn sidestep(&self, side: Dir, lips: Scalar) -> Option<Vec3> {
        // It gives up no ground along the way.
        let step = pressed_to(side.times(self.lip().times(lips)), self.heading);
        let step = pressed_to(step, self.face);
        let mut trace = self.space.trace(self.hull, self.position, step);
        if !trace.is_clear() && step.direction().cosine(-trace.normal) < GRAZING {
            let along = nudged(pressed_to(step, trace.normal), [&trace.normal, &Dir::ZERO]);
            trace = self.space.trace(self.hull, self.position, along);
        }
        let spot = trace.end;
        self.passes(self.hull, spot, (spot - self.position).along(self.face)).then_some(spot)
    }

    fn passes(&self, shape: &Bounds, start: Vec3, retreat: Scalar) -> bool {
        (start - self.look(shape, start, retreat).end).along(self.face) >= self.depth(retreat)
    }

    /// Sends `shape`, which is `retreat` farther from the face than the hull, through the face's
    /// plane. On the way it slides along two other faces at most.
    fn look(&self, shape: &Bounds, start: Vec3, retreat: Scalar) -> Trace {
        let length = rescaled(self.depth(retreat).times(SLACK), Scalar::ONE, self.steepness());
        let mut way = self.heading.times(length.min(FARTHEST_LOOK));
        let mut trace = self.space.trace(shape, start, way);
        let mut others = heapless::Vec::<Dir, 2>::new();
        while !trace.normal.is_zero()
            && trace.normal != self.face
            && others.push(trace.normal).is_ok()
        {
            let rest = confined(way.part(Ratio::ONE.minus(trace.fraction)), &others);
            way = nudged(rest.vector, rest.along.each_ref());
            trace = self.space.trace(shape, trace.end, way);
        }
        trace
    }

    /// How far beyond the face's plane is, from `retreat` farther off than the hull.
    fn depth(&self, retreat: Scalar) -> Scalar {
        retreat.plus(self.space.rules.hull.skin * 2)
    }

    fn steepness(&self) -> Scalar {
        self.turn(self.face)
    }

    /// How far each unit along the heading goes into a face.
    fn turn(&self, face: Dir) -> Scalar {
        Scalar::ONE.times(self.heading.cosine(-face))
    }

    fn ray(&self, start: Vec3, way: Vec3) -> Trace {
        self.space.trace(&Bounds::default(), start, way)
    }

    fn lip(&self) -> Scalar {
        TALLEST_LIP.plus(self.space.rules.hull.skin)
    }

    /// So many lips on each axis, or as many as the hull has room for.
    fn margin(&self, lips: i32) -> Vec3 {
        Vec3::splat(self.lip() * lips).limited(self.half_size)
    }

    /// The point two lips inside the hull that is farthest along `way`.
    fn corner(&self, way: Vec3) -> Vec3 {
        let signed = |size: Scalar, sign: Scalar| size * sign.to_bits().signum();
        self.centre + (self.half_size - self.margin(2)).zip(way, signed)
    }
}

/// How far a box of this half size reaches from its centre, along `direction`.
fn extent(half_size: Vec3, direction: Dir) -> Scalar {
    half_size.along(direction.mirrored_positive())
}
