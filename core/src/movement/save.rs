//! A player as bytes, for saves and checksums.

use core::fmt;

use crate::collision::BodyId;
use crate::math::codec::{checksum, words};
use crate::math::{Dir, Grip, Ratio, Scalar, Vec3};
use crate::movement::input::Buttons;
use crate::movement::player::{Player, Timers};
use crate::movement::run::{Run, RunPhase, RunTime};

const WORDS: usize = 32;

/// Why bytes are not a saved player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum StateError {
    /// There are this many bytes, not [`Player::SAVED_LEN`].
    Length(usize),
    /// They are of this format version, which this release does not read.
    Version(u8),
    /// The field with this name holds a value that no player has.
    Invalid(&'static str),
}

impl Player {
    /// The length of [`Player::to_bytes`].
    pub const SAVED_LEN: usize = 4 * WORDS;
    /// The latest format version. [`Player::to_bytes`] writes the earliest that can hold the player,
    /// in the first byte, so that the checksums in stored replays stay true.
    pub const FORMAT_VERSION: u8 = 2;

    /// The whole state, as the same bytes on every machine.
    ///
    /// ```
    /// use strafix::{Player, Vec3};
    /// let player = Player::at(Vec3::whole(1, 2, 3));
    /// assert_eq!(Player::from_bytes(&player.to_bytes()), Ok(player));
    /// ```
    pub fn to_bytes(&self) -> [u8; Self::SAVED_LEN] {
        let flags = [
            self.on_ground,
            self.on_ladder,
            self.ducked,
            self.duck_moving,
            self.tuck_pending,
            self.jump_held,
            self.sprinting,
            self.walking,
            self.base_renewed,
            self.noclip,
            self.pushed_off,
        ];
        let version = if self.pushed_off || self.ducked_out_of != 0 { 2 } else { 1 };
        let flags = flags.iter().rev().fold(0, |bits, &flag| (bits << 1) | u16::from(flag));
        let small =
            self.buttons.to_bits() | (self.water_level.min(3) << 4) | ((self.run.phase as u8) << 6);
        let pair = |low: u16, high: u16| (u32::from(low) | (u32::from(high) << 16)) as i32;
        let Timers { duck_us, tuck_us, eye_us, water_jump_us, ladder_catch_us, .. } = self.timers;
        let Timers { landing_us, coyote_us, jump_buffer_us, double_jump_us, .. } = self.timers;
        let parts: [&[i32]; 8] = [
            &[pair(u16::from_le_bytes([version, small]), flags), self.tick as i32],
            &self.position.to_bits(),
            &self.velocity.to_bits(),
            &self.base_velocity.to_bits(),
            &self.ladder_normal.to_bits(),
            &[self.water_jump_push[0], self.water_jump_push[1], self.eye_z, self.gravity_scale]
                .map(Scalar::to_bits),
            &[
                duck_us,
                tuck_us,
                eye_us,
                water_jump_us,
                ladder_catch_us,
                landing_us,
                coyote_us,
                jump_buffer_us,
                double_jump_us,
            ]
            .map(u32::cast_signed),
            &[
                pair(self.grip.to_bits(), self.ground_body.0),
                self.run.time.ticks as i32,
                self.run.time.fraction.to_bits(),
                self.run.checkpoints.into(),
                self.ducked_out_of as i32,
            ],
        ];
        let mut bytes = [0; Self::SAVED_LEN];
        for (slot, word) in bytes.as_chunks_mut().0.iter_mut().zip(parts.into_iter().flatten()) {
            *slot = word.to_le_bytes();
        }
        bytes
    }

    /// The inverse of [`Player::to_bytes`].
    ///
    /// # Errors
    /// If the bytes are of another length or version, or hold a value that no player has.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StateError> {
        match bytes.first() {
            Some(&version) if !(1..=Self::FORMAT_VERSION).contains(&version) => {
                return Err(StateError::Version(version));
            }
            _ if bytes.len() != Self::SAVED_LEN => return Err(StateError::Length(bytes.len())),
            _ => {}
        }
        let [head, tick] = words(bytes, 0);
        let flag = |index: u32| head & (1 << (16 + index)) != 0;
        let vector = |first| Vec3::from_bits(words(bytes, first));
        let [push_x, push_y, eye_z, gravity_scale] = words(bytes, 14).map(Scalar::from_bits);
        let [duck_us, tuck_us, eye_us, water_jump_us, ladder_catch_us] =
            words(bytes, 18).map(i32::cast_unsigned);
        let [landing_us, coyote_us, jump_buffer_us, double_jump_us] =
            words(bytes, 23).map(i32::cast_unsigned);
        let [footing, run_ticks, run_fraction, checkpoints, ducked_out_of] = words(bytes, 27);
        let player = Self {
            position: vector(2),
            velocity: vector(5),
            base_velocity: vector(8),
            ladder_normal: Dir::from_bits(words(bytes, 11))
                .ok_or(StateError::Invalid("ladder_normal"))?,
            water_jump_push: [push_x, push_y],
            eye_z,
            gravity_scale,
            tick: tick as u32,
            timers: Timers {
                duck_us,
                tuck_us,
                eye_us,
                water_jump_us,
                ladder_catch_us,
                landing_us,
                coyote_us,
                jump_buffer_us,
                double_jump_us,
            },
            run: Run {
                time: RunTime { ticks: run_ticks as u32, fraction: Ratio::from_bits(run_fraction) },
                checkpoints: checkpoints as u16,
                phase: match (head >> 14) & 3 {
                    1 => RunPhase::Running,
                    2 => RunPhase::Finished,
                    _ => RunPhase::NotStarted,
                },
            },
            grip: Grip::from_bits(footing as u16),
            ground_body: BodyId((footing >> 16) as u16),
            buttons: Buttons::from_bits((head >> 8) as u8 & 15).unwrap_or_default(),
            water_level: (head >> 12) as u8 & 3,
            on_ground: flag(0),
            on_ladder: flag(1),
            ducked: flag(2),
            duck_moving: flag(3),
            tuck_pending: flag(4),
            jump_held: flag(5),
            sprinting: flag(6),
            walking: flag(7),
            base_renewed: flag(8),
            noclip: flag(9),
            pushed_off: flag(10),
            ducked_out_of: ducked_out_of as u32,
        };
        match player.first_invalid_field() {
            Some(name) => Err(StateError::Invalid(name)),
            None if player.to_bytes() != *bytes => Err(StateError::Invalid("reserved bits")),
            None => Ok(player),
        }
    }

    /// A 64-bit digest of [`Player::to_bytes`], for finding desyncs.
    pub fn checksum(&self) -> u64 {
        checksum(&self.to_bytes())
    }

    fn first_invalid_field(&self) -> Option<&'static str> {
        // Its opposite does not exist, which would break the symmetry of the arithmetic.
        let most_negative = |vector: Vec3| vector.to_array().contains(&Scalar::MIN);
        let checks = [
            (most_negative(self.position), "position"),
            (most_negative(self.velocity), "velocity"),
            (most_negative(self.base_velocity), "base_velocity"),
            (self.water_jump_push.contains(&Scalar::MIN), "water_jump_push"),
            (self.grip > Grip::ONE, "grip"),
            (!(Ratio::ZERO..Ratio::ONE).contains(&self.run.time.fraction), "run"),
        ];
        checks.into_iter().find_map(|(invalid, name)| invalid.then_some(name))
    }
}

impl fmt::Display for StateError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Length(length) => {
                write!(out, "a saved player is {} bytes long, not {length}", Player::SAVED_LEN)
            }
            Self::Version(version) => write!(
                out,
                "the saved player is of format {version}; this release reads up to {}",
                Player::FORMAT_VERSION
            ),
            Self::Invalid(name) => write!(out, "the saved player is damaged: invalid {name}"),
        }
    }
}

impl core::error::Error for StateError {}
