//! Running the countdowns. The ladder catch, and most styles of water jump, run their own.

use crate::movement::context::Tick;
use crate::rules::WaterJumpStyle;

impl Tick<'_> {
    pub(crate) fn count_down(&mut self) {
        let timers = &mut self.player.timers;
        let run = |timer: &mut u32| *timer = timer.saturating_sub(self.rules.tick_us);
        run(&mut timers.duck_us);
        run(&mut timers.tuck_us);
        run(&mut timers.eye_us);
        run(&mut timers.landing_us);
        run(&mut timers.coyote_us);
        run(&mut timers.jump_buffer_us);
        run(&mut timers.double_jump_us);
        if self.rules.water_jump.style == WaterJumpStyle::PointsThenFly {
            run(&mut timers.water_jump_us);
        }
    }
}
