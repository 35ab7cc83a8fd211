//! The device's end of the line.

use core::fmt::Write;

use super::frame::{Damaged, Deframer, Frame, MAX_PAYLOAD, Message};
use crate::Collision;
use crate::replay::{ReplayError, Verifier};

/// Even the slowest chip then speaks several times a second.
const TICKS_BETWEEN_SIGNS_OF_LIFE: u8 = 64;

const LOST: Message<'_> = Message::Refused("part of the replay never arrived; send it again");

/// Verifies the replays that a host sends, in about 2 KB of memory. The [module](super) has an
/// example.
pub struct Server<'a> {
    level: &'a dyn Collision,
    world_hash: u64,
    deframer: Deframer,
    verifier: Verifier,
    /// The last message that was taken, unless no transfer is open.
    sequence: Option<u8>,
    /// Whether that was `End`.
    ended: bool,
}

impl<'a> Server<'a> {
    /// A server for replays of `level`, whose hash is `world_hash`.
    pub fn new(level: &'a dyn Collision, world_hash: u64) -> Self {
        let (deframer, verifier) = (Deframer::default(), Verifier::new(world_hash));
        Self { level, world_hash, deframer, verifier, sequence: None, ended: false }
    }

    /// Takes the next byte from the host, and passes any answer to `send`. Only the last byte of a
    /// message takes more than a few instructions.
    pub fn receive(&mut self, byte: u8, send: &mut dyn FnMut(&[u8])) {
        let Frame { sequence, message } = match self.deframer.push(byte) {
            None => return,
            Some(Ok(frame)) => frame,
            Some(Err(Damaged)) => {
                return Frame { sequence: 0, message: Message::Repeat }.send(send);
            }
        };
        let mut answer = |message: Message<'_>| Frame { sequence, message }.send(&mut *send);
        // A message comes again when its answer was lost. It must not count twice.
        let is_repeat = self.sequence == Some(sequence);
        let is_next = self.sequence == Some(sequence.wrapping_sub(1)) && !self.ended;
        let outcome = match message {
            Message::Begin => {
                self.verifier = Verifier::new(self.world_hash);
                Ok(Message::Ready)
            }
            Message::Chunk(bytes) if is_next || is_repeat => {
                let mut ticks = (0..TICKS_BETWEEN_SIGNS_OF_LIFE).rev().cycle();
                let bytes = if is_next { bytes } else { &[] };
                let fed = self.verifier.feed(bytes, self.level, |_, _, _| {
                    if ticks.next() == Some(0) {
                        answer(Message::Working);
                    }
                });
                fed.map(|()| Message::Ready)
            }
            Message::End if is_next || is_repeat => (self.verifier.finish())
                .map(|run| Message::Verified { ticks: run.ticks, checksum: run.player.checksum() }),
            Message::Chunk(_) | Message::End => return answer(LOST),
            // An echo of our own answer, which a terminal on the line may send.
            _ => return,
        };
        (self.sequence, self.ended) = (Some(sequence), message == Message::End);
        match outcome {
            Ok(message) => answer(message),
            Err(error) => refuse(error, answer),
        }
    }

    /// Call this when the host has been silent for some seconds. If that cut a replay off, it says
    /// so to `send`.
    pub fn hang_up(&mut self, send: &mut dyn FnMut(&[u8])) {
        self.deframer = Deframer::default();
        if let Some(sequence) = self.sequence.take().filter(|_| !self.ended) {
            Frame { sequence, message: LOST }.send(send);
        }
    }
}

// Apart, so that the text is off the stack while ticks run.
fn refuse(error: ReplayError, answer: impl FnOnce(Message<'_>)) {
    let mut why = heapless::String::<MAX_PAYLOAD>::new();
    // The start of a reason that does not fit is still worth sending.
    _ = write!(why, "{error}");
    answer(Message::Refused(&why));
}
