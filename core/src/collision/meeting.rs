//! How a moving box meets one brush: rules 1 to 3 of [`Sweep`].

use super::brush::{Brush, Plane, exact};
use super::sweep::Sweep;
use crate::math::{Dir, Fixed32, Ratio, Scalar, Vec3, mul_wide, proper_quotient, quotient};

/// A box that was stopped at the skin of a slanted plane is within this of it. It counts as exactly
/// there, or rounding would decide whether a slide makes progress, and so whether it finds a crease.
pub(crate) const AT_SKIN: Scalar = Scalar::from_bits(2);

/// What a sweep finds at one brush.
pub(crate) enum Meeting {
    /// It does not stop the move.
    Missed(Miss),
    /// It starts inside and gets out.
    Left,
    /// It starts and ends inside.
    Trapped,
    /// The fraction is below 0 only for a sheet that the box is already too near to.
    Entered(Ratio, Dir),
}

/// How near a miss is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Miss {
    /// The whole move keeps clear by more than a rounding.
    Wide,
    /// A point on the way, once rounded, may be inside.
    Narrow,
}

impl Brush<'_> {
    /// For a brush whose bounds overlap the sweep's region. Of planes entered together, the first
    /// slanted one gives the normal, or else z, then x, then y.
    #[inline]
    pub(crate) fn meet(&self, sweep: &Sweep) -> Meeting {
        let mut cut = Cut::WHOLE;
        match self.cut_by_planes(sweep, &mut cut) {
            Some(miss) => Meeting::Missed(miss),
            None => self.meet_bounds(sweep, &cut),
        }
    }

    /// The first half of [`Self::meet`]. It has an answer if a plane keeps the whole move out.
    #[inline(always)]
    pub(super) fn cut_by_planes(&self, sweep: &Sweep, cut: &mut Cut) -> Option<Miss> {
        let moved;
        let from = if self.to_rest.is_zero() {
            &sweep.from
        } else {
            moved = sweep.from.wrapping_moved(self.to_rest);
            &moved
        };
        // No move is as long as twice its largest component.
        let Vec3 { x, y, z } = sweep.delta.map(Fixed32::size);
        let out_of_reach = -2 * exact(x | y | z);
        for bytes in self.planes {
            let plane = Plane::from_bytes(bytes);
            let gap = plane.gap(from);
            if gap > out_of_reach
                && let Some(miss) = cut.add(&plane.normal, gap, sweep)
            {
                return Some(miss);
            }
        }
        None
    }

    /// The second half.
    #[inline(always)]
    pub(super) fn meet_bounds(&self, sweep: &Sweep, cut: &Cut) -> Meeting {
        static FACES: [[Dir; 2]; 3] = [Dir::X.both_ways(), Dir::Y.both_ways(), Dir::UP.both_ways()];
        let (from, to, skin) = (&sweep.from, &self.bounds, sweep.skin);
        let Vec3 { x, y, z } = sweep.delta;
        let mut span = Span { entry: cut.entry, exit: cut.exit, normal: &cut.normal };
        span.narrow(&FACES[2], z, skin, [from.min.z, from.max.z], [to.min.z, to.max.z]);
        span.narrow(&FACES[0], x, skin, [from.min.x, from.max.x], [to.min.x, to.max.x]);
        span.narrow(&FACES[1], y, skin, [from.min.y, from.max.y], [to.min.y, to.max.y]);
        span.meeting(self)
    }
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

    #[inline]
    fn is_before(self, other: Self) -> bool {
        mul_wide(self.part, other.whole) < mul_wide(other.part, self.whole)
    }

    /// Ranks an entry from before the start, from -1 up to 0.
    fn earliness(self) -> Ratio {
        let span = self.whole.wrapping_sub(self.part) as u32;
        let halvings = span >> 31;
        quotient(self.part >> halvings, (span >> halvings) as i32)
    }

    /// Keeps the later of the two, and says whether that is `other`.
    #[inline]
    fn delay_to(&mut self, other: Self) -> bool {
        let is_later = self.whole == 0 || self.is_before(other);
        if is_later {
            *self = other;
        }
        is_later
    }

    /// Keeps the earlier of the two.
    #[inline]
    fn hasten_to(&mut self, other: Self) {
        if self.whole == 0 || other.is_before(*self) {
            *self = other;
        }
    }
}

/// The part of a move that is behind every plane seen so far, and the last of them to be entered.
pub(super) struct Span<Normal> {
    entry: Share,
    exit: Share,
    normal: Normal,
}

/// What a brush's slanted planes leave of a move.
pub(super) type Cut = Span<Dir>;

impl Cut {
    pub(super) const WHOLE: Self = Self { entry: Share::NONE, exit: Share::NONE, normal: Dir::UP };

    /// Adds a plane that the box starts `gap` in front of. It has an answer if that keeps it out.
    #[inline(always)]
    fn add(&mut self, normal: &Dir, gap: i64, sweep: &Sweep) -> Option<Miss> {
        let change = sweep.delta.dot(*normal).to_bits();
        let end_gap = gap.wrapping_add(change);
        if gap > 0 && (change >= 0 || end_gap > exact(sweep.reach)) {
            let grazes = gap < exact(AT_SKIN) || end_gap < exact(AT_SKIN);
            return Some(if grazes { Miss::Narrow } else { Miss::Wide });
        }
        if (gap > 0 || end_gap > 0) && self.cross(gap, change, sweep.skin) {
            self.normal = *normal;
        }
        None
    }

    /// For a plane that the move goes through, or comes within reach of. Returns whether it is
    /// the last to be entered so far.
    fn cross(&mut self, gap: i64, change: i64, skin: Scalar) -> bool {
        let mut room = gap.abs() - exact(skin);
        if gap > 0 && skin != Scalar::ZERO && room < exact(AT_SKIN) {
            room = room.min(0);
        }
        let share = Share::of(room, change.abs());
        if gap <= 0 {
            self.exit.hasten_to(share);
        }
        gap > 0 && self.entry.delay_to(share)
    }
}

impl<'a> Span<&'a Dir> {
    /// Adds the two faces on one axis. The sweep's region overlaps the brush, so every difference
    /// used here is below the travel plus the reach, and the wrapping ones are exact.
    #[inline(always)]
    fn narrow(
        &mut self,
        [high_face, low_face]: &'a [Dir; 2],
        travel: Scalar,
        skin: Scalar,
        [box_min, box_max]: [Scalar; 2],
        [brush_min, brush_max]: [Scalar; 2],
    ) {
        if travel > Scalar::ZERO {
            self.pass(
                low_face,
                travel,
                skin,
                [brush_min, box_max],
                brush_max.wrapping_sub(box_min),
            );
        } else if travel < Scalar::ZERO {
            let depth = box_max.wrapping_sub(brush_min);
            self.pass(high_face, travel.negated(), skin, [box_min, brush_max], depth);
        }
    }

    /// The box is `far - near` short of `face`, and must go `depth` to come out on the other side.
    #[inline(always)]
    fn pass(
        &mut self,
        face: &'a Dir,
        travel: Scalar,
        skin: Scalar,
        [far, near]: [Scalar; 2],
        depth: Scalar,
    ) {
        let share =
            |gap: Scalar| Share { part: gap.wrapping_sub(skin).to_bits(), whole: travel.to_bits() };
        if far > near && self.entry.delay_to(share(far.wrapping_sub(near))) {
            self.normal = face;
        }
        if (depth.to_bits() as u32) < travel.to_bits() as u32 {
            self.exit.hasten_to(share(depth));
        }
    }

    #[inline(always)]
    fn meeting(&self, brush: &Brush<'_>) -> Meeting {
        let (entry, leaves) = (self.entry, self.exit.whole != 0);
        if entry.whole == 0 {
            return if leaves { Meeting::Left } else { Meeting::Trapped };
        }
        if entry.part >= entry.whole
            || (leaves && !Share { part: entry.part.max(0), ..entry }.is_before(self.exit))
        {
            return Meeting::Missed(Miss::Narrow);
        }
        let rank = if entry.part > 0 {
            proper_quotient(entry.part as u32, entry.whole as u32).min(Ratio::ONE - Ratio::DELTA)
        } else if entry.part < 0 && brush.is_sheet() {
            // Of a mesh's polygons the one reached first must win, or a hidden edge could beat the
            // face that the box slides on. Other brushes tie, as they do in the games.
            entry.earliness()
        } else {
            Ratio::ZERO
        };
        Meeting::Entered(rank, *self.normal)
    }
}
