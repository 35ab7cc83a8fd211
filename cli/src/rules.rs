//! Rulesets as users name them: presets, TOML files and `KEY=VALUE` changes.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use strafix::rules::{Field, Kind};
use strafix::{Preset, Rules, Ruleset};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::command::{Outcome, quoted, suggestion};
use crate::files;

/// The rules when nothing names any.
pub const DEFAULT: Ruleset = Ruleset::AHOP;

/// The key of a rules file that names the preset for the values it leaves out.
const BASE_KEY: &str = "preset";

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
        Ok(ruleset.validate()?)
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

fn preset(name: &str) -> Result<Ruleset> {
    let names = || Preset::ALL.iter().map(|preset| preset.name);
    Preset::named(name).map(|preset| *preset.ruleset).with_context(|| {
        let (hint, all) = (suggestion(name, names()), names().collect::<Vec<_>>().join(", "));
        format!("there is no preset {}{hint}; the presets are {all}", quoted(name))
    })
}

/// Applies a change such as `gravity=800`.
pub(crate) fn apply(ruleset: &mut Ruleset, change: &str) -> Result<()> {
    let Some((key, value)) = change.split_once('=') else {
        bail!("{} is not of the form KEY=VALUE, as in gravity=800", quoted(change));
    };
    set(ruleset, key.trim(), value.trim().trim_matches('"'))
}

fn set(ruleset: &mut Ruleset, key: &str, value: &str) -> Result<()> {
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

fn nearest_preset(ruleset: &Ruleset) -> &'static Preset {
    let distance = |preset: &&Preset| differences(ruleset, preset.ruleset).count();
    Preset::ALL.iter().min_by_key(distance).unwrap_or(&Preset::ALL[0])
}

fn differences(a: &Ruleset, b: &Ruleset) -> impl Iterator<Item = Field> {
    let (a, b) = (a.to_raw(), b.to_raw());
    Field::all().filter(move |field| a[field.index()] != b[field.index()])
}

/// Writes every value with its meaning, as a file that [`from_toml`] reads back exactly.
pub fn write_toml(ruleset: &Ruleset, out: &mut dyn Write) -> Result<()> {
    let base = nearest_preset(ruleset);
    writeln!(out, "# Values that this file leaves out are those of this preset.")?;
    writeln!(out, "{BASE_KEY} = \"{}\"", base.name)?;
    let mut open_group = "";
    for field in Field::all() {
        let (group, key) = field.key().split_once('.').unwrap_or(("", field.key()));
        if std::mem::replace(&mut open_group, group) != group {
            writeln!(out, "\n[{group}]")?;
        }
        let (value, (min, max)) = (ruleset.get(field), field.range());
        writeln!(out, "# {}", field.description())?;
        match field.kind() {
            Kind::Flag => writeln!(out, "{key} = {value}")?,
            Kind::Number(_) => writeln!(out, "{key} = {value} # {min} to {max}")?,
            Kind::Choice(words) => writeln!(out, "{key} = \"{value}\" # {}", words.join(", "))?,
        }
    }
    Ok(())
}

/// Reads a rules file. What it leaves out comes from the preset that it names, else [`DEFAULT`].
pub fn from_toml(text: &str) -> Result<Ruleset> {
    let at = |offset: usize| {
        format!("line {}", text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1)
    };
    let table = DeTable::parse(text).map_err(|error| {
        anyhow!("{}: not valid TOML: {}", at(error.span().map_or(0, |s| s.start)), error.message())
    })?;
    let mut entries = flatten(table.get_ref(), "");
    anyhow::ensure!(!entries.is_empty(), "it sets no rule; `strafix rules hl2` prints a model");
    entries.sort_by_key(|(key, value)| (!key.eq_ignore_ascii_case(BASE_KEY), value.span().start));
    let mut ruleset = DEFAULT;
    for (key, value) in entries {
        let read = scalar_text(value.get_ref()).and_then(|value| {
            if key.eq_ignore_ascii_case(BASE_KEY) {
                preset(&value).map(|base| ruleset = base)
            } else {
                set(&mut ruleset, &key, &value)
            }
        });
        read.with_context(|| at(value.span().start))?;
    }
    Ok(ruleset)
}

/// Every value with its dotted key. The parser limits the nesting.
fn flatten<'a>(table: &'a DeTable<'a>, prefix: &str) -> Vec<(String, &'a Spanned<DeValue<'a>>)> {
    let entries = table.iter().flat_map(|(key, value)| {
        let key = format!("{prefix}{}", key.get_ref());
        match value.get_ref() {
            DeValue::Table(group) => flatten(group, &format!("{key}.")),
            _ => vec![(key, value)],
        }
    });
    entries.collect()
}

fn scalar_text(value: &DeValue<'_>) -> Result<String> {
    Ok(match value {
        DeValue::String(word) => word.to_string(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix())?.to_string()
        }
        _ => bail!("a rule is a number, true, false or a quoted word"),
    })
}
