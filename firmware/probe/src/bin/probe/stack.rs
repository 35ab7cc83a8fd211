//! Measures stack use, by painting the free stack and finding the deepest word that changed.

use core::arch::asm;

const PAINT: u32 = 0x5afe_c0de;
/// Well past what a step uses.
const WORDS: usize = 2048;

/// How many bytes of stack `work` uses below its caller's frame, up to 8 KB.
#[inline(always)]
pub fn peak(work: impl FnOnce()) -> usize {
    let top = pointer();
    for depth in 1..=WORDS {
        // SAFETY: this is unused RAM, and no interrupt is enabled that could use it.
        unsafe { top.sub(depth).write_volatile(PAINT) };
    }
    work();
    let mut depth = WORDS;
    // SAFETY: as above. No iterator here, since a call would write to the stack.
    while depth > 0 && unsafe { top.sub(depth).read_volatile() } == PAINT {
        depth -= 1;
    }
    depth * size_of::<u32>()
}

#[inline(always)]
fn pointer() -> *mut u32 {
    let pointer;
    // SAFETY: each only reads the stack pointer.
    #[cfg(target_arch = "arm")]
    unsafe {
        asm!("mov {0}, sp", out(reg) pointer);
    }
    #[cfg(target_arch = "riscv32")]
    unsafe {
        asm!("mv {0}, sp", out(reg) pointer);
    }
    pointer
}
