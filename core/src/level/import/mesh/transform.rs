//! Places a glTF node in its parent.

use crate::level::bake::point::Point;

/// Where the three axes go, and then the origin.
#[derive(Clone, Copy)]
pub(super) struct Transform(pub [Point; 4]);

impl Transform {
    pub const IDENTITY: Self =
        Self([Point::AXES[0], Point::AXES[1], Point::AXES[2], Point([0.0; 3])]);

    pub fn from_columns(matrix: [f32; 16]) -> Self {
        Self([0, 4, 8, 12].map(|at| Point([0, 1, 2].map(|row| matrix[at + row].into()))))
    }

    /// The quaternion need not have length 1, which keeps right angles exact in spite of `f32`.
    pub fn from_parts(translation: [f64; 3], [x, y, z, w]: [f64; 4], scale: [f64; 3]) -> Self {
        let (spin, square) = (Point([x, y, z]), x * x + y * y + z * z + w * w);
        let [a, b, c] = [0, 1, 2].map(|index| {
            let (axis, across) = (Point::AXES[index], spin.cross(Point::AXES[index]));
            let change = (across * w + spin.cross(across)).map(|part| 2.0 * part / square);
            (if square == 0.0 { axis } else { axis + change }) * scale[index]
        });
        Self([a, b, c, Point(translation)])
    }

    /// `inner`, and then this.
    pub fn around(&self, inner: &Self) -> Self {
        let [a, b, c, origin] = inner.0;
        Self([self.turn(a), self.turn(b), self.turn(c), self.place(origin)])
    }

    pub fn place(&self, point: Point) -> Point {
        self.turn(point) + self.0[3]
    }

    pub fn mirrors(&self) -> bool {
        self.0[0].cross(self.0[1]).dot(self.0[2]) < 0.0
    }

    fn turn(&self, Point([x, y, z]): Point) -> Point {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }
}
