//! From buttons and axes to a top speed and a wish.

use crate::context::{Keys, Tick};
use crate::input::{Buttons, Input};
use crate::math::{Fixed32, Ratio, Scalar, polar, rescaled};
use crate::rules::{Gait, JumpLatch, KeyLimit, UpAxis};

/// One step of an input axis.
const AXIS_STEP: i32 = Ratio::ONE.to_bits() / Input::FULL as i32;

impl Tick<'_> {
    #[inline]
    pub(crate) fn choose_gait(&mut self) {
        let speed = &self.rules.speed;
        let slow = match speed.gait {
            Gait::Fixed => return,
            Gait::SlowKey => self.holds(Buttons::SPRINT),
            Gait::AlwaysWalk => {
                (self.player.sprinting, self.player.walking) = (false, true);
                true
            }
            Gait::SprintAndWalk | Gait::SprintAndWalkAtOnce => {
                self.sprint_or_walk(speed.gait == Gait::SprintAndWalkAtOnce);
                if self.player.sprinting {
                    self.top_speed = speed.sprint;
                }
                self.player.walking
            }
        };
        if slow {
            self.top_speed = speed.walk;
        }
    }

    fn sprint_or_walk(&mut self, ducking_counts_at_once: bool) {
        let player = &*self.player;
        let cannot_start =
            player.walking || (player.ducked && !player.duck_moving) || player.water_level == 3;
        let wants_sprint = (player.sprinting || (self.pressed(Buttons::SPRINT) && !cannot_start))
            && !self.released(Buttons::SPRINT);
        let sprinting = wants_sprint && !(player.ducked && player.on_ground);
        let too_fast_to_walk = if ducking_counts_at_once { sprinting } else { wants_sprint };
        self.player.sprinting = sprinting;
        self.player.walking =
            self.holds(Buttons::WALK) && !too_fast_to_walk && !self.holds(Buttons::DUCK);
    }

    #[inline]
    pub(crate) fn read_keys(&mut self) {
        let rules = &self.rules.keys;
        let Input { forward, side, .. } = self.input;
        let mut axes =
            [forward, side, self.up_axis()].map(|axis| i32::from(axis.max(-Input::FULL)));
        if axes == [0; 3] {
            return;
        }
        let walks = self.holds(Buttons::WALK) && rules.walk_scale != Ratio::ONE;
        if walks && rules.limit == KeyLimit::LargestAxis {
            axes = axes.map(|axis| in_whole_steps(axis, rules.walk_scale));
        }
        let [forward, side, up] = axes;
        let (speed, forward_share, side_share) =
            polar(pushed(rules.forward, forward), pushed(rules.side, side));
        self.keys = Keys { speed, forward_share, side_share, up: pushed(rules.up, up) };
        if rules.limit == KeyLimit::LargestAxis {
            let largest = forward.abs().max(side.abs()).max(up.abs());
            return self.set_key_length(|_, top_speed| pushed(top_speed, largest));
        }
        if walks {
            self.keys.scale(rules.walk_scale);
        }
        if rules.limit == KeyLimit::AllAxes {
            self.set_key_length(Scalar::min);
        } else if rules.limit == KeyLimit::Horizontal && self.keys.speed > self.top_speed {
            if up != 0 {
                self.keys.up = rescaled(self.keys.up, self.top_speed, self.keys.speed);
            }
            self.keys.speed = self.top_speed;
        }
    }

    fn up_axis(&self) -> i8 {
        let player = &*self.player;
        if self.rules.keys.up_axis == UpAxis::Analog {
            self.input.up
        } else if self.holds(Buttons::DUCK) {
            -Input::FULL
        } else if !self.holds(Buttons::JUMP) {
            0
        } else {
            // A press that is used up does not slow a walk.
            let used_up = player.jump_held && !self.rules.jump.auto_hop;
            if used_up && player.on_ground && !self.is_swimming() { 0 } else { Input::FULL }
        }
    }

    /// Scales all three axes to the length that `choose` gives for theirs and the top speed.
    #[inline]
    fn set_key_length(&mut self, choose: impl Fn(Scalar, Scalar) -> Scalar) {
        let keys = &mut self.keys;
        if keys.up == Scalar::ZERO && keys.speed != Scalar::ZERO {
            keys.speed = choose(keys.speed, self.top_speed);
        } else {
            let (length, level_share, up_share) = polar(keys.speed, keys.up);
            let length = choose(length, self.top_speed);
            (keys.speed, keys.up) = (length.times(level_share), length.times(up_share));
        }
    }

    /// Letting go of jump makes the next press count.
    #[inline]
    pub(crate) fn rearm_jump(&mut self) {
        let ignored = self.rules.jump.latch == JumpLatch::DryTick && self.holds_water_jump_push();
        if !self.holds(Buttons::JUMP) && !ignored {
            self.player.jump_held = false;
        }
    }
}

/// The speed that a key asks for at this many steps.
#[inline]
fn pushed(full: Scalar, axis: i32) -> Scalar {
    match axis {
        0 => Scalar::ZERO,
        127 => full,
        -127 => full.negated(),
        _ => full.times(Ratio::from_bits(axis * AXIS_STEP)),
    }
}

/// Cuts towards zero, but first forgives the rounding of the scale itself.
fn in_whole_steps(axis: i32, scale: Ratio) -> i32 {
    let scaled = Scalar::from_bits(axis << Scalar::FRAC_NBITS).times(scale);
    scaled.to_bits() / Scalar::ONE.to_bits()
}
