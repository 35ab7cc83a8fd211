//! What a brush is made of.

use crate::math::Grip;

/// What a brush does to a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(u16)]
pub enum Kind {
    /// Blocks.
    #[default]
    Solid,
    /// Blocks, and can be climbed.
    Ladder,
    /// Another player, whose index is the surface id.
    Player,
    /// Can be swum in.
    Water,
    /// Performs an [`Action`](super::Action), whose index is the surface id.
    Trigger,
}

impl Kind {
    /// Whether it stops a sweep.
    #[inline]
    pub const fn blocks(self) -> bool {
        (self as u8) < Self::Water as u8
    }
}

/// A set of [`Kind`]s, and whether anything moves. Movement skips the work for what is absent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(u8);

impl Kinds {
    /// Nothing.
    pub const NONE: Self = Self(0);
    /// Everything.
    pub const ALL: Self = Self(u8::MAX);
    /// Whatever belongs to a body.
    pub(crate) const MOVING: Self = Self(1 << 7);

    /// This set, and what `surface` is.
    #[inline]
    pub fn with(self, surface: Surface) -> Self {
        let moving = if surface.body == BodyId::STATIC { Self::NONE } else { Self::MOVING };
        self.union(Self::only(surface.kind)).union(moving)
    }

    #[inline]
    pub(crate) const fn only(kind: Kind) -> Self {
        Self(1 << kind as u8)
    }

    #[inline]
    pub(crate) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) fn has(self, kind: Kind) -> bool {
        self.meets(Self::only(kind))
    }
}

/// Names a moving platform or conveyor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct BodyId(pub u16);

impl BodyId {
    /// All that never moves.
    pub const STATIC: Self = Self(0);
    /// A baked world's own bodies run from 1 up to this, which is the first that a host drives.
    pub const FIRST_DRIVEN: Self = Self(1 << 15);
}

/// What a brush is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Surface {
    /// The game's own number for it, such as a material. Traces and events report it.
    pub id: u16,
    /// Scales friction and acceleration on it, from 0 to 1. At 0 it is slick: there is no
    /// friction, and the rules' slick acceleration applies.
    pub grip: Grip,
    /// What it moves with.
    pub body: BodyId,
    /// What it does.
    pub kind: Kind,
}

impl Surface {
    /// An ordinary wall or floor.
    pub const SOLID: Self = Self::of(Kind::Solid);
    /// A ladder.
    pub const LADDER: Self = Self::of(Kind::Ladder);
    /// Water.
    pub const WATER: Self = Self::of(Kind::Water);

    /// A still surface of this kind, with id 0 and full grip.
    pub const fn of(kind: Kind) -> Self {
        Self { id: 0, grip: Grip::ONE, body: BodyId::STATIC, kind }
    }

    /// Whether it stops a sweep that passes through the body `ignore`.
    #[inline]
    pub(crate) fn stops(&self, ignore: BodyId) -> bool {
        self.kind.blocks() && (ignore == BodyId::STATIC || self.body != ignore)
    }
}

impl Default for Surface {
    fn default() -> Self {
        Self::SOLID
    }
}
