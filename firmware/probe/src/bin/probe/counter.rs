//! Counts instructions. Under QEMU's `-icount`, every clock advances by the instruction.

use core::arch::asm;

const CALIBRATION_LOOPS: u32 = 500_000;

/// A clock, and what it read over a known number of instructions.
pub struct Counter {
    calibration: u32,
    overhead: u32,
}

impl Counter {
    pub fn calibrated() -> Self {
        clock::start();
        let spin = |loops| elapsed(|| clock::spin(loops));
        Self { calibration: spin(CALIBRATION_LOOPS + 1) - spin(1), overhead: elapsed(|| ()) }
    }

    /// How many instructions `work` takes, to within one.
    #[inline(always)]
    pub fn count(&self, work: impl FnOnce()) -> u32 {
        let scaled = u64::from(elapsed(work) - self.overhead) * u64::from(2 * CALIBRATION_LOOPS);
        ((scaled + u64::from(self.calibration / 2)) / u64::from(self.calibration)) as u32
    }
}

#[inline(always)]
fn elapsed(work: impl FnOnce()) -> u32 {
    let before = clock::now();
    // SAFETY: empty. It keeps the work between the two readings.
    let fence = || unsafe { asm!("") };
    fence();
    work();
    fence();
    clock::now().wrapping_sub(before) & clock::MASK
}

/// SysTick. QEMU gives the nRF51 one, though the real chip has none.
#[cfg(target_arch = "arm")]
mod clock {
    use cortex_m::peripheral::{SYST, syst::SystClkSource};

    pub const MASK: u32 = (1 << 24) - 1;

    pub fn start() {
        let mut timer = cortex_m::Peripherals::take().unwrap().SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(MASK);
        timer.clear_current();
        timer.enable_counter();
    }

    #[inline(always)]
    pub fn now() -> u32 {
        !SYST::get_current()
    }

    /// Two instructions a loop.
    pub fn spin(loops: u32) {
        // SAFETY: it only counts a register down.
        unsafe { super::asm!("2: subs {0}, #1", "bne 2b", inout(reg) loops => _) }
    }
}

#[cfg(target_arch = "riscv32")]
mod clock {
    pub const MASK: u32 = u32::MAX;

    pub fn start() {}

    #[inline(always)]
    pub fn now() -> u32 {
        let count;
        // SAFETY: it only reads a counter.
        unsafe { super::asm!("csrr {0}, minstret", out(reg) count) };
        count
    }

    /// Two instructions a loop.
    pub fn spin(loops: u32) {
        // SAFETY: it only counts a register down.
        unsafe { super::asm!("2: addi {0}, {0}, -1", "bnez {0}, 2b", inout(reg) loops => _) }
    }
}
