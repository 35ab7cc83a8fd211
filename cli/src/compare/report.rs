//! Totals over many traces, and the verdict.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use super::case::{Case, RUN_TOLERANCE};
use super::tally::Tally;

/// The share of each ruleset's ticks that must be within the tolerance, in percent.
const TICKS_NEEDED: f64 = 99.5;
/// The share of each family's steady runs that must be followed to the end, in percent.
const RUNS_NEEDED: f64 = 98.0;

/// The totals of a group of traces.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub(super) struct Agreement {
    /// Single ticks, less the wedge cases.
    pub ticks: Tally,
    /// The single ticks of the wedge cases.
    pub wedge_ticks: Tally,
    /// Whole runs that are marked steady.
    pub steady_runs: Tally,
    /// The other whole runs, which need not agree.
    pub other_runs: Tally,
}

impl Agreement {
    fn add(&mut self, case: &Case) {
        *(if case.wedge { &mut self.wedge_ticks } else { &mut self.ticks }) += case.ticks;
        *(if case.steady { &mut self.steady_runs } else { &mut self.other_runs }) +=
            Tally::one(case.run_strays_at.is_none());
    }
}

/// The result of a comparison.
#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct Report {
    /// Whether 99.5% of each ruleset's ticks, and 98% of each family's steady runs, agree.
    pub passed: bool,
    /// The totals of each ruleset.
    pub rulesets: BTreeMap<String, Agreement>,
    /// The totals of each [`Case::family`].
    pub families: BTreeMap<&'static str, Agreement>,
    /// Every trace, the worst first.
    pub traces: Vec<Case>,
}

impl Report {
    pub fn new(mut traces: Vec<Case>) -> Self {
        let (mut rulesets, mut families) = (BTreeMap::new(), BTreeMap::new());
        for case in &traces {
            Agreement::add(rulesets.entry(case.rules.clone()).or_default(), case);
            Agreement::add(families.entry(case.family).or_default(), case);
        }
        traces.sort_by_key(|case| {
            let misses = case.ticks.total - case.ticks.agreeing;
            let severity = case.worst_tick.as_ref().map(|miss| miss.severity());
            Reverse((misses > 0, !case.wedge, misses, severity))
        });
        let passed = rulesets.values().all(|all| all.ticks.percent() >= TICKS_NEEDED)
            && families.values().all(|all| all.steady_runs.percent() >= RUNS_NEEDED);
        Self { passed, rulesets, families, traces }
    }

    pub fn write(&self, worst: usize, out: &mut dyn Write) -> io::Result<()> {
        self.write_table(out)?;
        self.write_worst_ticks(worst, out)?;
        self.write_strays(worst, out)?;
        writeln!(
            out,
            "\n{}: {TICKS_NEEDED}% of each ruleset's single ticks must agree, and {RUNS_NEEDED}% of \
             each family's steady runs must stay within {RUN_TOLERANCE} units.",
            if self.passed { "Passed" } else { "FAILED" }
        )
    }

    fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let families = self.families.iter().map(|(name, all)| (format!("{name} family"), all));
        let rulesets = self.rulesets.iter().map(|(name, all)| (name.clone(), all));
        let rows: Vec<_> = rulesets.chain(families).collect();
        let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
        let mut row = |name: &str, [a, b, c, d]: [&dyn fmt::Display; 4]| {
            writeln!(out, "{name:<width$} {a:>20} {b:>18} {c:>16} {d:>14}")
        };
        row("rules", [&"single ticks", &"wedge ticks", &"steady runs", &"other runs"])?;
        rows.iter().try_for_each(|(name, all)| {
            row(name, [&all.ticks, &all.wedge_ticks, &all.steady_runs, &all.other_runs])
        })
    }

    fn write_worst_ticks(&self, worst: usize, out: &mut dyn Write) -> io::Result<()> {
        let misses = self.traces.iter().filter_map(|case| Some((case, case.worst_tick.as_ref()?)));
        for (index, (case, miss)) in misses.take(worst).enumerate() {
            if index == 0 {
                writeln!(out, "\nThe worst tick of the traces with most misses:")?;
            }
            let count = match case.ticks.total - case.ticks.agreeing {
                0 => format!("within tolerance, {} minor", case.minor_ticks),
                misses => format!("{misses} of {} missed", case.ticks.total),
            };
            let wedge = if case.wedge { ", wedge" } else { "" };
            writeln!(out, "  {}:{} ({count}{wedge}): {}", case.file, miss.line, miss.difference)?;
        }
        Ok(())
    }

    fn write_strays(&self, worst: usize, out: &mut dyn Write) -> io::Result<()> {
        let mut strays: Vec<_> =
            self.traces.iter().filter_map(|case| Some((case, case.run_strays_at?))).collect();
        strays.sort_by_key(|(case, _)| Reverse((case.steady, case.run_error.to_bits())));
        for (index, (case, line)) in strays.into_iter().take(worst).enumerate() {
            if index == 0 {
                writeln!(out, "\nWhere whole runs first stray:")?;
            }
            let kind = if case.steady { "steady" } else { "not marked steady" };
            writeln!(out, "  {}:{line} ({kind}): up to {:.3} units", case.file, case.run_error)?;
        }
        Ok(())
    }
}
