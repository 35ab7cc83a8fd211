//! Failures as status codes and messages.

use core::ffi::c_char;
use core::fmt::{self, Display, Write};
use core::mem::MaybeUninit;

use strafix::replay::ReplayError;
use strafix::{CrowdError, Preset, RulesError, StateError, WorldError};

/// A pointer to be written through, which may be null and may point at anything.
type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// How a call ended.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum StrafixStatus {
    Ok = 0,
    /// A pointer that is needed is null.
    Null,
    /// An argument holds a value that it may not, or was never initialised.
    Invalid,
    /// A buffer is too short.
    Short,
    /// A preset, key or value is unknown or not allowed.
    BadRules,
    /// A world cannot be loaded or baked, or its callbacks break the contract.
    BadWorld,
    /// Bytes are not a saved player.
    BadSave,
    /// A replay is unreadable, or is for another world or release.
    BadReplay,
    /// A replay's inputs do not give the states that it records.
    Desync,
    /// A bug in strafix. The arguments may have been changed.
    Internal,
}

/// Why a call failed. A call that succeeds does not touch it.
#[repr(C)]
pub struct StrafixError {
    pub status: StrafixStatus,
    /// UTF-8, ending in a zero byte.
    pub message: [c_char; 256],
}

/// Unlike a `String`, it needs no allocator.
pub(crate) enum Failure<'a> {
    Null(&'static str),
    /// An argument, and what is wrong with it.
    Invalid(&'static str, &'static str),
    Short {
        needed: usize,
    },
    Preset(&'a str),
    Key(&'a str),
    Rules(RulesError),
    World(WorldError),
    Contract(strafix::host::conformance::Violation),
    #[cfg(feature = "std")]
    Bake(strafix::bake::BakeError),
    Crowd(CrowdError),
    Save(StateError),
    Replay(ReplayError),
    Panic,
}

pub(crate) type Result<'a, T = ()> = core::result::Result<T, Failure<'a>>;

/// Runs the body of an exported function.
#[inline(always)]
pub(crate) fn guarded<'a>(
    error: Out<'_, StrafixError>,
    body: impl FnOnce() -> Result<'a>,
) -> StrafixStatus {
    #[cfg(not(target_os = "none"))]
    let body = || {
        let caught = std::panic::catch_unwind(core::panic::AssertUnwindSafe(body));
        caught.unwrap_or(Err(Failure::Panic))
    };
    match body() {
        Ok(()) => StrafixStatus::Ok,
        Err(failure) => failure.report(error),
    }
}

impl Failure<'_> {
    #[cold]
    fn report(self, error: Out<'_, StrafixError>) -> StrafixStatus {
        let status = self.status();
        if let Some(error) = error {
            let mut text = Text::<256>::EMPTY;
            // A long message is cut short.
            let _ = write!(text, "{self}");
            error.write(StrafixError { status, message: text.bytes.map(|byte| byte as c_char) });
        }
        status
    }

    fn status(&self) -> StrafixStatus {
        match self {
            Self::Null(_) => StrafixStatus::Null,
            Self::Invalid(..) | Self::Crowd(_) => StrafixStatus::Invalid,
            Self::Short { .. } => StrafixStatus::Short,
            Self::Preset(_) | Self::Key(_) | Self::Rules(_) => StrafixStatus::BadRules,
            Self::World(_) | Self::Contract(_) => StrafixStatus::BadWorld,
            #[cfg(feature = "std")]
            Self::Bake(_) => StrafixStatus::BadWorld,
            Self::Save(_) => StrafixStatus::BadSave,
            Self::Replay(ReplayError::Desync { .. }) => StrafixStatus::Desync,
            Self::Replay(_) => StrafixStatus::BadReplay,
            Self::Panic => StrafixStatus::Internal,
        }
    }
}

impl Display for Failure<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null(name) => write!(out, "`{name}` is null"),
            Self::Invalid(name, problem) => write!(out, "`{name}` {problem}"),
            Self::Short { needed } => write!(out, "the buffer must hold {needed} bytes"),
            Self::Preset(name) => {
                write!(out, "no preset is named `{name:.40}`; there are")?;
                Preset::ALL.iter().try_for_each(|preset| write!(out, " {}", preset.name))
            }
            Self::Key(key) => write!(out, "no rule has the key `{key:.40}`"),
            Self::Rules(error) => error.fmt(out),
            Self::World(error) => error.fmt(out),
            Self::Contract(error) => error.fmt(out),
            #[cfg(feature = "std")]
            Self::Bake(error) => error.fmt(out),
            Self::Crowd(error) => error.fmt(out),
            Self::Save(error) => error.fmt(out),
            Self::Replay(error) => error.fmt(out),
            Self::Panic => out.write_str("strafix panicked; please report it"),
        }
    }
}

/// A C string that is filled a whole character at a time.
pub(crate) struct Text<const CAPACITY: usize> {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl<const CAPACITY: usize> Text<CAPACITY> {
    pub(crate) const EMPTY: Self = Self { bytes: [0; CAPACITY], length: 0 };

    pub(crate) fn with_terminator(&self) -> &[u8] {
        &self.bytes[..=self.length]
    }
}

impl<const CAPACITY: usize> Write for Text<CAPACITY> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|letter| {
            let end = self.length + letter.len_utf8();
            letter.encode_utf8(
                self.bytes[..CAPACITY - 1].get_mut(self.length..end).ok_or(fmt::Error)?,
            );
            self.length = end;
            Ok(())
        })
    }
}
