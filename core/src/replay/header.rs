//! What a replay holds before its first tick, as a list of packed 32-bit words.

use super::ReplayError;
use super::block::{Chain, Corrupt, HEADER, Payload};
use crate::math::codec::words;
use crate::rules::Field;
use crate::{PHYSICS_VERSION, Player, Rules, Ruleset};

/// The places of the words: the physics version, the number of rules, the world's hash in two,
/// the starting state, then the rules in the order of their ids.
const PHYSICS: usize = 0;
const RULE_COUNT: usize = 1;
const WORLD_HASH: usize = 2;
const START: usize = 4;
const RULES: usize = START + Player::SAVED_LEN / 4;
const WORDS: usize = RULES + Field::COUNT;

const LONGEST_WORD_BYTES: usize = 5;

/// All that a run depends on, apart from its inputs and the world itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The [`PHYSICS_VERSION`] of the release that recorded it.
    pub physics_version: u16,
    /// [`World::hash`](crate::World::hash), or a host's own number for its level.
    pub world_hash: u64,
    /// Every value of the rules.
    pub rules: Ruleset,
    /// The player before the first tick.
    pub start: Player,
}

impl Header {
    /// The header of a run that this release is about to simulate.
    pub fn new(rules: &Rules, world_hash: u64, start: &Player) -> Self {
        Self { physics_version: PHYSICS_VERSION, world_hash, rules: **rules, start: *start }
    }

    pub(super) fn write(&self, chain: &mut Chain, out: &mut dyn FnMut(&[u8])) {
        let [low, high] = words(&self.world_hash.to_le_bytes(), 0);
        let fixed = [self.physics_version.into(), Field::COUNT as i32, low, high];
        let start: [i32; RULES - START] = words(&self.start.to_bytes(), 0);
        let mut rules = [0; Field::COUNT];
        Field::all().zip(self.rules.to_raw()).for_each(|(field, raw)| rules[field.id()] = raw);
        let mut payload = Payload::new();
        for &word in [&fixed[..], &start, &rules].into_iter().flatten() {
            if payload.len() + LONGEST_WORD_BYTES > payload.capacity() {
                chain.write(HEADER, &payload, out);
                payload.clear();
            }
            pack(word as u32, &mut payload);
        }
        chain.write(HEADER, &payload, out);
    }
}

/// The words of a header that have arrived so far.
#[derive(Clone, Debug)]
pub(super) struct HeaderWords {
    /// Rules that an earlier release did not have stay 0, which must mean "as before".
    words: [i32; WORDS],
    count: usize,
    uses_unknown_rules: bool,
}

impl HeaderWords {
    pub const EMPTY: Self = Self { words: [0; WORDS], count: 0, uses_unknown_rules: false };

    /// Takes in a block, and says whether that was the last.
    pub fn extend(&mut self, mut payload: &[u8]) -> Result<bool, Corrupt> {
        while !payload.is_empty() {
            let word = unpack(&mut payload).ok_or(Corrupt)? as i32;
            match self.words.get_mut(self.count) {
                Some(slot) => *slot = word,
                None => self.uses_unknown_rules |= word != 0,
            }
            self.count += 1;
        }
        let expected = RULES + usize::from(self.words[RULE_COUNT] as u16);
        if self.count > expected { Err(Corrupt) } else { Ok(self.count == expected) }
    }

    pub fn parse(&self) -> Result<Header, ReplayError> {
        let physics_version = self.words[PHYSICS] as u16;
        // A later release may allow values that this one does not, and that is the real cause.
        let blamed = |error| match physics_version {
            ..=PHYSICS_VERSION => error,
            later => ReplayError::Physics(later),
        };
        if self.uses_unknown_rules {
            return Err(blamed(ReplayError::UnknownRules));
        }
        let mut raw = [0; Field::COUNT];
        Field::all().zip(&mut raw).for_each(|(field, raw)| *raw = self.words[RULES + field.id()]);
        let rules = Ruleset::from_raw(&raw);
        let start = Player::from_bytes(&self.bytes::<{ Player::SAVED_LEN }>(START));
        Ok(Header {
            physics_version,
            world_hash: u64::from_le_bytes(self.bytes(WORLD_HASH)),
            rules: rules.map_err(|error| blamed(ReplayError::Rules(error)))?,
            start: start.map_err(|error| blamed(ReplayError::Start(error)))?,
        })
    }

    fn bytes<const N: usize>(&self, first_word: usize) -> [u8; N] {
        core::array::from_fn(|index| self.words[first_word + index / 4].to_le_bytes()[index % 4])
    }
}

/// Round fixed-point numbers end in many zero bits. The first byte holds how many groups of 7
/// are dropped, and 5 bits of the rest; later bytes hold 7. A high bit means that more follows.
fn pack(word: u32, payload: &mut Payload) {
    let groups = (word.trailing_zeros() / 7).min(3);
    let mut rest = (u64::from(word >> (7 * groups)) << 2) | u64::from(groups);
    for _ in 0..LONGEST_WORD_BYTES {
        let low = rest as u8 & 0x7f;
        rest >>= 7;
        let pushed = payload.push(low | (u8::from(rest != 0) << 7));
        debug_assert!(pushed.is_ok());
        if rest == 0 {
            break;
        }
    }
}

fn unpack(payload: &mut &[u8]) -> Option<u32> {
    let last = payload.iter().take(LONGEST_WORD_BYTES).position(|byte| byte & 0x80 == 0)?;
    let bytes = payload.split_off(..=last)?;
    let packed = bytes.iter().rev().fold(0, |high, byte| (high << 7) | u64::from(byte & 0x7f));
    Some(((packed >> 2) as u32) << (7 * (packed as u32 & 3)))
}
