//! Collects a level's parts.

use alloc::vec::Vec;

use super::point::Point;
use super::solid::{Solid, THICKNESS};
use super::write::{Finished, FinishedBody};
use super::{BakeError, Flaw, mesh, weld};
use crate::collision::{Action, BodyId, Kind, Spawn, Surface};
use crate::level::world::format::MOVING_LIMIT;
use crate::level::world::{Keyframe, World};
use crate::math::{Bounds, Grip, Scalar, Vec3, units};

const MAX_KEYFRAMES: usize = 1_000_000;

/// Builds a world from shapes. A shape that cannot be used makes [`bake`](Self::bake) fail.
///
/// ```
/// use strafix::bake::Builder;
/// use strafix::{Action, Bounds, Spawn, Surface, Vec3, World};
///
/// let mut level = Builder::new();
/// let floor = Bounds::new(Vec3::whole(-512, -512, -16), Vec3::whole(512, 512, 0));
/// level.add_box(floor, Surface::SOLID);
/// level.add_triangles(&[[[0., 0., 0.], [256., -64., 64.], [256., 64., 64.]]], Surface::SOLID);
/// let pit = level.add_trigger(Action::Kill)?;
/// level.add_box(floor.grown(Vec3::whole(4096, 4096, 0)).moved(Vec3::whole(0, 0, -256)), pit);
/// level.add_spawn(Spawn { position: Vec3::whole(-64, 0, 0), ..Spawn::default() });
///
/// let bytes = level.bake()?;
/// assert_eq!(World::from_bytes(&bytes)?.brushes(0).len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Builder {
    solids: Vec<(Solid, Surface)>,
    spawns: Vec<Spawn>,
    actions: Vec<Action>,
    /// Each with the box around its route.
    bodies: Vec<(FinishedBody, Bounds)>,
    keyframes: usize,
    shapes_given: usize,
    first_error: Option<BakeError>,
}

impl Builder {
    /// The most faces on one convex shape. A hull's faces count as triangles.
    pub const MAX_FACES: usize = 512;
    /// The most brushes in a world.
    pub const MAX_BRUSHES: usize = 2_000_000;
    /// The fastest that a platform may move, in units/s.
    pub const MAX_PLATFORM_SPEED: u32 = 2000;

    /// An empty level.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a box, exactly as given. One that blocks and is flat grows by 1/8192 on its lower side,
    /// so that it stops rays too.
    pub fn add_box(&mut self, bounds: Bounds, surface: Surface) {
        let thinnest = if surface.kind.blocks() { units(THICKNESS) } else { Scalar::ZERO };
        let min = bounds.min.zip(bounds.max, |low, high| low.min(high.saturating_sub(thinnest)));
        let solid = if min.to_array().contains(&Scalar::MIN) {
            Err(Flaw::OutOfRange)
        } else if bounds.contains(&Bounds::point(bounds.max)) {
            Ok(Solid::cuboid(Bounds::new(min, bounds.max)))
        } else {
            Err(Flaw::NoVolume)
        };
        self.add_shape(solid, surface);
    }

    /// Adds the space behind all of some planes. Each is an outward normal, of any length, and the
    /// value of `normal · point` on the plane.
    pub fn add_planes(&mut self, planes: &[([f64; 3], f64)], surface: Surface) {
        self.add_shape(Solid::from_planes(planes), surface);
    }

    /// Adds the convex hull of some points, which must not all lie in one plane.
    pub fn add_hull(&mut self, points: &[[f64; 3]], surface: Surface) {
        self.add_shape(Solid::from_points(points), surface);
    }

    /// Adds triangles, which block from both sides and need not be watertight. Those with no area
    /// are left out. Give a whole mesh in one call, so that its flat parts can be merged.
    pub fn add_triangles(&mut self, triangles: &[[[f64; 3]; 3]], surface: Surface) {
        let added = self.try_add_triangles(triangles, surface, &mut drop);
        self.count_shape(added.map(drop));
    }

    /// Adds a place to start. The first is also where players respawn.
    pub fn add_spawn(&mut self, spawn: Spawn) {
        self.spawns.push(spawn);
    }

    /// Returns the surface for a trigger's shapes.
    ///
    /// Checkpoint indices need only be in order: baking renumbers them from 0, and makes every
    /// [`Action::Finish`] ask for them all. Checkpoints with one index are alternatives.
    ///
    /// # Errors
    /// After 65,536 triggers.
    pub fn add_trigger(&mut self, action: Action) -> Result<Surface, BakeError> {
        let too_many = BakeError::TooMany { what: "triggers", limit: 1 << 16 };
        let id = u16::try_from(self.actions.len()).map_err(|_| too_many)?;
        self.actions.push(action);
        Ok(Surface { id, ..Surface::of(Kind::Trigger) })
    }

    /// Returns the [`Surface::body`] for shapes that follow `route` for ever, and whose surface
    /// moves at `conveyor`. An empty route stays put.
    ///
    /// # Errors
    /// Unless the route starts at time 0, rises in time, ends with its first offset within
    /// `i32::MAX` microseconds (35 minutes), stays within ±65000, and keeps to
    /// [`Self::MAX_PLATFORM_SPEED`]. Also after 32,767 platforms, or a million keyframes in all.
    pub fn add_platform(
        &mut self,
        route: &[Keyframe],
        conveyor: Vec3,
    ) -> Result<BodyId, BakeError> {
        let limit = usize::from(BodyId::FIRST_DRIVEN.0) - 1;
        if self.bodies.len() == limit {
            return Err(BakeError::TooMany { what: "platforms", limit });
        }
        if self.keyframes + route.len() > MAX_KEYFRAMES {
            return Err(BakeError::TooMany { what: "keyframes", limit: MAX_KEYFRAMES });
        }
        let body = FinishedBody { route: route.into(), conveyor };
        let travel = body.travel();
        if !is_a_loop(route) || !can_move_within(&travel) {
            return Err(BakeError::Route);
        }
        if route.windows(2).any(|leg| is_too_fast(leg[0], leg[1])) {
            return Err(BakeError::PlatformSpeed);
        }
        self.keyframes += route.len();
        self.bodies.push((body, travel));
        Ok(BodyId(self.bodies.len() as u16))
    }

    /// The bytes for [`World::from_bytes`], which is sure to accept them.
    ///
    /// # Errors
    /// Names the first shape that was unusable, or the limit that was passed.
    pub fn bake(&self) -> Result<Vec<u8>, BakeError> {
        let bytes = self.finish(&mut drop)?.to_bytes();
        World::from_bytes(&bytes).map_err(BakeError::Invalid)?;
        Ok(bytes)
    }

    pub(crate) fn finish(&self, progress: &mut dyn FnMut(f32)) -> Result<Finished, BakeError> {
        if let Some(error) = self.first_error {
            return Err(error);
        }
        if self.solids.len() > Self::MAX_BRUSHES {
            return Err(BakeError::TooMany { what: "brushes", limit: Self::MAX_BRUSHES });
        }
        Ok(Finished {
            brushes: weld::brushes(&self.solids, progress),
            spawns: self.spawns.clone(),
            actions: with_checkpoints_counted(&self.actions),
            bodies: self.bodies.iter().map(|(body, _)| body.clone()).collect(),
        })
    }

    /// Adds a solid, or says at once why not.
    pub(crate) fn try_add(&mut self, solid: Solid, surface: Surface) -> Result<(), Flaw> {
        let is_known_trigger = usize::from(surface.id) < self.actions.len();
        if surface.grip > Grip::ONE
            || surface.kind == Kind::Player
            || (surface.kind == Kind::Trigger && !is_known_trigger)
        {
            return Err(Flaw::Surface);
        }
        if let Some(index) = usize::from(surface.body.0).checked_sub(1) {
            let (body, travel) = self.bodies.get(index).ok_or(Flaw::Surface)?;
            let bounds = solid.rough_bounds();
            let fits = can_move_within(&bounds) && can_move_within(&bounds.stretched(travel));
            if !fits && !body.route.is_empty() {
                return Err(Flaw::MovesOutOfRange);
            }
        }
        self.solids.push((solid, surface));
        Ok(())
    }

    /// Returns how many triangles had no area.
    pub(crate) fn try_add_triangles(
        &mut self,
        triangles: &[[[f64; 3]; 3]],
        surface: Surface,
        progress: &mut dyn FnMut(f32),
    ) -> Result<usize, Flaw> {
        let (solids, without_area) = mesh::solids(triangles, progress)?;
        solids.into_iter().try_for_each(|solid| self.try_add(solid, surface))?;
        Ok(without_area)
    }

    fn add_shape(&mut self, made: Result<Solid, Flaw>, surface: Surface) {
        let added = made.and_then(|solid| self.try_add(solid, surface));
        self.count_shape(added);
    }

    fn count_shape(&mut self, added: Result<(), Flaw>) {
        if let Err(flaw) = added {
            self.first_error.get_or_insert(BakeError::Shape { index: self.shapes_given, flaw });
        }
        self.shapes_given += 1;
    }
}

fn can_move_within(bounds: &Bounds) -> bool {
    Bounds::default().grown(Vec3::splat(MOVING_LIMIT)).contains(bounds)
}

fn is_a_loop(route: &[Keyframe]) -> bool {
    let (Some(first), Some(last)) = (route.first(), route.last()) else { return true };
    first.time_us == 0
        && first.offset == last.offset
        && i32::try_from(last.time_us).is_ok()
        && route.is_sorted_by(|earlier, later| earlier.time_us < later.time_us)
}

fn is_too_fast(from: Keyframe, to: Keyframe) -> bool {
    let distance = (Point(to.offset.to_f64()) - Point(from.offset.to_f64())).length();
    distance * 1e6 > f64::from(Builder::MAX_PLATFORM_SPEED) * f64::from(to.time_us - from.time_us)
}

fn with_checkpoints_counted(actions: &[Action]) -> Vec<Action> {
    let index_of = |action: &Action| match *action {
        Action::Checkpoint { index } => Some(index),
        _ => None,
    };
    let mut indices: Vec<u16> = actions.iter().filter_map(index_of).collect();
    indices.sort_unstable();
    indices.dedup();
    let counted = |&action: &Action| match action {
        Action::Checkpoint { index } => {
            Action::Checkpoint { index: indices.partition_point(|&other| other < index) as u16 }
        }
        Action::Finish { .. } => Action::Finish { checkpoints: indices.len() as u16 },
        other => other,
    };
    actions.iter().map(counted).collect()
}
