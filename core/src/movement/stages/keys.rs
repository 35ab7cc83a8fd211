//! From buttons and axes to a top speed and a wish.

use crate::math::Ratio;
use crate::movement::context::Tick;
use crate::movement::input::{Buttons, Input};
use crate::rules::{Gait, JumpLatch, Keys, UpAxis};

impl Tick<'_> {
    /// Where jump and duck make one axis, holding both is holding neither.
    #[inline]
    pub(crate) fn cancel_opposed_buttons(&mut self) {
        let both = Buttons::JUMP | Buttons::DUCK;
        if self.holds(both) && self.rules.keys.up_axis == UpAxis::JumpAndDuck {
            self.input.buttons = self.input.buttons.with(both, false);
        }
    }

    #[inline]
    pub(crate) fn choose_gait(&mut self) {
        let speed = &self.rules.speed;
        let slow = match speed.gait {
            Gait::Fixed => false,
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

    #[inline(always)]
    pub(crate) fn read_keys(&mut self) {
        let (rules, axes) = (self.rules, [self.input.forward, self.input.side, self.up_axis()]);
        let walks = self.holds(Buttons::WALK) && rules.keys.walk_scale != Ratio::ONE;
        let is_usual = !walks && self.top_speed == rules.speed.run;
        let keys = match rules.keyboard.get(axes) {
            Some(keys) if is_usual => *keys,
            _ => Keys::new(&rules.keys, self.top_speed, axes, walks),
        };
        self.keys = keys.with_signs_of(axes);
    }

    #[inline(always)]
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

    /// Letting go of jump makes the next press count.
    #[inline]
    pub(crate) fn rearm_jump(&mut self) {
        let ignored = self.rules.jump.latch == JumpLatch::DryTick && self.holds_water_jump_push();
        if !self.holds(Buttons::JUMP) && !ignored {
            self.player.jump_held = false;
        }
    }
}
