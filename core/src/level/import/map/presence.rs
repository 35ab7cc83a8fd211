//! Which entities of a `.map` are part of the level.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::entity::Entity;
use crate::level::import::Remark;
use crate::level::import::level::Level;

/// Quake's and Quake 2's spawn flags for "not on easy, normal or hard".
const NOT_IN_SINGLE_PLAYER: u32 = 256 | 512 | 1024;
const NOT_IN_DEATHMATCH: u32 = 2048;
const DEFAULT_LAYER: &str = "default layer";

pub(super) fn is_quake3(text: &str, entities: &[Entity]) -> bool {
    let mut faces = entities.iter().flat_map(|each| &each.brushes).flat_map(|brush| &brush.faces);
    text.trim_start().starts_with("// Game: Quake 3")
        || entities.iter().any(|entity| !entity.patches.is_empty())
        || faces.any(|face| face.has_matrix || face.texture.eq_ignore_ascii_case("common/caulk"))
}

pub(super) fn present<'a, 'e>(
    entities: &'e [Entity<'a>],
    is_quake3: bool,
    level: &mut Level,
) -> Vec<&'e Entity<'a>> {
    let omitted = omitted_containers(entities);
    let (absent, other_mode) = match level.conventions.deathmatch {
        true => (NOT_IN_DEATHMATCH, "an entity that is not in deathmatch"),
        false => (NOT_IN_SINGLE_PLAYER, "an entity that is only in deathmatch"),
    };
    let mut present = Vec::with_capacity(entities.len());
    for entity in entities {
        let is_omitted = [entity.get("_tb_id"), Some(container(entity))]
            .into_iter()
            .flatten()
            .any(|id| omitted.contains(id));
        let line = Some(entity.line);
        if is_omitted {
            level.skip(Remark::new(line, "an entity in a layer that is omitted from export"));
        } else if !is_quake3 && entity.has_shapes() && entity.flags() & absent == absent {
            level.skip(Remark::new(line, other_mode));
        } else {
            present.push(entity);
        }
    }
    present
}

/// The id of the TrenchBroom group or layer that holds an entity.
fn container<'a>(entity: &Entity<'a>) -> &'a str {
    let is_layer = entity.get("_tb_type") == Some("_tb_layer");
    let outermost = if is_layer { "no layer" } else { DEFAULT_LAYER };
    entity.get("_tb_group").or(entity.get("_tb_layer")).unwrap_or(outermost)
}

/// The layers that are omitted from export, and the groups in them at any depth.
fn omitted_containers<'a>(entities: &[Entity<'a>]) -> BTreeSet<&'a str> {
    let mut groups_in = BTreeMap::<&str, Vec<&str>>::new();
    let mut pending = Vec::new();
    for entity in entities {
        let id = entity.get("_tb_id");
        groups_in.entry(container(entity)).or_default().extend(id);
        if entity.get("_tb_layer_omit_from_export") == Some("1") {
            // The world entity holds the default layer's settings.
            pending.push(id.unwrap_or(DEFAULT_LAYER));
        }
    }
    let mut omitted = BTreeSet::new();
    while let Some(id) = pending.pop() {
        omitted.insert(id);
        pending.extend(groups_in.remove(id).unwrap_or_default());
    }
    omitted
}
