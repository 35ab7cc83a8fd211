//! The checks that the tests and the fuzz targets share. Each panics on a fault.

pub mod differential;
pub mod invariants;
pub mod readers;
pub mod reading;
#[cfg(feature = "files")]
pub mod seams;
#[cfg(feature = "files")]
pub mod texts;

use strafix::rules::Field;
use strafix::{Preset, Ruleset};

/// A ruleset as the nearest preset and the changes to it.
pub fn describe(ruleset: &Ruleset) -> String {
    let changes = |preset: &Preset| {
        let changed = Field::all().filter(|&field| preset.ruleset.get(field) != ruleset.get(field));
        changed.map(|field| format!(" {}={}", field.key(), ruleset.get(field))).collect::<Vec<_>>()
    };
    let nearest = Preset::ALL.iter().min_by_key(|preset| changes(preset).len());
    let nearest = nearest.expect("there are presets");
    format!("{}{}", nearest.name, changes(nearest).concat())
}
