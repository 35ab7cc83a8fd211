//! Turns a Quake 3 patch, a grid of quadratic Bézier surfaces, into triangles.

use alloc::vec::Vec;

use crate::level::bake::point::Point;
use crate::level::import::level::Triangle;
use crate::level::import::options::Placement;

/// How far a straight piece may be from its curve.
const SAG: f64 = 2.0;
const MOST_PIECES: f64 = 8.0;

pub(super) fn triangles(
    rows: &[Vec<Point>],
    placement: Placement,
) -> Result<Vec<Triangle>, &'static str> {
    let width = rows.first().map_or(0, Vec::len);
    let is_whole = |count: usize| count >= 3 && count % 2 == 1;
    if !is_whole(rows.len()) || !is_whole(width) || rows.iter().any(|row| row.len() != width) {
        return Err("a patch needs a full grid, with an odd number of points each way");
    }
    let place = |row: &Vec<Point>| row.iter().map(|&point| placement.place(point)).collect();
    let rows: Vec<Vec<Point>> = rows.iter().map(place).collect();
    if !rows.iter().flatten().all(|point| point.is_in_range()) {
        return Err("the patch reaches beyond 131071 units from the origin");
    }
    let grid = subdivided_and_turned(&subdivided_and_turned(&rows));
    let quads = grid.windows(2).flat_map(|pair| pair[0].windows(2).zip(pair[1].windows(2)));
    let halves = quads.flat_map(|(a, b)| [[a[0], a[1], b[1]], [a[0], b[1], b[0]]]);
    Ok(halves.map(|corners| corners.map(|corner| corner.0)).collect())
}

/// Samples every row's curves at the same places, and makes the samples the new rows.
fn subdivided_and_turned(rows: &[Vec<Point>]) -> Vec<Vec<Point>> {
    let mut samples = alloc::vec![rows.iter().map(|row| row[0]).collect()];
    for first in (0..rows[0].len() - 2).step_by(2) {
        let curves = || rows.iter().map(|row| [row[first], row[first + 1], row[first + 2]]);
        let sag = curves().map(sag).fold(0.0, f64::max);
        let pieces = libm::ceil(libm::sqrt(sag / SAG)).clamp(1.0, MOST_PIECES);
        for piece in 1..=pieces as u32 {
            let (t, s) = (f64::from(piece) / pieces, (pieces - f64::from(piece)) / pieces);
            let point = |[a, b, c]: [Point; 3]| (a * (s * s) + c * (t * t)) + b * (2.0 * s * t);
            samples.push(curves().map(point).collect());
        }
    }
    samples
}

/// How far the middle of a curve is from the middle of its chord.
fn sag([a, b, c]: [Point; 3]) -> f64 {
    (b * 2.0 - (a + c)).length() / 4.0
}
