//! A run's time and splits, from its events.

use std::fmt;

use strafix::{Event, Events, Rules, RunTime};

/// Watches a run. If it finishes the course more than once, the fastest counts.
#[derive(Default)]
pub(crate) struct Stopwatch {
    splits: Vec<RunTime>,
    best: Option<(RunTime, Vec<RunTime>)>,
}

/// In seconds from leaving the start zone.
#[derive(Debug, serde::Serialize)]
pub(crate) struct Timing {
    pub time: f64,
    pub splits: Vec<f64>,
}

impl Stopwatch {
    #[inline]
    pub fn add(&mut self, events: &Events) {
        for event in events {
            match *event {
                Event::RunStarted => self.splits.clear(),
                Event::Checkpoint { time, .. } => self.splits.push(time),
                Event::RunFinished { time }
                    if self.best.as_ref().is_none_or(|old| time < old.0) =>
                {
                    self.best = Some((time, std::mem::take(&mut self.splits)));
                }
                _ => {}
            }
        }
    }

    pub fn best(&self, rules: &Rules) -> Option<Timing> {
        let seconds = |time: &RunTime| time.duration(rules).as_nanos() as f64 / 1e9;
        let (time, splits) = self.best.as_ref()?;
        Some(Timing { time: seconds(time), splits: splits.iter().map(seconds).collect() })
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.6} s", self.time)?;
        let separators = std::iter::once(", with splits at ").chain(std::iter::repeat(", "));
        separators
            .zip(&self.splits)
            .try_for_each(|(before, split)| write!(out, "{before}{split:.6}"))
    }
}
