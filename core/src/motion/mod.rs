//! Moving the hull through the level. Every ruleset shares this.

mod clip;
mod deflect;
mod path;
mod recovery;
mod slide;
mod space;
mod stairs;
mod unstick;

pub(crate) use path::Path;
pub(crate) use space::Space;

/// The 26 ways out of a cell: along one axis, then two, then three, and upward ones first.
const NEIGHBOURS: [[i8; 3]; 26] = {
    let mut table = [[0; 3]; 26];
    let (mut filled, mut candidate) = (0, 0);
    while filled < table.len() {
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
