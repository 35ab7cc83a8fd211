//! Reading text in any usual encoding, and writing files that are never left half done.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::TempPath;

/// Scripts and rules files are read whole, so they have a limit.
const TEXT_LIMIT_MB: u64 = 64;

pub(crate) fn open(path: &Path) -> Result<File> {
    ensure!(!path.is_dir(), "{} is a folder; name a file", path.display());
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// UTF-8 from UTF-8, or from UTF-16 with a byte-order mark.
pub(crate) fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(source)
}

pub(crate) fn read_text(source: impl Read) -> Result<String> {
    let text = io::read_to_string(decoded(source).take((TEXT_LIMIT_MB << 20) + 1))?;
    ensure!(text.len() as u64 <= TEXT_LIMIT_MB << 20, "it is over the limit of {TEXT_LIMIT_MB} MB");
    ensure_text(text.as_bytes())?;
    Ok(text)
}

pub(crate) fn ensure_text(decoded: &[u8]) -> Result<()> {
    ensure!(!decoded.contains(&0), "it is not text, or is UTF-16 with no mark; save it as UTF-8");
    Ok(())
}

/// A file that takes the place of any old one only when it is [`commit`](Self::commit)ted.
pub(crate) struct Output {
    writer: BufWriter<File>,
    /// `None` for a device or a pipe, which cannot be replaced.
    draft: Option<TempPath>,
    path: PathBuf,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        // Resolving links keeps them, and replaces the file that they point to.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let (file, draft) = Self::open(&target).with_context(|| cannot_write(path))?;
        Ok(Self { writer: BufWriter::with_capacity(1 << 16, file), draft, path: target })
    }

    fn open(path: &Path) -> Result<(File, Option<TempPath>)> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok((File::create(path)?, None));
        }
        let folder = path.parent().unwrap_or(Path::new("."));
        let draft = tempfile::Builder::new()
            .prefix(".strafix")
            .make_in(folder, |path| File::create_new(path))?;
        let (file, draft) = draft.into_parts();
        if let Some(old) = old {
            ensure!(!old.permissions().readonly(), "it is read-only");
            file.set_permissions(old.permissions())?;
        }
        Ok((file, Some(draft)))
    }

    fn named(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.path)))
    }

    pub fn commit(self) -> Result<()> {
        let Self { writer, draft, path } = self;
        let finish = || -> io::Result<()> {
            let file = writer.into_inner()?;
            let Some(draft) = draft else { return Ok(()) };
            file.sync_all()?;
            drop(file);
            Ok(draft.persist(&path)?)
        };
        finish().with_context(|| cannot_write(&path))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(&error))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes a whole file, or leaves the old one as it was.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut output = Output::create(path)?;
    output.write_all(bytes)?;
    output.commit()
}

/// Refuses outputs that would replace an input, or each other.
pub(crate) fn ensure_distinct<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let resolved = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    let mut taken: Vec<_> = inputs.into_iter().map(resolved).collect();
    for path in outputs.into_iter().filter(|path| path.is_file() || !path.exists()) {
        let name = path.display();
        ensure!(!taken.contains(&resolved(path)), "{name} is named twice; write to another file");
        taken.push(resolved(path));
    }
    Ok(())
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
