//! The records of a baked world. `docs/formats.md` lays out the bytes.

use crate::codec::{half_word, three_words, word};
use crate::collision::{BodyId, Kind, Spawn, Surface};
use crate::math::{Angle, Bounds, Grip, Scalar, Vec3, units};

pub(crate) const MAGIC: [u8; 4] = *b"SFXW";
/// The magic, the version and the count of tree nodes. What follows, up to the tree, is hashed.
pub(crate) const PREAMBLE_WORDS: usize = 3;
/// Brushes, planes, spawns, triggers, bodies and keyframes.
pub(crate) const CONTENT_SECTIONS: usize = 6;

/// Moving brushes stay this near to the origin, so that no sweep overflows when moved with them.
pub(crate) const MOVING_LIMIT: Scalar = units(65_000.0);

pub(crate) type BrushBytes = [u8; 40];
pub(crate) type SpawnBytes = [u8; 16];
pub(crate) type ActionBytes = [u8; 24];
pub(crate) type BodyBytes = [u8; 44];
pub(crate) type KeyframeBytes = [u8; 16];
pub(crate) type NodeBytes = [u8; 16];

#[inline(always)]
fn vector_at(bytes: &[u8], first: usize) -> Vec3 {
    match bytes.get(4 * first..).and_then(<[u8]>::first_chunk) {
        Some(bytes) => Vec3::from_bits(three_words(bytes)),
        None => Vec3::ZERO,
    }
}

#[inline(always)]
fn bounds_at(bytes: &[u8], first: usize) -> Bounds {
    Bounds::new(vector_at(bytes, first), vector_at(bytes, first + 3))
}

/// A run of records in another section.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub first: u32,
    pub count: u32,
}

impl Extent {
    #[inline(always)]
    pub(crate) fn within<T>(self, section: &[T]) -> Option<&[T]> {
        section.get(self.first as usize..)?.get(..self.count as usize)
    }
}

pub(crate) struct BrushRecord {
    pub bounds: Bounds,
    pub planes: Extent,
    pub surface: Surface,
}

impl BrushRecord {
    #[inline(always)]
    pub(crate) fn read(bytes: &BrushBytes) -> Self {
        Self {
            bounds: bounds_at(bytes, 0),
            planes: Extent { first: word(bytes, 6) as u32, count: word(bytes, 7) as u32 },
            surface: Surface {
                id: half_word(bytes, 16),
                grip: Grip::from_bits(half_word(bytes, 17)),
                body: BodyId(half_word(bytes, 18)),
                kind: match bytes[38] {
                    0 => Kind::Solid,
                    1 => Kind::Ladder,
                    2 => Kind::Player,
                    3 => Kind::Water,
                    _ => Kind::Trigger,
                },
            },
        }
    }

    pub(crate) fn to_words(&self) -> [i32; 10] {
        let ([a, b, c], [d, e, f]) = (self.bounds.min.to_bits(), self.bounds.max.to_bits());
        let Surface { id, grip, body, kind } = self.surface;
        let pair = |low: u16, high: u16| (u32::from(low) | (u32::from(high) << 16)) as i32;
        let (first, count) = (self.planes.first as i32, self.planes.count as i32);
        [a, b, c, d, e, f, first, count, pair(id, grip.to_bits()), pair(body.0, kind as u16)]
    }
}

pub(crate) fn read_spawn(bytes: &SpawnBytes) -> Spawn {
    Spawn { position: vector_at(bytes, 0), yaw: Angle(half_word(bytes, 6)) }
}

pub(crate) struct BodyRecord {
    /// Holds the offset of every keyframe.
    pub travel: Bounds,
    pub conveyor: Vec3,
    pub keyframes: Extent,
}

impl BodyRecord {
    #[inline(always)]
    pub(crate) fn read(bytes: &BodyBytes) -> Self {
        Self {
            travel: bounds_at(bytes, 0),
            conveyor: vector_at(bytes, 6),
            keyframes: Extent { first: word(bytes, 9) as u32, count: word(bytes, 10) as u32 },
        }
    }
}

/// A point on a platform's route. The platform goes from each to the next at a steady speed, and
/// the last, which must have the first's offset, starts the route again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Keyframe {
    /// When it is reached, in microseconds: 0 for the first, and rising.
    pub time_us: u32,
    /// How far the platform's brushes are moved then.
    pub offset: Vec3,
}

impl Keyframe {
    pub(crate) fn read(bytes: &KeyframeBytes) -> Self {
        Self { time_us: word(bytes, 0) as u32, offset: vector_at(bytes, 1) }
    }
}

/// A box on a grid of 4 units, rounded outwards: the lowest corner, then the highest with its bits
/// inverted. That way six comparisons in one direction test an overlap, or a containment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CoarseBox(pub [i16; 6]);

impl CoarseBox {
    #[inline(always)]
    pub(crate) fn around(bounds: &Bounds) -> Self {
        let cell = |value: Scalar| (value.to_bits() >> 16) as i16;
        let Bounds { min, max } = *bounds;
        Self([cell(min.x), cell(min.y), cell(min.z), !cell(max.x), !cell(max.y), !cell(max.z)])
    }

    pub(crate) fn of_node(node: &NodeBytes) -> Self {
        Self(core::array::from_fn(|index| half_word(node, index) as i16))
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(&outer, inner)| outer <= inner)
    }
}

/// Nodes are stored parents first. A leaf's link is its brush's index with the bits inverted, and
/// any other link is the index of the node after its descendants.
#[inline(always)]
pub(crate) fn node_link(node: &NodeBytes) -> i32 {
    node.last_chunk().map_or(0, |&link| i32::from_le_bytes(link))
}
