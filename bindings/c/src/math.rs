//! Fixed-point numbers as plain integers.

use strafix::{Angle, Bounds, Dir, Spawn, Vec3};

/// One unit, or one unit per second, as a `StrafixScalar`. A unit is an inch.
pub const STRAFIX_UNIT: i32 = 16384;
/// 1 as a `StrafixRatio`.
pub const STRAFIX_RATIO_ONE: i32 = 1073741824;
/// The grip of an ordinary surface. 0 is slick.
pub const STRAFIX_FULL_GRIP: u16 = 32768;

const _: () = assert!(STRAFIX_UNIT == strafix::Scalar::ONE.to_bits());
const _: () = assert!(STRAFIX_RATIO_ONE == strafix::Ratio::ONE.to_bits());
const _: () = assert!(STRAFIX_FULL_GRIP == strafix::Grip::ONE.to_bits());

/// A coordinate or a speed, within 131071 units either way. See `STRAFIX_UNITS`.
pub type StrafixScalar = i32;
/// A share, or a part of a direction. See `STRAFIX_RATIO_ONE`.
pub type StrafixRatio = i32;
/// 65536 steps to the turn. See `STRAFIX_DEGREES`.
pub type StrafixAngle = u16;

/// Right-handed, with z up.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct StrafixVec3 {
    pub x: StrafixScalar,
    pub y: StrafixScalar,
    pub z: StrafixScalar,
}

/// Of length `STRAFIX_RATIO_ONE`, or zero.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct StrafixDir {
    pub x: StrafixRatio,
    pub y: StrafixRatio,
    pub z: StrafixRatio,
}

/// An axis-aligned box.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct StrafixBounds {
    pub min: StrafixVec3,
    pub max: StrafixVec3,
}

/// A place for the feet, and a way to face.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct StrafixSpawn {
    pub position: StrafixVec3,
    pub yaw: StrafixAngle,
}

impl StrafixDir {
    pub(crate) fn to_bits(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }
}

impl From<Vec3> for StrafixVec3 {
    fn from(vector: Vec3) -> Self {
        let [x, y, z] = vector.to_bits();
        Self { x, y, z }
    }
}

impl From<StrafixVec3> for Vec3 {
    fn from(StrafixVec3 { x, y, z }: StrafixVec3) -> Self {
        // The engine's range is symmetric.
        Self::from_bits([x, y, z].map(|bits| bits.max(-i32::MAX)))
    }
}

impl From<Dir> for StrafixDir {
    fn from(direction: Dir) -> Self {
        let [x, y, z] = direction.to_bits();
        Self { x, y, z }
    }
}

impl From<Bounds> for StrafixBounds {
    fn from(Bounds { min, max }: Bounds) -> Self {
        Self { min: min.into(), max: max.into() }
    }
}

impl From<StrafixBounds> for Bounds {
    fn from(StrafixBounds { min, max }: StrafixBounds) -> Self {
        Self::new(min.into(), max.into())
    }
}

impl From<Spawn> for StrafixSpawn {
    fn from(Spawn { position, yaw }: Spawn) -> Self {
        Self { position: position.into(), yaw: yaw.0 }
    }
}

impl From<StrafixSpawn> for Spawn {
    fn from(StrafixSpawn { position, yaw }: StrafixSpawn) -> Self {
        Self { position: position.into(), yaw: Angle(yaw) }
    }
}
