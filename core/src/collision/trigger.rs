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
        let scalar = |tag, value| [tag, value, 0, 0, 0, 0];
        let vector = |tag, vector: Vec3, first, second| {
            let [x, y, z] = vector.to_bits();
            [tag, x, y, z, first, second]
        };
        match self {
            Self::Custom { id } => scalar(0, id as i32),
            Self::Start { speed_limit } => scalar(1, speed_limit.to_bits()),
            Self::Checkpoint { index } => scalar(2, index.into()),
            Self::Finish { checkpoints } => scalar(3, checkpoints.into()),
            Self::Gravity { scale } => scalar(4, scale.to_bits()),
            Self::Push { velocity } => vector(5, velocity, 0, 0),
            Self::Impulse { velocity } => vector(6, velocity, 0, 0),
            Self::Launch { velocity } => vector(7, velocity, 0, 0),
            Self::JumpPad { apex } => vector(8, apex, 0, 0),
            Self::Teleport { destination: Spawn { position, yaw }, velocity } => {
                vector(9, position, yaw.0.into(), velocity as i32)
            }
            Self::Kill => scalar(10, 0),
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
