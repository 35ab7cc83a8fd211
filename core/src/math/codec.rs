//! Little-endian words, from which every stored format is made. Stored bytes need no alignment.

/// The 32-bit word at `index`, or 0 past the end.
#[inline]
pub(crate) fn word(bytes: &[u8], index: usize) -> i32 {
    match bytes.as_chunks().0.get(index) {
        Some(&word) => i32::from_le_bytes(word),
        None => 0,
    }
}

/// The 16-bit word at `index`, or 0 past the end.
#[inline]
pub(crate) fn half_word(bytes: &[u8], index: usize) -> u16 {
    match bytes.as_chunks().0.get(index) {
        Some(&half) => u16::from_le_bytes(half),
        None => 0,
    }
}

/// `N` words, starting at word `first`.
#[inline]
pub(crate) fn words<const N: usize>(bytes: &[u8], first: usize) -> [i32; N] {
    let mut words = [0; N];
    for (index, slot) in words.iter_mut().enumerate() {
        *slot = word(bytes, first + index);
    }
    words
}

/// The checksum of every format: XXH64 with seed 0. It finds damage, not forgery.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh64::xxh64(bytes, 0)
}
