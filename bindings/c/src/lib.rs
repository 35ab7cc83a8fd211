//! strafix for C and C++. `include/strafix.h` is generated from this crate, comments included.

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(clippy::missing_safety_doc, reason = "the header's first comment has the contract")]

mod action;
#[cfg(feature = "std")]
mod bake;
mod callbacks;
mod error;
mod event;
mod math;
mod memory;
mod player;
mod replay;
mod rules;
mod state;
mod trace;
mod world;

// A hosted library always has the standard library's panic handler.
#[cfg(not(any(feature = "std", target_os = "none")))]
extern crate std;

/// The engine never panics. If it did, stopping here lets a watchdog or a debugger see it.
#[cfg(target_os = "none")]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// The version of the simulation. Peers must agree on it.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_physics_version() -> u16 {
    strafix::PHYSICS_VERSION
}
