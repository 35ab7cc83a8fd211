//! Events as objects.

use serde_json::{Value, json};
use strafix::{Event, Rules, Scalar};
use wasm_bindgen::JsValue;

pub fn list(events: &[Event], rules: &Rules) -> JsValue {
    crate::js::from_json(events.iter().map(|&event| describe(event, rules)).collect())
}

fn describe(event: Event, rules: &Rules) -> Value {
    let number = Scalar::to_num::<f64>;
    let seconds = |time: strafix::RunTime| time.duration(rules).as_secs_f64();
    let plain = |name| json!({ "type": name });
    match event {
        Event::Jumped { speed } => json!({ "type": "jumped", "speed": number(speed) }),
        Event::Landed { fall_speed } => {
            json!({ "type": "landed", "fallSpeed": number(fall_speed) })
        }
        Event::Stepped { height } => json!({ "type": "stepped", "height": number(height) }),
        Event::TouchedWall { normal, surface } => {
            json!({ "type": "touchedWall", "normal": normal.to_f64(), "surface": surface })
        }
        Event::Teleported { yaw } => json!({ "type": "teleported", "yaw": yaw.to_degrees() }),
        Event::Respawned { yaw } => json!({ "type": "respawned", "yaw": yaw.to_degrees() }),
        Event::EnteredTrigger { id, at } => {
            json!({ "type": "enteredTrigger", "id": id, "at": at.to_num::<f64>() })
        }
        Event::LeftTrigger { id } => json!({ "type": "leftTrigger", "id": id }),
        Event::Checkpoint { index, time } => {
            json!({ "type": "checkpoint", "index": index, "time": seconds(time) })
        }
        Event::RunFinished { time } => json!({ "type": "runFinished", "time": seconds(time) }),
        Event::EnteredWater => plain("enteredWater"),
        Event::LeftWater => plain("leftWater"),
        Event::Freed => plain("freed"),
        Event::Crushed => plain("crushed"),
        Event::ReachedEdge => plain("reachedEdge"),
        Event::Launched => plain("launched"),
        Event::RunStarted => plain("runStarted"),
        _ => plain("other"),
    }
}
