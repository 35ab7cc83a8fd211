//! The faces that a hull is up against, and the ways that they leave open.

use super::clip::ROUNDING;
use crate::math::{Dir, Fixed32, Scalar, Vec3};

/// What is left of a vector among some faces.
#[derive(Clone, Copy)]
pub(crate) struct Confined {
    pub vector: Vec3,
    /// The faces that it runs along. Zero stands for none.
    pub along: [Dir; 2],
}

/// The nearest vector that points into none of `faces`: along one, along the crease of two, or zero.
pub(crate) fn confined(vector: Vec3, faces: &[Dir]) -> Confined {
    // Normals are rounded too, which shows at the highest speeds.
    let slack = ROUNDING.plus(vector.largest() >> 24).negated();
    let is_open = |way: &Confined| {
        faces.iter().all(|face| way.along.contains(face) || way.vector.along(*face) >= slack)
    };
    let along_one =
        |&face: &Dir| Confined { vector: pressed_to(vector, face), along: [face, Dir::ZERO] };
    let along_two = |first: Dir, second: Dir| {
        let crease = first.cross(second).normalised();
        Confined { vector: along_crease(vector, crease), along: [first, second] }
    };
    let creases = faces.iter().enumerate().flat_map(|(index, &first)| {
        faces.iter().take(index).map(move |&second| along_two(first, second))
    });
    (faces.iter().rev().map(along_one).find(is_open))
        .or_else(|| creases.filter(is_open).max_by_key(|way| way.vector.length_squared()))
        .unwrap_or(Confined { vector: Vec3::ZERO, along: [Dir::ZERO; 2] })
}

pub(super) fn along_crease(vector: Vec3, crease: Dir) -> Vec3 {
    crease.times(vector.along(crease))
}

/// `vector` without any part that points into `face`.
pub(super) fn pressed_to(vector: Vec3, face: Dir) -> Vec3 {
    vector.advanced(face, vector.along(face).min(Scalar::ZERO).negated())
}

/// As many of `items` as fit. Unlike `collect`, it cannot panic.
pub(super) fn listed<T, const N: usize>(items: impl Iterator<Item = T>) -> heapless::Vec<T, N> {
    let mut list = heapless::Vec::new();
    items.for_each(|item| _ = list.push(item));
    list
}
