//! The command line's large jobs, timed from outside.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::{best_of, repository, table};

const REPLAYS: usize = 1000;

pub fn time_commands(arena: &Path) -> Result<()> {
    let built = Command::new("cargo")
        .args(["build", "--quiet", "--release", "--package", "strafix-cli"])
        .current_dir(repository())
        .status()?;
    ensure!(built.success(), "building the command line failed");
    let folder = tempfile::tempdir()?;
    let strafix = |words: &str, threads: Option<&str>| -> Result<()> {
        let mut command = Command::new(repository().join("target/release/strafix"));
        command.args(words.split(' ')).envs(threads.map(|count| ("RAYON_NUM_THREADS", count)));
        let status = command.current_dir(&folder).stdout(Stdio::null()).status()?;
        ensure!(status.success(), "`strafix {words}` failed");
        Ok(())
    };
    let time = |name: &str, words: &str, threads| {
        strafix(words, threads)?;
        println!("| {name} | {:.3} |", best_of(3, || strafix(words, threads)));
        anyhow::Ok(())
    };
    let file = |name: &str| folder.path().join(name);
    std::fs::copy(arena, file("arena.map"))?;
    std::fs::write(file("long.txt"), "hop strafe left for 1000000 ticks\n")?;
    std::fs::write(file("short.txt"), "hop strafe left for 4000 ticks\n")?;

    table(&["Command", "Seconds"]);
    time("`bake` of `arena.map`", "bake arena.map -o arena.world", None)?;
    time("`run` of a million ticks", "run long.txt --map arena.world", None)?;
    time("the same with `--record`", "run long.txt --map arena.world --record long.replay", None)?;
    time("the same with `--csv`", "run long.txt --map arena.world --csv long.csv", None)?;
    time("the same with `--plot`", "run long.txt --map arena.world --plot long.svg", None)?;
    time("`run` of that CSV file", "run long.csv --map arena.world", None)?;
    time("`verify` of that replay", "verify long.replay --map arena.world", None)?;

    strafix("run short.txt --map arena.world --record short.replay", None)?;
    let mut verify_all = String::from("verify --map arena.world");
    for index in 0..REPLAYS {
        std::fs::copy(file("short.replay"), file(&format!("{index}.replay")))?;
        verify_all += &format!(" {index}.replay");
    }
    time("`verify` of 1,000 replays of 4,000 ticks, on one thread", &verify_all, Some("1"))?;
    time("the same on all cores", &verify_all, None)
}
