//! Plain JavaScript values.

use strafix::Vec3;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Array, js_name = of)]
    fn triple(x: f64, y: f64, z: f64) -> JsValue;
    #[wasm_bindgen(js_namespace = JSON)]
    fn parse(text: &str) -> JsValue;
    #[wasm_bindgen(js_namespace = JSON, catch)]
    fn stringify(value: &JsValue) -> Result<Option<String>, JsValue>;
}

pub fn from_json(value: serde_json::Value) -> JsValue {
    parse(&value.to_string())
}

pub fn to_json(value: &JsValue) -> Option<serde_json::Value> {
    serde_json::from_str(&stringify(value).ok()??).ok()
}

pub fn from_vector(vector: Vec3) -> JsValue {
    let [x, y, z] = vector.to_f64();
    triple(x, y, z)
}

pub fn to_vector(numbers: &[f64]) -> Result<Vec3, JsError> {
    let finite = numbers.try_into().ok().filter(|_| numbers.iter().all(|part| part.is_finite()));
    finite.map(Vec3::from_f64).ok_or_else(|| JsError::new("a vector is three finite numbers"))
}
