//! The benchmark's workload: independent bots that hold random keys and turn at random rates.
//!
//! ```
//! use strafix::technique::workload::{self, Bot};
//! use strafix::{Floor, Player, Vec3};
//!
//! let rules = workload::RULESET.validate()?;
//! let (mut bot, mut player) = (Bot::new(0), Player::at(Vec3::whole(0, 0, 1)));
//! for _ in 0..workload::TICKS {
//!     player.step(bot.input(), &rules, &Floor);
//! }
//! # Ok::<(), strafix::RulesError>(())
//! ```

use crate::{Angle, Buttons, Input, Ruleset, TickMs, units};

/// How many bots the full workload has.
pub const PLAYERS: u32 = 64;

/// How many ticks each plays.
pub const TICKS: u32 = 2000;

/// The workload's rules: Quake III's, with 15 ms ticks and a hull of 32 by 32 by 72.
pub const RULESET: Ruleset = {
    let mut rules = Ruleset::QUAKE3;
    rules.tick_ms = TickMs::const_from_int(15);
    rules.hull.width = units(32.0);
    rules.hull.height = units(72.0);
    rules
};

/// One player's inputs. They never depend on the world, so every engine can be given the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bot {
    input: Input,
    random: u32,
    turn: Angle,
    /// Held on every other tick.
    buttons: Buttons,
    ticks_left: u8,
    odd_tick: bool,
}

impl Bot {
    /// The bot with this index, from 0.
    pub const fn new(index: u32) -> Self {
        Self {
            input: Input::IDLE.yaw(Angle((index as u16).wrapping_mul(1024))),
            random: index.wrapping_add(1).wrapping_mul(2_654_435_761),
            turn: Angle::ZERO,
            buttons: Buttons::NONE,
            ticks_left: 0,
            odd_tick: false,
        }
    }

    /// The next tick's input.
    #[inline]
    pub fn input(&mut self) -> Input {
        if self.ticks_left == 0 {
            self.draw();
        }
        self.ticks_left -= 1;
        self.input.yaw = self.input.yaw + self.turn;
        self.input.buttons = if self.odd_tick { Buttons::NONE } else { self.buttons };
        self.odd_tick = !self.odd_tick;
        self.input
    }

    fn draw(&mut self) {
        const FULL: i8 = Input::FULL;
        let mut random = self.random;
        random ^= random << 13;
        random ^= random >> 17;
        random ^= random << 5;
        self.random = random;
        self.ticks_left = 8 + (random & 63) as u8;
        self.input.forward = [-FULL, 0, FULL][((random >> 6) & 7).min(2) as usize];
        self.input.side = [-FULL, FULL, 0, 0][((random >> 9) & 3) as usize];
        self.buttons = Buttons::NONE.with(Buttons::JUMP, random & (1 << 11) != 0);
        self.turn = Angle((random >> 12) as u16 & 511) - Angle(256);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_bot_matches_the_check_values_that_other_engines_were_given() {
        let mut bot = Bot::new(0);
        bot.input();
        assert_eq!(bot.random, 0x512d_4711);
        assert_eq!((1..TICKS).map(|_| bot.input().yaw).last(), Some(Angle(28680)));
    }
}
