//! Records the corpus, and plays and measures it on emulated chips. `.cargo/config.toml` has an
//! alias for each command.

mod chip;
mod engine;
mod measure;
mod tour;

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use chip::Chip;
use clap::Parser;
use strafix::{Preset, World};
use strafix_corpus::{files, playground};

#[derive(Parser)]
#[command(bin_name = "cargo")]
enum Command {
    /// Counts the engine's instructions, code and stack on emulated chips
    Measure(measure::Options),
    /// Plays the corpus on each emulated chip, and prints what it reached
    PlayCorpus,
    /// Records the corpus afresh, with the digest that every platform must reach
    RecordCorpus,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Measure(options) => measure::run(&options),
        Command::PlayCorpus => play_corpus(),
        Command::RecordCorpus => record_corpus(),
    }
}

fn workspace() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn corpus() -> Result<Vec<u8>> {
    files::corpus().map_err(|error| anyhow!(error))
}

fn play_corpus() -> Result<()> {
    let corpus = corpus()?;
    let play = |chip: Chip| chip.run(&[b"corpus", &corpus])?.get::<String>("digest");
    for (chip, digest) in Chip::ALL.iter().zip(Chip::each(&Chip::ALL, play)?) {
        println!("{}\t{digest}", chip.name());
    }
    Ok(())
}

fn record_corpus() -> Result<()> {
    let baked = playground::bake()?;
    let world = World::from_bytes(&baked)?;
    for preset in Preset::ALL {
        fs::write(files::replay_path(preset), tour::record(preset, &world)?)?;
    }
    let digest = strafix_corpus::digest(&corpus()?);
    println!("{digest}");
    Ok(fs::write(files::digest_path(), format!("{digest}\n"))?)
}
