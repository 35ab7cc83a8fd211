//! Little-endian words, from which every stored format is made.

/// The 32-bit word at `index`, or 0 past the end. Stored bytes need no alignment.
#[inline(always)]
pub(crate) fn word(bytes: &[u8], index: usize) -> i32 {
    match bytes.as_chunks().0.get(index) {
        Some(word) => little_endian(word),
        None => 0,
    }
}

#[cfg_attr(not(target_os = "none"), inline(always))]
#[cfg_attr(target_os = "none", inline(never))]
fn little_endian(bytes: &[u8; 4]) -> i32 {
    i32::from_le_bytes(*bytes)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
#[cfg_attr(target_os = "none", inline(never))]
pub(crate) fn three_words(bytes: &[u8; 12]) -> [i32; 3] {
    let [x, y, z] = bytes.as_chunks().0 else { return [0; 3] };
    [i32::from_le_bytes(*x), i32::from_le_bytes(*y), i32::from_le_bytes(*z)]
}

/// The 16-bit word at `index`, or 0 past the end.
#[inline(always)]
pub(crate) fn half_word(bytes: &[u8], index: usize) -> u16 {
    bytes.as_chunks().0.get(index).map_or(0, |&half| u16::from_le_bytes(half))
}

/// `N` words, starting at word `first`.
pub(crate) fn words<const N: usize>(bytes: &[u8], first: usize) -> [i32; N] {
    core::array::from_fn(|index| word(bytes, first + index))
}

/// The checksum of every format: XXH64 with seed 0. It finds damage, not forgery.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh64::xxh64(bytes, 0)
}
