//! A speedometer made of LEDs.

use embedded_hal::digital::{OutputPin, PinState};

/// A matrix of LEDs that fill up one by one. An LED is lit while its row is high and its column
/// low, so only one row can show at a time.
pub struct Gauge<Pin, const ROWS: usize, const COLUMNS: usize> {
    rows: [Pin; ROWS],
    columns: [Pin; COLUMNS],
    order: &'static [(usize, usize)],
    row: usize,
}

impl<Pin: OutputPin, const ROWS: usize, const COLUMNS: usize> Gauge<Pin, ROWS, COLUMNS> {
    /// The speed that lights every LED, in units per second.
    pub const FULL_SPEED: u32 = 1000;

    /// `order` has each LED's row and column, in the order that they light. Rows must start low.
    pub fn new(
        rows: [Pin; ROWS],
        columns: [Pin; COLUMNS],
        order: &'static [(usize, usize)],
    ) -> Self {
        Self { rows, columns, order, row: ROWS - 1 }
    }

    /// Shows the next row's share of `speed`. Called often enough, all rows seem lit at once.
    pub fn scan(&mut self, speed: u32) -> Result<(), Pin::Error> {
        let count = speed.min(Self::FULL_SPEED) * self.order.len() as u32 / Self::FULL_SPEED;
        let lit = &self.order[..count as usize];
        self.blank()?;
        self.row = (self.row + 1) % ROWS;
        for (column, pin) in self.columns.iter_mut().enumerate() {
            pin.set_state(PinState::from(!lit.contains(&(self.row, column))))?;
        }
        let any_lit = lit.iter().any(|&(row, _)| row == self.row);
        self.rows[self.row].set_state(any_lit.into())
    }

    /// Turns every LED off until the next scan.
    pub fn blank(&mut self) -> Result<(), Pin::Error> {
        self.rows[self.row].set_low()
    }
}
