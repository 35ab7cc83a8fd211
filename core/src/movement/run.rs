//! Progress and time on a timed course.

use core::time::Duration;

use crate::math::{Ratio, TickMs};
use crate::rules::Rules;

/// A moment or a span, in ticks and an exact fraction of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct RunTime {
    /// Whole ticks.
    pub ticks: u32,
    /// The rest, from 0 up to 1.
    pub fraction: Ratio,
}

impl RunTime {
    /// This many ticks of `rules`, to the nearest nanosecond.
    ///
    /// ```
    /// use strafix::{RunTime, Ruleset, ratio};
    /// let time = RunTime { ticks: 100, fraction: ratio(0.5) };
    /// assert_eq!(time.duration(&Ruleset::HL2.validate()?).as_micros(), 1_507_500);
    /// # Ok::<(), strafix::RulesError>(())
    /// ```
    pub fn duration(self, rules: &Rules) -> Duration {
        const BITS: u32 = Ratio::FRAC_NBITS + TickMs::FRAC_NBITS;
        let scaled = u128::from(self.to_bits()) * rules.tick_ms.to_bits() as u128 * 1_000_000;
        Duration::from_nanos(((scaled + (1 << (BITS - 1))) >> BITS) as u64)
    }

    /// The moment `fraction` of the way through `tick`; a fraction of 1 is the next tick's start.
    pub(crate) fn during(tick: u32, fraction: Ratio) -> Self {
        Self::from_bits(Self { ticks: tick, fraction }.to_bits())
    }

    pub(crate) fn since(self, start: Self) -> Self {
        Self::from_bits(self.to_bits().wrapping_sub(start.to_bits()))
    }

    fn to_bits(self) -> u64 {
        (u64::from(self.ticks) << Ratio::FRAC_NBITS) + u64::from(self.fraction.to_bits() as u32)
    }

    fn from_bits(bits: u64) -> Self {
        let fraction = Ratio::from_bits(bits as i32).frac();
        Self { ticks: (bits >> Ratio::FRAC_NBITS) as u32, fraction }
    }
}

/// Where a player is on a timed course.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Run {
    /// While `Running`, when the player left the start zone; once `Finished`, the run's time.
    pub time: RunTime,
    /// How many checkpoints have been passed, in order.
    pub checkpoints: u16,
    /// Whether the clock is running.
    pub phase: RunPhase,
}

/// Whether a run's clock is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(u8)]
pub enum RunPhase {
    /// The player has not left a start zone, or is back in one.
    #[default]
    NotStarted,
    /// The clock is running.
    Running,
    /// The player passed every checkpoint and reached the finish.
    Finished,
}

impl Run {
    /// Before the start.
    pub const NOT_STARTED: Self = Self {
        time: RunTime { ticks: 0, fraction: Ratio::ZERO },
        checkpoints: 0,
        phase: RunPhase::NotStarted,
    };

    /// What the clock shows when the player's [`tick`](crate::Player::tick) is `tick`.
    pub fn elapsed(&self, tick: u32) -> RunTime {
        match self.phase {
            RunPhase::NotStarted => RunTime::default(),
            RunPhase::Running => RunTime::during(tick, Ratio::ZERO).since(self.time),
            RunPhase::Finished => self.time,
        }
    }
}
