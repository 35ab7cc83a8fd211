//! The emulated microcontrollers.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use object::{Object, ObjectSymbol};
use strafix_corpus::pack::pack;

/// The most that fits between the probe's code and the end of every machine's flash.
const MAX_JOB: usize = 3 << 20;

/// A chip, and a build for it. Only `M0` is built as the firmware is, to be small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Chip {
    M0,
    M0Fast,
    M4f,
    Rv32,
}

impl Chip {
    pub const ALL: [Self; 4] = [Self::M0, Self::M0Fast, Self::M4f, Self::Rv32];

    pub fn name(self) -> &'static str {
        match self {
            Self::M0 => "Cortex-M0, small",
            Self::M0Fast => "Cortex-M0, fast",
            Self::M4f => "Cortex-M4F, fast",
            Self::Rv32 => "RV32IMAC, fast",
        }
    }

    fn target(self) -> &'static str {
        match self {
            Self::M0 | Self::M0Fast => "thumbv6m-none-eabi",
            Self::M4f => "thumbv7em-none-eabihf",
            Self::Rv32 => "riscv32imac-unknown-none-elf",
        }
    }

    fn emulator(self) -> (&'static str, &'static str) {
        match self {
            Self::M0 | Self::M0Fast => {
                ("qemu-system-arm", "-M microbit -global nrf51-soc.flash-size=0x400000")
            }
            Self::M4f => ("qemu-system-arm", "-M mps2-an386"),
            Self::Rv32 => ("qemu-system-riscv32", "-M virt -bios none"),
        }
    }

    fn profile(self) -> &'static str {
        if self == Self::M0 { "release" } else { "fast" }
    }

    /// Builds the probe's images.
    fn build(self) -> Result<()> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(crate::workspace());
        cargo.args(["build", "--quiet", "--package", "strafix-probe", "--target", self.target()]);
        cargo.args(["--profile", self.profile(), "--target-dir"]).arg(target_folder());
        ensure!(cargo.status()?.success(), "the images for {} did not build", self.name());
        Ok(())
    }

    /// Builds for each of `chips` and does `work` on it, all at once.
    pub fn each<T: Send>(
        chips: &[Self],
        work: impl Fn(Self) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        std::thread::scope(|scope| {
            let work = &work;
            let start = |&chip: &Self| scope.spawn(move || chip.build().and_then(|()| work(chip)));
            let runs: Vec<_> = chips.iter().map(start).collect();
            runs.into_iter().map(|run| run.join().map_err(|_| anyhow!("a job panicked"))?).collect()
        })
    }

    /// Where [`Chip::build`] puts an image.
    pub fn image(self, name: &str) -> PathBuf {
        target_folder().join(self.target()).join(self.profile()).join(name)
    }

    /// Runs the probe on `job`, a command and its files, and returns what it prints.
    pub fn run(self, job: &[&[u8]]) -> Result<Report> {
        let job = pack([pack(job)]);
        ensure!(job.len() <= MAX_JOB, "{} bytes do not fit in the emulated flash", job.len());
        let job_file = self.image(&format!("job-{}", std::process::id()));
        std::fs::write(&job_file, job)?;
        let job_option = job_file.display().to_string().replace(',', ",,");
        let (program, machine) = self.emulator();
        let output = Command::new(program)
            .args(machine.split(' '))
            .args(["-display", "none", "-monitor", "none", "-serial", "null", "-semihosting"])
            // At 128 ns an instruction, the slowest clock ticks twice for each.
            .args(["-icount", "shift=7", "-kernel"])
            .arg(self.image("probe"))
            .arg("-device")
            .arg(format!("loader,file={job_option},addr={},force-raw=on", self.job_address()?))
            .stdin(Stdio::null())
            .output();
        std::fs::remove_file(job_file)?;
        let output = output.with_context(|| format!("cannot start {program}: install QEMU"))?;
        let [printed, errors] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        ensure!(output.status.success(), "{} failed: {printed}{errors}", self.name());
        Ok(Report(printed.into_owned()))
    }

    fn job_address(self) -> Result<u64> {
        let elf = std::fs::read(self.image("probe"))?;
        let image = object::File::parse(&*elf)?;
        Ok(image.symbol_by_name("JOB").context("the probe has no JOB symbol")?.address())
    }
}

/// What the probe printed: a `name=value` on each line.
pub struct Report(String);

impl Report {
    pub fn get<T: FromStr>(&self, name: &str) -> Result<T> {
        let value = self.0.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('='));
        value
            .and_then(|value| value.parse().ok())
            .with_context(|| format!("no {name} in {}", self.0))
    }
}

fn target_folder() -> PathBuf {
    crate::workspace().join("target")
}
