//! One tick's input in few bits: keys cost only when they change, and angles cost what a
//! prediction from the last two misses by.

use super::bits::{BitReader, BitWriter};
use crate::{Angle, Buttons, Input};

/// A longer run of ones than this is never written: the miss follows in full.
const ESCAPE: u32 = 8;

/// The most that one tick takes.
pub(super) const LONGEST_TICK_BYTES: usize =
    (2 + 4 + 1 + 3 * (2 + 8) + 2 * (ESCAPE as usize + 16)).div_ceil(8);

/// How an axis is written, in two bits.
const UNCHANGED: u32 = 0;
const RELEASED: u32 = 1;
const FULL_KEY: u32 = 2;
const ANALOG: u32 = 3;

/// What the writer and the reader both know about the ticks so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct InputCoder {
    axes: [i8; 3],
    buttons: Buttons,
    yaw: AngleCoder,
    pitch: AngleCoder,
}

impl InputCoder {
    pub fn write(&mut self, input: Input, bits: &mut BitWriter) {
        let axes = [input.forward, input.side, input.up];
        let keys = (axes, input.buttons);
        if bits.put_flag(keys != (self.axes, self.buttons))
            && bits.put_flag(keys != (self.axes, jump_flipped(self.buttons)))
        {
            bits.put(input.buttons.to_bits().into(), 4);
            if bits.put_flag(axes != self.axes) {
                axes.iter().zip(self.axes).for_each(|(&new, old)| write_axis(new, old, bits));
            }
        }
        (self.axes, self.buttons) = (axes, input.buttons);
        self.yaw.write(input.yaw, bits);
        self.pitch.write(input.pitch, bits);
    }

    #[inline]
    pub fn read(&mut self, bits: &mut BitReader<'_>) -> Input {
        if bits.take_flag() {
            self.read_keys(bits);
        }
        let [forward, side, up] = self.axes;
        let (yaw, pitch) = (self.yaw.read(bits), self.pitch.read(bits));
        Input { forward, side, up, buttons: self.buttons, pitch, yaw }
    }

    #[inline]
    fn read_keys(&mut self, bits: &mut BitReader<'_>) {
        if !bits.take_flag() {
            self.buttons = jump_flipped(self.buttons);
            return;
        }
        self.buttons = Buttons::from_bits(bits.take(4) as u8).unwrap_or_default();
        if bits.take_flag() {
            self.axes.iter_mut().for_each(|axis| *axis = read_axis(*axis, bits));
        }
    }
}

/// The commonest change has the shortest code: a mouse wheel flips jump on every tick.
fn jump_flipped(buttons: Buttons) -> Buttons {
    buttons.with(Buttons::JUMP, !buttons.contains(Buttons::JUMP))
}

fn write_axis(new: i8, old: i8, bits: &mut BitWriter) {
    match new {
        _ if new == old => bits.put(UNCHANGED, 2),
        0 => bits.put(RELEASED, 2),
        127 | -127 => bits.put(FULL_KEY | (u32::from(new < 0) << 2), 3),
        _ => bits.put(ANALOG | (u32::from(new as u8) << 2), 10),
    }
}

fn read_axis(old: i8, bits: &mut BitReader<'_>) -> i8 {
    match bits.take(2) {
        UNCHANGED => old,
        RELEASED => 0,
        FULL_KEY if bits.take_flag() => -Input::FULL,
        FULL_KEY => Input::FULL,
        _ => bits.take(8) as i8,
    }
}

/// An adaptive Rice code. It predicts that the view stays put, or that it turns as it just did,
/// whichever has lately missed by less.
#[derive(Clone, Copy, Debug, Default)]
struct AngleCoder {
    last: Angle,
    last_turn: Angle,
    /// Eight times the recent mean miss of each prediction.
    still_cost: u32,
    turning_cost: u32,
}

impl AngleCoder {
    fn write(&mut self, angle: Angle, bits: &mut BitWriter) {
        let (expected_turn, low_bits) = self.prediction();
        let turn = angle - self.last;
        let miss = folded(turn - expected_turn);
        let high = miss >> low_bits;
        if high < ESCAPE {
            bits.put((1 << high) - 1, high + 1);
            bits.put(miss & ((1 << low_bits) - 1), low_bits);
        } else {
            bits.put((1 << ESCAPE) - 1, ESCAPE);
            bits.put(miss, 16);
        }
        self.learn(turn);
    }

    #[inline]
    fn read(&mut self, bits: &mut BitReader<'_>) -> Angle {
        let (expected_turn, low_bits) = self.prediction();
        let word = bits.peek();
        let high = word.trailing_ones();
        let miss = if high < ESCAPE {
            bits.position += (high + 1 + low_bits) as usize;
            (high << low_bits) | ((word >> (high + 1)) & ((1 << low_bits) - 1))
        } else {
            bits.position += ESCAPE as usize + 16;
            word >> ESCAPE
        };
        self.learn(expected_turn + unfolded(miss as u16));
        self.last
    }

    /// The turn to expect, and how many low bits of the miss are written plainly: 15 at most.
    #[inline]
    fn prediction(&self) -> (Angle, u32) {
        let turn = if self.turning_cost < self.still_cost { self.last_turn } else { Angle::ZERO };
        (turn, ((self.turning_cost.min(self.still_cost) / 8) | 1).ilog2())
    }

    #[inline]
    fn learn(&mut self, turn: Angle) {
        // One flick of the mouse can only double the mean, so it does not cost for long.
        let blend = |cost: u32, miss: Angle| cost - cost / 8 + folded(miss).min(cost + 16);
        self.still_cost = blend(self.still_cost, turn);
        self.turning_cost = blend(self.turning_cost, turn - self.last_turn);
        (self.last, self.last_turn) = (self.last + turn, turn);
    }
}

/// 0, -1, 1, -2, ... become 0, 1, 2, 3, ...
#[inline]
fn folded(angle: Angle) -> u32 {
    ((angle.0 << 1) ^ (angle.steps() >> 15) as u16).into()
}

#[inline]
fn unfolded(folded: u16) -> Angle {
    Angle((folded >> 1) ^ (folded & 1).wrapping_neg())
}
