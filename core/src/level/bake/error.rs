//! What baking refuses.

use core::fmt;

use super::Builder;
use crate::level::world::WorldError;

/// Why a world cannot be baked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BakeError {
    /// A shape is unusable.
    Shape {
        /// Which call added it, counting the calls that add shapes from 0.
        index: usize,
        /// What is wrong with it.
        flaw: Flaw,
    },
    /// A platform's keyframes break the rules of [`Builder::add_platform`].
    Route,
    /// A platform is faster than [`Builder::MAX_PLATFORM_SPEED`].
    PlatformSpeed,
    /// There are more of something than a world holds.
    TooMany {
        /// What, in the plural.
        what: &'static str,
        /// The most allowed.
        limit: usize,
    },
    /// A spawn, trigger or platform holds a value that no world may.
    Invalid(WorldError),
}

/// What is wrong with a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// A plane has no direction, or is not finite.
    Plane,
    /// It is flat, empty or inside out.
    NoVolume,
    /// Its planes leave a side open.
    Open,
    /// A corner is beyond ±131071, or is not a number.
    OutOfRange,
    /// It moves, and goes beyond ±65000.
    MovesOutOfRange,
    /// It has more than [`Builder::MAX_FACES`] faces.
    TooManyFaces,
    /// Its surface is a player's, has a grip above 1, or names a trigger or platform not yet added.
    Surface,
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plane => out.write_str("one of its faces has no direction"),
            Self::NoVolume => out.write_str("it encloses no volume"),
            Self::Open => out.write_str("its faces leave a side open"),
            Self::OutOfRange => out.write_str("it reaches beyond 131071 units from the origin"),
            Self::MovesOutOfRange => out.write_str("it moves beyond 65000 units from the origin"),
            Self::TooManyFaces => write!(out, "it has more than {} faces", Builder::MAX_FACES),
            Self::Surface => out.write_str(
                "its surface is a player's, has a grip above 1, or names no trigger or platform",
            ),
        }
    }
}

impl fmt::Display for BakeError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape { index, flaw } => write!(out, "shape {index} cannot be baked: {flaw}"),
            Self::Route => out.write_str(
                "a route must start at time 0, rise in time, end where it began within \
                 35 minutes, and stay within 65000 units",
            ),
            Self::PlatformSpeed => {
                write!(out, "a platform may move at most {} units/s", Builder::MAX_PLATFORM_SPEED)
            }
            Self::TooMany { what, limit } => write!(out, "a world holds at most {limit} {what}"),
            Self::Invalid(WorldError::Invalid { record, index }) => {
                write!(out, "{record} {index} holds a value out of range")
            }
            Self::Invalid(error) => error.fmt(out),
        }
    }
}

impl core::error::Error for BakeError {}
