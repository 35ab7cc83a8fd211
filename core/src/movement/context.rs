//! What the stages of one tick share. None of it outlives the tick.

use crate::collision::Collision;
use crate::math::{Angle, Bounds, Dir, Fixed32, Scalar, Vec3};
use crate::movement::event::Events;
use crate::movement::input::{Buttons, Input};
use crate::movement::path::{Path, Waypoints};
use crate::movement::player::Player;
use crate::movement::space::Space;
use crate::rules::{Contact, Keys, Launch, Rules};

pub(crate) struct Tick<'a> {
    pub input: Input,
    pub bumps: Bumps,
    pub player: &'a mut Player,
    pub rules: &'a Rules,
    pub events: &'a mut Events,
    /// The box of the player's stance, about their feet.
    pub hull: &'a Bounds,
    pub top_speed: Scalar,
    pub keys: Keys,
    /// Gravity over this tick.
    pub fall: Scalar,
    /// The vertical velocity when the tick began.
    pub start_rise: Scalar,
    /// A push has just taken the player off the ground, and the rules let a jump add to it.
    pub jumps_off_push: bool,
    /// The normal under the feet at the latest ground test, steep or not; else zero.
    pub contact: Dir,
    pub water_looks: WaterLooks,
    pub path: Path<'a>,
    pub space: Space<'a>,
}

/// What the tick's moves ran into.
#[derive(Clone, Copy)]
pub(crate) struct Bumps {
    /// The normal of the first surface too steep to stand on, or zero.
    pub wall: Dir,
    pub wall_surface: u16,
    pub ground: bool,
}

impl Bumps {
    const NONE: Self = Self { wall: Dir::ZERO, wall_surface: 0, ground: false };
}

/// The player when the tick began.
pub(crate) struct Start {
    pub position: Vec3,
    pub was_ducked: bool,
    pub was_wet: bool,
    pub ducked_out_of: u32,
}

/// Where the feet, waist and eyes were last looked up, and whether they were wet.
pub(crate) struct WaterLooks {
    pub points: [Vec3; 3],
    pub were_wet: [Option<bool>; 3],
}

impl WaterLooks {
    const NONE: Self = Self { points: [Vec3::ZERO; 3], were_wet: [None; 3] };
}

impl Tick<'_> {
    /// Calls `work` with the scratch for one tick, in which bodies are where they are after `tick`
    /// ticks.
    #[inline(always)]
    pub(crate) fn with(
        player: &mut Player,
        input: &Input,
        rules: &Rules,
        world: &dyn Collision,
        events: &mut Events,
        tick: u32,
        work: impl FnOnce(&mut Tick<'_>),
    ) {
        let mut waypoints = Waypoints::new();
        let time_us = rules.time_us(tick);
        let mut tick = Tick {
            input: *input,
            hull: rules.hull(player.ducked),
            top_speed: rules.speed.run,
            keys: Keys::default(),
            fall: rules.fall,
            start_rise: player.velocity.z,
            jumps_off_push: player.pushed_off && rules.jump.launch == Launch::AddToPush,
            contact: Dir::ZERO,
            bumps: Bumps::NONE,
            water_looks: WaterLooks::NONE,
            path: Path::new(&mut waypoints),
            space: Space::new(world, rules, time_us),
            player,
            rules,
            events,
        };
        if tick.player.gravity_scale != Scalar::ONE {
            tick.fall = tick.fall.times(tick.player.gravity_scale);
        }
        tick.space.gather(&tick.player.position, &tick.player.velocity);
        if tick.space.is_near_edge() {
            tick.player.position = tick.space.in_range(tick.player.position);
        }
        work(&mut tick);
    }

    #[inline]
    pub(crate) fn holds(&self, button: Buttons) -> bool {
        self.input.buttons.contains(button)
    }

    pub(crate) fn pressed(&self, button: Buttons) -> bool {
        self.holds(button) && !self.player.buttons.contains(button)
    }

    pub(crate) fn released(&self, button: Buttons) -> bool {
        !self.holds(button) && self.player.buttons.contains(button)
    }

    /// Moves the player to the end of a trace.
    #[inline]
    pub(crate) fn move_to(&mut self, position: Vec3) {
        self.player.position = position;
        if self.path.is_recorded() {
            self.path.record(position);
        }
    }

    /// The space that the player takes up.
    pub(crate) fn bounds(&self) -> Bounds {
        self.hull.moved(self.player.position)
    }

    #[inline]
    pub(crate) fn is_standable(&self, normal: Dir) -> bool {
        self.rules.is_standable(normal)
    }

    pub(crate) fn meets_surfaces(&self) -> bool {
        self.rules.hull.contact == Contact::Surface
    }

    /// Whether feet alone could give this velocity.
    pub(crate) fn is_runner(&self, velocity: Vec3) -> bool {
        velocity.horizontal().compare_length(self.rules.runner_pace).is_le()
    }

    #[inline]
    pub(crate) fn is_swimming(&self) -> bool {
        self.player.water_level >= 2
    }

    /// The view's direction on the level.
    #[inline]
    pub(crate) fn heading(&self) -> Dir {
        Dir::at_yaw(self.input.yaw)
    }

    /// Where the view points.
    pub(crate) fn view(&self) -> Dir {
        let limit = self.rules.keys.pitch_limit as i16;
        let (sin, cos) = Angle(self.input.pitch.steps().min(limit).max(-limit) as u16).sin_cos();
        let heading = self.heading();
        Dir::new(heading.x().times(cos), heading.y().times(cos), -sin)
    }

    /// `forward` along the view, plus `side` to its right.
    pub(crate) fn in_view(&self, forward: Scalar, side: Scalar) -> Vec3 {
        self.view().times(forward).advanced(self.heading().right(), side)
    }

    /// The forward and side keys along the view, at this length.
    pub(crate) fn keys_in_view(&self, length: Scalar) -> Vec3 {
        self.in_view(length.times(self.keys.forward_share), length.times(self.keys.side_share))
    }

    /// The first half of this tick's gravity. The second is the rest, so that none is lost.
    #[inline]
    pub(crate) fn half_fall(&self) -> Scalar {
        self.fall / 2
    }

    pub(crate) fn add_velocity(&mut self, change: Vec3) {
        self.player.velocity += change;
    }

    #[inline]
    pub(crate) fn pull_down(&mut self, amount: Scalar) {
        self.player.velocity.z = self.player.velocity.z.minus(amount);
    }
}

/// A time from the rules, as timers count it.
#[inline]
pub(crate) fn micros(milliseconds: u16) -> u32 {
    u32::from(milliseconds) * 1000
}
