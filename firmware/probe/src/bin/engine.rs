//! An image whose entry point is one step on a baked world. The linker keeps only what that can
//! reach, so the image's size is the engine's, and its symbols are all that a tick can call.

#![no_std]
#![no_main]

use core::hint::black_box;

use strafix::{Events, Input, Player, Rules, World};

#[unsafe(no_mangle)]
extern "C" fn _start(
    player: &mut Player,
    input: &Input,
    rules: &Rules,
    world: &World,
    events: &mut Events,
) {
    player.step_into(*input, rules, world, events);
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    reached_a_panic()
}

/// Stays a symbol of its own, however much of the path to it is inlined.
#[inline(never)]
fn reached_a_panic() -> ! {
    loop {
        black_box(());
    }
}
