//! Jumping, and the boost that makes the back hop.

use super::ladder::LadderContact;
use crate::math::{Fixed32, Ratio, Scalar, units};
use crate::movement::context::{Tick, micros};
use crate::movement::event::Event;
use crate::movement::input::Buttons;
use crate::rules::{GravityTiming, JumpBlock, JumpBoost, JumpLatch, Launch};

/// A jump looks for the floor this much deeper than the ground test does.
const FLOOR_SEARCH_MARGIN: Scalar = units(0.1);

impl Tick<'_> {
    #[inline]
    pub(crate) fn try_jump(&mut self, ladder: LadderContact) {
        let held = self.holds(Buttons::JUMP);
        if (!held && self.player.timers.jump_buffer_us == 0) || ladder == LadderContact::PushedOff {
            return;
        }
        let (rules, player) = (&self.rules.jump, &*self.player);
        let wanted =
            (held && (rules.auto_hop || !player.jump_held)) || player.timers.jump_buffer_us != 0;
        let is_supported = player.on_ground || player.timers.coyote_us != 0 || self.jumps_off_push;
        if wanted && is_supported && self.stance_allows_jump() {
            self.jump();
        } else if self.pressed(Buttons::JUMP) {
            self.player.timers.jump_buffer_us = micros(rules.buffer_ms);
        }
        self.player.jump_held |= held && rules.latch == JumpLatch::DryTick;
    }

    fn stance_allows_jump(&self) -> bool {
        let player = &*self.player;
        match self.rules.jump.blocked_when {
            JumpBlock::Never => true,
            JumpBlock::StandingUp => {
                player.timers.eye_us == 0 && !(player.ducked && player.duck_moving)
            }
            JumpBlock::Ducked => player.timers.eye_us == 0 && !player.ducked,
        }
    }

    #[inline(never)]
    fn jump(&mut self) {
        let rules = &self.rules.jump;
        if rules.cap_above != Ratio::ZERO {
            self.cap_speed(
                self.top_speed.times(rules.cap_above),
                self.top_speed.times(rules.cap_to),
            );
        }
        self.player.velocity.z = self.take_off_speed();
        if rules.boost != JumpBoost::None {
            self.boost();
        }
        self.bumps.ground = false;
        self.leave_ground();
        self.limit_velocity();

        let player = &mut *self.player;
        player.jump_held |= self.input.buttons.contains(Buttons::JUMP);
        (player.timers.coyote_us, player.timers.jump_buffer_us) = (0, 0);
        player.timers.double_jump_us = micros(rules.double_jump_ms);
        if self.rules.duck.tuck_ms != 0 {
            (player.timers.tuck_us, player.tuck_pending) = (micros(self.rules.duck.tuck_ms), true);
        }
        self.events.push(Event::Jumped { speed: player.velocity.horizontal().speed() });
        if rules.start_height != Scalar::ZERO {
            self.start_above_floor();
        }
    }

    fn take_off_speed(&self) -> Scalar {
        let (rules, player) = (&self.rules.jump, &*self.player);
        let mut speed = rules.speed;
        if player.timers.double_jump_us != 0 {
            speed = speed.plus(rules.double_jump_speed);
        }
        if rules.exact_arc {
            // Whatever the timing, the first move then has the arc's mean speed over this tick.
            speed = match self.rules.gravity_timing {
                GravityTiming::Split => speed.minus(self.half_fall()),
                GravityTiming::BeforeMove => speed.plus(self.half_fall()),
                GravityTiming::DuringMove => speed,
            };
        } else {
            let ducking = player.ducked || player.duck_moving;
            let adds = rules.launch == Launch::Add
                || (rules.launch == Launch::AddUnlessDucking && !ducking);
            if adds && player.on_ground {
                speed = speed.plus(player.velocity.z);
            }
            if rules.extra_gravity {
                speed = speed.minus(self.half_fall());
            }
        }
        if self.jumps_off_push {
            speed = speed.plus(self.start_rise);
        }
        // A jump in coyote time never slows a player whom a ramp has thrown.
        if player.on_ground { speed } else { speed.max(player.velocity.z) }
    }

    /// Above the limit the boost is negative, and is meant to slow the player. But it acts along
    /// the view and not the velocity, so it speeds up anyone who faces the other way.
    fn boost(&mut self) {
        let (rules, player) = (&self.rules.jump, &*self.player);
        let small = player.sprinting || player.ducked;
        let share = if small { rules.small_boost_share } else { rules.boost_share };
        let forward = self.keys.forward();
        let mut boost = forward.size().times(share);
        if rules.boost == JumpBoost::Limited {
            let limit = self.top_speed.plus(self.top_speed.times(share));
            boost = boost.min(limit.minus(player.velocity.horizontal().speed()));
        }
        let heading = if forward.is_negative() { -self.heading() } else { self.heading() };
        self.player.velocity = self.player.velocity.advanced(heading, boost);
    }

    /// A player may rest above the floor. This gives every jump the same height regardless.
    fn start_above_floor(&mut self) {
        let depth = self.rules.footing.probe_depth.plus(FLOOR_SEARCH_MARGIN);
        let floor = self.space.lift(self.hull, self.player.position, depth.negated());
        if !floor.is_clear() {
            let start = self.space.lift(self.hull, floor.end, self.rules.jump.start_height);
            if start.is_clear() {
                self.move_to(start.end);
            }
        }
    }
}
