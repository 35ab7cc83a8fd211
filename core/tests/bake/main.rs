//! Worlds built in code.

#![cfg(feature = "bake")]

mod exactness;
mod refusals;
mod seams;

use strafix::bake::Builder;

type Point = [f64; 3];

fn baked(build: impl FnOnce(&mut Builder)) -> Vec<u8> {
    let mut builder = Builder::new();
    build(&mut builder);
    builder.bake().unwrap()
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn minus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

fn cross(a: Point, b: Point) -> Point {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

/// Numbers from -1 to 1.
fn noise(mut seed: u64) -> impl FnMut() -> f64 {
    move || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        f64::from((seed >> 32) as i32) / f64::from(i32::MAX)
    }
}
