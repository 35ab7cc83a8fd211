//! What comes before a trace's rows: the `#` notes and the column names.

use anyhow::{Result, bail, ensure};
use strafix::Ruleset;

use super::INPUT_COLUMNS;
use super::columns::index_of;
use crate::message::quoted;
use crate::rules;

const DELIMITERS: [u8; 4] = *b",;\t|";

/// What a trace says about itself, in lines such as `# rules: hl2`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The rules that it was made under.
    pub rules: Option<Ruleset>,
    /// The file name of its level.
    pub map: Option<String>,
    /// Whether the whole run is insensitive to rounding, so that it can be followed to its end.
    pub steady: bool,
}

impl Notes {
    /// Takes in one line, less its `#`. Other comments are ignored.
    pub(super) fn read(&mut self, comment: &str, overruled: bool) -> Result<()> {
        let Some((key, value)) = comment.split_once(':') else { return Ok(()) };
        let value = value.trim();
        match key.trim().to_ascii_lowercase().as_str() {
            "rules" if !overruled => self.rules = Some(rules::from_description(value)?),
            "map" => self.map = Some(value.to_owned()),
            "steady" => self.steady = ["yes", "true", "1"].contains(&&*value.to_lowercase()),
            _ => {}
        }
        Ok(())
    }

    /// Refuses a comment among the rows that would have changed the notes.
    pub(super) fn check_late(&self, comment: &str, overruled: bool) -> Result<()> {
        let mut changed = self.clone();
        changed.read(comment, overruled)?;
        ensure!(changed == *self, "this note comes too late; move it above the column names");
        Ok(())
    }
}

/// Where each known column is in the file.
#[derive(Default)]
pub(super) struct Layout {
    pub inputs: [Option<usize>; INPUT_COLUMNS.len()],
    /// Pairs of a place in the file and an index into the table of columns.
    pub state: Vec<(usize, usize)>,
    pub unknown: Vec<String>,
    pub width: usize,
}

impl Layout {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut layout = Self::default();
        for (place, name) in names.map(canonical).enumerate() {
            layout.width += 1;
            let repeated = if let Some(input) = INPUT_COLUMNS.iter().position(|&own| own == name) {
                layout.inputs[input].replace(place).is_some()
            } else if let Some(column) = index_of(&name) {
                layout.state.push((place, column));
                layout.state.iter().filter(|&&(_, other)| other == column).count() > 1
            } else {
                // `z_rest` is the part of z that is too small for a 32-bit float, and for us.
                layout.unknown.extend((!["", "z_rest"].contains(&&*name)).then(|| name.clone()));
                false
            };
            ensure!(!repeated, "there are two columns named {}; remove one", quoted(&name));
        }
        Ok(layout)
    }
}

fn canonical(name: &str) -> String {
    name.trim().trim_matches('"').to_lowercase().replace([' ', '-'], "_")
}

/// Whether these cells are column names, and not a title or a note.
pub(super) fn names_columns<'a>(mut cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_note = cells.clone().next().is_some_and(|cell| canonical(cell).starts_with('#'));
    !is_note && cells.any(|cell| INPUT_COLUMNS.contains(&&*canonical(cell)))
}

/// The separator of the first line that names columns.
pub(super) fn delimiter(start_of_file: &str) -> Result<u8> {
    for line in start_of_file.split(['\n', '\r']) {
        let splits = |&delimiter: &u8| names_columns(line.split(char::from(delimiter)));
        if let Some(delimiter) = DELIMITERS.into_iter().find(splits) {
            return Ok(delimiter);
        }
    }
    bail!("no line names the columns; a trace needs a header such as {}", INPUT_COLUMNS.join(","))
}
