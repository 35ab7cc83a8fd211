//! What triggers do.

use crate::math::{Angle, Scalar, Vec3};

/// A place to stand and a way to face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spawn {
    /// The feet.
    pub position: Vec3,
    /// The view.
    pub yaw: Angle,
}

/// What a teleporter does to the velocity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum TeleportVelocity {
    /// It stays as it was before the tick's collisions.
    Keep,
    /// It becomes zero.
    Reset,
    /// As `Keep`, with the horizontal part turned to the destination's yaw.
    Redirect,
}

/// What a trigger does to a player who touches it.
///
/// Triggers act in the order that the path meets them. Those met at the same moment act in the
/// order of this list, and then of their values, so the order in a level's file never matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Action {
    /// Reports entering and leaving as events, for the game to handle.
    Custom {
        /// Passed to the events.
        id: u32,
    },
    /// Leaving it starts the clock, and coming back resets it.
    Start {
        /// The horizontal speed is cut to this on leaving; 0 for no limit.
        speed_limit: Scalar,
    },
    /// Counts only after the checkpoint before it.
    Checkpoint {
        /// Counted from 0.
        index: u16,
    },
    /// Stops the clock.
    Finish {
        /// How many checkpoints must have been passed.
        checkpoints: u16,
    },
    /// Scales the player's gravity from then on.
    Gravity {
        /// 1 is the rules' own gravity.
        scale: Scalar,
    },
    /// Sets the base velocity while it is touched. Overlapping pushes add up.
    Push {
        /// Horizontally a velocity, and vertically an acceleration.
        velocity: Vec3,
    },
    /// Adds to the velocity on entering.
    Impulse {
        /// What is added.
        velocity: Vec3,
    },
    /// Sets the velocity while it is touched.
    Launch {
        /// What it is set to.
        velocity: Vec3,
    },
    /// Sets the velocity whose arc peaks at an offset from its start, under the rules' gravity.
    JumpPad {
        /// From the pad to the top of the arc.
        apex: Vec3,
    },
    /// Moves the player. The rest of the tick's path, and its pushes, do not count.
    Teleport {
        /// Where to.
        destination: Spawn,
        /// What becomes of the velocity.
        velocity: TeleportVelocity,
    },
    /// Puts the player back on the respawn point at rest, and ends any run.
    Kill,
}

impl Action {
    /// The action as numbers: how it is stored, and how it is ordered.
    pub(crate) fn to_words(self) -> [i32; 6] {
        let tag = match self {
            Self::Custom { .. } => 0,
            Self::Start { .. } => 1,
            Self::Checkpoint { .. } => 2,
            Self::Finish { .. } => 3,
            Self::Gravity { .. } => 4,
            Self::Push { .. } => 5,
            Self::Impulse { .. } => 6,
            Self::Launch { .. } => 7,
            Self::JumpPad { .. } => 8,
            Self::Teleport { .. } => 9,
            Self::Kill => 10,
        };
        let [x, y, z] = match self {
            Self::Custom { id } => [id as i32, 0, 0],
            Self::Start { speed_limit: value } | Self::Gravity { scale: value } => {
                [value.to_bits(), 0, 0]
            }
            Self::Checkpoint { index: count } | Self::Finish { checkpoints: count } => {
                [count.into(), 0, 0]
            }
            Self::Push { velocity: vector }
            | Self::Impulse { velocity: vector }
            | Self::Launch { velocity: vector }
            | Self::JumpPad { apex: vector }
            | Self::Teleport { destination: Spawn { position: vector, .. }, .. } => {
                vector.to_bits()
            }
            Self::Kill => [0; 3],
        };
        match self {
            Self::Teleport { destination, velocity } => {
                [tag, x, y, z, destination.yaw.0.into(), velocity as i32]
            }
            _ => [tag, x, y, z, 0, 0],
        }
    }

    pub(crate) fn from_words([tag, x, y, z, first, second]: [i32; 6]) -> Option<Self> {
        let (scalar, vector) = (Scalar::from_bits(x), Vec3::from_bits([x, y, z]));
        Some(match tag {
            0 => Self::Custom { id: x as u32 },
            1 => Self::Start { speed_limit: scalar },
            2 => Self::Checkpoint { index: x as u16 },
            3 => Self::Finish { checkpoints: x as u16 },
            4 => Self::Gravity { scale: scalar },
            5 => Self::Push { velocity: vector },
            6 => Self::Impulse { velocity: vector },
            7 => Self::Launch { velocity: vector },
            8 => Self::JumpPad { apex: vector },
            9 => Self::Teleport {
                destination: Spawn { position: vector, yaw: Angle(first as u16) },
                velocity: match second {
                    0 => TeleportVelocity::Keep,
                    1 => TeleportVelocity::Reset,
                    _ => TeleportVelocity::Redirect,
                },
            },
            10 => Self::Kill,
            _ => return None,
        })
    }
}
