//! Replays: exact, small, streamed, and never fooled by damage.

use strafix::replay::{
    CHECKSUM_INTERVAL, Decoder, Header, Playback, Recorder, ReplayError, Verified, Verifier,
};
use strafix::rules::Field;
use strafix::technique::workload::Bot;
use strafix::{
    Angle, Buttons, Floor, Input, PHYSICS_VERSION, Player, Preset, Ruleset, Vec3, units,
};

const WORLD: u64 = 0x0123_4567_89ab_cdef;

struct Random(u64);

impl Random {
    fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 32) as u32
    }

    fn within(&mut self, size: i32) -> i32 {
        (self.next() % (2 * size as u32 + 1)) as i32 - size
    }

    /// Any input at all, with changes of every size.
    fn change(&mut self, old: Input) -> Input {
        let mut axis = |old| [old, 0, 127, -127, -128, self.next() as i8][self.next() as usize % 6];
        let (forward, side, up) = (axis(old.forward), axis(old.side), axis(old.up));
        let mut angle = |old| old + Angle(((self.next() as i16) >> (self.next() % 16)) as u16);
        let (pitch, yaw) = (angle(old.pitch), angle(old.yaw));
        let buttons = Buttons::from_bits(self.next() as u8 & 15).unwrap();
        Input { forward, side, up, buttons, pitch, yaw }
    }
}

fn header(ruleset: Ruleset) -> Header {
    Header::new(&ruleset.validate().unwrap(), WORLD, &Player::at(Vec3::whole(3, -5, 1)))
}

/// Records a run in which `meddle` may change the player before each tick.
fn record_with(
    header: &Header,
    inputs: &[Input],
    meddle: impl Fn(&mut Player),
) -> (Vec<u8>, Player) {
    let (mut file, mut player) = (Vec::new(), header.start);
    let rules = header.rules.validate().unwrap();
    let mut recorder = Recorder::new(header, |bytes| file.extend(bytes));
    for &input in inputs {
        meddle(&mut player);
        player.step(input, &rules, &Floor);
        recorder.record(input, &player, |bytes| file.extend(bytes));
    }
    recorder.finish(&player, |bytes| file.extend(bytes));
    (file, player)
}

fn record(header: &Header, inputs: &[Input]) -> Vec<u8> {
    record_with(header, inputs, |_| {}).0
}

fn bot_inputs(ticks: usize) -> Vec<Input> {
    let mut bot = Bot::new(3);
    (0..ticks).map(|_| bot.input()).collect()
}

fn verify_in_chunks(file: &[u8], size: usize) -> Result<Verified, ReplayError> {
    let mut verifier = Verifier::new(WORLD);
    file.chunks(size).try_for_each(|chunk| verifier.feed(chunk, &Floor, |_, _, _| {}))?;
    verifier.finish().copied()
}

fn verify(file: &[u8]) -> Result<Verified, ReplayError> {
    verify_in_chunks(file, usize::MAX)
}

#[test]
fn any_inputs_and_every_preset_come_back_exactly() {
    let (mut random, mut input) = (Random(1), Input::IDLE);
    let lengths = [0, 1, 127, 128, 129, 256, 3000].into_iter().cycle();
    for (preset, ticks) in Preset::ALL.iter().zip(lengths) {
        let inputs: Vec<_> = (0..ticks).map(|_| (input = random.change(input), input).1).collect();
        let header = header(*preset.ruleset);
        let file = record(&header, &inputs);
        let (read, playback) = Playback::new(&file).unwrap();
        assert_eq!(read, header);
        assert_eq!(playback.collect::<Result<Vec<_>, _>>(), Ok(inputs), "{}", preset.name);
    }
}

#[test]
fn the_widest_value_of_every_rule_comes_back_exactly() {
    let mut raw = Ruleset::HL2.to_raw();
    for field in Field::all() {
        let (min, max) = field.range();
        raw[field.index()] = (max.to_raw() - 1).max(min.to_raw());
    }
    let header = Header { rules: Ruleset::from_raw(&raw).unwrap(), ..header(Ruleset::HL2) };
    let mut file = Vec::new();
    Recorder::new(&header, |bytes| file.extend(bytes));
    assert_eq!(Decoder::new().header(&mut &file[..]), Ok(Some(header)));
}

#[test]
fn chunks_of_any_size_verify_alike() {
    let (file, player) = record_with(&header(Ruleset::AHOP), &bot_inputs(700), |_| {});
    for size in [1, 2, 3, 7, 64, 255, 256, 257, file.len()] {
        let run = verify_in_chunks(&file, size).unwrap();
        assert_eq!((run.player, run.ticks), (player, 700));
    }
}

#[test]
fn every_flipped_bit_is_damage_and_never_a_desync() {
    let file = record(&header(Ruleset::HL2), &bot_inputs(140));
    for (index, bit) in (0..file.len()).flat_map(|index| (0..8).map(move |bit| (index, bit))) {
        let mut damaged = file.clone();
        damaged[index] ^= 1 << bit;
        match verify(&damaged).unwrap_err() {
            ReplayError::NotAReplay => assert!(index < 4),
            ReplayError::Format(_) => assert_eq!(index, 4),
            ReplayError::Damaged { offset } => assert!(offset <= index as u64),
            error => assert_eq!(error, ReplayError::Truncated, "byte {index}"),
        }
    }
}

#[test]
fn a_replay_cut_anywhere_or_added_to_is_refused() {
    let file = record(&header(Ruleset::HL2), &bot_inputs(140));
    assert_eq!(verify(&[]), Err(ReplayError::NotAReplay));
    for length in 1..file.len() {
        assert_eq!(verify(&file[..length]), Err(ReplayError::Truncated));
        let played = Playback::new(&file[..length]).and_then(|(_, all)| all.last().unwrap());
        assert_eq!(played, Err(ReplayError::Truncated));
    }
    let longer = [&file[..], &[0]].concat();
    assert!(matches!(verify(&longer), Err(ReplayError::Damaged { .. })));
}

#[test]
fn another_world_and_another_physics_version_only_explain_a_desync() {
    let inputs = [Input::IDLE.forward(); 200];
    let elsewhere = Header { world_hash: 5, ..header(Ruleset::HL2) };
    let later = Header { physics_version: PHYSICS_VERSION + 1, ..header(Ruleset::HL2) };
    for (header, cause) in [
        (elsewhere, ReplayError::World { recorded: 5, given: WORLD }),
        (later, ReplayError::Physics(PHYSICS_VERSION + 1)),
    ] {
        assert_eq!(verify(&record(&header, &inputs)).map(|run| run.ticks), Ok(200));
        let (drifted, _) = record_with(&header, &inputs, |player| player.velocity.y += units(1.0));
        assert_eq!(verify(&drifted), Err(cause));
    }
}

#[test]
fn an_injected_impulse_fails_the_next_checksum() {
    let boost = |player: &mut Player| {
        if player.tick == 300 {
            player.velocity += Vec3::whole(100, 0, 0);
        }
    };
    let (file, _) = record_with(&header(Ruleset::HL2), &[Input::IDLE.forward(); 600], boost);
    let mut verifier = Verifier::new(WORLD);
    let desync = Err(ReplayError::Desync { tick: 384, last_good_tick: 256 });
    assert_eq!(verifier.feed(&file, &Floor, |_, _, _| {}), desync);
    assert_eq!(verifier.feed(&[], &Floor, |_, _, _| {}), desync, "the error is final");
    assert_eq!(verifier.finish().map(|_| ()), desync);
}

/// A hand that sweeps the mouse to and fro, with a tremor of this many steps a tick on both axes.
fn mouse_inputs(ticks: i32, tremor: i32) -> Vec<Input> {
    let (mut random, mut bot, mut view) = (Random(2), Bot::new(1), Input::IDLE);
    let inputs = (0..ticks).map(|tick| {
        let sweep = 20 * ((tick % 100 - 50).abs() - 25);
        view.yaw = view.yaw + Angle((sweep + random.within(tremor)) as u16);
        view.pitch = view.pitch + Angle((sweep / 8 + random.within(tremor)) as u16);
        bot.input().yaw(view.yaw).pitch(view.pitch)
    });
    inputs.collect()
}

#[test]
fn a_minute_of_noisy_mouse_takes_under_three_bytes_a_tick() {
    for (tremor, limit) in [(10, 2.2), (60, 2.6), (180, 3.0)] {
        let file = record(&header(Ruleset::AHOP), &mouse_inputs(4000, tremor));
        let size = file.len() as f64 / 4000.0;
        println!("tremor {tremor}: {size:.2} bytes a tick");
        assert!(size < limit, "tremor {tremor}: {size} bytes a tick");
    }
}

#[test]
fn no_byte_buys_more_than_three_ticks() {
    let empty = record(&header(Ruleset::HL2), &[]).len();
    let ticks = 10 * usize::from(CHECKSUM_INTERVAL);
    let idle = record(&header(Ruleset::HL2), &vec![Input::IDLE; ticks]).len();
    println!("empty: {empty} bytes; idle: {} bytes a tick", (idle - empty) as f64 / ticks as f64);
    assert!(ticks <= 3 * (idle - empty));
}

#[test]
fn the_streams_fit_a_small_microcontroller() {
    assert!(size_of::<Recorder>() <= 320);
    assert!(size_of::<Decoder>() <= 1100);
    assert!(size_of::<Verifier>() <= 2100);
}

type Block = (u8, Vec<u8>);

/// A replay whose blocks are changed and then sealed again, as the format's description says.
fn resealed(file: &[u8], change: impl Fn(&mut Vec<Block>)) -> Vec<u8> {
    let (preamble, mut rest) = file.split_at(5);
    let mut blocks = Vec::new();
    while let [length, kind, tail @ ..] = rest {
        let (payload, tail) = tail.split_at(usize::from(*length));
        blocks.push((*kind, payload.to_vec()));
        rest = &tail[4..];
    }
    change(&mut blocks);
    let (mut file, mut digest) = (preamble.to_vec(), 0_u64);
    for (kind, payload) in blocks {
        digest = xxhash_rust::xxh64::xxh64(&payload, digest.wrapping_add(kind.into()));
        file.extend(
            [&[payload.len() as u8, kind], &payload[..], &digest.to_le_bytes()[..4]].concat(),
        );
    }
    file
}

#[test]
fn sealed_blocks_that_make_no_sense_are_damage() {
    let file = record(&header(Ruleset::HL2), &[Input::IDLE; 10]);
    assert_eq!(resealed(&file, |_| {}), file);
    let ticks: [&[u8]; 4] = [&[], &[0, 0, 0, 0, 0], &[128, 0, 0, 0, 0], &[0, 129, 0, 0, 0, 0]];
    let blocks = ticks.map(|payload| (b'T', payload)).into_iter();
    for (kind, payload) in blocks.chain([(b'H', &[0][..]), (b'E', &[0]), (b'?', &[])]) {
        let forged = resealed(&file, |all| all.insert(all.len() - 1, (kind, payload.into())));
        assert!(matches!(verify(&forged), Err(ReplayError::Damaged { .. })), "{payload:?}");
    }
}

#[test]
fn a_rule_that_a_later_release_appends_is_accepted_only_if_it_is_off() {
    let file = record(&header(Ruleset::HL2), &[]);
    let with_rule = |packed: u8| {
        resealed(&file, |blocks| {
            let count = 4 * (Field::COUNT + 1);
            let after_count = 2 + blocks[0].1[1..].iter().position(|byte| byte & 128 == 0).unwrap();
            blocks[0].1.splice(1..after_count, [count as u8 | 128, (count >> 7) as u8]);
            blocks.insert(blocks.len() - 1, (b'H', vec![packed]));
        })
    };
    assert_eq!(verify(&with_rule(0)), verify(&file));
    assert_eq!(verify(&with_rule(4)), Err(ReplayError::UnknownRules));
}
