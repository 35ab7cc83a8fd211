//! A ruleset as a TOML file.

use std::io::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use strafix::Ruleset;
use strafix::rules::{Field, Kind};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::DEFAULT;
use super::description::{nearest_preset, preset, set, why_overruled};

/// The key that names the preset for the values that a file leaves out.
const BASE_KEY: &str = "preset";

/// Writes every value with its meaning, as a file that [`from_toml`] reads back exactly.
pub(super) fn write_toml(ruleset: &Ruleset, out: &mut dyn Write) -> Result<()> {
    let base = nearest_preset(ruleset);
    writeln!(out, "# Values that this file leaves out are those of this preset.")?;
    writeln!(out, "{BASE_KEY} = \"{}\"", base.name)?;
    writeln!(out, "\n# ---- Feel: the values to tune ----\n")?;
    Field::all()
        .filter(|field| field.is_feel())
        .try_for_each(|field| write_value(ruleset, field, out))?;
    writeln!(out, "\n# ---- Quirks: what makes a preset match its game ----\n")?;
    Field::all()
        .filter(|field| !field.is_feel())
        .try_for_each(|field| write_value(ruleset, field, out))
}

fn write_value(ruleset: &Ruleset, field: Field, out: &mut dyn Write) -> Result<()> {
    let key = field.key();
    let (value, (min, max)) = (ruleset.get(field), field.range());
    let remark = why_overruled(ruleset, field).map(|why| format!(" It {why}."));
    writeln!(out, "# {}{}", field.description(), remark.unwrap_or_default())?;
    match field.kind() {
        Kind::Flag => writeln!(out, "{key} = {value}")?,
        Kind::Number(_) => writeln!(out, "{key} = {value} # {min} to {max}")?,
        Kind::Choice(words) => writeln!(out, "{key} = \"{value}\" # {}", words.join(", "))?,
    }
    Ok(())
}

/// Reads a rules file. What it leaves out comes from the preset that it names, else `ahop`.
pub fn from_toml(text: &str) -> Result<Ruleset> {
    let at = |offset: usize| {
        format!("line {}", text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1)
    };
    let table = DeTable::parse(text).map_err(|error| {
        anyhow!("{}: not valid TOML: {}", at(error.span().map_or(0, |s| s.start)), error.message())
    })?;
    let mut entries = flatten(table.get_ref(), "");
    ensure!(!entries.is_empty(), "it sets no rule; `strafix rules hl2` prints a model");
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
