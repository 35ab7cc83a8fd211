//! The corpus's player as a WebAssembly module.

/// Plays the packed corpus at `start`, and writes its digest as text over it. Returns the length
/// of that text.
///
/// # Safety
/// `start` must point to `length` bytes that nothing else uses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn play(start: *mut u8, length: usize) -> usize {
    // SAFETY: the caller promises this.
    let corpus = unsafe { std::slice::from_raw_parts_mut(start, length) };
    let text = strafix_corpus::digest(corpus).to_string();
    corpus[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}
