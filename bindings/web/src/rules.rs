//! Presets, and changes to them.

use serde_json::{Value, json};
use strafix::rules::{Field, Kind};
use strafix::{Preset, RulesError};
use wasm_bindgen::prelude::*;

use crate::js;

/// Validated rules. They never change; `with` makes others.
#[wasm_bindgen]
pub struct Rules(pub(crate) strafix::Rules);

#[wasm_bindgen]
impl Rules {
    /// The rules of a preset, such as "modern", "hl2" or "quake3".
    #[wasm_bindgen(constructor)]
    pub fn new(preset: &str) -> Result<Self, JsError> {
        let found = Preset::named(preset).ok_or_else(|| {
            let names: Vec<_> = Preset::ALL.iter().map(|preset| preset.name).collect();
            JsError::new(&format!("no preset is named `{preset}`; there are {}", names.join(", ")))
        })?;
        Ok(Self(found.ruleset.validate()?))
    }

    #[wasm_bindgen(unchecked_return_type = "Preset[]")]
    pub fn presets() -> JsValue {
        let describe = |preset: &Preset| json!({ "name": preset.name, "about": preset.about });
        js::from_json(Preset::ALL.iter().map(describe).collect())
    }

    /// Every value that rules have, for an editor.
    #[wasm_bindgen(unchecked_return_type = "Field[]")]
    pub fn fields() -> JsValue {
        js::from_json(Field::all().map(describe).collect())
    }

    /// These rules with some values changed. They are validated together.
    pub fn with(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Settings")] settings: &JsValue,
    ) -> Result<Self, JsError> {
        let Some(Value::Object(settings)) = js::to_json(settings) else {
            return Err(JsError::new("settings are an object of keys and values"));
        };
        let mut ruleset = *self.0;
        for (key, value) in settings {
            let text = value.as_str().map_or_else(|| value.to_string(), String::from);
            ruleset.set(&key, &text).map_err(|error| match error {
                RulesError::UnknownKey => unknown(&key),
                error => error.into(),
            })?;
        }
        Ok(Self(ruleset.validate()?))
    }

    /// One value, as the text that `with` reads back exactly.
    pub fn get(&self, key: &str) -> Result<String, JsError> {
        Ok(self.0.get(Field::named(key).ok_or_else(|| unknown(key))?).to_string())
    }

    /// The preset that has exactly these values, if any.
    #[wasm_bindgen(getter)]
    pub fn preset(&self) -> Option<String> {
        Preset::matching(&self.0).map(|preset| preset.name.into())
    }

    #[wasm_bindgen(getter = tickSeconds)]
    pub fn tick_seconds(&self) -> f64 {
        self.0.tick_ms.to_num::<f64>() / 1000.0
    }
}

fn unknown(key: &str) -> JsError {
    JsError::new(&format!("no rule has the key `{key}`"))
}

fn describe(field: Field) -> Value {
    let mut described = match field.kind() {
        Kind::Flag => json!({ "kind": "flag" }),
        Kind::Choice(choices) => json!({ "kind": "choice", "choices": choices }),
        Kind::Number(bits) => {
            let [min, max] = <[_; 2]>::from(field.range())
                .map(|limit| f64::from(limit.to_raw()) / f64::from(1 << bits));
            json!({ "kind": "number", "min": min, "max": max, "whole": bits == 0 })
        }
    };
    described["key"] = field.key().into();
    described["feel"] = field.is_feel().into();
    described["description"] = field.description().into();
    described
}
