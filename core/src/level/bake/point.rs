//! Vectors of `f64`, for baking only.

use core::ops::{Add, Index, Mul, Neg, Sub};

/// Corners are snapped to a grid with this many fraction bits, so that offsets are exact sums.
pub(crate) const GRID_BITS: u32 = 20;
const GRID: f64 = (1 << GRID_BITS) as f64;

/// A position or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point(pub [f64; 3]);

impl Point {
    pub const AXES: [Self; 3] =
        [Self([1.0, 0.0, 0.0]), Self([0.0, 1.0, 0.0]), Self([0.0, 0.0, 1.0])];
    /// The furthest that anything may be from the origin, along any axis.
    pub const LIMIT: f64 = 131_071.0;

    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self(self.0.map(change))
    }

    pub fn zip(self, other: Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        Self([combine(self[0], other[0]), combine(self[1], other[1]), combine(self[2], other[2])])
    }

    pub fn dot(self, other: Self) -> f64 {
        self[0] * other[0] + self[1] * other[1] + self[2] * other[2]
    }

    pub fn cross(self, other: Self) -> Self {
        let term = |a: usize, b: usize| self[a] * other[b] - self[b] * other[a];
        Self([term(1, 2), term(2, 0), term(0, 1)])
    }

    pub fn length(self) -> f64 {
        libm::sqrt(self.dot(self))
    }

    /// The size of the largest component.
    pub fn largest(self) -> f64 {
        self[0].abs().max(self[1].abs()).max(self[2].abs())
    }

    /// This direction at length 1, unless it is zero or not finite.
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        length.is_normal().then(|| self.map(|value| value / length))
    }

    pub fn is_finite(self) -> bool {
        self.0.iter().all(|value| value.is_finite())
    }

    /// Whether it is inside the coordinate range, which a NaN is not.
    pub fn is_in_range(self) -> bool {
        self.0.iter().all(|value| value.abs() <= Self::LIMIT)
    }

    pub fn to_grid(self) -> [i64; 3] {
        self.0.map(|value| libm::round(value * GRID) as i64)
    }

    pub fn from_grid(steps: [i64; 3]) -> Self {
        Self(steps.map(|step| step as f64 / GRID))
    }

    pub fn snapped(self) -> Self {
        Self::from_grid(self.to_grid())
    }
}

/// The lowest and highest corner of the box around some points.
pub(crate) fn extremes(points: impl IntoIterator<Item = Point>) -> (Point, Point) {
    let nothing = (Point([f64::INFINITY; 3]), Point([f64::NEG_INFINITY; 3]));
    let grow = |(low, high): (Point, Point), at| (low.zip(at, f64::min), high.zip(at, f64::max));
    points.into_iter().fold(nothing, grow)
}

/// The size of the box around some points.
pub(crate) fn extent(points: impl IntoIterator<Item = Point>) -> Point {
    let (low, high) = extremes(points);
    high - low
}

impl Index<usize> for Point {
    type Output = f64;
    fn index(&self, axis: usize) -> &f64 {
        &self.0[axis]
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        self.map(|value| value * factor)
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        self.map(|value| -value)
    }
}

/// The axis that `normal` lies along, if it does.
pub(super) fn axis_of(normal: Point) -> Option<usize> {
    (0..3).find(|&axis| normal[(axis + 1) % 3] == 0.0 && normal[(axis + 2) % 3] == 0.0)
}
