//! Readers of untrusted bytes. Whatever one accepts must then play without a panic or a hang.

use std::sync::LazyLock;

use strafix::replay::{self, Header, Playback, Recorder, Verified, Verifier};
use strafix::{Input, Player, Preset, Rules, Spawn, Vec3, World};
use xxhash_rust::xxh64::xxh64;

use super::invariants::EveryBrush;
use crate::generate::{Case, Draw, Range, inputs, seeded_bytes};

/// A room with water, a ladder, triggers and a platform, about the origin.
static PLAYGROUND: LazyLock<Vec<u8>> = LazyLock::new(|| crate::generate::playground().bake());

pub(super) fn playground() -> World<'static> {
    World::from_bytes(&PLAYGROUND).expect("the baker's own bytes are a world")
}

/// Bytes that a reader refuses must be refused in words.
pub(super) fn accepted<T>(result: Result<T, impl std::fmt::Display>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()
}

/// A preset and keys that depend on nothing but `seed`.
fn play(mut player: Player, world: &World, seed: u64, ticks: usize) {
    let bytes = seeded_bytes(seed, 128);
    let draw = &mut Draw::new(&bytes);
    let rules: Rules = draw.pick(Preset::ALL).ruleset.validate().expect("presets are valid");
    for input in inputs(draw, ticks) {
        let mut without_tree = player;
        without_tree.step(input, &rules, &EveryBrush(world));
        player.step(input, &rules, world);
        assert_eq!(player, without_tree, "the tree hides a brush");
        assert_eq!(Player::from_bytes(&player.to_bytes()), Ok(player));
    }
}

/// A saved player. Returns whether it was accepted.
pub fn state(bytes: &[u8]) -> bool {
    let Some(player) = accepted(Player::from_bytes(bytes)) else { return false };
    assert_eq!(player.to_bytes(), bytes, "two encodings of one player");
    play(player, &playground(), player.checksum(), 8);
    true
}

/// A replay. Its blocks are given valid checks first, or a fuzzer would get no farther than those.
/// Returns whether its header was accepted.
pub fn replay(bytes: &[u8]) -> bool {
    let _ = accepted(replay::verify(bytes, &playground()));
    let bytes = with_valid_checks(bytes);
    let Some((header, playback)) = accepted(Playback::new(&bytes)) else { return false };
    let verify_in = |size: usize| {
        let mut verifier = Verifier::new(header.world_hash);
        let feed = |chunk| verifier.feed(chunk, &playground(), |_, _, _| {});
        bytes.chunks(size).try_for_each(feed).and_then(|()| verifier.finish().copied())
    };
    assert_eq!(verify_in(bytes.len()), verify_in(7), "the size of the chunks matters");
    if let Some(rules) = accepted(header.rules.validate()) {
        let inputs: Vec<_> = playback.map_while(accepted).take(256).collect();
        let verified = recorded_and_verified(&rules, header.start, &inputs, &playground());
        let _ = accepted(verified.check_record(&playground(), None));
    }
    true
}

fn with_valid_checks(bytes: &[u8]) -> Vec<u8> {
    let (mut bytes, mut chain) = (bytes.to_vec(), 0_u64);
    let mut rest = bytes.get_mut(replay::MAGIC.len() + 1..).unwrap_or_default();
    while let Some(&mut length) = rest.first_mut()
        && let Some([_, kind, payload @ .., a, b, c, d]) =
            rest.split_off_mut(..usize::from(length) + 6)
    {
        chain = xxh64(payload, chain.wrapping_add((*kind).into()));
        [*a, *b, *c, *d] = (chain as u32).to_le_bytes();
    }
    bytes
}

/// The replay of a run, and the player at its end.
fn record(rules: &Rules, mut player: Player, inputs: &[Input], world: &World) -> (Vec<u8>, Player) {
    let mut file = Vec::new();
    let header = Header::new(rules, world.hash(), &player);
    let mut recorder = Recorder::new(&header, |bytes| file.extend(bytes));
    for &input in inputs {
        player.step(input, rules, world);
        recorder.record(input, &player, |bytes| file.extend(bytes));
    }
    recorder.finish(&player, |bytes| file.extend(bytes));
    (file, player)
}

/// # Panics
/// Unless the run's replay verifies, and gives back its rules, inputs and end.
pub fn recorded_and_verified(
    rules: &Rules,
    start: Player,
    inputs: &[Input],
    world: &World,
) -> Verified {
    let (file, end) = record(rules, start, inputs, world);
    let verified = replay::verify(&file, world).expect("a fresh replay verifies");
    assert_eq!((verified.rules, verified.start, verified.player), (*rules, start, end));
    let read: Result<Vec<_>, _> = Playback::new(&file).expect("it has just verified").1.collect();
    assert_eq!(read.as_deref(), Ok(inputs));
    verified
}

/// A baked world, with its checksum made valid. Returns whether it was accepted.
pub fn world(bytes: &[u8]) -> bool {
    let _ = accepted(World::from_bytes(bytes));
    let Some((body, _)) = bytes.split_last_chunk::<8>() else { return false };
    let sealed = [body, &xxh64(body, 0).to_le_bytes()].concat();
    let Some(world) = accepted(World::from_bytes(&sealed)) else { return false };
    let in_brushes =
        world.brushes(0).map(|brush| Spawn { position: brush.bounds.centre(), ..Spawn::default() });
    for (spawn, index) in world.spawns().take(2).chain(in_brushes.step_by(5).take(3)).zip(0..) {
        let player = Player { velocity: Vec3::whole(400, 0, 0), ..Player::at(spawn.position) };
        play(player, &world, world.hash().wrapping_add(index), 6);
    }
    true
}

/// Files that the binary readers accept, each with its reader's name.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let mut samples = vec![("world", PLAYGROUND.clone())];
    for seed in 0..3 {
        let case = Case::from_seed(seed, Range::Playable);
        let start = Player::spawned(
            playground().spawns().next().expect("it has one"),
            &case.rules,
            &playground(),
        );
        let (replay, end) = record(&case.rules, start, &case.inputs.repeat(3), &playground());
        samples.extend([
            ("world", case.plan.bake()),
            ("replay", replay),
            ("state", end.to_bytes().to_vec()),
        ]);
    }
    samples
}
