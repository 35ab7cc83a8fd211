//! Standard output and error, whose reader may leave early, as `head` does. That is no failure: the
//! command still writes its files, and exits with its own verdict.

use std::fmt;
use std::io::{self, ErrorKind, Write};

/// Drops what is written after the reader has left.
pub(crate) struct Lenient<W>(pub W);

impl<W: Write> Write for Lenient<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(if_still_read(self.0.write(bytes))?.unwrap_or(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        if_still_read(self.0.flush()).map(drop)
    }
}

/// What a write gave, or `None` if the reader has left.
pub(crate) fn if_still_read<T>(written: io::Result<T>) -> io::Result<Option<T>> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(None),
        other => other.map(Some),
    }
}

/// Like `eprint!`, but it never panics.
pub(crate) fn tell(message: fmt::Arguments<'_>) {
    _ = io::stderr().write_fmt(message);
}
