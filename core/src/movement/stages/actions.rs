//! What each kind of trigger does to the player.

use super::triggers::Touch;
use crate::collision::{Action, BodyId, Spawn, TeleportVelocity};
use crate::math::{Dir, Fixed32, Ratio, Scalar, Vec3, rescaled, sqrt_of_product};
use crate::movement::context::Tick;
use crate::movement::event::Event;
use crate::movement::player::Timers;
use crate::movement::run::{Run, RunPhase, RunTime};
use crate::rules::Launch;

impl Tick<'_> {
    /// Performs a trigger that does not relocate. Pushes do not follow a player who was moved.
    pub(super) fn act(&mut self, action: &Action, touch: &Touch, relocated: bool) {
        match *action {
            Action::Custom { id } => {
                if !touch.was_inside {
                    self.events.push(Event::EnteredTrigger { id, at: touch.first });
                }
                if !touch.is_inside {
                    self.events.push(Event::LeftTrigger { id });
                }
            }
            Action::Start { .. } if touch.is_inside => self.player.run = Run::NOT_STARTED,
            Action::Start { speed_limit } => self.start_run(touch.last, speed_limit),
            Action::Checkpoint { index } => {
                if let Some(time) = self.run_time(index, touch.first) {
                    self.player.run.checkpoints = index.saturating_add(1);
                    self.events.push(Event::Checkpoint { index, time });
                }
            }
            Action::Finish { checkpoints } => {
                if let Some(time) = self.run_time(checkpoints, touch.first) {
                    self.player.run = Run { time, checkpoints, phase: RunPhase::Finished };
                    self.events.push(Event::RunFinished { time });
                }
            }
            Action::Gravity { scale } => self.player.gravity_scale = scale,
            _ if relocated => {}
            Action::Push { velocity } => self.push(velocity),
            Action::Impulse { .. } if touch.was_inside => {}
            Action::Impulse { velocity } => {
                self.keep_jump_through(velocity);
                self.launch(self.player.velocity + velocity, touch);
            }
            Action::Launch { .. } | Action::JumpPad { .. }
                if touch.was_inside && !touch.is_inside => {}
            Action::Launch { velocity } => self.launch(velocity, touch),
            Action::JumpPad { apex } => self.launch(self.velocity_to_apex(apex), touch),
            Action::Teleport { .. } | Action::Kill => {}
        }
    }

    fn start_run(&mut self, at: Ratio, speed_limit: Scalar) {
        let time = RunTime::during(self.player.tick, at);
        self.player.run = Run { time, checkpoints: 0, phase: RunPhase::Running };
        if speed_limit.is_positive() {
            let limited = |velocity: Vec3| {
                let level = velocity.horizontal();
                let too_fast = level.compare_length(speed_limit).is_gt();
                if too_fast {
                    level.direction().times(speed_limit).with_z(velocity.z)
                } else {
                    velocity
                }
            };
            self.player.velocity = limited(self.player.velocity);
            // A teleporter out of the start zone must not bring the speed back.
            self.path.launch_velocity = limited(self.path.launch_velocity);
        }
        self.events.push(Event::RunStarted);
    }

    /// The clock at a moment of this tick, if it is running with exactly this many checkpoints.
    fn run_time(&self, checkpoints: u16, at: Ratio) -> Option<RunTime> {
        let (run, now) = (&self.player.run, RunTime::during(self.player.tick, at));
        let counts =
            run.phase == RunPhase::Running && run.checkpoints == checkpoints && now >= run.time;
        counts.then(|| now.since(run.time))
    }

    fn push(&mut self, velocity: Vec3) {
        self.renew_base_velocity(velocity);
        self.keep_jump_through(velocity);
        if velocity.z.is_positive() && self.player.on_ground {
            self.leave_ground();
            self.player.position =
                self.space.lift(self.hull, self.player.position, Scalar::ONE).end;
        }
    }

    fn keep_jump_through(&mut self, push: Vec3) {
        let can_jump = self.player.on_ground || self.player.timers.coyote_us != 0;
        self.player.pushed_off |=
            can_jump && push.z.is_positive() && self.rules.jump.launch == Launch::AddToPush;
    }

    fn launch(&mut self, velocity: Vec3, touch: &Touch) {
        if velocity.z.is_positive() {
            self.leave_ground();
            self.player.timers.coyote_us = 0;
        }
        self.player.velocity = velocity;
        if !touch.was_inside {
            self.events.push(Event::Launched);
        }
    }

    /// The rise takes `2 × height / up`, and the rest of the way is covered in that time.
    fn velocity_to_apex(&self, apex: Vec3) -> Vec3 {
        let gravity = self.rules.gravity.times(self.player.gravity_scale);
        let twice_height = apex.z.plus(apex.z);
        let up = sqrt_of_product(gravity, twice_height);
        let velocity = apex.map(|distance| rescaled(distance, up, twice_height.size()));
        velocity.with_z(if apex.z.is_negative() { up.negated() } else { up })
    }

    /// The first half of a teleport or a death: puts the player at the destination.
    pub(super) fn relocate(&mut self, action: &Action) {
        if let Some(Spawn { position, .. }) = self.destination(action) {
            self.space.go_anywhere();
            self.player.position = self.space.in_range(position);
        }
        if self.is_stuck() {
            self.free();
        }
        let player = &mut *self.player;
        (player.on_ground, player.ground_body) = (false, BodyId::STATIC);
        (player.on_ladder, player.ladder_normal) = (false, Dir::ZERO);
        (player.base_velocity, player.base_renewed) = (Vec3::ZERO, false);
        (player.timers.water_jump_us, player.timers.coyote_us, player.timers.landing_us) =
            (0, 0, 0);
        self.water_looks.were_wet = [None; 3];
        self.measure_water();
    }

    /// The second half: sets the velocity, and tells the game.
    pub(super) fn arrive(&mut self, action: &Action) {
        let yaw = self.destination(action).map_or(self.input.yaw, |spawn| spawn.yaw);
        let (player, before) = (&mut *self.player, self.path.launch_velocity);
        let Action::Teleport { velocity, .. } = *action else {
            (player.velocity, player.gravity_scale) = (Vec3::ZERO, Scalar::ONE);
            (player.run, player.timers) = (Run::NOT_STARTED, Timers::STOPPED);
            return self.events.push(Event::Respawned { yaw });
        };
        player.velocity = match velocity {
            TeleportVelocity::Keep => before,
            TeleportVelocity::Reset => Vec3::ZERO,
            TeleportVelocity::Redirect => {
                Dir::at_yaw(yaw).times(before.horizontal().speed()).with_z(before.z)
            }
        };
        self.events.push(Event::Teleported { yaw });
    }

    pub(super) fn respawn(&mut self) {
        self.relocate(&Action::Kill);
        self.arrive(&Action::Kill);
    }

    fn destination(&self, action: &Action) -> Option<Spawn> {
        match *action {
            Action::Teleport { destination, .. } => Some(destination),
            _ => self.space.world.respawn_point(),
        }
    }
}
