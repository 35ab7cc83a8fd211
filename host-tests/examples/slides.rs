//! Makes 3,000 slides across the seams of a surf ramp under each preset.

use std::process::ExitCode;

use strafix::Preset;
use strafix_host_tests::check::seams;

fn main() -> ExitCode {
    let mut stopped = 0;
    for preset in Preset::ALL {
        let slides = seams::slide(&preset.ruleset.validate().expect("presets are valid"), 1000);
        println!("{:<11} {slides:?}", preset.name);
        stopped += slides.stopped;
    }
    if stopped == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
