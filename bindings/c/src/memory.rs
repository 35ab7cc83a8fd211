//! The caller's memory: pointers, arrays, strings, buffers, and room for Rust values.

use core::ffi::{CStr, c_char};
use core::mem::MaybeUninit;

use crate::error::{Failure, Result};

/// The argument, unless it is null.
macro_rules! required {
    ($argument:ident) => {
        $argument.ok_or($crate::error::Failure::Null(stringify!($argument)))?
    };
}
pub(crate) use required;

fn check_array<T>(start: *const T, count: usize, name: &'static str) -> Result<'static> {
    if start.is_null() {
        Err(Failure::Null(name))
    } else if core::alloc::Layout::array::<T>(count).is_err() {
        Err(Failure::Invalid(name, "has an impossible length"))
    } else {
        Ok(())
    }
}

pub(crate) unsafe fn array<'a, T>(
    start: *const T,
    count: usize,
    name: &'static str,
) -> Result<'static, &'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(start, count, name)?;
    // SAFETY: the caller vouches for `count` values at `start`.
    Ok(unsafe { core::slice::from_raw_parts(start, count) })
}

pub(crate) unsafe fn array_mut<'a, T>(
    start: *mut T,
    count: usize,
    name: &'static str,
) -> Result<'static, &'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check_array(start, count, name)?;
    // SAFETY: the caller vouches for `count` values at `start`, which nothing else uses.
    Ok(unsafe { core::slice::from_raw_parts_mut(start, count) })
}

pub(crate) unsafe fn text<'a>(
    start: *const c_char,
    name: &'static str,
) -> Result<'static, &'a str> {
    check_array(start, 1, name)?;
    // SAFETY: the caller vouches for a terminated string.
    unsafe { CStr::from_ptr(start) }.to_str().map_err(|_| Failure::Invalid(name, "is not UTF-8"))
}

/// Room for the library to add bytes to. Start it as `{data, capacity, 0, 0}`.
///
/// If they do not fit, the call fails with `STRAFIX_STATUS_SHORT`, sets `needed` and adds nothing:
/// make room and call again.
#[repr(C)]
pub struct StrafixBuffer {
    /// May be null if `capacity` is 0.
    pub data: *mut u8,
    pub capacity: usize,
    /// How much is in use.
    pub length: usize,
    /// The capacity that the last call needed.
    pub needed: usize,
}

impl StrafixBuffer {
    /// Adds all that `produce` gives out, or none of it.
    pub(crate) unsafe fn add<T>(
        &mut self,
        produce: impl FnOnce(&mut dyn FnMut(&[u8])) -> T,
    ) -> Result<'static, T> {
        if self.length > self.capacity {
            return Err(Failure::Invalid("buffer", "has a length above its capacity"));
        }
        // SAFETY: the caller vouches for the capacity.
        let room =
            unsafe { array_mut(self.data.cast::<MaybeUninit<u8>>(), self.capacity, "data")? };
        let mut end = self.length;
        let produced = produce(&mut |bytes| {
            for (slot, &byte) in room.iter_mut().skip(end).zip(bytes) {
                slot.write(byte);
            }
            end += bytes.len();
        });
        self.needed = end;
        if end > self.capacity {
            return Err(Failure::Short { needed: end });
        }
        self.length = end;
        Ok(produced)
    }
}

/// Lets a struct with a `tag` and `opaque` words hold a Rust value. The tag tells a struct that was
/// filled in from one that is zeroed, stale or of another type.
macro_rules! holds {
    ($holder:ty, $value:ty, $name:literal, $tag:literal) => {
        impl $holder {
            const TAG: u64 = u64::from_le_bytes(*$tag);

            pub(crate) fn fill(slot: &mut core::mem::MaybeUninit<Self>, value: $value) {
                const { assert!(size_of::<u64>() + size_of::<$value>() <= size_of::<Self>()) };
                const { assert!(align_of::<$value>() <= align_of::<Self>()) };
                let slot = slot.as_mut_ptr();
                // SAFETY: the value fits, and is aligned.
                unsafe {
                    (&raw mut (*slot).tag).write(Self::TAG);
                    (&raw mut (*slot).opaque).cast::<$value>().write(value);
                }
            }

            #[inline(always)]
            pub(crate) fn get(&self) -> $crate::error::Result<'static, &$value> {
                if self.tag != Self::TAG {
                    return Err($crate::error::Failure::Invalid($name, "is not initialised"));
                }
                // SAFETY: only `fill` writes the tag.
                Ok(unsafe { &*self.opaque.as_ptr().cast::<$value>() })
            }

            #[allow(dead_code, reason = "a world never changes")]
            pub(crate) fn get_mut(&mut self) -> $crate::error::Result<'static, &mut $value> {
                self.get()?;
                // SAFETY: as in `get`.
                Ok(unsafe { &mut *self.opaque.as_mut_ptr().cast::<$value>() })
            }
        }
    };
}
pub(crate) use holds;
