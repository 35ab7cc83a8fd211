//! Recording replays, and moving about in them.

use strafix::replay::{self, Header, Verified, Verifier};
use wasm_bindgen::prelude::*;

use crate::input::Input;
use crate::player::Player;
use crate::rules::Rules;
use crate::world::World;

/// Seeking simulates fewer ticks than this.
const TICKS_PER_SNAPSHOT: usize = 256;

/// Writes a replay as it is played. Pushes and other changes between ticks are not recorded.
#[wasm_bindgen]
pub struct Recorder {
    recorder: replay::Recorder,
    bytes: Vec<u8>,
    last: strafix::Player,
}

#[wasm_bindgen]
impl Recorder {
    /// Starts from this player.
    #[wasm_bindgen(constructor)]
    pub fn new(player: &Player, rules: &Rules, world: &World) -> Self {
        let (header, mut bytes) = (Header::new(&rules.0, world.hash(), &player.state), Vec::new());
        let recorder = replay::Recorder::new(&header, |new| bytes.extend(new));
        Self { recorder, bytes, last: player.state }
    }

    /// Adds a tick: its input, and the player after it.
    pub fn add(&mut self, input: &Input, player: &Player) {
        self.last = player.state;
        self.recorder.record(input.0, &self.last, |new| self.bytes.extend(new));
    }

    /// A whole replay of the ticks so far. Recording can go on.
    #[wasm_bindgen(js_name = toBytes, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        self.recorder.clone().finish(&self.last, |new| bytes.extend(new));
        bytes
    }
}

/// A replay that has been simulated again, and gave every checksum that it holds.
#[wasm_bindgen]
pub struct Replay {
    run: Verified,
    world_hash: u64,
    inputs: Vec<strafix::Input>,
    speeds: Vec<f32>,
    snapshots: Vec<strafix::Player>,
}

#[wasm_bindgen]
impl Replay {
    /// Throws if the replay is damaged, or desyncs in this world.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], world: &World) -> Result<Self, JsError> {
        let (mut inputs, mut speeds, mut snapshots) = (Vec::new(), Vec::new(), Vec::new());
        let mut verifier = Verifier::new(world.hash());
        verifier.feed(bytes, world.view(), |input, player, _| {
            inputs.push(input);
            speeds.push(player.speed().to_num());
            if inputs.len().is_multiple_of(TICKS_PER_SNAPSHOT) {
                snapshots.push(*player);
            }
        })?;
        let run = *verifier.finish()?;
        snapshots.insert(0, run.start);
        Ok(Self { run, world_hash: world.hash(), inputs, speeds, snapshots })
    }

    /// Whether a file starts as a replay does.
    pub fn recognises(bytes: &[u8]) -> bool {
        bytes.starts_with(&replay::MAGIC)
    }

    #[wasm_bindgen(getter)]
    pub fn ticks(&self) -> usize {
        self.inputs.len()
    }

    /// The rules that it brought.
    pub fn rules(&self) -> Rules {
        Rules(self.run.rules)
    }

    /// Whether it starts at rest on a spawn under exactly `rules`. Only then should its time stand
    /// on a leaderboard, because a replay brings its own rules and start.
    #[wasm_bindgen(js_name = isRecord)]
    pub fn is_record(&self, rules: &Rules, world: &World) -> bool {
        world.hash() == self.world_hash
            && self.run.check_record(world.view(), Some(&rules.0)).is_ok()
    }

    /// The input of a tick, counted from 0.
    pub fn input(&self, tick: usize) -> Option<Input> {
        self.inputs.get(tick).copied().map(Input)
    }

    /// The horizontal speed after each tick.
    pub fn speeds(&self) -> Vec<f32> {
        self.speeds.clone()
    }

    /// The player after this many ticks.
    #[wasm_bindgen(js_name = playerAt)]
    pub fn player_at(&self, ticks: usize, world: &World) -> Result<Player, JsError> {
        if ticks > self.inputs.len() || world.hash() != self.world_hash {
            return Err(JsError::new("that is past the replay's end, or is not its world"));
        }
        let mut player = self.snapshots[ticks / TICKS_PER_SNAPSHOT];
        for &input in &self.inputs[ticks - ticks % TICKS_PER_SNAPSHOT..ticks] {
            player.step(input, &self.run.rules, world.view());
        }
        Ok(player.into())
    }
}
