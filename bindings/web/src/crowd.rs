//! Players who collide.

use strafix::{Event, step_all};
use wasm_bindgen::prelude::*;

use crate::event;
use crate::input::Input;
use crate::player::Player;
use crate::rules::Rules;
use crate::world::World;

/// Up to 1024 players who collide with and stand on each other. It holds copies of them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Crowd {
    players: Vec<strafix::Player>,
    inputs: Vec<strafix::Input>,
    events: Vec<Vec<Event>>,
}

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a player with an idle input, and returns their index.
    pub fn add(&mut self, player: &Player) -> usize {
        self.players.push(player.state);
        self.inputs.push(strafix::Input::IDLE);
        self.events.push(Vec::new());
        self.players.len() - 1
    }

    /// A copy of one player.
    pub fn player(&self, index: usize) -> Result<Player, JsError> {
        Ok(self.players[self.checked(index)?].into())
    }

    #[wasm_bindgen(js_name = setPlayer)]
    pub fn set_player(&mut self, index: usize, player: &Player) -> Result<(), JsError> {
        self.checked(index).map(|index| self.players[index] = player.state)
    }

    /// Sets what one player does from now on.
    #[wasm_bindgen(js_name = setInput)]
    pub fn set_input(&mut self, index: usize, input: &Input) -> Result<(), JsError> {
        self.checked(index).map(|index| self.inputs[index] = input.0)
    }

    /// Advances everyone one tick, in order.
    pub fn step(&mut self, rules: &Rules, world: &World) -> Result<(), JsError> {
        let Self { players, inputs, events } = self;
        events.iter_mut().for_each(Vec::clear);
        Ok(step_all(players, inputs, &rules.0, world.view(), |index, new| {
            events[index].extend(new)
        })?)
    }

    /// What happened to one player during the last tick.
    #[wasm_bindgen(unchecked_return_type = "Event[]")]
    pub fn events(&self, index: usize, rules: &Rules) -> Result<JsValue, JsError> {
        Ok(event::list(&self.events[self.checked(index)?], &rules.0))
    }

    fn checked(&self, index: usize) -> Result<usize, JsError> {
        let missing = || JsError::new(&format!("the crowd has no player {index}"));
        (index < self.players.len()).then_some(index).ok_or_else(missing)
    }
}
