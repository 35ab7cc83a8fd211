//! What movement asks of a level, and the convex brushes that usually answer.

mod brush;
mod floor;
mod meeting;
mod nearby;
mod nearest;
mod surface;
mod sweep;
mod trigger;

pub(crate) use brush::PlaneBytes;
pub use brush::{Brush, Plane};
pub use floor::Floor;
pub(crate) use meeting::{AT_SKIN, Meeting};
pub use nearby::Nearby;
pub(crate) use nearest::Nearest;
pub use surface::{BodyId, Kind, Kinds, Surface};
pub use sweep::{Hit, Sweep};
pub use trigger::{Action, Spawn, TeleportVelocity};

use crate::math::{Bounds, Vec3};

/// A level, as movement sees it. [`World`](crate::World) is one; a host with its own geometry
/// implements [`sweep`](Self::sweep), and whichever of the other methods it needs.
///
/// Movement gives the same bits everywhere only if these answers do.
///
/// ```
/// use strafix::{Bounds, Brush, Collision, Hit, Input, Player, Ruleset, Surface, Sweep, Vec3};
///
/// struct Boxes(Vec<Bounds>);
///
/// impl Collision for Boxes {
///     fn sweep(&self, sweep: &Sweep) -> Hit {
///         sweep.through(self.0.iter().map(|&bounds| Brush::cuboid(bounds, Surface::SOLID)))
///     }
/// }
///
/// let level = Boxes(vec![Bounds::new(Vec3::whole(-64, -64, -8), Vec3::whole(64, 64, 0))]);
/// let mut player = Player::at(Vec3::whole(0, 0, 1));
/// player.step(Input::IDLE, &Ruleset::HL2.validate()?, &level);
/// assert!(player.on_ground);
/// # Ok::<(), strafix::RulesError>(())
/// ```
pub trait Collision {
    /// Moves a box through the solids. [`Sweep`] has the contract.
    fn sweep(&self, sweep: &Sweep) -> Hit;

    /// Calls `visit` with every water, ladder, trigger and moving brush whose bounds may touch
    /// `region` at `time_us`, in any order. Visiting other brushes too does no harm.
    fn volumes(&self, region: &Bounds, time_us: u64, visit: &mut dyn FnMut(&Brush<'_>)) {
        let _ = (region, time_us, visit);
    }

    /// What a brush of [`Kind::Trigger`] with this surface id does.
    fn action(&self, trigger: u16) -> Option<Action> {
        let _ = trigger;
        None
    }

    /// How a body moves between two times.
    fn motion(&self, body: BodyId, from_us: u64, to_us: u64) -> Motion {
        let _ = (body, from_us, to_us);
        Motion::default()
    }

    /// Where a killed or crushed player reappears.
    fn respawn_point(&self) -> Option<Spawn> {
        None
    }

    /// The fast path: lists the brushes around a player once, for all of a tick's queries. It must
    /// not change any answer. By default every query goes to the methods above.
    fn gather<'a>(&'a self, nearby: &mut Nearby<'a>) {
        nearby.give_up();
    }
}

/// How a body moved during a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Motion {
    /// How far the body itself moved.
    pub displacement: Vec3,
    /// The velocity of its surface, if it is a conveyor.
    pub conveyor: Vec3,
}
