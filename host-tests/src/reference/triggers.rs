//! Triggers along the route, and timed runs.

use std::cmp::Ordering;

use strafix::rules::Launch;
use strafix::{
    Action, BodyId, Event, Kind, RunPhase, RunTime, Spawn, TeleportVelocity, Timers, Vec3, ratio,
};

use super::keys::sin_cos;
use super::level::{Hull, Meeting, Path, Solid};
use super::vector::{Real, UP, Vector, ZERO, vector};
use super::{Mechanic, Tick};

/// How the player met one trigger, over all of its brushes. Times are shares of the tick.
struct Touch {
    id: u16,
    action: Action,
    first: f64,
    last: f64,
    was_inside: bool,
    is_inside: bool,
    /// The hull itself ends in it.
    is_touched: bool,
}

impl Touch {
    /// By time, then by kind of action, then by its values.
    fn order(&self, other: &Self) -> Ordering {
        let key = |touch: &Self| (touch.first, rank(touch.action), touch.id);
        key(self).partial_cmp(&key(other)).expect("times are numbers")
    }

    fn relocates(&self) -> bool {
        matches!(self.action, Action::Teleport { .. } | Action::Kill)
    }
}

fn rank(action: Action) -> (u8, [i32; 3], u16, u8) {
    let values = |kind, values: Vec3| (kind, values.to_bits(), 0, 0);
    let value = |kind, value: i32| (kind, [value, 0, 0], 0, 0);
    match action {
        Action::Custom { id } => value(0, id as i32),
        Action::Start { speed_limit } => value(1, speed_limit.to_bits()),
        Action::Checkpoint { index } => value(2, index.into()),
        Action::Finish { checkpoints } => value(3, checkpoints.into()),
        Action::Gravity { scale } => value(4, scale.to_bits()),
        Action::Push { velocity } => values(5, velocity),
        Action::Impulse { velocity } => values(6, velocity),
        Action::Launch { velocity } => values(7, velocity),
        Action::JumpPad { apex } => values(8, apex),
        Action::Teleport { destination: Spawn { position, yaw }, velocity } => {
            (9, position.to_bits(), yaw.0, velocity as u8)
        }
        _ => value(10, 0),
    }
}

fn run_time(ticks: f64) -> RunTime {
    RunTime { ticks: ticks as u32, fraction: ratio(ticks.fract()) }
}

impl Tick<'_> {
    pub(super) fn fire_triggers(&mut self) {
        self.player.ducked_out_of = 0;
        let relocation = self.touches(1.0).into_iter().find(Touch::relocates);
        if let Some(touch) = &relocation {
            self.relocate(touch.action);
        }
        for touch in self.touches(relocation.as_ref().map_or(1.0, |touch| touch.first)) {
            self.note(Mechanic::Trigger);
            if touch.is_inside && !touch.is_touched && !touch.relocates() {
                self.note(Mechanic::DuckedOut);
                self.player.ducked_out_of |= 1 << (touch.id % 32);
            }
            self.mark_progress(&touch);
            if relocation.is_none() {
                self.push(&touch);
            }
        }
        if let Some(touch) = relocation {
            self.arrive(touch.action);
        }
    }

    /// The triggers met up to `cut_off`, or touched where the player is now, in order.
    fn touches(&self, cut_off: f64) -> Vec<Touch> {
        let mut touches: Vec<Touch> = Vec::new();
        let brushes = self.level.of_kind(Kind::Trigger);
        for touch in brushes.filter_map(|brush| self.touch(brush, cut_off)) {
            if let Some(same) = touches.iter_mut().find(|same| same.id == touch.id) {
                (same.first, same.last) = (same.first.min(touch.first), same.last.max(touch.last));
                same.was_inside |= touch.was_inside;
                same.is_inside |= touch.is_inside;
                same.is_touched |= touch.is_touched;
            } else {
                touches.push(touch);
            }
        }
        touches.sort_by(Touch::order);
        touches
    }

    fn touch(&self, brush: &Solid, cut_off: f64) -> Option<Touch> {
        let (id, player) = (brush.surface.id, &self.player);
        let action = self.level.action(id)?;
        let (standing, legs) = (self.hull_of(false), UP * self.rules.duck.air_lift.real());
        let ducked_out = self.start.ducked_out_of >> (id % 32) & 1 == 1
            && !matches!(action, Action::Teleport { .. } | Action::Kill);
        let start = match ducked_out {
            true if self.meets_surfaces() => Hull { min: standing.min - legs, ..standing },
            true => standing,
            false => self.hull_of(self.start.ducked),
        };
        // Under surface contact, a trigger is left only where a standing player would leave it.
        let leaving = match player.ducked && self.meets_surfaces() {
            true if player.on_ground => standing,
            true => standing.at(-legs),
            false => self.hull(),
        };
        // Before the first tick a player was nowhere.
        let was_inside = self.start.tick != 0 && brush.touches(start.at(self.start.position));
        let is_touched = brush.touches(self.hull().at(player.position));
        let on_route = Self::first_meeting(self.hull(), brush, self.route.points.iter());
        let first = (was_inside.then_some(0.0))
            .or(on_route.filter(|&time| time <= cut_off))
            .or(is_touched.then_some(cut_off))?;
        let last = Self::first_meeting(leaving, brush, self.route.points.iter().rev());
        let (last, is_inside) =
            (last.unwrap_or(first).min(cut_off), brush.touches(leaving.at(player.position)));
        Some(Touch { id, action, first, last, was_inside, is_inside, is_touched })
    }

    fn first_meeting<'p>(
        hull: Hull,
        brush: &Solid,
        points: impl Iterator<Item = &'p (Vector, f64)> + Clone,
    ) -> Option<f64> {
        let ends = points.clone().skip(1).chain(points.clone().last());
        points.zip(ends).find_map(|(&(from, began), &(to, ended))| {
            match brush.meet(&Path::bare(hull.at(from), to - from)) {
                Meeting::Missed => None,
                Meeting::Leaves | Meeting::Trapped => Some(began),
                Meeting::Enters { fraction, .. } => Some(began + (ended - began) * fraction),
            }
        })
    }

    /// The actions that count even if the player is then teleported.
    fn mark_progress(&mut self, touch: &Touch) {
        let (player, now) = (self.player, f64::from(self.player.tick));
        let time = now + touch.first - player.run_time;
        let is_next = |passed| {
            player.run_phase == RunPhase::Running && player.checkpoints == passed && time >= 0.0
        };
        match touch.action {
            Action::Custom { id } => {
                let entered = Event::EnteredTrigger { id, at: ratio(touch.first) };
                self.events.extend((!touch.was_inside).then_some(entered));
                self.events.extend((!touch.is_inside).then_some(Event::LeftTrigger { id }));
            }
            Action::Start { .. } if touch.is_inside => self.set_run(RunPhase::NotStarted, 0.0, 0),
            Action::Start { speed_limit } => self.start_run(now + touch.last, speed_limit.real()),
            Action::Checkpoint { index } if is_next(index) => {
                self.player.checkpoints += 1;
                self.events.push(Event::Checkpoint { index, time: run_time(time) });
            }
            Action::Finish { checkpoints } if is_next(checkpoints) => {
                self.set_run(RunPhase::Finished, time, checkpoints);
                self.events.push(Event::RunFinished { time: run_time(time) });
            }
            Action::Gravity { scale } => self.player.gravity_scale = scale.real(),
            _ => {}
        }
    }

    pub(super) fn set_run(&mut self, phase: RunPhase, time: f64, checkpoints: u16) {
        let player = &mut self.player;
        (player.run_phase, player.run_time, player.checkpoints) = (phase, time, checkpoints);
    }

    fn start_run(&mut self, time: f64, speed_limit: f64) {
        self.set_run(RunPhase::Running, time, 0);
        for velocity in [&mut self.player.velocity, &mut self.unhindered] {
            if speed_limit > 0.0 && velocity.flat().length() > speed_limit {
                *velocity = (velocity.flat().unit() * speed_limit).with_z(velocity.z);
            }
        }
        self.events.push(Event::RunStarted);
    }

    /// The actions that change the velocity.
    fn push(&mut self, touch: &Touch) {
        let shove = match touch.action {
            Action::Push { velocity } => velocity,
            Action::Impulse { velocity } if !touch.was_inside => velocity,
            _ => Vec3::ZERO,
        };
        self.player.pushed_off |= shove.z > 0
            && self.rules.jump.launch == Launch::AddToPush
            && (self.player.on_ground || self.player.timers.coyote_us != 0);
        let launch = match touch.action {
            Action::Push { velocity } => return self.blow(velocity.into()),
            Action::Impulse { velocity } if !touch.was_inside => {
                self.player.velocity + velocity.into()
            }
            _ if touch.was_inside && !touch.is_inside => return,
            Action::Launch { velocity } => velocity.into(),
            Action::JumpPad { apex } => self.velocity_to_apex(apex.into()),
            _ => return,
        };
        if launch.z > 0.0 {
            self.leave_ground();
            self.player.timers.coyote_us = 0;
        }
        self.player.velocity = launch;
        self.events.extend((!touch.was_inside).then_some(Event::Launched));
    }

    fn blow(&mut self, velocity: Vector) {
        self.add_to_base_velocity(velocity);
        if velocity.z > 0.0 && self.player.on_ground {
            self.leave_ground();
            self.player.position = self.trace(self.player.position, UP).1;
        }
    }

    fn velocity_to_apex(&self, apex: Vector) -> Vector {
        let gravity = self.rules.gravity.real() * self.player.gravity_scale;
        if gravity * apex.z <= 0.0 {
            return ZERO;
        }
        let rise = self.nudge.number(libm::copysign(libm::sqrt(2.0 * gravity * apex.z), gravity));
        let seconds = 2.0 * apex.z / rise;
        (apex / seconds).with_z(rise)
    }

    pub(super) fn respawn(&mut self) {
        self.relocate(Action::Kill);
        self.arrive(Action::Kill);
    }

    fn destination(&self, action: Action) -> Spawn {
        match action {
            Action::Teleport { destination, .. } => destination,
            _ => self.level.respawn_point().expect("the level has a spawn"),
        }
    }

    fn relocate(&mut self, action: Action) {
        self.player.position = self.destination(action).position.into();
        if self.is_stuck_at(self.player.position) {
            self.get_free();
        }
        let player = &mut self.player;
        (player.on_ground, player.ground_body) = (false, BodyId::STATIC);
        (player.on_ladder, player.ladder_normal) = (false, ZERO);
        (player.base_velocity, player.base_renewed) = (ZERO, false);
        player.timers = Timers { water_jump_us: 0, coyote_us: 0, landing_us: 0, ..player.timers };
        self.looks = [None; 3];
        self.measure_water();
    }

    fn arrive(&mut self, action: Action) {
        let (yaw, before) = (self.destination(action).yaw, self.unhindered);
        let Action::Teleport { velocity, .. } = action else {
            let player = &mut self.player;
            (player.velocity, player.gravity_scale, player.timers) = (ZERO, 1.0, Timers::STOPPED);
            self.set_run(RunPhase::NotStarted, 0.0, 0);
            return self.events.push(Event::Respawned { yaw });
        };
        let (sin, cos) = sin_cos(yaw.steps());
        self.player.velocity = match velocity {
            TeleportVelocity::Keep => before,
            TeleportVelocity::Reset => ZERO,
            TeleportVelocity::Redirect => {
                (vector(cos, sin, 0.0) * before.flat().length()).with_z(before.z)
            }
        };
        self.events.push(Event::Teleported { yaw });
    }
}
