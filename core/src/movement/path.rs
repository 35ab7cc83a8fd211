//! The path really travelled during a tick, which triggers are swept along.

use core::ops::Range;

use crate::collision::{Brush, Meeting, Sweep};
use crate::math::{Bounds, Fixed32, Ratio, Scalar, Vec3};

/// The start, a jump's lift, a step up, eight slide passes with a lip each, and four moves down or
/// on to a ladder.
const CAPACITY: usize = 23;

/// Room for a path. It is kept apart so that it need not be cleared.
pub(crate) type Waypoints = heapless::Vec<Waypoint, CAPACITY>;

#[derive(Clone, Copy)]
pub(crate) struct Waypoint {
    position: Vec3,
    /// The share of the tick that had passed.
    time: Ratio,
}

pub(crate) struct Path<'a> {
    /// The share of the tick that has passed.
    pub time: Ratio,
    /// The velocity before the tick's collisions.
    pub launch_velocity: Vec3,
    /// Stays empty if the level has no triggers.
    points: &'a mut Waypoints,
}

impl<'a> Path<'a> {
    #[inline]
    pub(crate) fn new(points: &'a mut Waypoints) -> Self {
        Self { time: Ratio::ZERO, launch_velocity: Vec3::ZERO, points }
    }

    /// Starts recording, or adds a point.
    pub(crate) fn record(&mut self, position: Vec3) {
        if let Err(point) = self.points.push(Waypoint { position, time: self.time })
            && let Some(last) = self.points.last_mut()
        {
            *last = point;
        }
    }

    #[inline]
    pub(crate) fn is_recorded(&self) -> bool {
        !self.points.is_empty()
    }

    pub(crate) fn mark(&self) -> usize {
        self.points.len()
    }

    /// Forgets a route that was tried and not taken.
    pub(crate) fn rewind(&mut self, mark: usize) {
        self.points.truncate(mark);
        self.time = Ratio::ZERO;
    }

    /// A step is tried from its full height, but the player only rises as far as they end up.
    pub(crate) fn lower(&mut self, marks: Range<usize>, drop: Scalar) {
        self.points.truncate(marks.end);
        for point in self.points.get_mut(marks.start..).unwrap_or_default() {
            point.position.z = point.position.z.minus(drop);
        }
    }

    /// The smallest box that holds the path and `start`.
    #[inline]
    pub(crate) fn extent(&self, start: &Vec3) -> Bounds {
        self.points
            .iter()
            .fold(Bounds::point(*start), |all, point| all.union(&Bounds::point(point.position)))
    }

    /// When `hull` first touches the brush, or when it last does.
    pub(crate) fn touch(&self, hull: &Bounds, brush: &Brush<'_>, last: bool) -> Option<Ratio> {
        let count = self.points.len();
        let point = |index: usize| self.points.get(if last { count - 1 - index } else { index });
        (0..count).find_map(|index| {
            let (from, to) = (point(index)?, point((index + 1).min(count - 1))?);
            let sweep = Sweep {
                from: hull.moved(from.position),
                delta: to.position - from.position,
                ..Sweep::default()
            };
            if !brush.bounds.overlaps(&sweep.region()) {
                return None;
            }
            match brush.meet(&sweep) {
                Meeting::Missed(_) => None,
                Meeting::Left | Meeting::Trapped => Some(from.time),
                Meeting::Entered(share, _) => {
                    Some(from.time.plus(to.time.minus(from.time).times(share)))
                }
            }
        })
    }
}
