//! The clock, the mouse and the camera.

use std::time::Duration;

use strafix::host;
use wasm_bindgen::prelude::*;

use crate::input::Input;
use crate::js;
use crate::player::Player;
use crate::rules::Rules;

/// Says how many ticks each frame owes.
#[wasm_bindgen]
pub struct Clock(host::Clock);

#[wasm_bindgen]
impl Clock {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &Rules) -> Self {
        Self(host::Clock::new(&rules.0))
    }

    /// Adds a frame's time, up to a quarter of a second, and returns how many ticks to step now.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        self.0.advance(Duration::from_nanos((seconds * 1e9).round() as u64))
    }

    /// How far to draw from the tick before last to the last, from 0 up to 1.
    #[wasm_bindgen(getter)]
    pub fn blend(&self) -> f64 {
        self.0.blend()
    }
}

/// The view, in degrees, kept finer than an input so that slow mouse movement is not lost.
#[wasm_bindgen]
pub struct Look(host::Look);

#[wasm_bindgen]
impl Look {
    /// Looks level along `yaw`.
    #[wasm_bindgen(constructor)]
    pub fn new(yaw: f64) -> Self {
        Self(host::Look { yaw, ..host::Look::default() })
    }

    #[wasm_bindgen(getter)]
    pub fn yaw(&self) -> f64 {
        self.0.yaw
    }

    #[wasm_bindgen(getter)]
    pub fn pitch(&self) -> f64 {
        self.0.pitch
    }

    /// Turns by these degrees, and keeps the pitch within the rules' limit.
    pub fn turn(&mut self, right: f64, down: f64, rules: &Rules) {
        self.0.degrees_per_count = 1.0;
        self.0.turn(right, down, &rules.0);
    }

    /// Sets the input's yaw and pitch.
    pub fn aim(&self, input: &mut Input) {
        input.0 = self.0.aim(input.0);
    }

    /// Call after each tick: turns the view if the player teleported or respawned.
    pub fn follow(&mut self, player: &Player) {
        self.0.follow(&player.events);
    }
}

/// The eyes between ticks. They ease over stairs and sudden ducks, and cut at a teleport.
#[wasm_bindgen]
pub struct Camera(host::Camera);

#[wasm_bindgen]
impl Camera {
    #[wasm_bindgen(constructor)]
    pub fn new(player: &Player, rules: &Rules) -> Self {
        Self(host::Camera::new(&player.state, &rules.0))
    }

    /// Call after each tick.
    pub fn follow(&mut self, player: &Player, rules: &Rules) {
        self.0.follow(&player.state, &player.events, &rules.0);
    }

    /// Where the eyes are at a clock's `blend`.
    #[wasm_bindgen(unchecked_return_type = "Vec3")]
    pub fn eye(&self, blend: f64) -> JsValue {
        js::from_vector(self.0.eye(blend))
    }
}
