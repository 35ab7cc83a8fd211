//! Stepping, shoving and saving players.

use core::mem::MaybeUninit;

use strafix::{Player, Scalar, step_all};

use crate::error::{Failure, StrafixError, StrafixStatus, guarded};
use crate::event::StrafixEvents;
use crate::math::{StrafixScalar, StrafixSpawn, StrafixVec3};
use crate::memory::{StrafixBuffer, array, array_mut, required};
use crate::rules::StrafixRules;
use crate::state::{StrafixInput, StrafixPlayer, Twin};
use crate::world::StrafixWorld;

/// The length of a saved player.
pub const STRAFIX_SAVED_BYTES: usize = 128;

const _: () = assert!(STRAFIX_SAVED_BYTES == Player::SAVED_LEN);

/// Fills in a player at rest, out of any solid, and on the ground if it is in reach. A null `spawn`
/// is the world's first.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_player_spawn(
    player: Option<&mut MaybeUninit<StrafixPlayer>>,
    spawn: Option<&StrafixSpawn>,
    rules: Option<&StrafixRules>,
    world: Option<&StrafixWorld>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let (rules, world) = (required!(rules).get()?, required!(world).get()?.collision());
        let spawn = spawn.map(|&spawn| spawn.into()).or_else(|| world.respawn_point());
        let spawned = Player::spawned(spawn.unwrap_or_default(), rules, world);
        required!(player).write(Twin::of(spawned));
        Ok(())
    })
}

/// Advances one tick. `events` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_player_step(
    player: Option<&mut StrafixPlayer>,
    input: StrafixInput,
    rules: Option<&StrafixRules>,
    world: Option<&StrafixWorld>,
    events: Option<&mut MaybeUninit<StrafixEvents>>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let (rules, world) = (required!(rules).get()?, required!(world).get()?.collision());
        let happened = required!(player).get_mut()?.step(*input.get()?, rules, world);
        if let Some(events) = events.map(StrafixEvents::emptied)
            && !happened.is_empty()
        {
            events.extend(&happened);
        }
        Ok(())
    })
}

/// Advances players who collide with each other, in order: up to 1024, or 32 on bare metal. Each
/// array has `count` entries, and `events` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_step_all(
    players: *mut StrafixPlayer,
    inputs: *const StrafixInput,
    count: usize,
    rules: Option<&StrafixRules>,
    world: Option<&StrafixWorld>,
    events: *mut MaybeUninit<StrafixEvents>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        if count > strafix::MAX_PLAYERS {
            return Err(Failure::Crowd(strafix::CrowdError::TooManyPlayers));
        }
        let (rules, world) = (required!(rules).get()?, required!(world).get()?.collision());
        let players = Twin::all_mut(unsafe { array_mut(players, count, "players")? })?;
        let inputs = Twin::all(unsafe { array(inputs, count, "inputs")? })?;
        let events = unsafe { array_mut(events, count, "events") }.unwrap_or_default();
        for slot in &mut *events {
            StrafixEvents::emptied(slot);
        }
        let stepped = step_all(players, inputs, rules, world, |index, happened| {
            if let Some(slot) = events.get_mut(index) {
                // SAFETY: it was emptied above.
                unsafe { slot.assume_init_mut() }.extend(happened);
            }
        });
        stepped.map_err(Failure::Crowd)
    })
}

/// Adds to the velocity. An upward push takes the player off the ground or a ladder.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_player_push(
    player: Option<&mut StrafixPlayer>,
    velocity: StrafixVec3,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        required!(player).get_mut()?.push(velocity.into());
        Ok(())
    })
}

/// Pushes the player away from a blast: at `speed` where it touches the hull, falling evenly to
/// nothing at `radius`. Walls do not shield.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_player_knock_back(
    player: Option<&mut StrafixPlayer>,
    blast: StrafixVec3,
    radius: StrafixScalar,
    speed: StrafixScalar,
    rules: Option<&StrafixRules>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let [radius, speed] = [radius, speed].map(Scalar::from_bits);
        required!(player).get_mut()?.knock_back(
            blast.into(),
            radius,
            speed,
            required!(rules).get()?,
        );
        Ok(())
    })
}

/// Adds `STRAFIX_SAVED_BYTES` to `saved`: the whole state, the same on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_player_save(
    player: Option<&StrafixPlayer>,
    saved: Option<&mut StrafixBuffer>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let bytes = required!(player).get()?.to_bytes();
        unsafe { required!(saved).add(|out| out(&bytes)) }
    })
}

/// Fills in a player from what `strafix_player_save` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_player_restore(
    player: Option<&mut MaybeUninit<StrafixPlayer>>,
    bytes: *const u8,
    length: usize,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let restored = Player::from_bytes(unsafe { array(bytes, length, "bytes")? });
        required!(player).write(Twin::of(restored.map_err(Failure::Save)?));
        Ok(())
    })
}

/// A digest of the whole state, for finding desyncs.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_player_checksum(
    player: Option<&StrafixPlayer>,
    checksum: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        required!(checksum).write(required!(player).get()?.checksum());
        Ok(())
    })
}
