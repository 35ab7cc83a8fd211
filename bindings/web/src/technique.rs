//! Bots that perform the techniques.

use strafix::Angle;
use strafix::technique::{self, Technique};
use wasm_bindgen::prelude::*;

use crate::input::Input;
use crate::player::Player;
use crate::rules::Rules;
use crate::world::World;

/// Runs up to speed, and then performs a technique.
#[wasm_bindgen]
pub struct Performer(technique::Performer);

#[wasm_bindgen]
impl Performer {
    /// `heading` is the yaw to travel along, in degrees.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Technique")] technique: &str,
        heading: f64,
    ) -> Result<Self, JsError> {
        let technique = match technique {
            "bunnyHop" => Technique::BunnyHop,
            "strafeHop" => Technique::StrafeHop,
            "abh" => Technique::Abh,
            "ash" => Technique::Ash,
            "afh" => Technique::Afh,
            _ => {
                return Err(JsError::new(
                    "the techniques are bunnyHop, strafeHop, abh, ash and afh",
                ));
            }
        };
        Ok(Self(technique::Performer::new(technique, Angle::from_degrees(heading))))
    }

    /// Changes the heading.
    pub fn steer(&mut self, heading: f64) {
        self.0.heading = Angle::from_degrees(heading);
    }

    /// The input for the player's next tick. Call it once a tick.
    pub fn input(&mut self, player: &Player, rules: &Rules, world: &World) -> Input {
        Input(self.0.input(&player.state, &rules.0, world.view()))
    }
}
