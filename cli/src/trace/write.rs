//! Writes a trace from which any row restarts the run exactly.

use std::io::{self, Write};

use strafix::{Buttons, Input, Player, Rules};

use super::columns::{COLUMNS, Column};
use super::{BUTTON_LETTERS, INPUT_COLUMNS};
use crate::rules::describe;

const INPUT_DECIMALS: u32 = 4;

/// A trace being written. No cell ever needs quoting.
pub struct Writer<W> {
    out: W,
    rules: Rules,
    columns: Vec<&'static Column>,
    line: Vec<u8>,
}

impl<W: Write> Writer<W> {
    /// Writes the notes and the column names. `map` is the level's file name.
    pub fn new(mut out: W, rules: &Rules, map: Option<&str>) -> io::Result<Self> {
        writeln!(out, "# rules: {}", describe(rules))?;
        if let Some(map) = map {
            // A separator would let the rest of the name open as a spreadsheet's formula.
            let plain =
                map.replace(|letter: char| letter.is_control() || ",;\"".contains(letter), "_");
            writeln!(out, "# map: {plain}")?;
        }
        let columns: Vec<_> = COLUMNS.iter().filter(|column| (column.written)(rules)).collect();
        let names = INPUT_COLUMNS.into_iter().chain(columns.iter().map(|column| column.name));
        writeln!(out, "{}", names.collect::<Vec<_>>().join(","))?;
        Ok(Self { out, rules: *rules, columns, line: Vec::new() })
    }

    /// Writes a tick's input and the player after it. The first row is the start.
    pub fn row(&mut self, input: Input, player: &Player) -> io::Result<()> {
        let line = &mut self.line;
        line.clear();
        let axes = [input.forward, input.side, input.up]
            .map(|axis| (f64::from(axis) / f64::from(Input::FULL)).max(-1.0));
        for value in axes.into_iter().chain([input.pitch.to_degrees(), input.yaw.to_degrees()]) {
            push_decimal(line, value, INPUT_DECIMALS);
            line.push(b',');
        }
        let held = BUTTON_LETTERS.iter().filter(|(_, button)| input.buttons.contains(*button));
        line.extend(held.map(|&(letter, _)| letter as u8));
        line.extend((input.buttons == Buttons::NONE).then_some(b'-'));
        for column in &self.columns {
            line.push(b',');
            push_decimal(line, (column.get)(player, &self.rules), column.unit.decimals());
        }
        line.push(b'\n');
        self.out.write_all(line)
    }

    /// The destination, which the caller flushes.
    pub fn into_inner(self) -> W {
        self.out
    }
}

/// Appends a number to at most `decimals` places, with no trailing zeros.
fn push_decimal(line: &mut Vec<u8>, value: f64, decimals: u32) {
    if value == 0.0 {
        return line.push(b'0');
    }
    let scale = 10_u64.pow(decimals);
    let scaled = (value.abs() * scale as f64 + 0.5) as u64;
    let mut digits = itoa::Buffer::new();
    line.extend((value < 0.0).then_some(b'-'));
    line.extend_from_slice(digits.format(scaled / scale).as_bytes());
    if !scaled.is_multiple_of(scale) {
        // The added 1 keeps the fraction's leading zeros.
        let fraction = digits.format(scale + scaled % scale);
        line.push(b'.');
        line.extend_from_slice(fraction[1..].trim_end_matches('0').as_bytes());
    }
}
