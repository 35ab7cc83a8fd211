//! The engine's cost on each chip.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use strafix::Preset;
use strafix::import::bake_level;
use strafix::technique::workload;

use crate::chip::Chip;
use crate::engine::Engine;

const TABLE_HEAD: &str = "\
| Chip and build | Mean instructions | Worst tick | Code bytes | Table bytes | Stack bytes, workload | Stack bytes, corpus |
|---|--:|--:|--:|--:|--:|--:|
";

#[derive(clap::Args)]
pub struct Options {
    /// Measure only this chip
    #[arg(long)]
    chip: Vec<Chip>,
    /// How many of the workload's players to run
    #[arg(long, default_value_t = workload::PLAYERS, value_parser = clap::value_parser!(u32).range(1..))]
    players: u32,
    /// Another level than arena.map
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// A preset, in place of the workload's rules
    #[arg(long, value_name = "PRESET")]
    rules: Option<String>,
    /// List the engine's symbols by size
    #[arg(long)]
    symbols: bool,
    /// Fail if a build is over a budget
    #[arg(long, conflicts_with_all = ["players", "map", "rules"])]
    check: bool,
    /// Write the table into docs/firmware.md
    #[arg(long, conflicts_with_all = ["chip", "players", "map", "rules"])]
    update_docs: bool,
}

struct Figures {
    chip: Chip,
    mean: u64,
    worst: u64,
    workload_stack: u64,
    corpus_stack: u64,
    engine: Engine,
}

pub fn run(options: &Options) -> Result<()> {
    let chips = if options.chip.is_empty() { &Chip::ALL } else { &options.chip[..] };
    if let Some(name) = &options.rules {
        Preset::named(name).with_context(|| format!("no preset is called {name}"))?;
    }
    let arena = crate::workspace().join("../host-tests/data/maps/arena.map");
    let world = bake(options.map.as_ref().unwrap_or(&arena))?;
    let figures = Chip::each(chips, |chip| Figures::measure(chip, &world, options))?;

    let mut table = TABLE_HEAD.to_owned();
    for figures in &figures {
        writeln!(table, "{figures}")?;
        for (size, name) in figures.engine.symbols.iter().filter(|_| options.symbols) {
            println!("{:<16} {size:>6}  {name}", figures.chip.name());
        }
    }
    print!("{table}");
    if options.update_docs {
        replace_table(&crate::workspace().join("../docs/firmware.md"), &table)?;
    }
    let mut faults: Vec<_> = figures.iter().flat_map(Figures::forbidden_routines).collect();
    if options.check {
        faults.extend(figures.iter().flat_map(Figures::overruns));
    }
    ensure!(faults.is_empty(), "\n{}", faults.join("\n"));
    println!("The step reaches no allocator, soft-float routine or panic.");
    Ok(())
}

fn bake(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bake_level(&path.to_string_lossy(), &bytes, &Default::default())?.bytes)
}

fn replace_table(page: &Path, table: &str) -> Result<()> {
    let text = fs::read_to_string(page)?;
    let (before, old) = text.split_once(TABLE_HEAD).context("the page has no table of costs")?;
    let after = old.split_once("\n\n").context("nothing follows the table of costs")?.1;
    Ok(fs::write(page, format!("{before}{table}\n{after}"))?)
}

impl Figures {
    fn measure(chip: Chip, world: &[u8], options: &Options) -> Result<Self> {
        let preset = options.rules.as_deref().unwrap_or_default().as_bytes();
        let bench = chip.run(&[b"bench", world, &options.players.to_le_bytes(), preset])?;
        // The workload alone never swims, climbs or rides.
        let corpus = chip.run(&[b"corpus", &crate::corpus()?])?;
        Ok(Self {
            chip,
            mean: bench.get("mean")?,
            worst: bench.get("worst")?,
            workload_stack: bench.get("stack")?,
            corpus_stack: corpus.get("stack")?,
            engine: Engine::read(chip)?,
        })
    }

    fn forbidden_routines(&self) -> impl Iterator<Item = String> {
        self.engine.forbidden().map(|name| format!("{}: the step reaches {name}", self.chip.name()))
    }

    fn overruns(&self) -> impl Iterator<Item = String> {
        let (mean, worst) = ("the mean tick", "the worst tick");
        let budgets = match self.chip {
            Chip::M0 => vec![
                (mean, self.mean, 7_500),
                (worst, self.worst, 65_000),
                ("the code", self.engine.code_bytes, 106_496),
                ("the stack", self.workload_stack.max(self.corpus_stack), 6_400),
            ],
            Chip::M0Fast => vec![(mean, self.mean, 7_100), (worst, self.worst, 65_000)],
            Chip::M4f => vec![(mean, self.mean, 3_300)],
            Chip::Rv32 => vec![],
        };
        budgets.into_iter().filter(|(_, cost, budget)| cost > budget).map(|(what, cost, budget)| {
            format!("{}: {what} takes {cost}, and its budget is {budget}", self.chip.name())
        })
    }
}

impl std::fmt::Display for Figures {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { chip, mean, worst, workload_stack, corpus_stack, engine } = self;
        write!(out, "| {} |", chip.name())?;
        [mean, worst, &engine.code_bytes, &engine.table_bytes, workload_stack, corpus_stack]
            .iter()
            .try_for_each(|&&figure| match figure {
                ..1000 => write!(out, " {figure} |"),
                _ => write!(out, " {},{:03} |", figure / 1000, figure % 1000),
            })
    }
}
