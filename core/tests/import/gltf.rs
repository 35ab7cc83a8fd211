//! glTF and GLB.

use base64::Engine;
use strafix::import::{Surroundings, bake_level_in};
use strafix::{Angle, Spawn, Vec3};

use crate::*;

/// A 100 by 200 rectangle's corners in strip order, then indices for its two triangles.
fn buffer() -> Vec<u8> {
    let corners = [0.0, 0.0, 0.0, 100.0, 0.0, 0.0, 0.0, 200.0, 0.0, 100.0, 200.0, 0.0];
    corners.into_iter().flat_map(f32::to_le_bytes).chain([0, 1, 2, 2, 1, 3, 0, 0]).collect()
}

/// Mesh 0 is indexed triangles, and mesh 1 is the same rectangle as a strip.
fn document(uri: &str, nodes: &str) -> String {
    format!(
        r#"{{"asset":{{"version":"2.0"}},"buffers":[{{{uri}"byteLength":56}}],
        "bufferViews":[{{"buffer":0,"byteLength":48}},{{"buffer":0,"byteOffset":48,"byteLength":6}}],
        "accessors":[{{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}},
            {{"bufferView":1,"componentType":5121,"count":6,"type":"SCALAR"}},
            {{"componentType":5126,"count":2,"type":"VEC3","sparse":{{"count":1,
                "indices":{{"bufferView":1,"byteOffset":1,"componentType":5121}},
                "values":{{"bufferView":0,"byteOffset":24}}}}}}],
        "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1}}]}},
            {{"primitives":[{{"attributes":{{"POSITION":0}},"mode":5}}]}}],
        "scenes":[{{"nodes":[0]}},{{}}],"nodes":[{nodes}]}}"#
    )
}

pub(crate) fn glb(nodes: &str) -> Vec<u8> {
    let (json, binary) = (document("", nodes), buffer());
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let header =
        [*b"glTF", length(2), length(28 + json.len() + binary.len()), length(json.len()), *b"JSON"];
    [&header.concat()[..], json.as_bytes(), &length(binary.len()), b"BIN\0", &binary].concat()
}

const PLAIN: &str = r#"{"mesh":0}"#;

pub(crate) const NESTED: &str = r#"{"translation":[0,0,50],"rotation":[0,0,0.70710678,0.70710678],"children":[1,2,3]},
    {"mesh":0,"scale":[2,-1,1]},
    {"mesh":0,"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 1000,0,7,1]},
    {"name":"info_player_start.001","translation":[10,0,0]},
    {"mesh":0,"name":"in no scene"}"#;

#[test]
fn nodes_place_their_children_and_share_meshes() {
    let baked = bake(glb(NESTED));
    assert_eq!(
        boxes(&baked),
        [between([0, 0, 50], [200, 200, 50]), between([-200, 1000, 57], [0, 1100, 57])]
    );
    let spawn = Spawn { position: Vec3::whole(0, 10, 50), yaw: Angle::QUARTER };
    assert!(world(&baked).spawns().eq([spawn]));
}

#[test]
fn instances_can_come_from_a_sparse_list() {
    let node =
        r#"{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2}}}}"#;
    assert_eq!(boxes(&bake(glb(node))), [between([0; 3], [100, 400, 0])]);
}

struct Folder;

impl Surroundings for Folder {
    fn read_beside(&mut self, path: &str) -> std::io::Result<Vec<u8>> {
        assert_eq!(path, "my level.bin");
        Ok(buffer())
    }
}

#[test]
fn every_packaging_gives_the_same_world() {
    let expected = bake(glb(PLAIN)).bytes;
    assert_eq!(bake(glb(r#"{"mesh":1}"#)).bytes, expected);
    let data = base64::engine::general_purpose::STANDARD.encode(buffer());
    let embedded =
        document(&format!(r#""uri":"data:application/octet-stream;base64,{data}","#), PLAIN);
    assert_eq!(bake(embedded).bytes, expected);
    let separate = document(r#""uri":"my%20level.bin","#, PLAIN);
    let baked = bake_level_in(&mut Folder, "a.gltf", separate.as_bytes(), &as_written());
    assert_eq!(baked.unwrap().bytes, expected);
    assert_says(refusal("a.gltf", separate), "cannot read `my level.bin`");
}

#[test]
fn a_buffer_outside_the_levels_folder_is_never_asked_for() {
    for uri in ["../a.bin", "%2e%2e/a.bin", "/a.bin", "C:a.bin", r"a\\..\\..\\a.bin"] {
        let file = document(&format!(r#""uri":"{uri}","#), PLAIN);
        let error = bake_level_in(&mut Folder, "a.gltf", file.as_bytes(), &as_written());
        assert_says(error.unwrap_err(), "outside the level's folder");
    }
}

#[test]
fn a_file_that_cannot_be_read_gets_its_cause() {
    assert_says(refusal("a.glb", glb(r#"{"children":[0]}"#)), "node 0 has two parents");
    assert_says(refusal("a.glb", glb(r#"{"mesh":9}"#)), "mesh 9 is missing");
    assert_says(refusal("a.glb", &glb(PLAIN)[..99]), "no whole GLB");
    assert_says(refusal("a.glb", b"glTF\x02\0\0\0\0\0\0\0"), "its length is wrong");
    let packed = r#"{"extensionsRequired":["KHR_draco_mesh_compression"]}"#;
    assert_says(refusal("a.gltf", packed), "export with compression off");
}
