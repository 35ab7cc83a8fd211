//! Writing a replay.

use super::bits::BitWriter;
use super::block::{Chain, END, TICKS};
use super::inputs::{InputCoder, LONGEST_TICK_BYTES};
use super::{CHECKSUM_INTERVAL, FORMAT_VERSION, Header, MAGIC};
use crate::{Input, Player};

/// A block of ticks ends with their number and the low half of the player's checksum.
pub(super) const TRAILER_BYTES: usize = 5;

/// Writes a replay as it is played, in about 300 bytes of memory. Each method hands the bytes
/// that are ready, if any, to `out`. The [module](super) has an example.
#[derive(Clone, Debug)]
pub struct Recorder {
    chain: Chain,
    coder: InputCoder,
    block: BitWriter,
    ticks_in_block: u8,
}

impl Recorder {
    /// Starts a replay.
    pub fn new(header: &Header, mut out: impl FnMut(&[u8])) -> Self {
        let mut chain = Chain::default();
        out(&MAGIC);
        out(&[FORMAT_VERSION]);
        header.write(&mut chain, &mut out);
        Self { chain, coder: InputCoder::default(), block: BitWriter::default(), ticks_in_block: 0 }
    }

    /// Adds a tick: its input, and the player after it. A replay holds nothing else, so a run in
    /// which the host changed the player between ticks will not verify.
    pub fn record(&mut self, input: Input, player: &Player, mut out: impl FnMut(&[u8])) {
        self.coder.write(input, &mut self.block);
        self.ticks_in_block += 1;
        let full = self.block.room() < LONGEST_TICK_BYTES + TRAILER_BYTES;
        if full || self.ticks_in_block == CHECKSUM_INTERVAL {
            self.end_block(player, &mut out);
        }
    }

    /// Ends the replay, given the player after its last tick.
    pub fn finish(mut self, player: &Player, mut out: impl FnMut(&[u8])) {
        if self.ticks_in_block > 0 {
            self.end_block(player, &mut out);
        }
        self.chain.write(END, &player.checksum().to_le_bytes(), &mut out);
    }

    fn end_block(&mut self, player: &Player, out: &mut dyn FnMut(&[u8])) {
        let mut payload = core::mem::take(&mut self.block).bytes;
        let [a, b, c, d, ..] = player.checksum().to_le_bytes();
        let added = payload.extend_from_slice(&[self.ticks_in_block, a, b, c, d]);
        debug_assert!(added.is_ok());
        self.chain.write(TICKS, &payload, out);
        self.ticks_in_block = 0;
    }
}
