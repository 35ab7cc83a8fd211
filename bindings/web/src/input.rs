//! One tick's input.

use strafix::{Angle, Buttons};
use wasm_bindgen::prelude::*;

/// One tick's input. Keep one and change it: that is faster than making one for each tick.
/// Values are rounded as they are set, so reading them back gives exactly what a tick uses.
#[wasm_bindgen]
#[derive(Default)]
pub struct Input(pub(crate) strafix::Input);

const FULL: f64 = strafix::Input::FULL as f64;

fn axis(share: f64) -> i8 {
    (share.clamp(-1.0, 1.0) * FULL + 0.5_f64.copysign(share)) as i8
}

#[wasm_bindgen]
impl Input {
    /// No keys, looking level along +x.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The input as 64 bits, for sending.
    #[wasm_bindgen(js_name = toBits)]
    pub fn to_bits(&self) -> u64 {
        let strafix::Input { forward, side, up, buttons, pitch, yaw } = self.0;
        let keys = u32::from_le_bytes([forward as u8, side as u8, up as u8, buttons.to_bits()]);
        u64::from(keys) | (u64::from(pitch.0) << 32) | (u64::from(yaw.0) << 48)
    }

    /// The inverse of `toBits`.
    #[wasm_bindgen(js_name = fromBits)]
    pub fn from_bits(bits: u64) -> Result<Self, JsError> {
        let [forward, side, up, buttons, ..] = bits.to_le_bytes().map(u8::cast_signed);
        let buttons = Buttons::try_from(buttons as u8).map_err(JsError::new)?;
        let (pitch, yaw) = (Angle((bits >> 32) as u16), Angle((bits >> 48) as u16));
        Ok(Self(strafix::Input { forward, side, up, buttons, pitch, yaw }))
    }
}

macro_rules! properties {
    ($($(#[$doc:meta])* $name:ident, $setter:ident: $type:ty =
        |$input:ident| $read:expr, |$value:ident| $write:expr;)+) => {$(
        #[wasm_bindgen]
        impl Input {
            $(#[$doc])*
            #[wasm_bindgen(getter)]
            pub fn $name(&self) -> $type {
                let $input = self.0;
                $read
            }

            #[wasm_bindgen(setter)]
            pub fn $setter(&mut self, $value: $type) {
                let $input = &mut self.0;
                $write;
            }
        }
    )+};
}

fn hold(input: &mut strafix::Input, button: Buttons, held: bool) {
    input.buttons = input.buttons.with(button, held);
}

properties! {
    /// From -1 for back to 1 for forward.
    forward, set_forward: f64 = |it| f64::from(it.forward) / FULL, |share| it.forward = axis(share);
    /// From -1 for left to 1 for right.
    side, set_side: f64 = |it| f64::from(it.side) / FULL, |share| it.side = axis(share);
    /// From -1 for down to 1 for up, when swimming or flying.
    up, set_up: f64 = |it| f64::from(it.up) / FULL, |share| it.up = axis(share);
    /// Degrees anticlockwise from +x, seen from above.
    yaw, set_yaw: f64 = |it| it.yaw.to_degrees(), |to| it.yaw = Angle::from_degrees(to);
    /// Degrees down.
    pitch, set_pitch: f64 = |it| it.pitch.to_degrees(), |to| it.pitch = Angle::from_degrees(to);
    jump, set_jump: bool =
        |it| it.buttons.contains(Buttons::JUMP), |held| hold(it, Buttons::JUMP, held);
    duck, set_duck: bool =
        |it| it.buttons.contains(Buttons::DUCK), |held| hold(it, Buttons::DUCK, held);
    sprint, set_sprint: bool =
        |it| it.buttons.contains(Buttons::SPRINT), |held| hold(it, Buttons::SPRINT, held);
    walk, set_walk: bool =
        |it| it.buttons.contains(Buttons::WALK), |held| hold(it, Buttons::WALK, held);
}
