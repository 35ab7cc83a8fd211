//! Fields of up to 16 bits, packed from the low bit of each byte.

use super::block::Payload;

#[derive(Clone, Debug, Default)]
pub(super) struct BitWriter {
    pub bytes: Payload,
    /// The unused high bits of the last byte.
    spare: u32,
}

impl BitWriter {
    /// The caller leaves room, and `value` fits in `count` bits.
    pub fn put(&mut self, value: u32, count: u32) {
        if let Some(last) = self.bytes.last_mut() {
            *last |= (value << (8 - self.spare)) as u8;
        }
        let mut placed = self.spare;
        while placed < count {
            let pushed = self.bytes.push((value >> placed) as u8);
            debug_assert!(pushed.is_ok());
            placed += 8;
        }
        self.spare = placed - count;
    }

    pub fn put_flag(&mut self, flag: bool) -> bool {
        self.put(flag.into(), 1);
        flag
    }

    /// How many more whole bytes fit.
    pub fn room(&self) -> usize {
        self.bytes.capacity() - self.bytes.len()
    }
}

/// Reads zeros from the last three bytes on, so it needs that much padding.
pub(super) struct BitReader<'a> {
    pub bytes: &'a [u8],
    /// In bits.
    pub position: usize,
}

impl BitReader<'_> {
    /// At least the next 25 bits.
    #[inline]
    pub fn peek(&self) -> u32 {
        let word = self.bytes.get(self.position / 8..).and_then(<[u8]>::first_chunk);
        word.map_or(0, |&word| u32::from_le_bytes(word) >> (self.position % 8))
    }

    #[inline]
    pub fn take(&mut self, count: u32) -> u32 {
        let value = self.peek() & ((1 << count) - 1);
        self.position += count as usize;
        value
    }

    #[inline]
    pub fn take_flag(&mut self) -> bool {
        self.take(1) == 1
    }
}
