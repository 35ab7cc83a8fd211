//! Each public primitive is within its stated error, at its edges and at random.

use proptest::prelude::*;
use strafix::{Angle, Bounds, Dir, Fixed32, Ratio, Scalar, Vec3, ratio, units};
use strafix_host_tests::reference::{Real, Vector};

use crate::seeded;

const STEP: f64 = 1.0 / 16384.0;

/// Raw bits of every magnitude, and the edges. The most negative value is not a legal one.
fn bits() -> impl Strategy<Value = i32> {
    let edges = [0, 1, 2, 3, 1 << 14, (1 << 30) - 1, 1 << 30, i32::MAX - 1, i32::MAX];
    let size = prop_oneof![
        1 => proptest::sample::select(edges.to_vec()),
        3 => (0..=i32::MAX, 0..31).prop_map(|(bits, shift)| bits >> shift),
    ];
    (size, any::<bool>()).prop_map(|(size, negative)| if negative { -size } else { size })
}

fn vectors() -> impl Strategy<Value = Vec3> {
    [bits(), bits(), bits()].prop_map(Vec3::from_bits)
}

/// `top / bottom` to nearest with ties away from zero, saturated symmetrically.
fn nearest(top: i128, bottom: i128) -> i32 {
    let size = (2 * top.abs() + bottom.abs()) / (2 * bottom.abs());
    (size.min(i32::MAX.into()) * top.signum() * bottom.signum()) as i32
}

#[test]
fn sine_and_cosine_are_within_3e_9_at_every_angle() {
    for steps in 0..=u16::MAX {
        let (sin, cos) = Angle(steps).sin_cos();
        let (true_sin, true_cos) = libm::sincos(f64::from(steps) * std::f64::consts::TAU / 65536.0);
        assert!((sin.real() - true_sin).abs() < 3e-9, "sine of {steps}");
        assert!((cos.real() - true_cos).abs() < 3e-9, "cosine of {steps}");
    }
}

#[test]
fn the_symmetries_of_the_circle_are_exact() {
    for angle in (0..=u16::MAX).map(Angle) {
        let (sin, cos) = angle.sin_cos();
        assert_eq!((-angle).sin_cos(), (-sin, cos), "{angle:?}");
        assert_eq!((angle + Angle::QUARTER).sin_cos(), (cos, -sin), "{angle:?}");
        assert_eq!((Angle::QUARTER - angle).sin_cos(), (cos, sin), "{angle:?}");
    }
}

#[test]
fn every_angle_survives_degrees_and_a_direction() {
    for angle in (0..=u16::MAX).map(Angle) {
        assert_eq!(angle.to_degrees(), f64::from(angle.steps()) * 360.0 / 65536.0);
        assert_eq!(Angle::from_degrees(angle.to_degrees() + 0.002), angle);
        assert_eq!(Angle::from_degrees(angle.to_degrees() - 0.002), angle);
        let (sin, cos) = angle.sin_cos();
        assert_eq!(Angle::towards(units(900.0).times(cos), units(900.0).times(sin)), angle);
    }
    for degrees in -720..=720 {
        let steps = libm::round(f64::from(degrees) * 65536.0 / 360.0) as i64;
        assert_eq!(Angle::degrees(degrees), Angle(steps as u16), "{degrees}");
    }
}

#[test]
fn conversions_saturate_and_read_nan_as_zero() {
    assert_eq!([units(1e9), units(-1e9), units(f64::NAN)], [Scalar::MAX, -Scalar::MAX, units(0.0)]);
    assert_eq!([ratio(9.0), ratio(-9.0), ratio(f64::NAN)], [Ratio::MAX, -Ratio::MAX, Ratio::ZERO]);
    assert_eq!(Vec3::whole(i32::MIN, 0, i32::MAX).to_bits(), [-i32::MAX, 0, i32::MAX]);
    assert_eq!(Dir::from_f64([0.0; 3]), Dir::ZERO);
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn sums_are_exact_or_saturate(a in bits(), b in bits()) {
        let (x, y) = (Scalar::from_bits(a), Scalar::from_bits(b));
        prop_assert_eq!(x.plus(y).to_bits(), nearest(i128::from(a) + i128::from(b), 1));
        prop_assert_eq!(x.minus(y).to_bits(), nearest(i128::from(a) - i128::from(b), 1));
        prop_assert_eq!((x.negated().to_bits(), x.size().to_bits()), (-a, a.abs()));
    }

    #[test]
    fn products_are_rounded_once_to_nearest(a in bits(), b in bits()) {
        let (x, exact) = (Scalar::from_bits(a), i128::from(a) * i128::from(b));
        prop_assert_eq!(x.times(Ratio::from_bits(b)).to_bits(), nearest(exact, 1 << 30));
        prop_assert_eq!(x.times(Scalar::from_bits(b)).to_bits(), nearest(exact, 1 << 14));
    }

    #[test]
    fn shares_are_rounded_once_and_limited_to_one(a in bits(), b in bits()) {
        let share = Scalar::from_bits(a).share_of(Scalar::from_bits(b)).to_bits();
        let exact = match b {
            0 => if a < 0 { -1 << 30 } else { 1 << 30 },
            _ => nearest(i128::from(a) << 30, b.into()).clamp(-1 << 30, 1 << 30),
        };
        prop_assert_eq!(share, exact);
    }

    #[test]
    fn conversions_give_the_nearest_value(a in bits(), offset in -0.49..0.49) {
        prop_assert_eq!(units((f64::from(a) + offset) * STEP).to_bits(), a);
        prop_assert_eq!(ratio((f64::from(a) + offset) / f64::from(1 << 30)).to_bits(), a);
    }

    #[test]
    fn lengths_are_within_half_a_step_and_5e_9(vector in vectors()) {
        let square: i128 = vector.to_bits().iter().map(|&bits| i128::from(bits).pow(2)).sum();
        prop_assert_eq!(i128::from(vector.length_squared().to_bits()), square);
        let exact = Vector::from(vector).length();
        prop_assert!((vector.length().real() - exact).abs() <= STEP / 2.0 + 5e-9 * exact);
    }

    #[test]
    fn directions_are_within_6e_9(vector in vectors()) {
        let exact = Vector::from(vector).unit();
        for direction in [vector.direction(), Dir::from_f64(vector.to_f64())] {
            prop_assert!((Vector::from(direction.to_f64()) - exact).largest() < 6e-9);
            prop_assert_eq!(Dir::from_bits(direction.to_bits()), Some(direction));
        }
        prop_assert_eq!((-vector).direction(), -vector.direction());
    }

    #[test]
    fn only_zero_and_unit_vectors_are_directions(vector in vectors(), excess in 3e-6..0.4) {
        prop_assume!(!vector.is_zero());
        for scale in [1.0 - excess, 1.0 + excess] {
            let parts = (Vector::from(vector).unit() * scale).to_array();
            prop_assert_eq!(Dir::from_bits(parts.map(|part| ratio(part).to_bits())), None);
        }
    }

    #[test]
    fn dot_products_are_exact(vector in vectors(), other in vectors()) {
        let direction = other.direction();
        let pairs = vector.to_bits().into_iter().zip(direction.to_bits());
        let exact: i128 = pairs.map(|(a, b)| i128::from(a) * i128::from(b)).sum();
        prop_assert_eq!(i128::from(vector.dot(direction).to_bits()), exact);
    }

    #[test]
    fn a_direction_times_a_length_is_rounded_once(other in vectors(), length in bits()) {
        let direction = other.direction();
        let legal = length.clamp(-i32::MAX + (1 << 13), i32::MAX - (1 << 13));
        let exact = direction.to_bits().map(|part| nearest(i128::from(part) * i128::from(legal), 1 << 30));
        prop_assert_eq!(direction.times(Scalar::from_bits(length)).to_bits(), exact);
    }

    #[test]
    fn the_angle_towards_a_point_is_the_nearest(x in bits(), y in bits()) {
        let exact = libm::atan2(y.into(), x.into()) * 65536.0 / std::f64::consts::TAU;
        let found = Angle::towards(Scalar::from_bits(x), Scalar::from_bits(y));
        prop_assert!(libm::remainder(f64::from(found.0) - exact, 65536.0).abs() < 0.5001);
    }

    #[test]
    fn boxes_overlap_and_contain_as_their_intervals_do(ends in [[-3..3, 0..3, -3..3, 0..3], [-3..3, 0..3, -3..3, 0..3], [-3..3, 0..3, -3..3, 0..3]]) {
        let corner = |pick: fn([i32; 4]) -> i32| Vec3::from_bits(ends.map(pick).map(|end| 4 * end));
        let a = Bounds::new(corner(|end| end[0]), corner(|end| end[0] + end[1]));
        let b = Bounds::new(corner(|end| end[2]), corner(|end| end[2] + end[3]));
        let overlap = ends.iter().all(|&[a, long, b, wide]| a <= b + wide && b <= a + long);
        let contain = ends.iter().all(|&[a, long, b, wide]| a <= b && b + wide <= a + long);
        prop_assert_eq!((a.overlaps(&b), a.contains(&b)), (overlap, contain));
        prop_assert_eq!(a.centre() + a.centre(), a.min + a.max);
        let lowest = corner(|end| end[0].min(end[2]));
        prop_assert_eq!(a.union(&b), Bounds::new(lowest, corner(|end| (end[0] + end[1]).max(end[2] + end[3]))));
    }
}
