//! What triggers do.

use strafix::{Action, Angle, Scalar, Spawn, TeleportVelocity};

use crate::error::{Failure, Result};
use crate::math::{StrafixAngle, StrafixScalar, StrafixVec3};

/// Each names the fields of `StrafixAction` that it reads.
#[repr(u8)]
#[derive(Clone, Copy)]
pub enum StrafixActionKind {
    /// Reports entering and leaving as events with this `id`.
    Custom = 0,
    /// Leaving it starts the clock, and cuts the speed to `amount` unless that is 0.
    Start,
    /// `id` is its place in the order.
    Checkpoint,
    /// Stops the clock after `id` checkpoints. Baking counts them itself.
    Finish,
    /// Scales the player's gravity by `amount`.
    Gravity,
    /// Sets the base velocity to `vector` while it is touched.
    Push,
    /// Adds `vector` to the velocity on entering.
    Impulse,
    /// Sets the velocity to `vector`.
    Launch,
    /// Throws the player to the top of an arc that is `vector` away.
    JumpPad,
    /// Moves the player to `vector`, facing `yaw`, and keeps the velocity.
    Teleport,
    /// The same, at rest.
    TeleportReset,
    /// The same, with the velocity turned to `yaw`.
    TeleportRedirect,
    /// Respawns the player.
    Kill,
}

/// What a trigger does to a player who touches it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct StrafixAction {
    /// A `StrafixActionKind`.
    pub kind: u8,
    pub yaw: StrafixAngle,
    pub id: u32,
    pub amount: StrafixScalar,
    pub vector: StrafixVec3,
}

impl StrafixAction {
    pub(crate) fn checked(&self) -> Result<'static, Action> {
        use StrafixActionKind as Kind;
        let (amount, vector) = (Scalar::from_bits(self.amount), self.vector.into());
        let (index, destination) =
            (u16::try_from(self.id).ok(), Spawn { position: vector, yaw: Angle(self.yaw) });
        let teleport = |velocity| Some(Action::Teleport { destination, velocity });
        let meanings = [
            (Kind::Custom, Some(Action::Custom { id: self.id })),
            (Kind::Start, Some(Action::Start { speed_limit: amount })),
            (Kind::Checkpoint, index.map(|index| Action::Checkpoint { index })),
            (Kind::Finish, index.map(|checkpoints| Action::Finish { checkpoints })),
            (Kind::Gravity, Some(Action::Gravity { scale: amount })),
            (Kind::Push, Some(Action::Push { velocity: vector })),
            (Kind::Impulse, Some(Action::Impulse { velocity: vector })),
            (Kind::Launch, Some(Action::Launch { velocity: vector })),
            (Kind::JumpPad, Some(Action::JumpPad { apex: vector })),
            (Kind::Teleport, teleport(TeleportVelocity::Keep)),
            (Kind::TeleportReset, teleport(TeleportVelocity::Reset)),
            (Kind::TeleportRedirect, teleport(TeleportVelocity::Redirect)),
            (Kind::Kill, Some(Action::Kill)),
        ];
        let meant = meanings.into_iter().find(|&(kind, _)| kind as u8 == self.kind);
        let invalid =
            Failure::Invalid("action", "has an unknown kind, or a checkpoint above 65535");
        meant.and_then(|(_, action)| action).ok_or(invalid)
    }
}
