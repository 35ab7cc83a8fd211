//! Rides curved ramps, walls and terrain, and counts the rides that a seam catches.
//!
//! Usage: `rides [RIDES] [skin]`, a million under surface contact by default.

use std::process::ExitCode;

use strafix::rules::Contact;
use strafix_host_tests::check::rides::{RIDES_PER_TRACK, Rides};

fn main() -> ExitCode {
    let mut args = std::env::args().skip(1);
    let count: u64 = args.next().map_or(1_000_000, |text| text.parse().expect("a number"));
    let contact = if args.next().is_some() { Contact::Skin } else { Contact::Surface };
    let mut rides = Rides::default();
    (0..count.div_ceil(RIDES_PER_TRACK)).for_each(|seed| rides.take(seed, contact));
    rides.faults.iter().take(100).for_each(|fault| eprintln!("{fault}\n"));
    rides.counts.iter().for_each(|(track, count)| println!("{track:?}: {count:?}"));
    println!("{:?}", rides.total());
    if rides.faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
