//! Scripts: a run described in a few lines of text.
//!
//! ```
//! use strafix::Floor;
//! use strafix_cli::script::Script;
//!
//! let script = Script::parse("rules hl2\nabh 5 hops")?;
//! let rules = script.rules().unwrap().validate()?;
//! let player = script.play(&rules, &Floor, &mut |_input, _player, _events| Ok(()))?;
//! assert_eq!(player.speed().round(), 2497);
//! # Ok::<(), anyhow::Error>(())
//! ```

mod action;
mod parse;
mod play;
mod words;

use action::Action;
pub use play::OnTick;
pub(crate) use play::Stalled;
use strafix::{Ruleset, Vec3};

/// The most ticks that a script may play: over 17 days at 15 ms.
const MOST_TICKS: u64 = 100_000_000;

/// A parsed script.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    rules: Option<Ruleset>,
    position: Option<Vec3>,
    velocity: Option<Vec3>,
    steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Act { line: usize, action: Action },
    Repeat { times: u64, steps: Vec<Step> },
}

impl Script {
    /// The rules that the script names, if it does.
    pub fn rules(&self) -> Option<Ruleset> {
        self.rules
    }
}
