//! Several files as one run of bytes, for machines that have no files: each follows its length.

/// The files in `pack`.
pub fn files(mut pack: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    core::iter::from_fn(move || {
        let (length, rest) = pack.split_first_chunk()?;
        let (file, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        pack = rest;
        Some(file)
    })
}

/// The inverse of [`files`].
#[cfg(feature = "bake")]
pub fn pack<File: AsRef<[u8]>>(files: impl IntoIterator<Item = File>) -> std::vec::Vec<u8> {
    let mut pack = std::vec::Vec::new();
    for file in files {
        pack.extend((file.as_ref().len() as u32).to_le_bytes());
        pack.extend(file.as_ref());
    }
    pack
}
