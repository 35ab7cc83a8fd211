//! What a player does in one tick.

use crate::math::Angle;

/// The buttons held during a tick.
///
/// ```
/// use strafix::Buttons;
/// assert!((Buttons::JUMP | Buttons::DUCK).contains(Buttons::JUMP));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "u8", try_from = "u8"))]
#[repr(transparent)]
pub struct Buttons(u8);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);
    /// Jump, swim up, or leave a ladder.
    pub const JUMP: Self = Self(1);
    /// Duck.
    pub const DUCK: Self = Self(2);
    /// Sprint; under [`Gait::SlowKey`](crate::rules::Gait::SlowKey), move slowly.
    pub const SPRINT: Self = Self(4);
    /// Walk.
    pub const WALK: Self = Self(8);

    /// The buttons with these bits, or `None` if a bit belongs to no button.
    pub const fn from_bits(bits: u8) -> Option<Self> {
        if bits < 16 { Some(Self(bits)) } else { None }
    }

    /// Jump is bit 0, duck 1, sprint 2 and walk 3.
    pub const fn to_bits(self) -> u8 {
        self.0
    }

    /// Whether all of `buttons` are held.
    pub const fn contains(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    /// These buttons with `buttons` held or let go.
    pub const fn with(self, buttons: Self, held: bool) -> Self {
        Self(if held { self.0 | buttons.0 } else { self.0 & !buttons.0 })
    }
}

impl core::ops::BitOr for Buttons {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.with(other, true)
    }
}

impl From<Buttons> for u8 {
    fn from(buttons: Buttons) -> Self {
        buttons.0
    }
}

impl TryFrom<u8> for Buttons {
    type Error = &'static str;
    fn try_from(bits: u8) -> Result<Self, Self::Error> {
        Self::from_bits(bits).ok_or("only the low four bits are buttons")
    }
}

/// One tick's input, in 8 bytes. Axes run from -127 to 127, and -128 counts as -127. Angles are
/// absolute, so a lost input cannot skew later ones.
///
/// ```
/// use strafix::{Angle, Input};
/// let strafe_jump = Input::IDLE.forward().left().jump().yaw(Angle::degrees(30));
/// assert_eq!((strafe_jump.forward, strafe_jump.side), (127, -127));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Input {
    /// Positive forward, negative back.
    pub forward: i8,
    /// Positive right, negative left.
    pub side: i8,
    /// Positive up, when swimming or flying.
    pub up: i8,
    /// The buttons held.
    pub buttons: Buttons,
    /// Positive looks down. The rules limit it to a quarter turn at most.
    pub pitch: Angle,
    /// Anticlockwise from +x, seen from above.
    pub yaw: Angle,
}

const _: () = assert!(size_of::<Input>() == 8);

impl Input {
    /// An axis pushed all the way.
    pub const FULL: i8 = crate::rules::FULL_AXIS;

    /// No keys, looking level along +x.
    pub const IDLE: Self = Self {
        forward: 0,
        side: 0,
        up: 0,
        buttons: Buttons::NONE,
        pitch: Angle::ZERO,
        yaw: Angle::ZERO,
    };

    /// With the forward key held.
    pub const fn forward(self) -> Self {
        Self { forward: Self::FULL, ..self }
    }

    /// With the back key held.
    pub const fn back(self) -> Self {
        Self { forward: -Self::FULL, ..self }
    }

    /// With the left key held.
    pub const fn left(self) -> Self {
        Self { side: -Self::FULL, ..self }
    }

    /// With the right key held.
    pub const fn right(self) -> Self {
        Self { side: Self::FULL, ..self }
    }

    /// With `buttons` held as well.
    pub const fn holding(self, buttons: Buttons) -> Self {
        Self { buttons: self.buttons.with(buttons, true), ..self }
    }

    /// With jump held.
    pub const fn jump(self) -> Self {
        self.holding(Buttons::JUMP)
    }

    /// With duck held.
    pub const fn duck(self) -> Self {
        self.holding(Buttons::DUCK)
    }

    /// With sprint held.
    pub const fn sprint(self) -> Self {
        self.holding(Buttons::SPRINT)
    }

    /// With walk held.
    pub const fn walk(self) -> Self {
        self.holding(Buttons::WALK)
    }

    /// Facing `yaw`.
    pub const fn yaw(self, yaw: Angle) -> Self {
        Self { yaw, ..self }
    }

    /// Looking down by `pitch`.
    pub const fn pitch(self, pitch: Angle) -> Self {
        Self { pitch, ..self }
    }
}
