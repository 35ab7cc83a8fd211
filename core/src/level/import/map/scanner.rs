//! Splits a `.map` into words. What a word may hold depends on where it stands: a texture's name
//! can start with a brace, and a number can end at a bracket.

use alloc::format;

use crate::level::import::ImportError;
use crate::level::import::error::quoted;

pub(super) struct Scanner<'a> {
    /// Starts with a word, or is empty.
    rest: &'a str,
    pub line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut scanner = Self { rest: text, line: 1 };
        scanner.advance(0);
        scanner
    }

    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    pub fn peek(&self) -> Option<u8> {
        self.rest.bytes().next()
    }

    /// Takes `mark` if it is next.
    pub fn eat(&mut self, mark: u8) -> bool {
        let is_next = self.peek() == Some(mark);
        if is_next {
            self.advance(1);
        }
        is_next
    }

    pub fn expect(&mut self, mark: u8) -> Result<(), ImportError> {
        let wanted = || format!("`{}`", char::from(mark));
        if self.eat(mark) { Ok(()) } else { Err(self.unexpected(&wanted())) }
    }

    /// Everything up to the next space, or a string in quotes.
    pub fn name(&mut self) -> Result<&'a str, ImportError> {
        match self.peek() {
            Some(b'"') => self.string(),
            Some(_) => Ok(self.advance(self.length_until(is_space))),
            None => Err(self.unexpected("a name")),
        }
    }

    /// Everything up to the next space or bracket, or else that one bracket.
    pub fn word(&mut self) -> &'a str {
        self.advance(self.word_length())
    }

    pub fn number(&mut self) -> Result<f64, ImportError> {
        let word = &self.rest[..self.word_length()];
        // This is how Microsoft's C library prints what is not a number.
        let not_a_number = word.contains(".#").then_some(f64::NAN);
        let number =
            word.parse().ok().or(not_a_number).ok_or_else(|| self.unexpected("a number"))?;
        self.advance(word.len());
        Ok(number)
    }

    /// Quotes can be escaped, yet a Windows path can end in a backslash, so a quote after one
    /// closes the string only when the line has no other.
    pub fn string(&mut self) -> Result<&'a str, ImportError> {
        let bytes = self.rest.as_bytes();
        let mut end = None;
        for (at, &byte) in bytes.iter().enumerate().skip(1) {
            match byte {
                b'"' if bytes[at - 1] != b'\\' => return Ok(&self.advance(at + 1)[1..at]),
                b'"' => end = Some(at),
                b'\n' | b'\r' if end.is_some() || starts_a_line(&self.rest[at..]) => break,
                _ => {}
            }
        }
        let end = end.ok_or(ImportError::at(self.line, "a quote is not closed; add the `\"`"))?;
        Ok(&self.advance(end + 1)[1..end])
    }

    pub fn unexpected(&self, wanted: &str) -> ImportError {
        let found = &self.rest[..self.length_until(is_space)];
        let message = if found.is_empty() {
            format!("the file ends where {wanted} should be; it is cut off, so save it again")
        } else {
            format!("expected {wanted}, but found {}; mend or remove that", quoted(found))
        };
        ImportError::at(self.line, message)
    }

    fn word_length(&self) -> usize {
        let is_end = |byte| is_space(byte) || b"(){}[]".contains(&byte);
        self.length_until(is_end).max(1).min(self.rest.len())
    }

    fn length_until(&self, is_end: impl Fn(u8) -> bool) -> usize {
        self.rest.bytes().position(is_end).unwrap_or(self.rest.len())
    }

    /// Returns the next `length` bytes, and moves past them and any spaces and comments.
    fn advance(&mut self, length: usize) -> &'a str {
        let all = self.rest;
        self.rest = &all[length..];
        loop {
            self.rest = &self.rest[self.length_until(|byte| !is_space(byte))..];
            let comment = match self.rest.as_bytes() {
                [b'/', b'/', ..] | [b';', ..] => self.length_until(|byte| b"\n\r".contains(&byte)),
                [b'/', b'*', ..] => self.rest.find("*/").map_or(self.rest.len(), |at| at + 2),
                _ => break,
            };
            self.rest = &self.rest[comment..];
        }
        let (bytes, passed) = (all.as_bytes(), all.len() - self.rest.len());
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        self.line += (0..passed).filter(ends_line).count();
        &all[..length]
    }
}

/// DOS editors end a file with byte 26.
fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 26
}

/// Whether a line break inside a string is followed by what can only be new syntax.
fn starts_a_line(from_break: &str) -> bool {
    let mut next = from_break.bytes().take(64).skip_while(|&byte| is_space(byte));
    match next.next() {
        Some(b'{' | b'}') => true,
        Some(b'"') => next.next().is_some_and(|byte| !is_space(byte)),
        _ => false,
    }
}
