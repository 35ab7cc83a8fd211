//! Fixed ticks from frames of any length.

use core::time::Duration;

use crate::{Rules, RunTime};

/// Says how many ticks each frame owes. It counts whole nanoseconds, so it does not drift.
///
/// ```
/// use core::time::Duration;
/// use strafix::{Ruleset, host::Clock};
/// let mut clock = Clock::new(&Ruleset::QUAKE3.validate()?); // 8 ms
/// assert_eq!(clock.advance(Duration::from_millis(20)), 2);
/// assert_eq!(clock.blend(), 0.5);
/// # Ok::<(), strafix::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    tick_ns: u32,
    owed_ns: u32,
}

impl Clock {
    /// A longer frame counts as this long, so that one stall cannot cause the next.
    pub const LONGEST_FRAME: Duration = Duration::from_millis(250);

    /// A clock with the tick length of `rules`.
    pub fn new(rules: &Rules) -> Self {
        let tick = RunTime { ticks: 1, ..RunTime::default() }.duration(rules);
        Self { tick_ns: tick.subsec_nanos(), owed_ns: 0 }
    }

    /// Adds a frame's time, and returns how many ticks to step now.
    pub fn advance(&mut self, frame: Duration) -> u32 {
        let owed_ns = self.owed_ns + frame.min(Self::LONGEST_FRAME).subsec_nanos();
        self.owed_ns = owed_ns % self.tick_ns;
        owed_ns / self.tick_ns
    }

    /// How far to draw from the tick before last to the last, from 0 up to 1.
    pub fn blend(&self) -> f64 {
        f64::from(self.owed_ns) / f64::from(self.tick_ns)
    }
}
