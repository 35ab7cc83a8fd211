//! The simplest level.

use super::{Brush, Collision, Hit, Nearby, Surface, Sweep};
use crate::math::{Bounds, Vec3};

/// A level floor at z = 0, as wide as the coordinate range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Floor;

impl Floor {
    /// The space that it fills.
    pub const BOUNDS: Bounds =
        Bounds::new(Vec3::whole(-131_071, -131_071, -131_071), Vec3::whole(131_071, 131_071, 0));

    const BRUSH: Brush<'static> = Brush::cuboid(Self::BOUNDS, Surface::SOLID);
}

impl Collision for Floor {
    fn sweep(&self, sweep: &Sweep) -> Hit {
        sweep.through([Self::BRUSH])
    }

    fn gather<'a>(&'a self, nearby: &mut Nearby<'a>) {
        nearby.add(Self::BRUSH);
    }
}
