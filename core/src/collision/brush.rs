//! A convex solid, and how a moving box meets it.

use super::surface::Surface;
use super::sweep::Sweep;
use crate::codec::{three_words, word};
use crate::math::{Bounds, Dir, Distance, Ratio, Scalar, Vec3, mul_wide, quotient, units};

/// A box that was stopped at the skin of a slanted plane is within this of it. It counts as exactly
/// there, or rounding would decide whether a slide makes progress, and so whether it finds a crease.
const AT_SKIN: Scalar = Scalar::from_bits(2);

/// The points whose distance along `normal` is `offset`. The solid is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Plane {
    /// Points out of the solid.
    pub normal: Dir,
    /// Within ±262144.
    pub offset: Distance,
}

/// A [`Plane`] as a world stores it: the normal, then the offset.
pub(crate) type PlaneBytes = [u8; 20];

impl Plane {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn from_bytes(bytes: &PlaneBytes) -> Self {
        let offset = (i64::from(word(bytes, 4)) << 32) | i64::from(word(bytes, 3) as u32);
        Self {
            normal: Dir::from_valid_bits(bytes.first_chunk().map_or([0; 3], three_words)),
            offset: Distance::from_bits(offset),
        }
    }

    /// How far the box's nearest corner is in front, exactly.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn gap(&self, to: &Bounds) -> i64 {
        let nearest = |normal: Ratio, min, max| if normal.is_negative() { max } else { min };
        let corner = Vec3::new(
            nearest(self.normal.x(), to.min.x, to.max.x),
            nearest(self.normal.y(), to.min.y, to.max.y),
            nearest(self.normal.z(), to.min.z, to.max.z),
        );
        corner.dot(self.normal).to_bits() - self.offset.to_bits()
    }
}

/// A convex solid or volume: its bounds, cut by slanted planes. These include the bevels that make
/// sweeping a box against each plane in turn exact.
#[derive(Clone, Copy, Debug)]
pub struct Brush<'a> {
    /// Where it is now. The bounds are its six axial planes.
    pub bounds: Bounds,
    /// What it is made of.
    pub surface: Surface,
    /// Of two brushes hit at the same fraction, the lower order wins.
    pub order: u32,
    /// From where it is now back to where its planes are.
    to_rest: Vec3,
    planes: &'a [PlaneBytes],
}

/// What a sweep finds at one brush.
pub(crate) enum Meeting {
    Missed,
    /// It starts inside and gets out.
    Left,
    /// It starts and ends inside.
    Trapped,
    /// The fraction is below 0 only for a sheet that the box is already too near to.
    Entered(Ratio, Dir),
}

impl<'a> Brush<'a> {
    /// A box.
    pub const fn cuboid(bounds: Bounds, surface: Surface) -> Self {
        Self::new(bounds, surface, 0, &[])
    }

    /// The planes must have unit normals and offsets in range.
    #[inline(always)]
    pub(crate) const fn new(
        bounds: Bounds,
        surface: Surface,
        order: u32,
        planes: &'a [PlaneBytes],
    ) -> Self {
        Self { bounds, surface, order, to_rest: Vec3::ZERO, planes }
    }

    /// This brush moved by `offset`.
    pub fn moved(&self, offset: Vec3) -> Self {
        let mut moved = *self;
        moved.shift(offset);
        moved
    }

    pub(crate) fn shift(&mut self, offset: Vec3) {
        self.bounds.min += offset;
        self.bounds.max += offset;
        self.to_rest -= offset;
    }

    /// Its slanted faces and bevels, where they are now.
    pub fn planes(&self) -> impl ExactSizeIterator<Item = Plane> + use<'a> {
        let to_rest = self.to_rest;
        self.planes.iter().map(Plane::from_bytes).map(move |Plane { normal, offset }| Plane {
            normal,
            offset: offset.saturating_sub(to_rest.dot(normal)),
        })
    }

    /// Whether `bounds` touches or overlaps it, exactly.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn touches(&self, bounds: &Bounds) -> bool {
        self.bounds.overlaps(bounds)
            && (self.planes.is_empty()
                || self.is_behind_planes(bounds.wrapping_moved(self.to_rest)))
    }

    /// Ranks an entry from before the start, from -1 up to 0. Of a mesh's polygons the one reached
    /// first must win, or a hidden edge could beat the face that the box slides on. Other brushes
    /// tie, as they do in the games.
    #[inline(never)]
    fn earliness(&self, Share { part, whole }: Share) -> Ratio {
        if !self.is_sheet() {
            return Ratio::ZERO;
        }
        let span = whole.wrapping_sub(part) as u32;
        let halvings = span >> 31;
        quotient(part >> halvings, (span >> halvings) as i32)
    }

    /// Whether it is no thicker than 1/32, along an axis or between its first two planes.
    fn is_sheet(&self) -> bool {
        const THICKEST: Scalar = units(1.0 / 32.0);
        let size = self.bounds.max - self.bounds.min;
        if size.x.min(size.y).min(size.z) <= THICKEST {
            return true;
        }
        let [front, back, ..] = self.planes else { return false };
        let (front, back) = (Plane::from_bytes(front), Plane::from_bytes(back));
        front.normal == -back.normal
            && front.offset.to_bits() <= exact(THICKEST) - back.offset.to_bits()
    }

    #[inline(never)]
    fn is_behind_planes(&self, at_rest: Bounds) -> bool {
        self.planes.iter().all(|plane| Plane::from_bytes(plane).gap(&at_rest) <= 0)
    }

    /// Rules 1 to 3 of [`Sweep`], for a brush whose bounds overlap the sweep's region. Of planes
    /// entered together, the first slanted one gives the normal, or else z, then x, then y.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn meet(&self, sweep: &Sweep) -> Meeting {
        let mut span = Span::WHOLE;
        if !self.planes.is_empty() {
            // Copies, where they let the usual case keep the originals in registers.
            let mut cut = Span::WHOLE;
            let met = if cfg!(target_os = "none") {
                self.narrow_by_planes(sweep, &mut span)
            } else {
                let met = self.narrow_by_planes(&{ *sweep }, &mut cut);
                span = cut;
                met
            };
            if !met {
                return Meeting::Missed;
            }
        }
        self.meet_bounds(sweep, &mut span)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    fn meet_bounds(&self, sweep: &Sweep, span: &mut Span) -> Meeting {
        let (from, to, skin) = (&sweep.from, &self.bounds, sweep.skin);
        let Vec3 { x, y, z } = sweep.delta;
        span.narrow_by_axis(Dir::UP, z, skin, [from.min.z, from.max.z], [to.min.z, to.max.z]);
        span.narrow_by_axis(Dir::X, x, skin, [from.min.x, from.max.x], [to.min.x, to.max.x]);
        span.narrow_by_axis(Dir::Y, y, skin, [from.min.y, from.max.y], [to.min.y, to.max.y]);
        span.meeting(self)
    }

    /// Returns false if a plane keeps the whole move out.
    #[inline(never)]
    fn narrow_by_planes(&self, sweep: &Sweep, span: &mut Span) -> bool {
        let from = sweep.from.wrapping_moved(self.to_rest);
        for plane in self.planes {
            let plane = Plane::from_bytes(plane);
            let (gap, change) = (plane.gap(&from), sweep.delta.dot(plane.normal).to_bits());
            let end_gap = gap.wrapping_add(change);
            if gap > 0 {
                if change >= 0 || end_gap > exact(sweep.reach) {
                    return false;
                }
                let room = gap - exact(sweep.skin);
                let at_skin = sweep.skin != Scalar::ZERO && room < exact(AT_SKIN);
                span.enter(
                    Share::of(if at_skin { room.min(0) } else { room }, -change),
                    plane.normal,
                );
            } else if end_gap > 0 {
                span.leave(Share::of(-gap - exact(sweep.skin), change));
            }
        }
        true
    }
}

/// A scalar as the bits of a [`Distance`].
#[inline(always)]
fn exact(distance: Scalar) -> i64 {
    i64::from(distance.to_bits()) << Ratio::FRAC_NBITS
}

/// A share of a move, left undivided because most are only compared.
#[derive(Clone, Copy)]
struct Share {
    part: i32,
    /// Positive, or zero for "none yet".
    whole: i32,
}

impl Share {
    const NONE: Self = Self { part: 0, whole: 0 };

    fn of(part: i64, whole: i64) -> Self {
        let shift = 33_u32.saturating_sub((part.unsigned_abs() | whole as u64).leading_zeros());
        Self { part: (part >> shift) as i32, whole: ((whole >> shift) as i32).max(1) }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn is_before(self, other: Self) -> bool {
        mul_wide(self.part, other.whole) < mul_wide(other.part, self.whole)
    }
}

/// The part of a move that is behind every plane seen so far.
struct Span {
    entry: Share,
    normal: Dir,
    exit: Share,
}

impl Span {
    const WHOLE: Self = Self { entry: Share::NONE, normal: Dir::ZERO, exit: Share::NONE };

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn enter(&mut self, at: Share, normal: Dir) {
        if self.entry.whole == 0 || self.entry.is_before(at) {
            (self.entry, self.normal) = (at, normal);
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn leave(&mut self, at: Share) {
        if self.exit.whole == 0 || at.is_before(self.exit) {
            self.exit = at;
        }
    }

    /// The sweep's region overlaps the brush, so every difference used here is below the travel
    /// plus the reach, and the wrapping ones are exact.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn narrow_by_axis(
        &mut self,
        axis: Dir,
        travel: Scalar,
        skin: Scalar,
        [box_min, box_max]: [Scalar; 2],
        [brush_min, brush_max]: [Scalar; 2],
    ) {
        if travel == Scalar::ZERO {
            return;
        }
        let (outside, gap, depth, normal) = if travel > Scalar::ZERO {
            let depth = brush_max.wrapping_sub(box_min);
            (brush_min > box_max, brush_min.wrapping_sub(box_max), depth, -axis)
        } else {
            let depth = box_max.wrapping_sub(brush_min);
            (box_min > brush_max, box_min.wrapping_sub(brush_max), depth, axis)
        };
        let whole = travel.wrapping_abs().to_bits();
        if outside {
            self.enter(Share { part: gap.wrapping_sub(skin).to_bits(), whole }, normal);
        }
        if (depth.to_bits() as u32) < whole as u32 {
            self.leave(Share { part: depth.wrapping_sub(skin).to_bits(), whole });
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn meeting(&self, brush: &Brush<'_>) -> Meeting {
        let leaves = self.exit.whole != 0;
        if self.entry.whole == 0 {
            return if leaves { Meeting::Left } else { Meeting::Trapped };
        }
        let entry = Share { part: self.entry.part.max(0), ..self.entry };
        if entry.part >= entry.whole || (leaves && !entry.is_before(self.exit)) {
            Meeting::Missed
        } else if entry.part == 0 {
            let early = if self.entry.part < 0 { brush.earliness(self.entry) } else { Ratio::ZERO };
            Meeting::Entered(early, self.normal)
        } else {
            let fraction = quotient(entry.part, entry.whole).min(Ratio::ONE - Ratio::DELTA);
            Meeting::Entered(fraction, self.normal)
        }
    }
}
