//! Gives a baked brush its faces back, for drawing.

use alloc::vec::Vec;

use super::point::{Point, extent};
use crate::Brush;

/// Bevels, and the rim of a flat brush, leave slivers narrower than this.
const NARROWEST: f64 = 1.0 / 32.0;
/// A corner this far in front of a plane still counts as on it.
const ON_PLANE: f64 = 1e-6;

/// The outline of each of a brush's faces, anticlockwise from outside.
///
/// ```
/// use strafix::{Bounds, Brush, Surface, Vec3};
/// let cube = Brush::cuboid(Bounds::new(Vec3::ZERO, Vec3::whole(8, 8, 8)), Surface::SOLID);
/// let faces = strafix::bake::faces(&cube);
/// assert_eq!((faces.len(), faces[0].len()), (6, 4));
/// ```
pub fn faces(brush: &Brush<'_>) -> Vec<Vec<[f64; 3]>> {
    let (low, high) = (Point(brush.bounds.min.to_f64()), Point(brush.bounds.max.to_f64()));
    let axial = Point::AXES.map(|axis| [(axis, high.dot(axis)), (-axis, -low.dot(axis))]);
    let slanted = brush.planes().map(|plane| (Point(plane.normal.to_f64()), plane.offset.to_num()));
    let planes: Vec<(Point, f64)> = axial.into_iter().flatten().chain(slanted).collect();
    let face = |index: usize| {
        let square = square_on(planes[index], (low + high) * 0.5, (high - low).length());
        let others = planes[..index].iter().chain(&planes[index + 1..]);
        let outline = without_repeats(others.fold(square.into(), clipped));
        is_wide(&outline).then(|| outline.iter().map(|corner| corner.snapped().0).collect())
    };
    (0..planes.len()).filter_map(face).collect()
}

fn square_on((normal, offset): (Point, f64), near: Point, size: f64) -> [Point; 4] {
    let centre = near - normal * ((near.dot(normal) - offset) / normal.dot(normal));
    let other = Point::AXES[if normal[2].abs() < 0.9 { 2 } else { 0 }];
    let u = other.cross(normal).unit().unwrap_or_default() * size;
    let v = normal.cross(u);
    [centre + u + v, centre - u + v, centre - u - v, centre + u - v]
}

fn clipped(outline: Vec<Point>, &(normal, offset): &(Point, f64)) -> Vec<Point> {
    let mut kept = Vec::with_capacity(outline.len() + 1);
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let [start, end] = [from, to].map(|corner| corner.dot(normal) - offset);
        if start <= ON_PLANE {
            kept.push(from);
        }
        if (start > ON_PLANE) != (end > ON_PLANE) {
            kept.push(from + (to - from) * (start / (start - end)).clamp(0.0, 1.0));
        }
    }
    kept
}

fn without_repeats(mut outline: Vec<Point>) -> Vec<Point> {
    let is_repeat = |a: Point, b: Point| (a - b).largest() < NARROWEST / 4.0;
    outline.dedup_by(|a, b| is_repeat(*a, *b));
    if outline.len() > 1 && is_repeat(outline[0], outline[outline.len() - 1]) {
        outline.pop();
    }
    outline
}

fn is_wide(outline: &[Point]) -> bool {
    let fan = outline.windows(2).map(|pair| (pair[0] - outline[0]).cross(pair[1] - outline[0]));
    let area = fan.map(Point::length).sum::<f64>() / 2.0;
    outline.len() >= 3 && area > NARROWEST * extent(outline.iter().copied()).largest()
}
