//! From buttons and axes to a top speed and a wish.

use crate::context::Tick;
use crate::input::{Buttons, Input};
use crate::math::{Fixed32, Ratio};
use crate::rules::{Gait, JumpLatch, Keys, UpAxis};

impl Tick<'_, '_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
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

    #[cfg_attr(not(target_os = "none"), inline(always))]
    #[cfg_attr(target_os = "none", inline(never))]
    pub(crate) fn read_keys(&mut self) {
        let (rules, up) = (self.rules, self.up_axis());
        let Input { forward, side, .. } = self.input;
        let size = |axis: i8| axis.unsigned_abs().min(Input::FULL as u8);
        let sizes = [size(forward), size(side), size(up)];
        let walks = self.holds(Buttons::WALK) && rules.keys.walk_scale != Ratio::ONE;
        // One more than 0 or 127 has no bits but the lowest or the highest.
        let all_or_nothing = ((sizes[0] + 1) | (sizes[1] + 1) | (sizes[2] + 1)) & 0x7e == 0;
        let keys = &mut self.keys;
        *keys = if all_or_nothing && !walks && self.top_speed == rules.speed.run {
            rules.keyboard[usize::from((sizes[0] & 1) | (sizes[1] & 2) | (sizes[2] & 4))]
        } else {
            Keys::new(&rules.keys, self.top_speed, sizes, walks)
        };
        if forward < 0 {
            keys.forward_share = keys.forward_share.negated();
        }
        if side < 0 {
            keys.side_share = keys.side_share.negated();
        }
        if up < 0 {
            keys.up = keys.up.negated();
        }
    }

    #[inline]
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
