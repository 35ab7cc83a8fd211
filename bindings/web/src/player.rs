//! A player.

use serde_json::json;
use strafix::{Events, RunPhase, Spawn, units};
use wasm_bindgen::prelude::*;

use crate::input::Input;
use crate::rules::Rules;
use crate::world::World;
use crate::{event, js};

/// A player's whole state.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Player {
    pub(crate) state: strafix::Player,
    /// Those of the last tick.
    pub(crate) events: Events,
}

impl From<strafix::Player> for Player {
    fn from(state: strafix::Player) -> Self {
        Self { state, events: Events::default() }
    }
}

#[wasm_bindgen]
impl Player {
    /// A player at rest, with their feet at `position` or else on the world's first spawn.
    #[wasm_bindgen(constructor)]
    pub fn new(
        rules: &Rules,
        world: &World,
        #[wasm_bindgen(unchecked_optional_param_type = "Vec3")] position: Option<Vec<f64>>,
    ) -> Result<Self, JsError> {
        let position = position.as_deref().map_or(Ok(world.view().spawn()), js::to_vector)?;
        let spawn = Spawn { position, ..Spawn::default() };
        Ok(strafix::Player::spawned(spawn, &rules.0, world.view()).into())
    }

    /// Advances one tick, and returns how many `events` it had.
    pub fn step(&mut self, input: &Input, rules: &Rules, world: &World) -> usize {
        self.state.step_into(input.0, &rules.0, world.view(), &mut self.events);
        self.events.len()
    }

    /// What happened during the last tick, in order.
    #[wasm_bindgen(unchecked_return_type = "Event[]")]
    pub fn events(&self, rules: &Rules) -> JsValue {
        event::list(&self.events, &rules.0)
    }

    /// The centre of the hull's bottom face.
    #[wasm_bindgen(getter, unchecked_return_type = "Vec3")]
    pub fn position(&self) -> JsValue {
        js::from_vector(self.state.position)
    }

    #[wasm_bindgen(setter)]
    pub fn set_position(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Vec3")] position: &[f64],
    ) -> Result<(), JsError> {
        js::to_vector(position).map(|position| self.state.position = position)
    }

    /// In units per second.
    #[wasm_bindgen(getter, unchecked_return_type = "Vec3")]
    pub fn velocity(&self) -> JsValue {
        js::from_vector(self.state.velocity)
    }

    #[wasm_bindgen(setter)]
    pub fn set_velocity(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Vec3")] velocity: &[f64],
    ) -> Result<(), JsError> {
        js::to_vector(velocity).map(|velocity| self.state.velocity = velocity)
    }

    /// The horizontal speed: what a speedometer shows.
    #[wasm_bindgen(getter)]
    pub fn speed(&self) -> f64 {
        self.state.speed().to_num()
    }

    /// Ticks stepped so far.
    #[wasm_bindgen(getter)]
    pub fn tick(&self) -> u32 {
        self.state.tick
    }

    #[wasm_bindgen(getter = onGround)]
    pub fn on_ground(&self) -> bool {
        self.state.on_ground
    }

    #[wasm_bindgen(getter = onLadder)]
    pub fn on_ladder(&self) -> bool {
        self.state.on_ladder
    }

    #[wasm_bindgen(getter)]
    pub fn ducked(&self) -> bool {
        self.state.ducked
    }

    /// 0 dry, 1 feet, 2 waist, 3 eyes.
    #[wasm_bindgen(getter = waterLevel)]
    pub fn water_level(&self) -> u8 {
        self.state.water_level
    }

    #[wasm_bindgen(unchecked_return_type = "Run")]
    pub fn run(&self, rules: &Rules) -> JsValue {
        let run = self.state.run;
        let phase = match run.phase {
            RunPhase::NotStarted => "notStarted",
            RunPhase::Running => "running",
            RunPhase::Finished => "finished",
        };
        let seconds = run.elapsed(self.state.tick).duration(&rules.0).as_secs_f64();
        js::from_json(json!({ "phase": phase, "checkpoints": run.checkpoints, "seconds": seconds }))
    }

    /// Adds to the velocity. An upward push takes the player off the ground.
    pub fn push(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Vec3")] velocity: &[f64],
    ) -> Result<(), JsError> {
        js::to_vector(velocity).map(|velocity| self.state.push(velocity))
    }

    /// Pushes away from a blast: at `speed` where it touches the hull, and not at all at `radius`.
    #[wasm_bindgen(js_name = knockBack)]
    pub fn knock_back(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Vec3")] blast: &[f64],
        radius: f64,
        speed: f64,
        rules: &Rules,
    ) -> Result<(), JsError> {
        self.state.knock_back(js::to_vector(blast)?, units(radius), units(speed), &rules.0);
        Ok(())
    }

    /// A digest of the whole state, for finding desyncs.
    pub fn checksum(&self) -> u64 {
        self.state.checksum()
    }

    /// The whole state, as the same 128 bytes on every machine.
    pub fn save(&self) -> Vec<u8> {
        self.state.to_bytes().into()
    }

    /// Rolls back to what `save` gave.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), JsError> {
        *self = strafix::Player::from_bytes(saved)?.into();
        Ok(())
    }
}
