//! Reads a trace as a stream, in constant memory.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Terminator};
use strafix::{Angle, Buttons, Input};

use super::columns::{COLUMNS, Unit};
use super::header::{self, Layout, Notes};
use super::row::Row;
use super::{BUTTON_LETTERS, INPUT_COLUMNS};
use crate::files;
use crate::message::quoted;

/// The column names must come within this many bytes.
const HEADER_WITHIN: u64 = 1 << 16;

/// A trace being read. Errors name the line.
pub struct Reader<'a> {
    records: csv::Reader<Box<dyn Read + 'a>>,
    record: StringRecord,
    line: u64,
    line_end: char,
    overruled: bool,
    notes: Notes,
    layout: Layout,
    /// The decimal mark of the first number that had one.
    decimal_mark: std::cell::Cell<Option<char>>,
}

impl<'a> Reader<'a> {
    /// Reads up to the end of the column names.
    pub fn new(source: impl Read + 'a) -> Result<Self> {
        Self::open(source, false)
    }

    /// If the rules are `overruled`, the `# rules:` line may name a game that we do not know.
    pub(crate) fn open(source: impl Read + 'a, overruled: bool) -> Result<Self> {
        let mut text = files::decoded(source);
        let mut head = Vec::new();
        text.by_ref().take(HEADER_WITHIN).read_to_end(&mut head)?;
        files::ensure_text(&head)?;
        let line_end: &[u8] = if head.contains(&b'\n') { b"\n" } else { b"\r" };
        let records = ReaderBuilder::new()
            .delimiter(header::delimiter(&String::from_utf8_lossy(&head))?)
            .terminator(Terminator::Any(line_end[0]))
            .has_headers(false)
            .flexible(true)
            .from_reader(Box::new(Cursor::new(head).chain(text).chain(line_end)) as Box<dyn Read>);
        let mut reader = Self {
            records,
            record: StringRecord::new(),
            line: 0,
            line_end: line_end[0].into(),
            overruled,
            notes: Notes::default(),
            layout: Layout::default(),
            decimal_mark: None.into(),
        };
        reader.read_header()?;
        Ok(reader)
    }

    /// What the `#` lines above the column names say.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// The names of the columns that are ignored.
    pub fn unknown_columns(&self) -> &[String] {
        &self.layout.unknown
    }

    /// The first row, in which even the angles may be empty. Call it first.
    pub fn start(&mut self) -> Result<Row> {
        let row = self.next_with(!self.layout.state.is_empty(), |it| it.row(Some(Angle::ZERO)))?;
        row.context("there are no rows below the column names; the first row is the start")
    }

    /// The next row, with its state.
    pub fn next_row(&mut self) -> Result<Option<Row>> {
        self.next_with(self.has_angles(), |reader| reader.row(None))
    }

    /// The next row's input. Its other cells are not read.
    pub fn next_input(&mut self) -> Result<Option<Input>> {
        self.next_with(self.has_angles(), |reader| reader.input(None))
    }

    fn read_header(&mut self) -> Result<()> {
        while self.next_record()? {
            let at_line = || format!("line {}", self.line);
            if let Some(comment) = self.comment() {
                self.notes.read(&comment, self.overruled).with_context(at_line)?;
            } else if header::names_columns(self.record.iter()) {
                self.layout = Layout::new(self.record.iter()).with_context(at_line)?;
                return Ok(());
            }
        }
        bail!("the column names are inside a quoted cell; remove the quotation marks")
    }

    fn next_record(&mut self) -> Result<bool> {
        let found = self.records.read_record(&mut self.record)?;
        // Only a quoted cell that runs to the end of the file ends with the line end added there.
        let unclosed = found && self.record.as_slice().ends_with(self.line_end);
        ensure!(!unclosed, "a quotation mark after line {} is never closed", self.line);
        self.line = (self.records.position().line() - 1).max(self.line + 1);
        Ok(found)
    }

    /// The text after a leading `#`, less the empty cells that a spreadsheet adds.
    fn comment(&self) -> Option<String> {
        let first = self.cell(0).strip_prefix('#')?;
        let rest = self.record.iter().skip(1).map(str::trim).filter(|cell| !cell.is_empty());
        // A row that starts with a spreadsheet's error, such as #DIV/0!, is still a row.
        let is_error = first.starts_with(|letter: char| letter.is_ascii_uppercase())
            && !first.contains(|letter: char| letter.is_lowercase() || letter == ' ')
            && rest.clone().next().is_some();
        (!is_error).then(|| std::iter::once(first).chain(rest).collect::<Vec<_>>().join(" "))
    }

    fn has_angles(&self) -> bool {
        self.layout.inputs[3..5].iter().any(Option::is_some)
    }

    /// Reads the next row that holds data. A row of empty cells is a spreadsheet's blank line if
    /// real rows `need_cells`; otherwise it could as well be a tick with nothing held.
    fn next_with<T>(
        &mut self,
        need_cells: bool,
        read: impl Fn(&Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut doubtful = None;
        while self.next_record()? {
            let blank = self.record.as_slice().trim_matches([' ', '\t', '\r', '\x1a']).is_empty();
            let at_line = || format!("line {}", self.line);
            if let Some(comment) = self.comment() {
                self.notes.check_late(&comment, self.overruled).with_context(at_line)?;
            } else if blank {
                doubtful = doubtful.or((!need_cells && self.record.len() > 1).then_some(self.line));
            } else if let Some(line) = doubtful {
                bail!("line {line}: every cell is empty; write a 0 in it, or remove the row");
            } else {
                return read(self).map(Some).with_context(at_line);
            }
        }
        Ok(None)
    }

    fn row(&self, empty_angle: Option<Angle>) -> Result<Row> {
        let input = self.input(empty_angle)?;
        let mut row = Row { line: self.line, input, state: [None; COLUMNS.len()] };
        for &(place, index) in &self.layout.state {
            let (name, unit) = (COLUMNS[index].name, COLUMNS[index].unit);
            row.state[index] = match (unit, self.cell(place)) {
                (_, "") => None,
                (Unit::Flag(1), word) if word.eq_ignore_ascii_case("true") => Some(1.0),
                (Unit::Flag(1), word) if word.eq_ignore_ascii_case("false") => Some(0.0),
                (_, text) => Some(self.number(name, text, unit.range())?),
            };
            let whole = unit.decimals() > 0 || row.state[index].is_none_or(|n| n.fract() == 0.0);
            ensure!(whole, "`{name}` is {}; it must be a whole number", quoted(self.cell(place)));
        }
        Ok(row)
    }

    fn input(&self, empty_angle: Option<Angle>) -> Result<Input> {
        self.check_width()?;
        let cell = |index: usize| self.layout.inputs[index].map(|place| self.cell(place));
        let axis = |index| -> Result<i8> {
            let Some(text) = cell(index).filter(|text| !text.is_empty()) else { return Ok(0) };
            let share = self.number(INPUT_COLUMNS[index], text, (-1.0, 1.0))?;
            Ok((share * f64::from(Input::FULL)).round() as i8)
        };
        let angle = |index| match (cell(index), INPUT_COLUMNS[index]) {
            (None, _) => Ok(Angle::ZERO),
            (Some(""), name) => empty_angle
                .with_context(|| format!("`{name}` is empty; give the angle in every row")),
            (Some(text), name) => self.number(name, text, (-1e9, 1e9)).map(Angle::from_degrees),
        };
        Ok(Input {
            forward: axis(0)?,
            side: axis(1)?,
            up: axis(2)?,
            pitch: angle(3)?,
            yaw: angle(4)?,
            buttons: buttons(cell(5).unwrap_or_default())?,
        })
    }

    /// Cells beyond the names mean that the row is shifted, as by a decimal comma.
    fn check_width(&self) -> Result<()> {
        let (cells, names) = (self.record.len(), self.layout.width);
        ensure!(
            (names..cells).all(|place| self.cell(place).is_empty()),
            "it has {cells} cells for {names} columns; write decimals with a point"
        );
        Ok(())
    }

    fn cell(&self, place: usize) -> &str {
        self.record.get(place).unwrap_or_default().trim()
    }

    fn number(&self, name: &str, text: &str, (min, max): (f64, f64)) -> Result<f64> {
        let parsed = text.parse().or_else(|_| text.replace(',', ".").replace('−', "-").parse());
        let Some(number) = parsed.ok().filter(|number| (min..=max).contains(number)) else {
            bail!("`{name}` is {}; it must be a number from {min} to {max}", quoted(text));
        };
        if let Some(mark) = text.chars().find(|letter| matches!(letter, '.' | ',')) {
            ensure!(
                self.decimal_mark.replace(Some(mark)).is_none_or(|earlier| earlier == mark),
                "`{name}` is {}, but earlier numbers have the other decimal mark; \
                 use one mark, and no thousands separators",
                quoted(text)
            );
        }
        Ok(number)
    }
}

fn buttons(cell: &str) -> Result<Buttons> {
    let mut letters = cell.chars().filter(|letter| !matches!(letter, '-' | '0' | ' ' | '+'));
    letters.try_fold(Buttons::NONE, |held, letter| {
        let known = BUTTON_LETTERS.iter().find(|(own, _)| own.eq_ignore_ascii_case(&letter));
        known.map(|&(_, button)| held | button).with_context(|| {
            format!("`buttons` is {}; use the letters J, D, S and W, or - for none", quoted(cell))
        })
    })
}
