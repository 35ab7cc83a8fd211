//! A line of a script, word by word.

use anyhow::{Context, Result};
use strafix::{Scalar, units};

use crate::message::quoted;

/// They make a line read well, and mean nothing.
const FILLERS: [&str; 8] = ["hold", "wait", "and", "for", "with", "deg", "degrees", "°"];

pub(super) struct Words {
    /// Last first, so that taking one is a pop.
    words: Vec<String>,
}

impl Words {
    pub fn new(line: &str) -> Self {
        let spaced = line.to_lowercase().replace('<', " < ").replace('>', " > ").replace('−', "-");
        let words = (spaced
            .split(|letter: char| letter.is_whitespace() || ",;+=".contains(letter)))
        .flat_map(number_and_unit)
        .filter(|word| !word.is_empty() && !FILLERS.contains(word));
        Self { words: words.rev().map(str::to_owned).collect() }
    }

    /// The word that comes after `skipped` others.
    pub fn peek(&self, skipped: usize) -> Option<&str> {
        self.words.iter().nth_back(skipped).map(String::as_str)
    }

    pub fn take(&mut self) -> Option<String> {
        self.words.pop()
    }

    pub fn take_if(&mut self, word: &str) -> bool {
        self.words.pop_if(|next| next == word).is_some()
    }

    pub fn next_is_number(&self) -> bool {
        self.peek(0).and_then(number).is_some()
    }

    /// A number no larger than `limit`. The example shows the user what was expected.
    pub fn number(&mut self, limit: f64, example: &str) -> Result<f64> {
        let word = self.take();
        word.as_deref().and_then(number).filter(|value| value.abs() <= limit).with_context(|| {
            let found = word.as_deref().map_or("the end of the line".into(), quoted);
            format!("expected a number up to {limit}, as in `{example}`, but found {found}")
        })
    }

    pub fn scalar(&mut self, example: &str) -> Result<Scalar> {
        self.number(131_071.0, example).map(units)
    }
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|value: &f64| value.is_finite())
}

/// Splits `40ticks`, `1.5s` and `50%`.
fn number_and_unit(word: &str) -> [&str; 2] {
    let digits =
        word.trim_end_matches(|letter: char| letter.is_alphabetic() || "%°".contains(letter));
    if number(digits).is_some() { word.split_at(digits.len()).into() } else { [word, ""] }
}
