//! Levels: baked bytes, or a host's callbacks.

use core::mem::MaybeUninit;

use strafix::host::conformance;
use strafix::{BodyId, Collision, World};

use crate::callbacks::StrafixCallbacks;
use crate::error::{Failure, StrafixError, StrafixStatus, guarded};
use crate::math::{StrafixBounds, StrafixSpawn, StrafixVec3};
use crate::memory::{array, holds, required};
use crate::trace::{StrafixHit, StrafixSweep};

/// A level. It may be copied, and needs no freeing.
#[repr(C)]
pub struct StrafixWorld {
    tag: u64,
    opaque: [MaybeUninit<u64>; 23],
}

holds!(StrafixWorld, Level, "world", b"sfx.wrld");

pub(crate) enum Level {
    /// The caller keeps the bytes alive.
    Baked(World<'static>),
    Hosted(StrafixCallbacks),
}

impl Level {
    #[inline(always)]
    pub(crate) fn collision(&self) -> &dyn Collision {
        match self {
            Self::Baked(world) => world,
            Self::Hosted(callbacks) => callbacks,
        }
    }

    pub(crate) fn hash(&self) -> u64 {
        match self {
            Self::Baked(world) => world.hash(),
            Self::Hosted(callbacks) => callbacks.hash,
        }
    }

    fn baked(&self) -> Result<&World<'static>, Failure<'static>> {
        match self {
            Self::Baked(world) => Ok(world),
            Self::Hosted(_) => Err(Failure::Invalid("world", "is not a baked one")),
        }
    }
}

/// Checks a baked world, and borrows it: the bytes must stay unchanged while `world` is used. They
/// need no alignment, and may be in flash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_world_from_bytes(
    world: Option<&mut MaybeUninit<StrafixWorld>>,
    bytes: *const u8,
    length: usize,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let baked = World::from_bytes(unsafe { array(bytes, length, "bytes")? });
        StrafixWorld::fill(required!(world), Level::Baked(baked.map_err(Failure::World)?));
        Ok(())
    })
}

/// Fills in a world that asks the host. It copies `callbacks`.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_world_from_callbacks(
    world: Option<&mut MaybeUninit<StrafixWorld>>,
    callbacks: Option<&StrafixCallbacks>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let callbacks = *required!(callbacks);
        callbacks.sweep.ok_or(Failure::Null("callbacks.sweep"))?;
        StrafixWorld::fill(required!(world), Level::Hosted(callbacks));
        Ok(())
    })
}

/// Tests a world's answers against the contract, with 8,000 sweeps that start in `region`.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_world_check(
    world: Option<&StrafixWorld>,
    region: StrafixBounds,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        conformance::check(required!(world).get()?.collision(), region.into())
            .map_err(Failure::Contract)
    })
}

/// A digest of all in the world that can affect a run.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_world_hash(
    world: Option<&StrafixWorld>,
    hash: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        required!(hash).write(required!(world).get()?.hash());
        Ok(())
    })
}

/// One of a baked world's spawns. It fails with `STRAFIX_STATUS_INVALID` past the last.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_world_spawn(
    world: Option<&StrafixWorld>,
    index: usize,
    spawn: Option<&mut MaybeUninit<StrafixSpawn>>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let found = required!(world).get()?.baked()?.spawns().nth(index);
        required!(spawn)
            .write(found.ok_or(Failure::Invalid("index", "is past the last spawn"))?.into());
        Ok(())
    })
}

/// How far a baked world's platform is moved at a time, for drawing it.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_world_body_offset(
    world: Option<&StrafixWorld>,
    body: u16,
    time_us: u64,
    offset: Option<&mut MaybeUninit<StrafixVec3>>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let world = required!(world).get()?.baked()?;
        if usize::from(body) > world.body_count() {
            return Err(Failure::Invalid("body", "is past the last platform"));
        }
        required!(offset).write(world.body_offset(BodyId(body), time_us).into());
        Ok(())
    })
}

/// Sweeps a box or a ray through a world.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_trace(
    world: Option<&StrafixWorld>,
    sweep: Option<&StrafixSweep>,
    hit: Option<&mut MaybeUninit<StrafixHit>>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let found = required!(world).get()?.collision().sweep(&required!(sweep).checked()?);
        required!(hit).write(found.into());
        Ok(())
    })
}
