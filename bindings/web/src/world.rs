//! Levels.

use serde_json::json;
use strafix::bake::Builder;
use strafix::import::{Options, bake_level};
use strafix::{BodyId, Bounds, Collision, Floor, Spawn, Surface, Sweep};
use wasm_bindgen::prelude::*;

use crate::js;
use crate::mesh::{self, Mesh};
use crate::rules::Rules;

type View<'a> = strafix::World<'a>;

self_cell::self_cell! {
    struct Baked {
        owner: Vec<u8>,
        #[covariant]
        dependent: View,
    }
}

/// A level. It never changes: its platforms are a function of the time.
#[wasm_bindgen]
pub struct World {
    baked: Baked,
    report: String,
}

impl World {
    fn new(bytes: Vec<u8>, report: String) -> Result<Self, JsError> {
        Ok(Self { baked: Baked::try_new(bytes, |bytes| View::from_bytes(bytes))?, report })
    }

    fn built(add: impl FnOnce(&mut Builder), spawn: Spawn) -> Result<Self, JsError> {
        let mut builder = Builder::new();
        add(&mut builder);
        builder.add_spawn(spawn);
        Self::new(builder.bake()?, String::new())
    }

    pub(crate) fn view(&self) -> &View<'_> {
        self.baked.borrow_dependent()
    }
}

#[wasm_bindgen]
impl World {
    /// Reads a `.map`, OBJ, `.glb` or baked world as the command line does. The content decides
    /// the format; the name is a hint, and is used in messages.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, JsError> {
        let baked = bake_level(name, bytes, &Options::default())?;
        Self::new(baked.bytes, baked.report.to_string())
    }

    /// An endless floor at z = 0: the command line's default level.
    pub fn flat() -> Result<Self, JsError> {
        Self::built(|level| level.add_box(Floor::BOUNDS, Surface::SOLID), Spawn::default())
    }

    /// Solid triangles of nine numbers each, in units with z up.
    #[wasm_bindgen(js_name = fromTriangles)]
    pub fn from_triangles(
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] corners: &[f64],
        #[wasm_bindgen(unchecked_param_type = "Vec3")] spawn: &[f64],
    ) -> Result<Self, JsError> {
        if !corners.len().is_multiple_of(9) {
            return Err(JsError::new("a triangle is nine numbers"));
        }
        let triangles = corners.as_chunks().0.as_chunks().0;
        let spawn = Spawn { position: js::to_vector(spawn)?, ..Spawn::default() };
        Self::built(|level| level.add_triangles(triangles, Surface::SOLID), spawn)
    }

    /// What `load` made, and what it left out.
    #[wasm_bindgen(getter)]
    pub fn report(&self) -> String {
        self.report.clone()
    }

    /// A digest of all that can affect a run.
    #[wasm_bindgen(getter)]
    pub fn hash(&self) -> u64 {
        self.view().hash()
    }

    /// The baked world, which loads without being baked again.
    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.baked.borrow_owner().clone()
    }

    #[wasm_bindgen(unchecked_return_type = "Spawn[]")]
    pub fn spawns(&self) -> JsValue {
        let describe =
            |at: Spawn| json!({ "position": at.position.to_f64(), "yaw": at.yaw.to_degrees() });
        js::from_json(self.view().spawns().map(describe).collect())
    }

    /// The level as triangles, for drawing: one mesh for each kind of thing on each platform.
    pub fn meshes(&self) -> Vec<Mesh> {
        mesh::of(self.view())
    }

    /// How far to move a mesh's `body` at a tick, which may have a fraction.
    #[wasm_bindgen(js_name = bodyOffset, unchecked_return_type = "Vec3")]
    pub fn body_offset(&self, body: u16, tick: f64, rules: &Rules) -> JsValue {
        let time_us = (tick * rules.0.time_us(1) as f64) as u64;
        js::from_vector(self.view().body_offset(BodyId(body), time_us))
    }

    /// Moves the box from `min` to `max` by `delta`, which is at most 65000 along any axis. For a
    /// ray, give one point twice. Platforms are where they are at `seconds`.
    #[wasm_bindgen(unchecked_return_type = "Hit")]
    pub fn trace(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Vec3")] min: &[f64],
        #[wasm_bindgen(unchecked_param_type = "Vec3")] max: &[f64],
        #[wasm_bindgen(unchecked_param_type = "Vec3")] delta: &[f64],
        seconds: Option<f64>,
    ) -> Result<JsValue, JsError> {
        let from = Bounds::point(js::to_vector(min)?).union(&Bounds::point(js::to_vector(max)?));
        let (delta, time_us) =
            (js::to_vector(delta)?, (seconds.unwrap_or(0.0) * 1e6).round() as u64);
        let sweep = Sweep { time_us, ..Sweep::new(from, delta) };
        if sweep.delta != delta {
            return Err(JsError::new("a trace is at most 65000 units along any axis"));
        }
        let hit = self.view().sweep(&sweep);
        Ok(js::from_json(json!({
            "fraction": hit.fraction.to_num::<f64>(),
            "normal": hit.normal.to_f64(),
            "surface": hit.surface.id,
            "startedInside": hit.started_inside,
        })))
    }
}
