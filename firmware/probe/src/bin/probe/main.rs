//! Runs a job that QEMU has loaded into flash, and prints the result through semihosting.
//!
//! A job is a packed command and its files: `corpus` and a corpus, or `bench` and a world, a count
//! of players and a preset's name, which may be empty.

#![no_std]
#![no_main]

mod counter;
mod stack;

use core::hint::black_box;

#[cfg(target_arch = "arm")]
use cortex_m_rt::entry;
use counter::Counter;
#[cfg(target_arch = "riscv32")]
use riscv_rt::entry;
use semihosting::{println, process};
use strafix::technique::workload::{self, Bot};
use strafix::{Events, Input, Player, Preset, Rules, World};
use strafix_corpus::pack;

#[entry]
fn main() -> ! {
    let mut job = pack::files(job());
    let mut next = || job.next().expect("a whole job");
    match next() {
        b"corpus" => play_corpus(next()),
        b"bench" => bench(next(), next(), next()),
        _ => panic!("an unknown command"),
    }
    process::exit(0)
}

fn job() -> &'static [u8] {
    unsafe extern "C" {
        static JOB: u32;
    }
    // SAFETY: QEMU has put a length and that many bytes there, and nothing writes to them.
    unsafe { core::slice::from_raw_parts((&raw const JOB).add(1).cast(), JOB as usize) }
}

/// What is measured, for both time and stack.
#[inline(never)]
fn step(player: &mut Player, input: Input, rules: &Rules, world: &World<'_>, events: &mut Events) {
    player.step_into(input, rules, world, events);
}

#[inline(never)]
fn play_corpus(corpus: &[u8]) {
    let (mut events, mut stack_peak) = (Events::default(), 0);
    let events = black_box(&mut events);
    let digest = strafix_corpus::play(corpus, |player, input, rules, world| {
        stack_peak = stack::peak(|| step(player, input, rules, world, events)).max(stack_peak);
    });
    println!("digest={digest}\nstack={stack_peak}");
}

#[inline(never)]
fn bench(world: &[u8], players: &[u8], preset: &[u8]) {
    let world = World::from_bytes(world).expect("a world");
    let players = u32::from_le_bytes(players.try_into().expect("a count of players"));
    let preset = str::from_utf8(preset).ok().and_then(Preset::named);
    // The rules are data that the compiler cannot see, as they are for a replay.
    let ruleset = black_box(preset.map_or(&workload::RULESET, |preset| preset.ruleset));
    let rules = ruleset.validate().expect("valid rules");
    let start = Player::spawned(world.spawns().next().unwrap_or_default(), &rules, &world);

    let (counter, mut events) = (Counter::calibrated(), Events::default());
    let events = black_box(&mut events);
    let (mut total, mut worst, mut stack_peak) = (0, 0, 0);
    for index in 0..players {
        let (mut bot, mut player) = (Bot::new(index), start);
        let used = stack::peak(|| {
            for _ in 0..workload::TICKS {
                let input = bot.input();
                let count = counter.count(|| step(&mut player, input, &rules, &world, events));
                (total, worst) = (total + u64::from(count), count.max(worst));
            }
        });
        stack_peak = used.max(stack_peak);
    }
    let mean = total.div_ceil(u64::from(players) * u64::from(workload::TICKS));
    println!("mean={mean}\nworst={worst}\nstack={stack_peak}");
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    println!("{info}");
    process::exit(1)
}

#[cfg(target_arch = "arm")]
#[cortex_m_rt::exception]
unsafe fn HardFault(frame: &cortex_m_rt::ExceptionFrame) -> ! {
    panic!("a hard fault at {:#x}", frame.pc())
}
