//! How a level breaks the contract.

use core::fmt;

use crate::{Hit, Sweep};

/// A fault, with a sweep that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    /// What is wrong.
    pub fault: Fault,
    /// The question.
    pub sweep: Sweep,
    /// The level's answer.
    pub hit: Hit,
}

/// A way to break the contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// One sweep gave two answers.
    Unrepeatable,
    /// The fields of the hit contradict each other.
    Malformed,
    /// `started_inside` disagrees with a sweep of no length.
    StartedInside,
    /// The box is trapped, but would end outside every solid.
    Trapped,
    /// The normal does not oppose the move.
    Normal,
    /// The surface does not block, or has a grip above 1.
    Surface,
    /// The skin makes no difference.
    NoSkin,
    /// Nothing is where the box stopped.
    StoppedShort,
    /// The body to pass through was hit.
    Ignore,
    /// The box went into or through a solid.
    PassedThrough,
    /// [`Collision::volumes`](crate::Collision::volumes) misses a brush.
    Volumes,
    /// [`Collision::gather`](crate::Collision::gather) changes an answer.
    Gather,
    /// No sweep hit anything, so nothing was shown.
    NothingHit,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Unrepeatable => "the same sweep gave two answers",
            Self::Malformed => {
                "the fraction must be from 0 to 1, a trapped box starts inside at fraction 0, \
                 and only a hit has a normal"
            }
            Self::StartedInside => "a box starts inside exactly when a sweep of no length traps it",
            Self::Trapped => "a box that gets out of a solid is not trapped",
            Self::Normal => "the normal must oppose the move",
            Self::Surface => "the surface hit must block, and have a grip of at most 1",
            Self::NoSkin => "the box must stop a skin short of what it hits",
            Self::StoppedShort => "the box stopped with no solid within two skins of it",
            Self::Ignore => "the sweep must pass through the body that it ignores",
            Self::PassedThrough => "the box went into or through a solid",
            Self::Volumes => "`volumes` missed a brush that touches the region",
            Self::Gather => "`gather` lists other brushes than `sweep` and `volumes` use",
            Self::NothingHit => "no sweep hit anything; give a region around the level",
        })
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sweep { from, delta, skin, .. } = self.sweep;
        let [min, max, delta] = [from.min, from.max, delta].map(crate::Vec3::to_array);
        write!(out, "{} (box {min:?} to {max:?}, moved by {delta:?}, skin {skin})", self.fault)
    }
}

impl core::error::Error for Violation {}
