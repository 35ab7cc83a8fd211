//! Shows what a device sends.

use std::io::{BufReader, IsTerminal, Read};

use anyhow::{Context, Result};
use defmt_decoder::{DecodeError, StreamDecoder, Table};
use strafix::link::{Deframer, Message};

/// When to stop showing the log.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    Verdict,
    Closed,
}

/// Decodes the log of one image.
pub struct Console(Table);

impl Console {
    pub fn new(elf: &[u8]) -> Result<Self> {
        Table::parse(elf)?.map(Self).context("the image has no defmt table")
    }

    /// Prints the log, and returns the verdict if that is what stopped it.
    pub fn show(&self, stream: impl Read, until: Until) -> Result<Option<bool>> {
        let mut deframer = Deframer::default();
        let mut log = self.0.new_stream_decoder();
        for byte in BufReader::new(stream).bytes() {
            match deframer.push(byte?).and_then(Result::ok).map(|frame| frame.message) {
                Some(Message::Log(bytes)) => print_lines(&mut *log, bytes),
                Some(Message::Health { passed }) => {
                    println!("{}", if passed { "PASS" } else { "FAIL" });
                    if until == Until::Verdict {
                        return Ok(Some(passed));
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

fn print_lines(log: &mut dyn StreamDecoder, bytes: &[u8]) {
    log.received(bytes);
    loop {
        match log.decode() {
            Ok(line) => {
                println!("{}", line.display(std::io::stdout().is_terminal()).to_string().trim());
            }
            Err(DecodeError::Malformed) => println!("(a damaged line, or one from another image)"),
            Err(DecodeError::UnexpectedEof) => return,
        }
    }
}
