//! Counting what agrees.

use std::fmt;

/// How many of some ticks or runs agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(super) struct Tally {
    /// Those within the tolerance.
    pub agreeing: u64,
    /// All of them.
    pub total: u64,
}

impl Tally {
    pub fn one(agrees: bool) -> Self {
        Self { agreeing: agrees.into(), total: 1 }
    }

    /// The share that agrees; 100 if there are none.
    pub fn percent(self) -> f64 {
        if self.total == 0 { 100.0 } else { 100.0 * self.agreeing as f64 / self.total as f64 }
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.agreeing += other.agreeing;
        self.total += other.total;
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { agreeing, total } = *self;
        // Rounded down, so that a miss never shows as 100%.
        match (10_000 * agreeing).checked_div(total) {
            Some(share) => out.pad(&format!("{agreeing}/{total} {:6.2}%", share as f64 / 100.0)),
            None => out.pad("-"),
        }
    }
}
