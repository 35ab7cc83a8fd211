//! An emulated board, in another process.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::console::{Console, Until};

const BOOT_LIMIT: Duration = Duration::from_secs(120);

/// The command that starts an emulator.
pub struct Emulator(Command);

impl Emulator {
    /// QEMU's micro:bit, with its UART on `serial`: `stdio`, or `pty`, whose name QEMU prints.
    pub fn microbit(image: &Path, serial: &str) -> Self {
        let mut qemu = Command::new("qemu-system-arm");
        qemu.args(["-M", "microbit", "-display", "none", "-monitor", "none", "-serial", serial]);
        qemu.arg("-kernel").arg(image);
        Self(qemu)
    }

    /// rp2040js, with its UART on standard output.
    pub fn pico(uf2: &Path) -> Result<Self> {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../pico/emulator/target/boot.js");
        ensure!(script.exists(), "run `npm ci` in pico/emulator first, or use `-- --uf2 FILE`");
        let mut node = Command::new("node");
        node.arg(script).arg(uf2);
        Ok(Self(node))
    }

    /// Shows the board's log up to its verdict, stops it, and returns the verdict.
    pub fn boot(self, console: Console) -> Result<bool> {
        let mut running = self.start(Stdio::piped())?;
        let serial = running.0.stdout.take().context("the emulator has no output")?;
        let (sender, verdict) = mpsc::channel();
        std::thread::spawn(move || sender.send(console.show(serial, Until::Verdict)));
        let verdict = verdict.recv_timeout(BOOT_LIMIT).context("the firmware gave no verdict")?;
        verdict?.context("the emulator stopped before the firmware gave a verdict")
    }

    /// Runs until it is interrupted.
    pub fn serve(self) -> Result<bool> {
        Ok(self.start(Stdio::inherit())?.0.wait()?.success())
    }

    fn start(mut self, output: Stdio) -> Result<Running> {
        let started = self.0.stdin(Stdio::null()).stdout(output).spawn();
        let program = self.0.get_program().display();
        started.map(Running).with_context(|| format!("cannot start {program}: is it installed?"))
    }
}

/// Stops the emulator when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
