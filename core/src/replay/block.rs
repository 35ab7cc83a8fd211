//! The framing: a length byte, a kind byte, a payload and a 4-byte check.
//!
//! Each check covers its block and all before it, so damage is found before any of a block is
//! used, and is never mistaken for a desync.

use xxhash_rust::xxh64::xxh64;

const CAPACITY: usize = 256;
const HEAD: usize = 2;
const CHECK: usize = 4;

/// The kinds of block, in the order that they come.
pub(super) const HEADER: u8 = b'H';
pub(super) const TICKS: u8 = b'T';
pub(super) const END: u8 = b'E';

pub(super) type Payload = heapless::Vec<u8, { CAPACITY - HEAD - CHECK }, u8>;

/// The digest of the blocks so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chain(u64);

impl Chain {
    pub fn write(&mut self, kind: u8, payload: &[u8], out: &mut dyn FnMut(&[u8])) {
        out(&[payload.len() as u8, kind]);
        out(payload);
        out(&self.extend(kind, payload));
    }

    fn extend(&mut self, kind: u8, payload: &[u8]) -> [u8; CHECK] {
        self.0 = xxh64(payload, self.0.wrapping_add(kind.into()));
        (self.0 as u32).to_le_bytes()
    }
}

/// Gathers one block at a time from chunks of any size.
#[derive(Clone, Debug, Default)]
pub(super) struct Blocks {
    bytes: heapless::Vec<u8, CAPACITY, u16>,
    chain: Chain,
    /// Where the current block starts, counted from the first block.
    pub offset: u64,
    complete: bool,
}

/// A block is not what its check says.
pub(super) struct Corrupt;

impl Blocks {
    /// Takes bytes until the next block is whole and checked, and then gives its kind.
    pub fn next(&mut self, source: &mut &[u8]) -> Result<Option<u8>, Corrupt> {
        if core::mem::take(&mut self.complete) {
            self.offset += self.bytes.len() as u64;
            self.bytes.clear();
        }
        let Some(&length) = self.bytes.first().or(source.first()) else { return Ok(None) };
        let missing = HEAD + usize::from(length) + CHECK - self.bytes.len();
        let taken = source.split_off(..missing.min(source.len())).unwrap_or_default();
        self.bytes.extend_from_slice(taken).map_err(|_| Corrupt)?;
        if taken.len() < missing {
            return Ok(None);
        }
        let ([_, kind, payload @ ..], check) = self.bytes.split_last_chunk().ok_or(Corrupt)? else {
            return Err(Corrupt);
        };
        self.complete = self.chain.extend(*kind, payload) == *check;
        self.complete.then_some(Some(*kind)).ok_or(Corrupt)
    }

    /// The payload of the block that [`next`](Self::next) completed.
    pub fn payload(&self) -> &[u8] {
        self.bytes.get(HEAD..self.bytes.len().saturating_sub(CHECK)).unwrap_or_default()
    }

    /// The same, with the check behind it: room to read a word at any of its bytes.
    #[inline]
    pub fn padded_payload(&self) -> &[u8] {
        self.bytes.get(HEAD..).unwrap_or_default()
    }
}
