//! The records of a baked world. `docs/formats.md` lays out the bytes.

use crate::collision::{BodyId, Kind, Spawn, Surface};
use crate::math::codec::{half_word, word, words};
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
pub(crate) type NodeBytes = [u8; 4 * NODE_WORDS];
pub(crate) const NODE_WORDS: usize = 5;

#[inline]
fn vector_at(bytes: &[u8], first: usize) -> Vec3 {
    Vec3::from_bits(words(bytes, first))
}

#[inline]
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
    #[inline]
    pub(crate) fn within<T>(self, section: &[T]) -> Option<&[T]> {
        let first = self.first as usize;
        section.get(first..first.checked_add(self.count as usize)?)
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
        let [first, count, id_and_grip] = words(bytes, 6);
        Self {
            bounds: bounds_at(bytes, 0),
            planes: Extent { first: first as u32, count: count as u32 },
            surface: Surface {
                id: id_and_grip as u16,
                grip: Grip::from_bits((id_and_grip >> 16) as u16),
                body: Self::body(bytes),
                kind: match half_word(bytes, 19) {
                    0 => Kind::Solid,
                    1 => Kind::Ladder,
                    2 => Kind::Player,
                    3 => Kind::Water,
                    _ => Kind::Trigger,
                },
            },
        }
    }

    #[inline]
    pub(crate) fn body(bytes: &BrushBytes) -> BodyId {
        BodyId(half_word(bytes, 18))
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
    #[inline]
    pub(crate) fn read(bytes: &BodyBytes) -> Self {
        Self {
            travel: bounds_at(bytes, 0),
            conveyor: Self::conveyor(bytes),
            keyframes: Self::keyframes(bytes),
        }
    }

    #[inline]
    pub(crate) fn conveyor(bytes: &BodyBytes) -> Vec3 {
        vector_at(bytes, 6)
    }

    #[inline]
    pub(crate) fn keyframes(bytes: &BodyBytes) -> Extent {
        Extent { first: word(bytes, 9) as u32, count: word(bytes, 10) as u32 }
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
        Self { time_us: Self::time_us(bytes), offset: vector_at(bytes, 1) }
    }

    #[inline]
    pub(crate) fn time_us(bytes: &KeyframeBytes) -> u32 {
        word(bytes, 0) as u32
    }
}

/// A box on a grid of 4 units, rounded outwards: the lowest corner, then the highest with its bits
/// inverted. That way six comparisons in one direction test an overlap, or a containment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CoarseBox(pub [i16; 6]);

impl CoarseBox {
    #[inline]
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

/// The brush of a node that is not a leaf.
pub(crate) const NO_BRUSH: u32 = u32::MAX;

/// The index of a leaf's brush.
#[inline]
pub(crate) fn node_brush(node: &NodeBytes) -> u32 {
    word(node, 3) as u32
}

/// Nodes are stored parents first. This is where the first one after a node's descendants starts,
/// in words, because an address can be scaled by 4 for free.
#[inline]
pub(crate) fn node_end(node: &NodeBytes) -> u32 {
    word(node, 4) as u32
}
