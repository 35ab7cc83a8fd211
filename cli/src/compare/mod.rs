//! `strafix compare`: agreement with recorded traces, tick by tick and over whole runs.

mod case;
mod report;
mod tally;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use case::Case;
use rayon::prelude::*;
use report::Report;
use walkdir::WalkDir;

use crate::command::{Outcome, print_json};
use crate::files;
use crate::level::{Level, Reading};
use crate::rules::Choice;
use crate::trace::{Notes, Reader};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Trace files, or folders to search for .csv files
    #[arg(required = true, value_name = "TRACE_OR_FOLDER")]
    traces: Vec<PathBuf>,
    /// The folder of the levels that the traces' `# map:` lines name
    #[arg(long, value_name = "FOLDER")]
    maps: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    rules: Choice,
    /// How many of the worst cases to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    worst: usize,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome> {
    let report = Report::new(measure(args)?);
    if args.json {
        print_json(out, &report)?;
    } else {
        report.write(args.worst, out)?;
    }
    Ok(if report.passed { Outcome::Success } else { Outcome::FailedCheck })
}

fn measure(args: &Args) -> Result<Vec<Case>> {
    let Args { traces, rules: choice, .. } = args;
    let paths = find_traces(traces)?;
    let mut levels = BTreeMap::new();
    let mut jobs = Vec::new();
    for path in &paths {
        let Notes { rules, map, .. } =
            with_reader(path, choice, |reader| Ok(reader.notes().clone()))?;
        let name = || path.display().to_string();
        ensure!(
            rules.is_some() || choice.rules.is_some(),
            "{}: it has no `# rules:` line; add one, or give --rules",
            name()
        );
        if !levels.contains_key(&map) {
            levels.insert(map.clone(), level(map.as_deref(), args).with_context(name)?);
        }
        let rules = choice.resolve(rules.unwrap_or(crate::rules::DEFAULT)).with_context(name)?;
        jobs.push((path, rules, map));
    }
    let worlds = levels.iter().map(|(name, level)| Ok((name, level.world()?)));
    let worlds = worlds.collect::<Result<BTreeMap<_, _>>>()?;
    let cases = jobs.par_iter().map(|(path, rules, map)| {
        with_reader(path, choice, |reader| Case::measure(path, reader, rules, &worlds[map]))
    });
    // Collected in order first, so that the same error is reported every time.
    cases.collect::<Vec<_>>().into_iter().collect()
}

fn with_reader<T>(
    path: &Path,
    choice: &Choice,
    work: impl FnOnce(Reader<'_>) -> Result<T>,
) -> Result<T> {
    let reader = Reader::open(files::open(path)?, choice.rules.is_some());
    reader.and_then(work).with_context(|| path.display().to_string())
}

fn level(name: Option<&str>, args: &Args) -> Result<Level> {
    let Some(name) = name else { return Level::flat() };
    let folder =
        args.maps.as_ref().with_context(|| format!("it is set in {name}; give --maps FOLDER"))?;
    args.reading.load(&folder.join(name.rsplit(['/', '\\']).next().unwrap_or(name)))
}

fn find_traces(roots: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for root in roots {
        if !root.is_dir() {
            paths.push(root.clone());
            continue;
        }
        let before = paths.len();
        for entry in WalkDir::new(root).follow_links(true).sort_by_file_name() {
            let path = entry?.into_path();
            let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
            if files::has_extension(&path, "csv") && path.is_file() && !hidden {
                paths.push(path);
            }
        }
        ensure!(paths.len() > before, "there is no .csv file in {}", root.display());
    }
    Ok(paths)
}
