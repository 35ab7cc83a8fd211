//! The three kinds of input that `run` plays.

use std::fs::File;
use std::io::{Cursor, Read};

use anyhow::{Error, Result, anyhow, bail};
use strafix::replay::{self, Header, Playback, ReplayError};
use strafix::{Input, Player, Rules, Ruleset, World};

use super::Args;
use crate::console::tell;
use crate::files;
use crate::message::quoted;
use crate::script::{OnTick, Script, Stalled};
use crate::trace::{Reader, Row};

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(super) enum Source {
    Script(Script),
    Replay { bytes: Vec<u8>, header: Header, failure: Option<Error> },
    Trace { reader: Reader<'static>, start: Row },
}

impl Source {
    pub fn read(mut file: File, args: &Args, world: &World<'_>) -> Result<Self> {
        let mut bytes = Vec::new();
        (&mut file).take(replay::MAGIC.len() as u64).read_to_end(&mut bytes)?;
        if bytes == replay::MAGIC {
            file.read_to_end(&mut bytes)?;
            return Self::replay(bytes, world);
        }
        let whole = Cursor::new(bytes).chain(file);
        if ["csv", "tsv"].iter().any(|extension| files::has_extension(&args.input, extension)) {
            Self::trace(Reader::open(whole, args.rules.rules.is_some())?, args)
        } else {
            Script::parse(&files::read_text(whole)?).map(Self::Script)
        }
    }

    /// A replay that is not reproduced still plays, to show where it goes instead.
    fn replay(bytes: Vec<u8>, world: &World<'_>) -> Result<Self> {
        let failure = match replay::verify(&bytes, world) {
            Ok(_) => None,
            Err(error @ (ReplayError::Desync { .. } | ReplayError::Physics(_))) => {
                Some(error.into())
            }
            Err(error @ ReplayError::World { .. }) => {
                Some(anyhow!("{error}; give its level with --map"))
            }
            Err(error) => bail!(error),
        };
        let (header, _) = Playback::new(&bytes)?;
        Ok(Self::Replay { bytes, header, failure })
    }

    fn trace(mut reader: Reader<'static>, args: &Args) -> Result<Self> {
        if let Some(map) = reader.notes().map.as_ref().filter(|_| args.level.map.is_none()) {
            let map = quoted(map);
            tell(format_args!("note: running on the flat floor; to use {map}, give --map\n"));
        }
        for name in reader.unknown_columns() {
            tell(format_args!("note: ignoring the column {}\n", quoted(name)));
        }
        Ok(Self::Trace { start: reader.start()?, reader })
    }

    pub fn rules(&self) -> Option<Ruleset> {
        match self {
            Self::Script(script) => script.rules(),
            Self::Replay { header, .. } => Some(header.rules),
            Self::Trace { reader, .. } => reader.notes().rules,
        }
    }

    /// The start, and the input that a trace shows beside it.
    pub fn start(&self, rules: &Rules, world: &World<'_>) -> (Input, Player) {
        match self {
            Self::Script(script) => {
                let (player, yaw) = script.start(rules, world);
                (Input::IDLE.yaw(yaw), player)
            }
            Self::Replay { header, .. } => {
                (Input::IDLE.holding(header.start.buttons), header.start)
            }
            Self::Trace { start, .. } => (start.input, start.start(rules, world)),
        }
    }

    /// Plays to the end, and gives the check that failed on the way, if one did.
    pub fn play(
        self,
        rules: &Rules,
        world: &World<'_>,
        on_tick: &mut OnTick<'_>,
    ) -> Result<Option<Error>> {
        let (_, mut player) = self.start(rules, world);
        let mut step = |input| {
            let events = player.step(input, rules, world);
            on_tick(input, &player, &events)
        };
        match self {
            Self::Script(script) => match script.play(rules, world, on_tick) {
                Err(error) if error.is::<Stalled>() => Ok(Some(error)),
                result => result.map(|_| None),
            },
            Self::Replay { bytes, failure, .. } => {
                Playback::new(&bytes)?.1.try_for_each(|input| step(input?))?;
                Ok(failure)
            }
            Self::Trace { mut reader, .. } => {
                while let Some(input) = reader.next_input()? {
                    step(input)?;
                }
                Ok(None)
            }
        }
    }
}
