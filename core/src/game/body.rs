//! Platforms that the host moves.

use crate::collision::{BodyId, Brush, Kind, Kinds, Motion, Surface};
use crate::level::world::World;
use crate::level::world::format::MOVING_LIMIT;
use crate::math::{Bounds, Vec3};

/// A level's own brushes win ties against a body's.
const FIRST_ORDER: u32 = 1 << 31;

/// What a [`Body`] is shaped like, about its own position.
#[derive(Clone, Copy, Debug)]
pub enum Shape<'a> {
    /// A solid box.
    Box(Bounds),
    /// The brushes of a baked world, less its triggers, as they are at time 0.
    Baked(&'a World<'a>),
}

/// A platform, door or conveyor that the host moves. It carries its riders and pushes what is in
/// its way. It does not turn, and to push reliably it must move less than a hull's width a tick.
#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    /// Its shape.
    pub shape: Shape<'a>,
    /// Where it is at the end of the coming tick. It is kept within ±65000.
    pub position: Vec3,
    /// Where it was at the end of the tick before.
    pub previous_position: Vec3,
    /// The velocity of its surface.
    pub conveyor: Vec3,
}

impl<'a> Body<'a> {
    /// A body at rest.
    pub const fn new(shape: Shape<'a>, position: Vec3) -> Self {
        Self { shape, position, previous_position: position, conveyor: Vec3::ZERO }
    }

    /// Sets where the coming tick takes it. Call it once a tick, even to stay put.
    pub fn move_to(&mut self, position: Vec3) {
        (self.previous_position, self.position) = (self.position, position);
    }

    pub(super) fn motion(&self) -> Motion {
        let displacement = in_range(self.position) - in_range(self.previous_position);
        Motion { displacement, conveyor: self.conveyor }
    }

    pub(super) fn kinds(&self) -> Kinds {
        match self.shape {
            Shape::Box(_) => Kinds::NONE,
            Shape::Baked(world) => world.kinds(),
        }
    }

    pub(super) fn brushes_near(
        &self,
        id: BodyId,
        region: &Bounds,
        visit: &mut dyn FnMut(Brush<'a>),
    ) {
        let position = in_range(self.position);
        let mut place = |brush: Brush<'a>| {
            let mut brush = brush.moved(position);
            if brush.surface.kind != Kind::Trigger && brush.bounds.overlaps(region) {
                (brush.surface.body, brush.order) = (id, FIRST_ORDER | brush.order);
                visit(brush);
            }
        };
        match self.shape {
            Shape::Box(bounds) => place(Brush::cuboid(bounds, Surface::SOLID)),
            Shape::Baked(world) => world.brushes_near(&region.moved(-position), 0).for_each(place),
        }
    }
}

fn in_range(position: Vec3) -> Vec3 {
    position.limited(Vec3::splat(MOVING_LIMIT))
}
