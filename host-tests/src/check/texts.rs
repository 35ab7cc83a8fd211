//! Readers of the files that people make. Whatever one accepts must then play.

use anyhow::ensure;
use strafix::import::{Options, bake_level};
use strafix::{Ruleset, World};
use strafix_cli::script::Script;

use super::readers::{self, accepted, playground};

/// A script may ask for days of play.
const MOST_TICKS: u32 = 200;

/// A script. Returns whether it was accepted.
pub fn script(bytes: &[u8]) -> bool {
    let Some(script) = accepted(Script::parse(&String::from_utf8_lossy(bytes))) else {
        return false;
    };
    let Some(rules) = accepted(script.rules().unwrap_or(Ruleset::MODERN).validate()) else {
        return false;
    };
    accepted(script.play(&rules, &playground(), &mut |_, player, _| {
        ensure!(player.tick < MOST_TICKS, "that is enough");
        Ok(())
    }));
    true
}

/// A level file, whose format is the `extension`'s. Returns whether it was accepted.
pub fn level(extension: &str, bytes: &[u8]) -> bool {
    let name = format!("fuzz.{extension}");
    let Some(baked) = accepted(bake_level(&name, bytes, &Options::default())) else {
        return false;
    };
    assert!(!baked.report.to_string().is_empty());
    World::from_bytes(&baked.bytes).expect("the baker's own bytes are a world");
    readers::world(&baked.bytes)
}
