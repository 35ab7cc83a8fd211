//! Messages, and their bytes on the wire.

use crate::math::codec::checksum;

/// The most bytes that one message carries.
pub const MAX_PAYLOAD: usize = 192;

const HEAD_LEN: usize = 2;
const CHECK_LEN: usize = 4;
const MAX_FRAME: usize = HEAD_LEN + MAX_PAYLOAD + CHECK_LEN;
const MAX_STUFFED: usize = cobs::max_encoding_length(MAX_FRAME);

/// What a host and a device say to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message<'a> {
    /// To the device: forget any other replay, for a new one follows.
    Begin,
    /// To the device: the replay's next bytes.
    Chunk(&'a [u8]),
    /// To the device: that was all of it.
    End,
    /// Answers `Begin` and `Chunk`: send the next message.
    Ready,
    /// The answer is not ready yet.
    Working,
    /// A damaged frame arrived: send it again.
    Repeat,
    /// Answers `End`: the device reached every checksum that the replay holds.
    Verified {
        /// How many ticks it played.
        ticks: u64,
        /// Its own player's [`checksum`](crate::Player::checksum) after them.
        checksum: u64,
    },
    /// Ends the transfer, and says why.
    Refused(&'a str),
    /// Part of the device's log.
    Log(&'a [u8]),
    /// The device's verdict on itself, after booting or crashing.
    Health {
        /// Whether all is well.
        passed: bool,
    },
}

/// A message on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame<'a> {
    /// The host counts its messages from 0, wrapping round, and each answer echoes the count.
    pub sequence: u8,
    /// What it says.
    pub message: Message<'a>,
}

/// Bytes that were not a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damaged;

impl<'a> Frame<'a> {
    /// Passes the frame's bytes to `send`, with the payload cut to [`MAX_PAYLOAD`].
    pub fn send<T>(self, send: impl FnOnce(&[u8]) -> T) -> T {
        let mut plain = heapless::Vec::<u8, MAX_FRAME>::new();
        let mut put = |kind: u8, parts: &[&[u8]]| {
            plain.extend([kind, self.sequence]);
            plain.extend(parts.iter().copied().flatten().copied().take(MAX_PAYLOAD));
        };
        match self.message {
            Message::Begin => put(b'B', &[]),
            Message::Chunk(bytes) => put(b'C', &[bytes]),
            Message::End => put(b'E', &[]),
            Message::Ready => put(b'r', &[]),
            Message::Working => put(b'w', &[]),
            Message::Repeat => put(b'a', &[]),
            Message::Verified { ticks, checksum } => {
                put(b'v', &[&ticks.to_le_bytes(), &checksum.to_le_bytes()]);
            }
            Message::Refused(why) => put(b'x', &[why.as_bytes()]),
            Message::Log(bytes) => put(b'l', &[bytes]),
            Message::Health { passed } => put(b'h', &[&[passed.into()]]),
        }
        plain.extend(check(&plain));
        // The leading zero parts this frame from any noise before it.
        let mut wire = [0; MAX_STUFFED + 2];
        let length = cobs::encode(&plain, &mut wire[1..]);
        send(&wire[..length + 2])
    }

    fn read(stuffed: &'a mut [u8]) -> Option<Self> {
        let length = cobs::decode_in_place(stuffed).ok()?;
        let (body, sent_check) = stuffed.get(..length)?.split_last_chunk()?;
        let (&[kind, sequence], payload) =
            body.split_first_chunk().filter(|_| check(body) == *sent_check)?;
        let message = match (kind, payload) {
            (b'B', []) => Message::Begin,
            (b'C', _) => Message::Chunk(payload),
            (b'E', []) => Message::End,
            (b'r', []) => Message::Ready,
            (b'w', []) => Message::Working,
            (b'a', []) => Message::Repeat,
            (b'v', _) => {
                let (ticks, checksum) = payload.split_first_chunk()?;
                let checksum = u64::from_le_bytes(checksum.try_into().ok()?);
                Message::Verified { ticks: u64::from_le_bytes(*ticks), checksum }
            }
            // The cut at `MAX_PAYLOAD` may have split a character.
            (b'x', _) => Message::Refused(payload.utf8_chunks().next().map_or("", |s| s.valid())),
            (b'l', _) => Message::Log(payload),
            (b'h', &[passed]) => Message::Health { passed: passed == 1 },
            _ => return None,
        };
        Some(Self { sequence, message })
    }
}

fn check(body: &[u8]) -> [u8; CHECK_LEN] {
    (checksum(body) as u32).to_le_bytes()
}

/// Finds the frames in a stream of bytes.
///
/// ```
/// use strafix::link::{Deframer, Frame, Message};
/// let frame = Frame { sequence: 7, message: Message::Chunk(b"any \0 bytes") };
/// let mut deframer = Deframer::default();
/// let wire = frame.send(<[u8]>::to_vec);
/// let found = wire.iter().filter(|&&byte| deframer.push(byte) == Some(Ok(frame)));
/// assert_eq!(found.count(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct Deframer {
    stuffed: [u8; MAX_STUFFED],
    /// Counts the bytes that did not fit, too.
    length: usize,
}

impl Default for Deframer {
    fn default() -> Self {
        Self { stuffed: [0; MAX_STUFFED], length: 0 }
    }
}

impl Deframer {
    /// Takes the next byte, and returns the frame that it ends, if it ends one.
    pub fn push(&mut self, byte: u8) -> Option<Result<Frame<'_>, Damaged>> {
        if byte != 0 {
            if let Some(slot) = self.stuffed.get_mut(self.length) {
                *slot = byte;
            }
            self.length = self.length.saturating_add(1);
            return None;
        }
        let length = core::mem::take(&mut self.length);
        (length > 0).then(|| self.stuffed.get_mut(..length).and_then(Frame::read).ok_or(Damaged))
    }
}
