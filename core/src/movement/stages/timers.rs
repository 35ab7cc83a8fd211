//! Running the countdowns. The ladder catch, and most styles of water jump, run their own.

use crate::movement::context::Tick;
use crate::movement::player::Timers;
use crate::rules::WaterJumpStyle;

impl Tick<'_> {
    #[cfg_attr(not(compact), inline(always))]
    #[cfg_attr(compact, inline(never))]
    pub(crate) fn count_down(&mut self) {
        let Timers {
            duck_us,
            tuck_us,
            eye_us,
            water_jump_us,
            landing_us,
            coyote_us,
            jump_buffer_us,
            double_jump_us,
            ..
        } = self.player.timers;
        let running = duck_us
            | tuck_us
            | eye_us
            | water_jump_us
            | coyote_us
            | jump_buffer_us
            | double_jump_us;
        self.player.timers.landing_us = landing_us.saturating_sub(self.rules.tick_us);
        if running != 0 {
            self.count_down_the_rest();
        }
    }

    #[cfg_attr(not(compact), inline(never))]
    fn count_down_the_rest(&mut self) {
        let run = |timer: &mut u32| *timer = timer.saturating_sub(self.rules.tick_us);
        let Timers {
            duck_us,
            tuck_us,
            eye_us,
            water_jump_us,
            coyote_us,
            jump_buffer_us,
            double_jump_us,
            ..
        } = &mut self.player.timers;
        for timer in &mut [duck_us, tuck_us, eye_us, coyote_us, jump_buffer_us, double_jump_us] {
            run(timer);
        }
        if self.rules.water_jump.style == WaterJumpStyle::PointsThenFly {
            run(water_jump_us);
        }
    }
}
