//! Choices read from bytes. A fuzzer supplies the bytes, or `proptest`, or a seed.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use strafix::{Scalar, Vec3};

/// A source of choices. When the bytes run out, every choice is the plainest one.
pub struct Draw<'a>(Unstructured<'a>);

impl<'a> Draw<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Unstructured::new(bytes))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn int(&mut self, range: RangeInclusive<i32>) -> i32 {
        let lowest = *range.start();
        self.0.int_in_range(range).unwrap_or(lowest)
    }

    /// A whole number within `size` of zero, and zero when the bytes run out.
    pub fn signed(&mut self, size: i32) -> i32 {
        let magnitude = self.int(0..=size);
        if self.one_in(2) { -magnitude } else { magnitude }
    }

    /// True once in `odds` times.
    pub fn one_in(&mut self, odds: i32) -> bool {
        self.int(1..=odds) == odds
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.int(0..=options.len() as i32 - 1) as usize].clone()
    }

    /// Any number on the position grid within `size` units of zero.
    pub fn scalar(&mut self, size: i32) -> Scalar {
        Scalar::from_bits(self.signed(size << Scalar::FRAC_NBITS))
    }

    pub fn vector(&mut self, size: i32) -> Vec3 {
        Vec3::new(self.scalar(size), self.scalar(size), self.scalar(size))
    }

    /// A word of any size, and often one at the edge of the range.
    pub fn word(&mut self) -> i32 {
        if self.one_in(4) {
            self.pick(&[0, 1, -1, i32::MAX, -i32::MAX, i32::MIN])
        } else {
            self.int(i32::MIN..=i32::MAX) >> self.int(0..=24)
        }
    }
}

/// The bytes that a seed stands for.
pub fn seeded_bytes(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}
