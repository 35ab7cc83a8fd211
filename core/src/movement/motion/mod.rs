//! Moving the hull through the level. Every ruleset shares this.

mod clip;
mod deflect;
mod faces;
mod follow;
mod let_down;
mod lip;
mod opening;
mod recovery;
mod slide;
mod stairs;
mod unstick;

pub(crate) use let_down::let_down;
pub(crate) use lip::detour;

use crate::math::{Scalar, Vec3};

/// For each axis, `ahead` or `behind` as its sign says, or 0.
fn by_signs(signs: &[i8; 3], ahead: Scalar, behind: Scalar) -> Vec3 {
    let mut vector = [0; 3];
    for (component, &sign) in vector.iter_mut().zip(signs) {
        *component = if sign > 0 { ahead } else { behind }.to_bits() * i32::from(sign.abs());
    }
    Vec3::from_bits(vector)
}

/// The 26 ways out of a cell: along one axis, then two, then three, and upward ones first. The last
/// entry stays put.
static NEIGHBOURS: [[i8; 3]; 27] = {
    let mut table = [[0; 3]; 27];
    let (mut filled, mut candidate) = (0, 0);
    while filled < table.len() - 1 {
        let (axes, digits) = (candidate / 27 + 1, (candidate % 27) as i8);
        let [x, y, z] = [1 - digits % 3, 1 - digits / 3 % 3, 1 - digits / 9];
        if (x.abs() + y.abs() + z.abs()) as usize == axes {
            table[filled] = [x, y, z];
            filled += 1;
        }
        candidate += 1;
    }
    table
};
