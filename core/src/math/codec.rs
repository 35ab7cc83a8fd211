//! Little-endian words, from which every stored format is made. Stored bytes need no alignment.
//!
//! A chip that cannot load an unaligned word takes ten instructions for one, so a compact build
//! shares the two routines that do it.

/// The 32-bit word at `index`, or 0 past the end.
#[cfg_attr(not(compact), inline(always))]
#[cfg_attr(compact, inline(never))]
pub(crate) fn word(bytes: &[u8], index: usize) -> i32 {
    word_in_place(bytes, index)
}

/// [`word`], for where a call would cost too much.
#[inline(always)]
pub(crate) fn word_in_place(bytes: &[u8], index: usize) -> i32 {
    match bytes.as_chunks().0.get(index) {
        Some(&word) => i32::from_le_bytes(word),
        None => 0,
    }
}

/// The three words from `first` on, or zeros past the end.
#[inline(always)]
pub(crate) fn three_words(bytes: &[u8], first: usize) -> [i32; 3] {
    #[cfg_attr(not(compact), inline(always))]
    #[cfg_attr(compact, inline(never))]
    fn read(bytes: &[u8; 12]) -> [i32; 3] {
        [word_in_place(bytes, 0), word_in_place(bytes, 1), word_in_place(bytes, 2)]
    }
    match bytes.get(4 * first..).unwrap_or_default().first_chunk() {
        Some(bytes) => read(bytes),
        None => [0; 3],
    }
}

/// The 16-bit word at `index`, or 0 past the end.
#[inline(always)]
pub(crate) fn half_word(bytes: &[u8], index: usize) -> u16 {
    match bytes.as_chunks().0.get(index) {
        Some(&half) => u16::from_le_bytes(half),
        None => 0,
    }
}

/// `N` words, starting at word `first`.
pub(crate) fn words<const N: usize>(bytes: &[u8], first: usize) -> [i32; N] {
    core::array::from_fn(|index| word(bytes, first + index))
}

/// The checksum of every format: XXH64 with seed 0. It finds damage, not forgery.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh64::xxh64(bytes, 0)
}
