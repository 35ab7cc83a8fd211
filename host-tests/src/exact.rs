//! The judge of "inside a solid": a separating-axis test in integers, with no rounding at all.
//!
//! It works from the corners that a shape was built from, so it trusts neither the baker's planes
//! nor the sweep.

use strafix::{Bounds, Vec3};

type Point = [i128; 3];

/// The convex hull of some points on the position grid.
#[derive(Clone, Debug)]
pub struct Polytope {
    bounds: Bounds,
    /// Every slanted direction that can separate it from a box, and how far it extends that way.
    slabs: Vec<(Point, i128, i128)>,
}

fn point(vector: Vec3) -> Point {
    vector.to_bits().map(i128::from)
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Point, b: Point) -> i128 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Point, b: Point) -> Point {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

impl Polytope {
    /// # Panics
    /// If there are no corners.
    pub fn new(corners: &[Vec3]) -> Self {
        let points: Vec<_> = corners.iter().copied().map(point).collect();
        let mut slabs = Vec::new();
        // A direction can only separate if the corners that gave it are the outermost that way.
        let mut consider = |axis: Point, through: Point| {
            let extents = points.iter().map(|&corner| dot(axis, corner));
            let (low, high) = (extents.clone().min().unwrap(), extents.max().unwrap());
            let slanted = axis.iter().filter(|&&part| part != 0).count() > 1;
            if slanted && [low, high].contains(&dot(axis, through)) {
                slabs.push((axis, low, high));
            }
        };
        for (index, &first) in points.iter().enumerate() {
            for (skipped, &second) in points.iter().enumerate().skip(index + 1) {
                let edge = minus(second, first);
                let others = points[skipped + 1..].iter().map(|&third| minus(third, first));
                for other in [[1, 0, 0], [0, 1, 0], [0, 0, 1]].into_iter().chain(others) {
                    consider(cross(edge, other), first);
                }
            }
        }
        let bounds = corners.iter().copied().map(Bounds::point).reduce(|a, b| a.union(&b));
        Self { bounds: bounds.expect("a polytope has corners"), slabs }
    }

    /// The height of its highest corner.
    pub fn top(&self) -> strafix::Scalar {
        self.bounds.max.z
    }

    /// Whether the box shares a point with it.
    pub fn touches(&self, hull: &Bounds) -> bool {
        self.bounds.overlaps(hull)
            && self.slabs.iter().all(|&(axis, low, high)| {
                let (nearest, farthest) = extent(axis, hull);
                nearest <= high && farthest >= low
            })
    }

    /// Whether the box shares a point with it anywhere on a straight move.
    pub fn touches_along(&self, hull: &Bounds, delta: Vec3) -> bool {
        let (min, max) = (point(self.bounds.min), point(self.bounds.max));
        let axial =
            [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|axis| (axis, dot(axis, min), dot(axis, max)));
        // The shares of the move, as quotients, between which no direction separates the two.
        let (mut enter, mut leave) = ((0, 1), (1, 1));
        for &(axis, low, high) in axial.iter().chain(&self.slabs) {
            let (nearest, farthest) = extent(axis, hull);
            let (from, to, speed) = match dot(axis, point(delta)) {
                0 if nearest > high || farthest < low => return false,
                0 => continue,
                speed @ 1.. => (low - farthest, high - nearest, speed),
                speed => (nearest - high, farthest - low, -speed),
            };
            if is_less(enter, (from, speed)) {
                enter = (from, speed);
            }
            if is_less((to, speed), leave) {
                leave = (to, speed);
            }
        }
        !is_less(leave, enter)
    }
}

fn extent(axis: Point, hull: &Bounds) -> (i128, i128) {
    let (min, max) = (point(hull.min), point(hull.max));
    (0..3).fold((0, 0), |(nearest, farthest), index| {
        let (a, b) = (axis[index] * min[index], axis[index] * max[index]);
        (nearest + a.min(b), farthest + a.max(b))
    })
}

/// Compares two quotients with positive divisors by Euclid's method, whose terms cannot overflow.
fn is_less((a, b): (i128, i128), (c, d): (i128, i128)) -> bool {
    let (left, right) = (a.rem_euclid(b), c.rem_euclid(d));
    if a.div_euclid(b) != c.div_euclid(d) {
        a.div_euclid(b) < c.div_euclid(d)
    } else if left == 0 || right == 0 {
        left < right
    } else {
        is_less((d, right), (b, left))
    }
}
