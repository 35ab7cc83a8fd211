//! One trace against the engine.

use std::path::Path;

use anyhow::{Result, ensure};
use strafix::{Collision, Rules};

use super::tally::Tally;
use crate::rules::describe;
use crate::trace::{Difference, Reader, Row};

/// Runs spent wedged between two planes, where the games' own results turn on a last bit.
const WEDGES: [&str; 4] = ["v_trough", "acute_corner", "trough", "corner_acute"];

/// How far a whole run may stray from its recording.
pub(super) const RUN_TOLERANCE: f64 = 0.25;

/// How well one trace is reproduced.
#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct Case {
    /// The trace's path.
    pub file: String,
    /// Its rules, as [`describe`] names them.
    pub rules: String,
    /// The engines that its rules descend from: `Quake` or `Source`.
    pub family: &'static str,
    /// Whether it is one of the wedge cases, whose ticks are reported apart.
    pub wedge: bool,
    /// Whether it says `steady: yes`.
    pub steady: bool,
    /// Its ticks, each restarted from the row before.
    pub ticks: Tally,
    /// Ticks within the tolerance on which a timer or the like differs.
    pub minor_ticks: u64,
    /// The tick that is farthest off.
    pub worst_tick: Option<Miss>,
    /// The farthest that the whole run, never restarted, is from the recording.
    pub run_error: f64,
    /// The line at which it first strays more than 0.25 units.
    pub run_strays_at: Option<u64>,
}

/// A tick that differs.
#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct Miss {
    /// The line of the row that was not reproduced.
    pub line: u64,
    /// What differs.
    #[serde(flatten)]
    pub difference: Difference,
}

impl Miss {
    /// Orders misses: those out of tolerance first, then by the size of the error.
    pub fn severity(&self) -> (bool, u64) {
        let Difference { within_tolerance, position_error, velocity_error, .. } = self.difference;
        (!within_tolerance, position_error.max(velocity_error).to_bits())
    }
}

impl Case {
    /// Reads a trace to its end. State that it has no column for is carried from tick to tick.
    pub fn measure(
        path: &Path,
        mut trace: Reader<'_>,
        rules: &Rules,
        world: &dyn Collision,
    ) -> Result<Self> {
        let mut case = Self::new(path, rules, trace.notes().steady);
        let mut whole_run = trace.start()?.start(rules, world);
        let mut restarted = whole_run;
        while let Some(row) = trace.next_row()? {
            let line = row.line;
            ensure!(row.position().is_some(), "line {line}: it needs x, y and z to be compared");
            whole_run.step(row.input, rules, world);
            case.note_run(&row, row.distance(&whole_run));
            restarted.step(row.input, rules, world);
            case.note_tick(Miss { line, difference: row.difference(&restarted, rules) });
            restarted = row.restore(&restarted, rules);
        }
        ensure!(case.ticks.total > 0, "it has only a start row, so there is no tick to compare");
        Ok(case)
    }

    fn new(path: &Path, rules: &Rules, steady: bool) -> Self {
        Self {
            file: path.display().to_string(),
            rules: describe(rules),
            family: if rules.footing.test_first { "Quake" } else { "Source" },
            wedge: path.file_stem().is_some_and(|stem| WEDGES.iter().any(|name| stem == *name)),
            steady,
            ticks: Tally::default(),
            minor_ticks: 0,
            worst_tick: None,
            run_error: 0.0,
            run_strays_at: None,
        }
    }

    fn note_run(&mut self, row: &Row, error: f64) {
        self.run_error = self.run_error.max(error);
        if error > RUN_TOLERANCE {
            self.run_strays_at.get_or_insert(row.line);
        }
    }

    fn note_tick(&mut self, tick: Miss) {
        self.ticks += Tally::one(tick.difference.within_tolerance);
        if tick.difference.columns.is_empty() {
            return;
        }
        self.minor_ticks += u64::from(tick.difference.within_tolerance);
        if self.worst_tick.as_ref().is_none_or(|worst| tick.severity() > worst.severity()) {
            self.worst_tick = Some(tick);
        }
    }
}
