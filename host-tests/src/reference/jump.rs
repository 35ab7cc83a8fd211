//! Jumping.

use strafix::rules::{GravityTiming, JumpBlock, JumpBoost, JumpLatch, Launch};
use strafix::{Buttons, Event, units};

use super::vector::{Real, UP};
use super::{Mechanic, Tick, micros};

impl Tick<'_> {
    pub(super) fn try_jump(&mut self) {
        let (jump, player, held) = (&self.rules.jump, self.player, self.holds(Buttons::JUMP));
        if self.is_coasting() {
            return self.spend_water_jump();
        }
        if self.at_ladder {
            return;
        }
        let wanted =
            (held && (jump.auto_hop || !player.jump_held)) || player.timers.jump_buffer_us != 0;
        let supported = player.on_ground || player.timers.coyote_us != 0 || self.jumps_off_push();
        if wanted && supported && !self.stance_blocks_jump() {
            self.jump();
        } else if self.pressed(Buttons::JUMP) {
            self.player.timers.jump_buffer_us = micros(jump.buffer_ms);
        }
        self.player.jump_held |= held && jump.latch == JumpLatch::DryTick;
    }

    fn jumps_off_push(&self) -> bool {
        self.start.pushed_off && self.rules.jump.launch == Launch::AddToPush
    }

    fn stance_blocks_jump(&self) -> bool {
        let player = &self.player;
        let standing_up = player.timers.eye_us != 0 || (player.ducked && player.duck_moving);
        match self.rules.jump.blocked_when {
            JumpBlock::Never => false,
            JumpBlock::StandingUp => standing_up,
            JumpBlock::Ducked => standing_up || player.ducked,
        }
    }

    fn jump(&mut self) {
        let jump = &self.rules.jump;
        let cap = self.top_speed * jump.cap_above.real();
        if cap != 0.0 && self.player.velocity.length() > cap {
            self.set_velocity(self.player.velocity.unit() * (self.top_speed * jump.cap_to.real()));
        }
        self.set_velocity(self.player.velocity.with_z(self.take_off_speed()));
        self.boost();
        self.leave_ground();
        self.route.met_ground = false;
        self.limit_velocity();

        self.player.jump_held |= self.holds(Buttons::JUMP);
        let timers = &mut self.player.timers;
        (timers.coyote_us, timers.jump_buffer_us) = (0, 0);
        timers.double_jump_us = micros(jump.double_jump_ms);
        if self.rules.duck.tuck_ms != 0 {
            timers.tuck_us = micros(self.rules.duck.tuck_ms);
            self.player.tuck_pending = true;
        }
        self.events.push(Event::Jumped { speed: units(self.player.velocity.flat().length()) });
        self.note(Mechanic::Jump);
        if jump.start_height != 0 {
            self.rise_to_start_height();
        }
    }

    fn take_off_speed(&self) -> f64 {
        let (jump, player, half_fall) = (&self.rules.jump, &self.player, self.fall() / 2.0);
        let mut speed = jump.speed.real();
        if player.timers.double_jump_us != 0 {
            speed += jump.double_jump_speed.real();
        }
        if jump.exact_arc {
            // The first move must be at the arc's mean speed over this tick.
            speed += match self.rules.gravity_timing {
                GravityTiming::Split => -half_fall,
                GravityTiming::BeforeMove => half_fall,
                GravityTiming::DuringMove => 0.0,
            };
        } else {
            let adds = match jump.launch {
                Launch::Add => true,
                Launch::Set | Launch::AddToPush => false,
                Launch::AddUnlessDucking => !player.ducked && !player.duck_moving,
            };
            speed += if adds && player.on_ground { player.velocity.z } else { 0.0 };
            speed -= if jump.extra_gravity { half_fall } else { 0.0 };
        }
        speed += if self.jumps_off_push() { self.start.velocity.z } else { 0.0 };
        // A jump in coyote time never slows a rise.
        if player.on_ground { speed } else { speed.max(player.velocity.z) }
    }

    fn boost(&mut self) {
        let (jump, player) = (&self.rules.jump, &self.player);
        let small = player.sprinting || player.ducked;
        let share = if small { jump.small_boost_share } else { jump.boost_share }.real();
        let room = (1.0 + share) * self.top_speed - player.velocity.flat().length();
        let boost = match jump.boost {
            JumpBoost::None => return,
            JumpBoost::Unlimited => share * self.keys.x.abs(),
            JumpBoost::Limited => (share * self.keys.x.abs()).min(room),
        };
        let boost = if self.keys.x < 0.0 { -boost } else { boost };
        self.set_velocity(player.velocity + self.view.heading * boost);
        if boost != 0.0 {
            self.note(Mechanic::Boost);
        }
    }

    fn rise_to_start_height(&mut self) {
        let down = -UP * (self.rules.footing.probe_depth.real() + 0.1);
        let (floor, bottom) = self.trace(self.player.position, down);
        let (ceiling, top) = self.trace(bottom, UP * self.rules.jump.start_height.real());
        if !floor.is_clear() && ceiling.is_clear() {
            self.move_to(top);
        }
    }
}
