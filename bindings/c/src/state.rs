//! The player and the input as C structs. They have the engine's own layout, so a tick copies
//! nothing.

use core::mem::offset_of;

use strafix::{Buttons, Dir, Input, Player, Run, RunPhase, RunTime, Timers};

use crate::error::{Failure, Result};
use crate::math::{StrafixAngle, StrafixDir, StrafixRatio, StrafixScalar, StrafixVec3};

/// An axis pushed all the way.
pub const STRAFIX_AXIS_FULL: i8 = 127;
pub const STRAFIX_BUTTON_JUMP: u8 = 1;
pub const STRAFIX_BUTTON_DUCK: u8 = 2;
pub const STRAFIX_BUTTON_SPRINT: u8 = 4;
pub const STRAFIX_BUTTON_WALK: u8 = 8;

/// One tick's input. All zero is idle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct StrafixInput {
    /// Positive forward, up to `STRAFIX_AXIS_FULL`.
    pub forward: i8,
    /// Positive right.
    pub side: i8,
    /// Positive up, when swimming or flying.
    pub up: i8,
    /// `STRAFIX_BUTTON_` bits.
    pub buttons: u8,
    /// Positive looks down.
    pub pitch: StrafixAngle,
    /// Anticlockwise from +x, seen from above.
    pub yaw: StrafixAngle,
}

/// A moment or a span, in ticks and a fraction of one.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct StrafixTime {
    pub ticks: u32,
    pub fraction: StrafixRatio,
}

/// Whether a run's clock is running.
#[repr(u8)]
pub enum StrafixRunPhase {
    NotStarted = 0,
    Running,
    Finished,
}

/// Progress on a timed course.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct StrafixRun {
    /// While running, when the player left the start zone; once finished, the run's time.
    pub time: StrafixTime,
    pub checkpoints: u16,
    /// A `StrafixRunPhase`.
    pub phase: u8,
}

/// Countdowns in microseconds. Each is 0 when it is not running.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct StrafixTimers {
    pub duck_us: u32,
    pub tuck_us: u32,
    pub eye_us: u32,
    pub water_jump_us: u32,
    pub ladder_catch_us: u32,
    pub landing_us: u32,
    pub coyote_us: u32,
    pub jump_buffer_us: u32,
    pub double_jump_us: u32,
}

/// A player's whole state. Start it with `strafix_player_spawn`. A copy is a snapshot, and
/// assigning it back is a rollback. Any field may be changed between ticks. It has padding, so
/// compare checksums and not memory.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct StrafixPlayer {
    /// The buttons of the previous tick.
    pub buttons: u8,
    /// 0 dry, 1 feet, 2 waist, 3 eyes.
    pub water_level: u8,
    pub on_ground: bool,
    pub on_ladder: bool,
    pub ducked: bool,
    pub duck_moving: bool,
    pub tuck_pending: bool,
    pub jump_held: bool,
    pub sprinting: bool,
    pub walking: bool,
    pub base_renewed: bool,
    /// Flying along the view, through everything.
    pub noclip: bool,
    pub grip: u16,
    /// The platform underfoot, or 0.
    pub ground_body: u16,
    /// The centre of the hull's bottom face.
    pub position: StrafixVec3,
    /// In units per second.
    pub velocity: StrafixVec3,
    /// A second velocity that pushers and conveyors own.
    pub base_velocity: StrafixVec3,
    /// The normal of the ladder being climbed, else zero.
    pub ladder_normal: StrafixDir,
    pub water_jump_push: [StrafixScalar; 2],
    /// The height of the eyes above `position`.
    pub eye_z: StrafixScalar,
    pub gravity_scale: StrafixScalar,
    /// Ticks stepped so far. Moving platforms are a function of it.
    pub tick: u32,
    pub timers: StrafixTimers,
    pub run: StrafixRun,
    /// The triggers that only ducking has taken the hull out of.
    pub ducked_out_of: u32,
    /// A push has taken the player off the ground since the last move.
    pub pushed_off: bool,
}

/// Fails to compile unless both have exactly these fields, in the same places.
macro_rules! same_layout {
    ($ours:ident, $theirs:ident: $($field:ident)+) => {
        const _: () = {
            let _ = |$ours { $($field: _),+ }: $ours, $theirs { $($field: _),+ }: $theirs| ();
            assert!(size_of::<$ours>() == size_of::<$theirs>());
            assert!(align_of::<$ours>() == align_of::<$theirs>());
            $(assert!(offset_of!($ours, $field) == offset_of!($theirs, $field));)+
        };
    };
}

same_layout!(StrafixInput, Input: forward side up buttons pitch yaw);
same_layout!(StrafixTime, RunTime: ticks fraction);
same_layout!(StrafixRun, Run: time checkpoints phase);
same_layout!(StrafixTimers, Timers: duck_us tuck_us eye_us water_jump_us ladder_catch_us landing_us
    coyote_us jump_buffer_us double_jump_us);
same_layout!(StrafixPlayer, Player: position velocity base_velocity ladder_normal water_jump_push
    eye_z gravity_scale tick timers run grip ground_body buttons water_level on_ground on_ladder
    ducked duck_moving tuck_pending jump_held sprinting walking base_renewed noclip ducked_out_of
    pushed_off);

const _: () = {
    assert!(StrafixRunPhase::NotStarted as u8 == RunPhase::NotStarted as u8);
    assert!(StrafixRunPhase::Running as u8 == RunPhase::Running as u8);
    assert!(StrafixRunPhase::Finished as u8 == RunPhase::Finished as u8);
    assert!(STRAFIX_AXIS_FULL == Input::FULL);
    assert!(STRAFIX_BUTTON_JUMP == Buttons::JUMP.to_bits());
    assert!(STRAFIX_BUTTON_DUCK == Buttons::DUCK.to_bits());
    assert!(STRAFIX_BUTTON_SPRINT == Buttons::SPRINT.to_bits());
    assert!(STRAFIX_BUTTON_WALK == Buttons::WALK.to_bits());
};

/// A C struct that can be used in place as one of the engine's.
///
/// # Safety
/// The two have one layout, and every value that passes `check` is a valid `Engine`.
pub(crate) unsafe trait Twin: Copy {
    type Engine: Copy;

    fn check(&self) -> Result<'static>;

    fn of(value: Self::Engine) -> Self {
        // SAFETY: the trait's contract.
        unsafe { core::mem::transmute_copy(&value) }
    }

    #[inline(always)]
    fn get(&self) -> Result<'static, &Self::Engine> {
        // SAFETY: the trait's contract.
        self.check().map(|()| unsafe { &*(&raw const *self).cast() })
    }

    #[inline(always)]
    fn get_mut(&mut self) -> Result<'static, &mut Self::Engine> {
        // SAFETY: the trait's contract.
        self.check().map(|()| unsafe { &mut *(&raw mut *self).cast() })
    }

    fn all(list: &[Self]) -> Result<'static, &[Self::Engine]> {
        list.iter().try_for_each(Self::check)?;
        // SAFETY: the trait's contract.
        Ok(unsafe { core::slice::from_raw_parts(list.as_ptr().cast(), list.len()) })
    }

    fn all_mut(list: &mut [Self]) -> Result<'static, &mut [Self::Engine]> {
        list.iter().try_for_each(Self::check)?;
        // SAFETY: the trait's contract.
        Ok(unsafe { core::slice::from_raw_parts_mut(list.as_mut_ptr().cast(), list.len()) })
    }
}

// SAFETY: the layouts are asserted above, and every field is an integer.
unsafe impl Twin for StrafixInput {
    type Engine = Input;

    #[inline(always)]
    fn check(&self) -> Result<'static> {
        let unknown = Failure::Invalid("input", "has a bit that is no STRAFIX_BUTTON");
        Buttons::from_bits(self.buttons).map(drop).ok_or(unknown)
    }
}

// SAFETY: the layouts are asserted above. A C `bool` is a Rust one, and the phase is checked.
unsafe impl Twin for StrafixPlayer {
    type Engine = Player;

    #[inline(always)]
    fn check(&self) -> Result<'static> {
        let normal = self.ladder_normal.to_bits();
        let is_valid = self.run.phase <= StrafixRunPhase::Finished as u8
            && Buttons::from_bits(self.buttons).is_some()
            && (normal[0] | normal[1] | normal[2] == 0 || Dir::from_bits(normal).is_some());
        let problem = "has an impossible run phase, buttons or ladder normal";
        if is_valid { Ok(()) } else { Err(Failure::Invalid("player", problem)) }
    }
}

impl From<RunTime> for StrafixTime {
    fn from(RunTime { ticks, fraction }: RunTime) -> Self {
        Self { ticks, fraction: fraction.to_bits() }
    }
}
