//! A ruleset in one line: a preset's name, and `KEY=VALUE` changes to it.

use anyhow::{Context, Result, anyhow, bail};
use strafix::rules::Field;
use strafix::{Preset, Ruleset};

use crate::message::{quoted, suggestion};

pub(super) fn preset(name: &str) -> Result<Ruleset> {
    let names = || Preset::ALL.iter().map(|preset| preset.name);
    Preset::named(name).map(|preset| *preset.ruleset).with_context(|| {
        let (hint, all) = (suggestion(name, names()), names().collect::<Vec<_>>().join(", "));
        format!("there is no preset {}{hint}; the presets are {all}", quoted(name))
    })
}

/// Applies a change such as `gravity=800`.
pub(super) fn apply(ruleset: &mut Ruleset, change: &str) -> Result<()> {
    let Some((key, value)) = change.split_once('=') else {
        bail!("{} is not of the form KEY=VALUE, as in gravity=800", quoted(change));
    };
    set(ruleset, key.trim(), value.trim().trim_matches('"'))
}

pub(super) fn set(ruleset: &mut Ruleset, key: &str, value: &str) -> Result<()> {
    if Field::named(key).is_none() {
        let hint = suggestion(key, Field::all().map(Field::key));
        bail!("there is no rule {}{hint}; `strafix rules hl2` shows every key", quoted(key));
    }
    ruleset.set(key, value).map_err(|error| anyhow!("{error}, not {}", quoted(value)))
}

/// One line that names a ruleset exactly: the nearest preset, then what differs from it.
///
/// ```
/// use strafix::{Ruleset, units};
/// use strafix_cli::rules::{describe, from_description};
/// let moon = Ruleset { gravity: units(100.0), ..Ruleset::HL2 };
/// assert_eq!(describe(&moon), "hl2 gravity=100");
/// assert_eq!(from_description("hl2 gravity=100")?, moon);
/// # Ok::<(), anyhow::Error>(())
/// ```
pub fn describe(ruleset: &Ruleset) -> String {
    let base = nearest_preset(ruleset);
    let changes = differences(ruleset, base.ruleset)
        .map(|field| format!(" {}={}", field.key(), ruleset.get(field)));
    base.name.to_owned() + &changes.collect::<String>()
}

/// The inverse of [`describe`].
pub fn from_description(line: &str) -> Result<Ruleset> {
    let joined = line.split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let mut words = joined.split_whitespace();
    let mut ruleset = preset(words.next().unwrap_or_default())?;
    words.try_for_each(|change| apply(&mut ruleset, change))?;
    Ok(ruleset)
}

pub(super) fn nearest_preset(ruleset: &Ruleset) -> &'static Preset {
    let distance = |preset: &&Preset| differences(ruleset, preset.ruleset).count();
    Preset::ALL.iter().min_by_key(distance).unwrap_or(&Preset::ALL[0])
}

/// If a value does nothing, the words that say so.
pub(super) fn why_overruled(ruleset: &Ruleset, field: Field) -> Option<String> {
    let cause = ruleset.overruled_by(field)?;
    Some(format!("has no effect while {} is {}", cause.key(), ruleset.get(cause)))
}

pub(super) fn differences(a: &Ruleset, b: &Ruleset) -> impl Iterator<Item = Field> {
    let (a, b) = (a.to_raw(), b.to_raw());
    Field::all().filter(move |field| a[field.index()] != b[field.index()])
}
