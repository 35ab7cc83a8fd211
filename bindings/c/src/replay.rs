//! Recording, playing and verifying replays.

use core::mem::MaybeUninit;

use strafix::replay::{Header, Playback, Recorder, Verifier};

use crate::error::{Failure, StrafixError, StrafixStatus, guarded};
use crate::memory::{StrafixBuffer, array, holds, required};
use crate::rules::StrafixRules;
use crate::state::{StrafixInput, StrafixPlayer, Twin};
use crate::world::{Level, StrafixWorld};

/// Writes a replay as it is played. Between calls, the caller may take the bytes out of the buffer
/// and set its length to 0; 1024 bytes are then always enough.
#[repr(C)]
pub struct StrafixRecorder {
    tag: u64,
    opaque: [MaybeUninit<u64>; 47],
}

holds!(StrafixRecorder, Recorder, "recorder", b"sfx.recd");

/// Reads a replay's inputs.
#[repr(C)]
pub struct StrafixPlayback {
    tag: u64,
    opaque: [MaybeUninit<u64>; 159],
}

holds!(StrafixPlayback, Playback<'static>, "playback", b"sfx.play");

/// A run whose inputs gave every checksum that its replay holds.
#[repr(C)]
pub struct StrafixVerified {
    pub ticks: u64,
    /// After the last tick. Its `run` has the time.
    pub player: StrafixPlayer,
    /// It starts at rest on a baked world's spawn, under the required rules. Only then should its
    /// time stand on a leaderboard, because a replay brings its own rules and start.
    pub is_record: bool,
}

/// Starts a replay from this player, and adds its first bytes to `replay`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_recorder_start(
    recorder: Option<&mut MaybeUninit<StrafixRecorder>>,
    player: Option<&StrafixPlayer>,
    rules: Option<&StrafixRules>,
    world: Option<&StrafixWorld>,
    replay: Option<&mut StrafixBuffer>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let (recorder, hash) = (required!(recorder), required!(world).get()?.hash());
        let header = Header::new(required!(rules).get()?, hash, required!(player).get()?);
        StrafixRecorder::fill(recorder, unsafe {
            required!(replay).add(|out| Recorder::new(&header, out))?
        });
        Ok(())
    })
}

/// Adds a tick: its input, and the player after it. Pushes and other changes are not recorded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_recorder_add(
    recorder: Option<&mut StrafixRecorder>,
    input: StrafixInput,
    player: Option<&StrafixPlayer>,
    replay: Option<&mut StrafixBuffer>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let (recorder, input) = (required!(recorder).get_mut()?, *input.get()?);
        // A copy does the work, so that a call which finds no room can be made again.
        let (mut advanced, player) = (recorder.clone(), required!(player).get()?);
        unsafe { required!(replay).add(|out| advanced.record(input, player, out))? };
        *recorder = advanced;
        Ok(())
    })
}

/// Adds the end of the replay, given the player after its last tick. The recorder is then spent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_recorder_finish(
    recorder: Option<&mut StrafixRecorder>,
    player: Option<&StrafixPlayer>,
    replay: Option<&mut StrafixBuffer>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let (recorder, player) = (required!(recorder), required!(player).get()?);
        let last = recorder.get()?.clone();
        unsafe { required!(replay).add(|out| last.finish(player, out))? };
        recorder.tag = 0;
        Ok(())
    })
}

/// Simulates a replay again, and checks it. A null `required` accepts any unchanged preset as a
/// record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_replay_verify(
    bytes: *const u8,
    length: usize,
    world: Option<&StrafixWorld>,
    required: Option<&StrafixRules>,
    verified: Option<&mut MaybeUninit<StrafixVerified>>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let (bytes, level) = (unsafe { array(bytes, length, "bytes")? }, required!(world).get()?);
        let ruleset = required.map(StrafixRules::get).transpose()?.map(|rules| rules.ruleset());
        let mut verifier = Verifier::new(level.hash());
        verifier.feed(bytes, level.collision(), |_, _, _| {}).map_err(Failure::Replay)?;
        let run = verifier.finish().map_err(Failure::Replay)?;
        let is_record =
            matches!(level, Level::Baked(world) if run.check_record(world, ruleset).is_ok());
        required!(verified).write(StrafixVerified {
            ticks: run.ticks,
            player: Twin::of(run.player),
            is_record,
        });
        Ok(())
    })
}

/// Fills in a replay's rules and its starting player. It borrows the bytes while `playback` is
/// used, and does not verify them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_playback_start(
    playback: Option<&mut MaybeUninit<StrafixPlayback>>,
    bytes: *const u8,
    length: usize,
    rules: Option<&mut MaybeUninit<StrafixRules>>,
    player: Option<&mut MaybeUninit<StrafixPlayer>>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let (playback, rules, player) = (required!(playback), required!(rules), required!(player));
        let (header, inputs) =
            Playback::new(unsafe { array(bytes, length, "bytes")? }).map_err(Failure::Replay)?;
        StrafixRules::fill(rules, header.rules.validate().map_err(Failure::Rules)?);
        StrafixPlayback::fill(playback, inputs);
        player.write(Twin::of(header.start));
        Ok(())
    })
}

/// Sets `more` to whether the replay has another tick and, if so, fills in its input.
#[unsafe(no_mangle)]
pub extern "C" fn strafix_playback_next(
    playback: Option<&mut StrafixPlayback>,
    input: Option<&mut MaybeUninit<StrafixInput>>,
    more: Option<&mut MaybeUninit<bool>>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let (input, more) = (required!(input), required!(more));
        let next = required!(playback).get_mut()?.next().transpose().map_err(Failure::Replay)?;
        more.write(next.is_some());
        if let Some(next) = next {
            input.write(Twin::of(next));
        }
        Ok(())
    })
}
