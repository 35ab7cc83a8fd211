//! The path really travelled during a tick, which triggers are swept along.

use core::ops::Range;

use heapless::VecView;

use crate::collision::{Brush, Meeting, Sweep};
use crate::context::Tick;
use crate::math::{Bounds, Fixed32, Ratio, Scalar, Vec3};

/// The start, a jump's lift, a step up, eight slide passes and four moves down or on to a ladder.
const CAPACITY: usize = 15;

#[derive(Clone, Copy)]
pub(crate) struct Waypoint {
    position: Vec3,
    /// The share of the tick that had passed.
    time: Ratio,
}

#[repr(C)]
pub(crate) struct Path<'a> {
    /// The share of the tick that has passed.
    pub time: Ratio,
    /// The velocity before the tick's collisions.
    pub launch_velocity: Vec3,
    /// Has no room if the level has no triggers.
    points: &'a mut VecView<Waypoint>,
}

impl<'a> Path<'a> {
    /// Calls `tick` with a path that records only if it must, so that other levels need less stack.
    #[inline(always)]
    pub(crate) fn with(records: bool, tick: &mut dyn FnMut(&mut VecView<Waypoint>)) {
        #[inline(never)]
        fn with_room(tick: &mut dyn FnMut(&mut VecView<Waypoint>)) {
            tick(&mut heapless::Vec::<_, CAPACITY>::new());
        }
        if records { with_room(tick) } else { tick(&mut heapless::Vec::<_, 0>::new()) }
    }

    #[inline(always)]
    pub(crate) fn new(points: &'a mut VecView<Waypoint>) -> Self {
        Self { time: Ratio::ZERO, launch_velocity: Vec3::ZERO, points }
    }

    /// Starts recording, or adds a point.
    #[inline(never)]
    pub(crate) fn record(&mut self, position: Vec3) {
        if let Err(point) = self.points.push(Waypoint { position, time: self.time })
            && let Some(last) = self.points.last_mut()
        {
            *last = point;
        }
    }

    #[inline(always)]
    pub(crate) fn is_recorded(&self) -> bool {
        !self.points.is_empty()
    }

    pub(super) fn mark(&self) -> usize {
        self.points.len()
    }

    /// Forgets a route that was tried and not taken.
    pub(super) fn rewind(&mut self, mark: usize) {
        self.points.truncate(mark);
        self.time = Ratio::ZERO;
    }

    /// A step is tried from its full height, but the player only rises as far as they end up.
    pub(super) fn lower(&mut self, marks: Range<usize>, drop: Scalar) {
        self.points.truncate(marks.end);
        for point in self.points.iter_mut().skip(marks.start) {
            point.position.z = point.position.z.minus(drop);
        }
    }

    /// All that `hull` passes through.
    pub(crate) fn region(&self, hull: &Bounds) -> Bounds {
        let points = self.points.iter().map(|point| Bounds::point(point.position));
        hull.stretched(&points.reduce(|all, point| all.union(&point)).unwrap_or_default())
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
                Meeting::Missed => None,
                Meeting::Left | Meeting::Trapped => Some(from.time),
                Meeting::Entered(share, _) => {
                    Some(from.time.plus(to.time.minus(from.time).times(share)))
                }
            }
        })
    }
}

impl Tick<'_, '_> {
    /// Moves the player to the end of a trace.
    #[inline]
    pub(crate) fn move_to(&mut self, position: Vec3) {
        self.player.position = position;
        if self.path.is_recorded() {
            self.path.record(position);
        }
    }
}
