//! Everything about a player that the next tick reads.

use crate::collision::BodyId;
use crate::math::{Bounds, Dir, Grip, Length, Scalar, Vec3};
use crate::movement::input::Buttons;
use crate::movement::run::Run;
use crate::rules::Rules;

/// A player's whole state. A copy is a snapshot, and assigning it back is a rollback.
///
/// Any field may be changed between ticks: [`Player::step`] frees a player who was put inside a
/// solid, and no value can make it panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
// The flags come first because small chips reach only the first bytes in one instruction.
#[repr(C)]
pub struct Player {
    /// The buttons of the previous tick.
    pub buttons: Buttons,
    /// 0 dry, 1 feet, 2 waist, 3 eyes.
    pub water_level: u8,
    /// Standing on something that is not too steep.
    pub on_ground: bool,
    /// Climbing a ladder.
    pub on_ladder: bool,
    /// Using the short hull.
    pub ducked: bool,
    /// On the way down or up.
    pub duck_moving: bool,
    /// An automatic tuck has not been undone yet.
    pub tuck_pending: bool,
    /// The current press of jump is used up.
    pub jump_held: bool,
    /// In the sprinting gait.
    pub sprinting: bool,
    /// In the walking gait.
    pub walking: bool,
    /// A pusher or conveyor set `base_velocity` during the previous tick.
    pub base_renewed: bool,
    /// Flying along the view, through everything.
    pub noclip: bool,
    /// Scales friction and acceleration: the grip of the ground, or the rules' grip while rising.
    pub grip: Grip,
    /// What the player stands on, if it can move.
    pub ground_body: BodyId,
    /// The centre of the hull's bottom face.
    pub position: Vec3,
    /// In units per second.
    pub velocity: Vec3,
    /// A second velocity that pushers and conveyors own. Friction never acts on it.
    pub base_velocity: Vec3,
    /// The normal of the ladder being climbed, else zero.
    pub ladder_normal: Dir,
    /// The x and y velocity that a water jump holds, else zero.
    pub water_jump_push: [Scalar; 2],
    /// The height of the eyes above `position`. Zero means "at rest for this stance", which the
    /// next tick fills in; [`Player::eye_height`] reads it either way.
    pub eye_z: Scalar,
    /// Scales gravity; gravity triggers set it.
    pub gravity_scale: Scalar,
    /// Ticks stepped so far. Moving platforms are a function of it.
    pub tick: u32,
    /// Countdowns.
    pub timers: Timers,
    /// Progress on a timed course.
    pub run: Run,
    /// The triggers that only ducking has taken the hull out of, which it still counts as in. Each
    /// has the bit of its id, modulo 32.
    #[cfg_attr(feature = "serde", serde(default))]
    pub ducked_out_of: u32,
    /// A push has taken the player off the ground since the last move.
    #[cfg_attr(feature = "serde", serde(default))]
    pub pushed_off: bool,
}

const _: () = assert!(size_of::<Player>() <= 144);

/// A player's countdowns, in microseconds. Each is 0 when it is not running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Timers {
    /// Counts down from one second when a duck transition starts.
    pub duck_us: u32,
    /// Holds the automatic tuck.
    pub tuck_us: u32,
    /// Counts down from one second while the eyes recover from a tuck, which blocks jumping.
    pub eye_us: u32,
    /// Runs during a jump out of water.
    pub water_jump_us: u32,
    /// Runs while a player who walked off an edge can still catch a ladder.
    pub ladder_catch_us: u32,
    /// Runs after a hard landing, while walls take no speed.
    pub landing_us: u32,
    /// Runs while a player who lost the ground can still jump.
    pub coyote_us: u32,
    /// Runs while an early press of jump waits for the ground.
    pub jump_buffer_us: u32,
    /// Runs while another jump would be a double jump.
    pub double_jump_us: u32,
}

impl Timers {
    /// No timer running.
    pub const STOPPED: Self = Self {
        duck_us: 0,
        tuck_us: 0,
        eye_us: 0,
        water_jump_us: 0,
        ladder_catch_us: 0,
        landing_us: 0,
        coyote_us: 0,
        jump_buffer_us: 0,
        double_jump_us: 0,
    };
}

impl Player {
    /// A player at rest with their feet at `position`. The first tick finds the ground.
    pub const fn at(position: Vec3) -> Self {
        Self {
            position,
            velocity: Vec3::ZERO,
            base_velocity: Vec3::ZERO,
            ladder_normal: Dir::ZERO,
            water_jump_push: [Scalar::ZERO; 2],
            eye_z: Scalar::ZERO,
            gravity_scale: Scalar::ONE,
            tick: 0,
            timers: Timers::STOPPED,
            run: Run::NOT_STARTED,
            grip: Grip::ONE,
            ground_body: BodyId::STATIC,
            buttons: Buttons::NONE,
            water_level: 0,
            on_ground: false,
            on_ladder: false,
            ducked: false,
            duck_moving: false,
            tuck_pending: false,
            jump_held: false,
            sprinting: false,
            walking: false,
            base_renewed: false,
            noclip: false,
            ducked_out_of: 0,
            pushed_off: false,
        }
    }

    /// The horizontal speed: what a speedometer shows.
    pub fn speed(&self) -> Length {
        self.velocity.horizontal().length()
    }

    /// The space that the player takes up.
    pub fn bounds(&self, rules: &Rules) -> Bounds {
        rules.hull(self.ducked).moved(self.position)
    }

    /// The height of the eyes above the feet.
    pub fn eye_height(&self, rules: &Rules) -> Scalar {
        if self.eye_z == Scalar::ZERO { rules.resting_eye_z(self.ducked) } else { self.eye_z }
    }
}
