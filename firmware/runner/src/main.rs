//! What `cargo run` starts: it boots an image in an emulator, or readies it for a board.

mod console;
mod emulator;
mod flash;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Parser;
use console::{Console, Until};
use emulator::Emulator;
use flash::Flash;
use strafix::link::BAUD_RATE;

/// With no option, boots the image in an emulator, shows its log and exits with its verdict.
#[derive(Parser)]
#[command(bin_name = "cargo run --release --", override_usage = "cargo run --release -- [OPTION]")]
struct Arguments {
    #[arg(hide = true)]
    image: PathBuf,
    /// Keep QEMU running, with its serial port on a pty for `strafix verify --device`
    #[arg(long, group = "action")]
    serve: bool,
    /// Show the log of a board that runs this image
    #[arg(long, value_name = "PORT", group = "action")]
    listen: Option<PathBuf>,
    /// Write a .hex file, to drag onto a micro:bit
    #[arg(long, value_name = "FILE", group = "action")]
    hex: Option<PathBuf>,
    /// Write a .uf2 file, to drag onto a Pico
    #[arg(long, value_name = "FILE", group = "action")]
    uf2: Option<PathBuf>,
}

fn main() -> Result<ExitCode> {
    let Arguments { image, serve, listen, hex, uf2 } = Arguments::parse();
    let elf = std::fs::read(&image).with_context(|| format!("cannot read {}", image.display()))?;
    let flash = Flash::read(&elf)?;
    let save = |path: PathBuf, bytes: &[u8]| {
        std::fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        println!("Wrote {}: {} bytes of flash", path.display(), flash.len());
        Ok(ExitCode::SUCCESS)
    };
    if let Some(path) = hex {
        return save(path, flash.to_hex()?.as_bytes());
    }
    if let Some(path) = uf2 {
        return save(path, &flash.to_uf2()?);
    }
    if let Some(path) = listen {
        let mut port = serial2::SerialPort::open(&path, BAUD_RATE)
            .with_context(|| format!("cannot open {}", path.display()))?;
        port.set_read_timeout(Duration::from_secs(24 * 60 * 60))?;
        Console::new(&elf)?.show(port, Until::Closed)?;
        return Ok(ExitCode::SUCCESS);
    }
    let passed = match (flash.is_for_pico(), serve) {
        (false, false) => Emulator::microbit(&image, "stdio").boot(Console::new(&elf)?)?,
        (false, true) => Emulator::microbit(&image, "pty").serve()?,
        (true, false) => {
            let uf2 = image.with_extension("uf2");
            std::fs::write(&uf2, flash.to_uf2()?)?;
            Emulator::pico(&uf2)?.boot(Console::new(&elf)?)?
        }
        (true, true) => bail!("only the micro:bit's emulator has a pty"),
    };
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
