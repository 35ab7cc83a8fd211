//! `strafix rules`, and the options by which every command chooses its rules.

mod description;
mod file;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use description::{apply, differences, nearest_preset, preset, why_overruled};
pub use description::{describe, from_description};
pub use file::from_toml;
use file::write_toml;
use strafix::{Preset, Rules, Ruleset};

use crate::command::Outcome;
use crate::console::tell;
use crate::files;

/// The rules when nothing names any.
pub(crate) const DEFAULT: Ruleset = Ruleset::AHOP;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A preset or a rules file; without it, the presets are listed
    name: Option<String>,
}

pub(crate) fn run(args: &Args, out: &mut dyn Write) -> Result<Outcome> {
    match &args.name {
        Some(name) => write_toml(load(name)?.validate()?.ruleset(), out)?,
        None => {
            for Preset { name, about, .. } in Preset::ALL {
                writeln!(out, "{name:<11} {about}")?;
            }
        }
    }
    Ok(Outcome::Success)
}

/// The options by which every command chooses its rules.
#[derive(clap::Args, Default)]
pub(crate) struct Choice {
    /// A preset or a TOML file (see `strafix rules`)
    #[arg(long, value_name = "NAME")]
    pub rules: Option<String>,
    /// Change one rule, as in gravity=800; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl Choice {
    /// The chosen rules, with `own` standing in for a missing `--rules`.
    pub fn resolve(&self, own: Ruleset) -> Result<Rules> {
        let mut ruleset = self.rules.as_deref().map_or(Ok(own), load)?;
        self.set.iter().try_for_each(|change| apply(&mut ruleset, change)).context("--set")?;
        let rules = ruleset.validate()?;
        for field in differences(&ruleset, nearest_preset(&ruleset).ruleset) {
            if let Some(why) = why_overruled(&ruleset, field) {
                tell(format_args!("note: {} {why}\n", field.key()));
            }
        }
        Ok(rules)
    }
}

fn load(name: &str) -> Result<Ruleset> {
    let path = Path::new(name);
    if Preset::named(name).is_some() || !(path.is_file() || name.contains(['.', '/', '\\'])) {
        return preset(name);
    }
    let text = files::read_text(files::open(path)?);
    text.and_then(|text| from_toml(&text)).with_context(|| name.to_owned())
}
