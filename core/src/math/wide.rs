//! Exact 64-bit products, and the way back to 32 bits.

/// The exact product.
#[inline]
pub(crate) const fn mul_wide(a: i32, b: i32) -> i64 {
    // ARMv6-M, recognised by its lack of atomics, has no long multiply, and the library routine
    // takes twice the instructions of four 16-bit products.
    if cfg!(all(target_arch = "arm", not(target_has_atomic = "32"))) {
        mul_by_halves(a, b)
    } else {
        a as i64 * b as i64
    }
}

#[inline(never)]
pub(super) const fn mul_by_halves(a: i32, b: i32) -> i64 {
    // Half of all products are by a component of an axial normal, or of a level velocity.
    if a == 0 || b == 0 {
        return 0;
    }
    let (a_low, a_high, b_low, b_high) = (a & 0xffff, a >> 16, b & 0xffff, b >> 16);
    let low = a_low as u32 * b_low as u32;
    let first = a_high * b_low + (low >> 16) as i32;
    let second = a_low * b_high + (first & 0xffff);
    let high = a_high * b_high + (first >> 16) + (second >> 16);
    ((high as i64) << 32) | (((second as u32) << 16) | (low & 0xffff)) as i64
}

/// `value / 2^shift`, to nearest with ties away from zero.
#[inline]
pub(crate) fn rounded(value: i64, shift: u32) -> i64 {
    (value + (value >> 63) + (1 << (shift - 1))) >> shift
}

/// Narrows symmetrically, so that the most negative value never occurs.
#[inline]
pub(super) fn saturated(value: i64) -> i32 {
    const MAX: i64 = i32::MAX as i64;
    if (value.wrapping_add(MAX) as u64) <= 2 * MAX as u64 {
        value as i32
    } else {
        out_of_range((value >> 32) as i32)
    }
}

#[cold]
pub(super) fn out_of_range(sign: i32) -> i32 {
    if sign < 0 { -i32::MAX } else { i32::MAX }
}

#[inline]
pub(super) fn sum_of_squares([x, y, z]: [i32; 3]) -> u64 {
    mul_wide(x, x) as u64 + mul_wide(y, y) as u64 + mul_wide(z, z) as u64
}
