//! A script's lines: its set-up, its actions and its `repeat` blocks.

use anyhow::{Context, Result, bail, ensure};
use strafix::Vec3;

use super::action::{Action, Length, count};
use super::words::Words;
use super::{MOST_TICKS, Script, Step};
use crate::message::quoted;
use crate::rules;

const DEEPEST_NESTING: usize = 16;

#[derive(Default)]
struct Parser {
    /// Its steps are those of the innermost open block.
    script: Script,
    open: Vec<Block>,
    has_moved: bool,
}

/// A `repeat` that has not met its `end`.
struct Block {
    line: usize,
    times: u64,
    steps_before: Vec<Step>,
}

impl Script {
    /// Reads a script. Errors name the line.
    pub fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser::default();
        for (text, line) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            parser.read(text, line).with_context(|| format!("line {line}"))?;
        }
        if let Some(Block { line, .. }) = parser.open.last() {
            bail!("line {line}: this `repeat` has no `end`");
        }
        let ticks = fewest_ticks(&parser.script.steps);
        ensure!(ticks > 0, "it plays no tick; try a line such as `hold forward for 60 ticks`");
        ensure!(ticks <= MOST_TICKS, "it is longer than the limit of {MOST_TICKS} ticks");
        Ok(parser.script)
    }
}

impl Parser {
    fn read(&mut self, text: &str, line: usize) -> Result<()> {
        if let Some(description) = rules_line(text) {
            let earlier = self.script.rules.replace(rules::from_description(description)?);
            ensure!(earlier.is_none(), "the rules are named twice; remove one line");
            return Ok(());
        }
        let code = without_comment(text);
        if !code.contains(char::is_alphanumeric) {
            return Ok(());
        }
        let mut words = Words::new(code);
        if words.take_if("repeat") {
            self.open_block(&mut words, line)?;
        } else if words.take_if("end") {
            self.close_block()?;
        } else if words.take_if("start") {
            words.take_if("at");
            self.script.position = Some(self.setting(&mut words, "start 0 0 64")?);
        } else if words.take_if("velocity") {
            self.script.velocity = Some(self.setting(&mut words, "velocity 300 0 0")?);
        } else {
            let action = Action::parse(words)?;
            self.has_moved |= action.length.is_some();
            self.script.steps.push(Step::Act { line, action });
            return Ok(());
        }
        words.take().map_or(Ok(()), |word| bail!("unexpected {} at the end", quoted(&word)))
    }

    fn setting(&self, words: &mut Words, example: &str) -> Result<Vec3> {
        ensure!(!self.has_moved, "this sets up the start, so it must come before any move");
        Ok(Vec3::new(words.scalar(example)?, words.scalar(example)?, words.scalar(example)?))
    }

    fn open_block(&mut self, words: &mut Words, line: usize) -> Result<()> {
        ensure!(self.open.len() < DEEPEST_NESTING, "repeats nest {DEEPEST_NESTING} deep at most");
        let times = count(words.number(MOST_TICKS as f64, "repeat 3")?)?;
        words.take_if("times");
        self.open.push(Block { line, times, steps_before: std::mem::take(&mut self.script.steps) });
        Ok(())
    }

    fn close_block(&mut self) -> Result<()> {
        let Block { times, steps_before, .. } = self.open.pop().context("no `repeat` is open")?;
        let steps = std::mem::replace(&mut self.script.steps, steps_before);
        ensure!(fewest_ticks(&steps) > 0, "this `repeat` plays no tick");
        self.script.steps.push(Step::Repeat { times, steps });
        Ok(())
    }
}

fn without_comment(text: &str) -> &str {
    let code = text.split('#').next().unwrap_or_default();
    code.split("//").next().unwrap_or_default()
}

/// The rest of a line such as `rules hl2`, or `# rules: hl2` as in a trace.
fn rules_line(text: &str) -> Option<&str> {
    let (text, separators): (_, &[char]) = match text.trim_start().strip_prefix('#') {
        Some(comment) => (comment, &[':']),
        None => (text, &[':', ' ', '\t']),
    };
    let (word, rest) = text.trim_start().split_once(separators)?;
    word.trim().eq_ignore_ascii_case("rules").then(|| without_comment(rest))
}

fn fewest_ticks(steps: &[Step]) -> u64 {
    let ticks = steps.iter().map(|step| match step {
        Step::Repeat { times, steps } => times.saturating_mul(fewest_ticks(steps)),
        Step::Act { action, .. } => match action.length {
            None => 0,
            Some(Length::Ticks(count) | Length::Hops(count)) => count,
            Some(Length::Seconds(_) | Length::Until(_)) => 1,
        },
    });
    ticks.fold(0, u64::saturating_add)
}
