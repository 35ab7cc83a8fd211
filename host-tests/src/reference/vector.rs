//! Vectors of doubles.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A position, velocity or direction. Z is up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

pub const fn vector(x: f64, y: f64, z: f64) -> Vector {
    Vector { x, y, z }
}

pub const ZERO: Vector = vector(0.0, 0.0, 0.0);
pub const UP: Vector = vector(0.0, 0.0, 1.0);

impl Vector {
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn cross(self, other: Self) -> Self {
        vector(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    pub fn length(self) -> f64 {
        libm::sqrt(self.dot(self))
    }

    /// This direction at length 1; zero stays zero.
    pub fn unit(self) -> Self {
        if self == ZERO { ZERO } else { self / self.length() }
    }

    /// The horizontal part.
    pub fn flat(self) -> Self {
        self.with_z(0.0)
    }

    pub fn with_z(self, z: f64) -> Self {
        Self { z, ..self }
    }

    pub fn map(self, mut each: impl FnMut(f64) -> f64) -> Self {
        vector(each(self.x), each(self.y), each(self.z))
    }

    pub fn zip(self, other: Self, each: impl Fn(f64, f64) -> f64) -> Self {
        vector(each(self.x, other.x), each(self.y, other.y), each(self.z, other.z))
    }

    /// The size of the largest component.
    pub fn largest(self) -> f64 {
        self.x.abs().max(self.y.abs()).max(self.z.abs())
    }

    pub fn to_array(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }
}

impl From<[f64; 3]> for Vector {
    fn from([x, y, z]: [f64; 3]) -> Self {
        vector(x, y, z)
    }
}

impl From<strafix::Vec3> for Vector {
    fn from(fixed: strafix::Vec3) -> Self {
        fixed.to_f64().into()
    }
}

impl From<strafix::Dir> for Vector {
    fn from(fixed: strafix::Dir) -> Self {
        Self::from(fixed.to_f64()).unit()
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, f64::add)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, f64::sub)
    }
}

impl Neg for Vector {
    type Output = Self;
    fn neg(self) -> Self {
        self.map(f64::neg)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        self.map(|value| value * factor)
    }
}

impl Div<f64> for Vector {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        self.map(|value| value / divisor)
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// Reads one of the core's numbers as the double of the same value.
pub trait Real {
    fn real(self) -> f64;
}

macro_rules! real {
    ($($fixed:ty),+) => {$(
        impl Real for $fixed {
            fn real(self) -> f64 {
                f64::from(self.to_bits()) / f64::from(1_u32 << Self::FRAC_NBITS)
            }
        }
    )+};
}

real!(strafix::Scalar, strafix::Ratio, strafix::TickMs, strafix::Grip, strafix::Length);
