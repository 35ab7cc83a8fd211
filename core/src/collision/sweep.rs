//! Moving a box in a straight line until something stops it.

use super::surface::{BodyId, Surface};
use crate::math::{Bounds, Dir, Fixed32, Ratio, Scalar, Vec3, units};

/// A box to move through the solids.
///
/// The contract, for each convex solid. A *gap* is how far the box's nearest corner is in front of
/// one of the solid's planes, at the start or at the end of the move.
///
/// 1. The solid is missed if a plane has a positive start gap, and an end gap that is above
///    `reach` or no smaller.
/// 2. With no positive start gap the box starts inside; touching counts. If it also ends inside
///    it is trapped. Otherwise that solid does not block it.
/// 3. The box enters where its last positive gap has shrunk to `skin`, and leaves where it first
///    comes within `skin` of a plane that it ends in front of. It hits if it enters first.
/// 4. The smallest fraction wins, and the solid of lowest [`order`](super::Brush::order) wins a tie.
///    Among the polygons of a mesh, fractions are compared before they are raised to 0.
///
/// So a clear move never ends inside a solid that it did not start in.
///
/// Under [`Contact::Skin`](crate::rules::Contact::Skin), movement asks with the rules' skin. Under
/// [`Contact::Surface`](crate::rules::Contact::Surface) it asks with a skin of [`Sweep::HAIR`], so
/// that the plane and the solid are those really touched first, and then itself stops the rules'
/// skin short of that plane. A level must therefore add no margin of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sweep {
    /// The box at the start.
    pub from: Bounds,
    /// The move.
    pub delta: Vec3,
    /// The gap left at a hit.
    pub skin: Scalar,
    /// An approach that ends within this gap hits. It is at most `skin`.
    pub reach: Scalar,
    /// A body to pass through, or [`BodyId::STATIC`] for none.
    pub ignore: BodyId,
    /// Where moving bodies are; see [`Rules::time_us`](crate::Rules::time_us).
    pub time_us: u64,
}

/// How a [`Sweep`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hit {
    /// The share of the move that is free: exactly 1 if all of it is.
    pub fraction: Ratio,
    /// Points out of the plane that was hit. It is zero when clear or trapped.
    pub normal: Dir,
    /// What was hit.
    pub surface: Surface,
    /// The box began touching or inside a solid.
    pub started_inside: bool,
    /// It would also end inside that solid, so the fraction is 0.
    pub trapped: bool,
}

impl Hit {
    /// Nothing was in the way.
    pub const CLEAR: Self = Self {
        fraction: Ratio::ONE,
        normal: Dir::ZERO,
        surface: Surface::SOLID,
        started_inside: false,
        trapped: false,
    };

    /// The box starts and ends inside a solid.
    pub const TRAPPED: Self =
        Self { fraction: Ratio::ZERO, started_inside: true, trapped: true, ..Self::CLEAR };

    /// Whether the whole move is free.
    #[inline]
    pub fn is_clear(&self) -> bool {
        self.fraction == Ratio::ONE
    }

    /// The result of one sweep through two sets of solids. `self` wins a tie.
    pub fn or(self, later: Self) -> Self {
        let first = if later.trapped || later.fraction < self.fraction { later } else { self };
        Self { started_inside: self.started_inside || later.started_inside, ..first }
    }
}

impl Sweep {
    /// The longest move along any axis.
    pub const LONGEST: Scalar = units(65_000.0);

    /// The thinnest skin: enough that a clear move cannot end touching a solid.
    pub const HAIR: Scalar = Scalar::DELTA;

    /// A box moved by `delta`, with no skin, at time 0. A longer move than [`Self::LONGEST`] is
    /// shortened, and keeps its direction.
    pub fn new(from: Bounds, delta: Vec3) -> Self {
        Self { from, delta: delta.shortened_to(Self::LONGEST), ..Self::default() }
    }

    /// A point moved by `delta`.
    ///
    /// ```
    /// use strafix::{Collision, Dir, Floor, Sweep, Vec3};
    /// let ray = Sweep::ray(Vec3::whole(0, 0, 50), Vec3::whole(200, 0, -100));
    /// let hit = Floor.sweep(&ray);
    /// assert_eq!((ray.travelled(&hit), hit.normal), (Vec3::whole(100, 0, -50), Dir::UP));
    /// ```
    pub fn ray(start: Vec3, delta: Vec3) -> Self {
        Self::new(Bounds::point(start), delta)
    }

    /// How far the box got.
    pub fn travelled(&self, hit: &Hit) -> Vec3 {
        self.delta.part(hit.fraction)
    }

    /// A box that every solid which can affect this sweep overlaps.
    pub fn region(&self) -> Bounds {
        let mut region = self.from;
        Self::stretch(&mut region, &self.delta, self.reach, Scalar::plus);
        region
    }

    /// The [region](Self::region) of `shape`'s move from `start`, for callers that have ruled out
    /// overflow.
    #[inline]
    pub(crate) fn region_of(shape: &Bounds, start: &Vec3, delta: &Vec3, reach: Scalar) -> Bounds {
        let mut region =
            Bounds::new(shape.min.wrapping_add(*start), shape.max.wrapping_add(*start));
        Self::stretch(&mut region, delta, reach, Scalar::wrapping_add);
        region
    }

    /// Turns a sweep's box into its region. Reach counts only in the direction of travel, which
    /// makes missing the region the whole of rule 1 for a brush's axial planes.
    #[inline]
    fn stretch(
        bounds: &mut Bounds,
        delta: &Vec3,
        reach: Scalar,
        add: impl Fn(Scalar, Scalar) -> Scalar,
    ) {
        let Bounds { min, max } = bounds;
        stretch_axis([&mut min.x, &mut max.x], delta.x, reach, &add);
        stretch_axis([&mut min.y, &mut max.y], delta.y, reach, &add);
        stretch_axis([&mut min.z, &mut max.z], delta.z, reach, &add);
    }
}

#[inline]
fn stretch_axis(
    [min, max]: [&mut Scalar; 2],
    travel: Scalar,
    reach: Scalar,
    add: &impl Fn(Scalar, Scalar) -> Scalar,
) {
    if travel < Scalar::ZERO {
        *min = add(*min, travel.wrapping_sub(reach));
    } else if travel > Scalar::ZERO {
        *max = add(*max, travel.wrapping_add(reach));
    }
}
