//! Reading a replay.

use super::bits::BitReader;
use super::block::{Blocks, Corrupt, END, HEADER, TICKS};
use super::header::HeaderWords;
use super::inputs::InputCoder;
use super::record::TRAILER_BYTES;
use super::{CHECKSUM_INTERVAL, FORMAT_VERSION, Header, MAGIC, ReplayError};
use crate::Input;

const PREAMBLE_BYTES: usize = MAGIC.len() + 1;

/// What follows a replay's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Item {
    /// The next tick's input.
    Input(Input),
    /// The low half of [`Player::checksum`](crate::Player::checksum) after the inputs so far.
    Checksum(u32),
    /// The whole checksum after the last input.
    End(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Preamble { read: u8 },
    Header,
    BetweenBlocks,
    Ticks { checksum: u32, input_bytes: u8 },
    Ended,
    Failed(ReplayError),
}

/// Reads a replay from chunks of any size, in about 1 KB of memory. Each method takes bytes off
/// the front of `bytes`, and gives `None` when it has used them all and needs more.
///
/// Call [`header`](Self::header) until it gives one, then [`item`](Self::item). After an error,
/// every call gives that error. For a replay that is all in memory, [`Playback`] is simpler.
#[derive(Clone, Debug)]
pub struct Decoder {
    stage: Stage,
    ticks_left: u8,
    bits_read: usize,
    coder: InputCoder,
    blocks: Blocks,
    header: HeaderWords,
}

impl Decoder {
    /// A decoder at the start of a replay.
    pub fn new() -> Self {
        Self {
            stage: Stage::Preamble { read: 0 },
            ticks_left: 0,
            bits_read: 0,
            coder: InputCoder::default(),
            blocks: Blocks::default(),
            header: HeaderWords::EMPTY,
        }
    }

    /// The header, once all of it has arrived.
    ///
    /// # Errors
    /// If the bytes are not a replay that this release reads, or are damaged.
    pub fn header(&mut self, bytes: &mut &[u8]) -> Result<Option<Header>, ReplayError> {
        if self.read_header(bytes).map_err(|error| self.fail(error))? {
            self.header.parse().map(Some).map_err(|error| self.fail(error))
        } else {
            Ok(None)
        }
    }

    /// The next input or checksum. It skips the header if that has not been read.
    ///
    /// # Errors
    /// If the replay is damaged, or bytes follow its end.
    #[inline]
    pub fn item(&mut self, bytes: &mut &[u8]) -> Result<Option<Item>, ReplayError> {
        let mark = self.mark(bytes)?;
        Ok(mark.or_else(|| self.input().map(Item::Input)))
    }

    /// The open block's next input, if it has one left.
    #[inline]
    pub(super) fn input(&mut self) -> Option<Input> {
        self.ticks_left = self.ticks_left.checked_sub(1)?;
        let mut bits = BitReader { bytes: self.blocks.padded_payload(), position: self.bits_read };
        let input = self.coder.read(&mut bits);
        self.bits_read = bits.position;
        Some(input)
    }

    /// The checksum or the end that is due. Otherwise it opens the next block, if it can.
    #[inline]
    pub(super) fn mark(&mut self, bytes: &mut &[u8]) -> Result<Option<Item>, ReplayError> {
        if self.has_inputs() {
            return Ok(None);
        }
        self.between_inputs(bytes).map_err(|error| self.fail(error))
    }

    #[inline]
    pub(super) fn has_inputs(&self) -> bool {
        self.ticks_left > 0
    }

    /// Checks that the replay's end has been read.
    ///
    /// # Errors
    /// If it has not.
    pub fn finish(&self) -> Result<(), ReplayError> {
        match self.stage {
            Stage::Ended => Ok(()),
            Stage::Failed(error) => Err(error),
            Stage::Preamble { read: 0 } => Err(ReplayError::NotAReplay),
            _ => Err(ReplayError::Truncated),
        }
    }

    pub(super) fn fail(&mut self, error: ReplayError) -> ReplayError {
        (self.stage, self.ticks_left) = (Stage::Failed(error), 0);
        error
    }

    fn damage(&self) -> ReplayError {
        ReplayError::Damaged { offset: PREAMBLE_BYTES as u64 + self.blocks.offset }
    }

    /// Whether the header is complete.
    fn read_header(&mut self, bytes: &mut &[u8]) -> Result<bool, ReplayError> {
        while let Stage::Preamble { read } = self.stage {
            let Some(&byte) = bytes.split_off_first() else { return Ok(false) };
            self.stage = match MAGIC.get(usize::from(read)) {
                Some(&expected) if byte == expected => Stage::Preamble { read: read + 1 },
                Some(_) => return Err(ReplayError::NotAReplay),
                None if byte == FORMAT_VERSION => Stage::Header,
                None => return Err(ReplayError::Format(byte)),
            };
        }
        while self.stage == Stage::Header {
            let complete = match self.blocks.next(bytes) {
                Ok(None) => return Ok(false),
                Ok(Some(HEADER)) => self.header.extend(self.blocks.payload()),
                _ => Err(Corrupt),
            };
            if complete.map_err(|Corrupt| self.damage())? {
                self.stage = Stage::BetweenBlocks;
            }
        }
        if let Stage::Failed(error) = self.stage { Err(error) } else { Ok(true) }
    }

    fn between_inputs(&mut self, bytes: &mut &[u8]) -> Result<Option<Item>, ReplayError> {
        if !self.read_header(bytes)? {
            return Ok(None);
        }
        match self.stage {
            Stage::Ticks { input_bytes, .. }
                if self.bits_read.div_ceil(8) != usize::from(input_bytes) =>
            {
                Err(self.damage())
            }
            Stage::Ticks { checksum, .. } => {
                self.stage = Stage::BetweenBlocks;
                Ok(Some(Item::Checksum(checksum)))
            }
            Stage::Ended if bytes.is_empty() => Ok(None),
            Stage::Ended => Err(self.damage()),
            _ => self.open_block(bytes).map_err(|Corrupt| self.damage()),
        }
    }

    fn open_block(&mut self, bytes: &mut &[u8]) -> Result<Option<Item>, Corrupt> {
        let Some(kind) = self.blocks.next(bytes)? else { return Ok(None) };
        let payload = self.blocks.payload();
        match (kind, payload.split_last_chunk::<TRAILER_BYTES>()) {
            (TICKS, Some((inputs, &[count @ 1..=CHECKSUM_INTERVAL, ref checksum @ ..]))) => {
                let (checksum, input_bytes) = (u32::from_le_bytes(*checksum), inputs.len() as u8);
                self.stage = Stage::Ticks { checksum, input_bytes };
                (self.ticks_left, self.bits_read) = (count, 0);
                Ok(None)
            }
            (END, _) => {
                let checksum = u64::from_le_bytes(payload.try_into().map_err(|_| Corrupt)?);
                self.stage = Stage::Ended;
                Ok(Some(Item::End(checksum)))
            }
            _ => Err(Corrupt),
        }
    }
}

impl Default for Decoder {
    fn default() -> Self {
        Self::new()
    }
}

/// The inputs of a replay that is all in memory. It ends after the last input or the first error,
/// and does not compare the player's checksums: [`verify`](super::verify) does.
///
/// ```
/// # use strafix::replay::{Header, Playback, Recorder};
/// # use strafix::{Floor, Player, Ruleset, Vec3};
/// # let (mut file, start) = (Vec::new(), Player::at(Vec3::ZERO));
/// # let header = Header::new(&Ruleset::HL2.validate()?, 0, &start);
/// # Recorder::new(&header, |bytes| file.extend(bytes)).finish(&start, |bytes| file.extend(bytes));
/// let (header, inputs) = Playback::new(&file)?;
/// let (mut ghost, rules) = (header.start, header.rules.validate()?);
/// for input in inputs {
///     ghost.step(input?, &rules, &Floor);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    decoder: Decoder,
    /// `None` once it has ended.
    rest: Option<&'a [u8]>,
}

impl<'a> Playback<'a> {
    /// Reads the header.
    ///
    /// # Errors
    /// As [`Decoder::header`], or if the header is cut short.
    pub fn new(mut bytes: &'a [u8]) -> Result<(Header, Self), ReplayError> {
        let mut decoder = Decoder::new();
        match decoder.header(&mut bytes)? {
            Some(header) => Ok((header, Self { decoder, rest: Some(bytes) })),
            None => decoder.finish().and(Err(ReplayError::Truncated)),
        }
    }
}

impl Iterator for Playback<'_> {
    type Item = Result<Input, ReplayError>;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.rest.as_mut()?;
        while let Ok(Some(item)) = self.decoder.item(rest) {
            if let Item::Input(input) = item {
                return Some(Ok(input));
            }
        }
        self.rest = None;
        self.decoder.finish().err().map(Err)
    }
}
