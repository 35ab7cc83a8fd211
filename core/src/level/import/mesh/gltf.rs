//! Reads the default scene of a glTF 2 file, with every node's transform and every instance.

use alloc::borrow::Cow;
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use base64::Engine;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::{Invalid, Valid};
use gltf::json::{self, Index, Node};
use serde::Deserialize;

use super::accessor::Buffers;
use super::transform::Transform;
use super::{Meshes, Parts};
use crate::level::bake::point::Point;
use crate::level::import::error::quoted;
use crate::level::import::format::text;
use crate::level::import::level::{Level, MAX_TRIANGLES, Triangle};
use crate::level::import::{ImportError, MAX_FILE_BYTES, Remark};

const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

/// Only what shapes a level, so that nothing about its looks can make a file unreadable.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Document {
    accessors: Vec<json::Accessor>,
    buffers: Vec<json::Buffer>,
    buffer_views: Vec<json::buffer::View>,
    extensions_required: Vec<String>,
    materials: Vec<Material>,
    meshes: Vec<json::Mesh>,
    nodes: Vec<Node>,
    scene: usize,
    scenes: Vec<Scene>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Material {
    name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scene {
    nodes: Vec<usize>,
}

pub(in crate::level::import) fn read(bytes: &[u8], meshes: &mut Meshes) -> Result<(), ImportError> {
    let (json, binary) = chunks(bytes)?;
    let document: Document = json::deserialize::from_str(text(&json).trim_end_matches('\0'))
        .map_err(|error| broken(&format!("its JSON is not glTF 2: {error}")))?;
    let is_compression = |name: &&String| COMPRESSIONS.contains(&name.as_str());
    if let Some(name) = document.extensions_required.iter().find(is_compression) {
        let message = format!("the meshes are packed with {name}; export with compression off");
        return Err(ImportError::new(message));
    }
    let contents = contents(&document, binary, &mut meshes.level)?;
    let buffers =
        Buffers { contents, views: &document.buffer_views, accessors: &document.accessors };
    let shapes = alloc::vec![None; document.meshes.len()];
    Reader { document: &document, buffers, shapes, meshes }.scene()
}

fn broken(why: &str) -> ImportError {
    ImportError::new(format!("the file is damaged, as {why}; export it again"))
}

type Bytes<'a> = Cow<'a, [u8]>;

/// The JSON, and a GLB's binary chunk.
fn chunks(bytes: &[u8]) -> Result<(Bytes<'_>, Option<Bytes<'_>>), ImportError> {
    match *bytes {
        // The crate subtracts the header from this length unchecked.
        [b'g', b'l', b'T', b'F', _, _, _, _, ..12, 0, 0, 0, ..] => {
            Err(broken("its length is wrong"))
        }
        [b'g', b'l', b'T', b'F', ..] => match gltf::Glb::from_slice(bytes) {
            Ok(glb) => Ok((glb.json, glb.bin)),
            Err(error) => Err(broken(&format!("it is no whole GLB 2 ({error})"))),
        },
        _ => Ok((bytes.into(), None)),
    }
}

fn contents<'a>(
    document: &Document,
    mut binary: Option<Bytes<'a>>,
    level: &mut Level,
) -> Result<Vec<Bytes<'a>>, ImportError> {
    let mut total = 0;
    let load = |buffer: &json::Buffer| {
        let bytes = match buffer.uri.as_deref() {
            None => binary.take().unwrap_or_default(),
            Some(uri) => fetch(uri, level)?.into(),
        };
        total += bytes.len();
        let too_large = || ImportError::new("the buffers are over 1 GiB; simplify the level");
        (total <= MAX_FILE_BYTES).then_some(bytes).ok_or_else(too_large)
    };
    document.buffers.iter().map(load).collect()
}

fn fetch(uri: &str, level: &mut Level) -> Result<Vec<u8>, ImportError> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        let decoded = base64::engine::general_purpose::STANDARD.decode(data);
        return decoded.map_err(|_| broken("a buffer is not base64"));
    }
    let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let leaves =
        path.contains(':') || path.split(['/', '\\']).any(|part| matches!(part, "" | ".."));
    let read = match leaves {
        true => Err(std::io::Error::other("it is outside the level's folder")),
        false => level.surroundings.read_beside(&path),
    };
    read.map_err(|error| {
        let path = quoted(&path);
        ImportError::new(format!("cannot read {path}: {error}; export one .glb file instead"))
    })
}

struct Reader<'a, 'm, 'l> {
    document: &'a Document,
    buffers: Buffers<'a>,
    /// Each mesh, once it has been read.
    shapes: Vec<Option<Parts>>,
    meshes: &'m mut Meshes<'l>,
}

impl Reader<'_, '_, '_> {
    fn scene(&mut self) -> Result<(), ImportError> {
        let nodes = &self.document.nodes;
        let mut pending: Vec<_> =
            self.roots().into_iter().rev().map(|at| (at, Transform::IDENTITY)).collect();
        let (mut seen, mut done) = (alloc::vec![false; nodes.len()], 0);
        while let Some((index, parent)) = pending.pop() {
            let node =
                nodes.get(index).ok_or_else(|| broken(&format!("node {index} is missing")))?;
            if core::mem::replace(&mut seen[index], true) {
                return Err(broken(&format!("node {index} has two parents")));
            }
            done += 1;
            self.meshes.level.surroundings.progress("reading", done as f32 / nodes.len() as f32);
            let transform = parent.around(&local_transform(node));
            self.node(node, &transform)?;
            pending.extend(node.children.iter().flatten().rev().map(|at| (at.value(), transform)));
        }
        Ok(())
    }

    /// A file with no scene shows every node that has no parent.
    fn roots(&self) -> Vec<usize> {
        let Document { scene, scenes, nodes, .. } = self.document;
        if let Some(scene) = scenes.get(*scene) {
            return scene.nodes.clone();
        }
        let children = nodes.iter().flat_map(|node| node.children.iter().flatten());
        let children: BTreeSet<usize> = children.map(Index::value).collect();
        (0..nodes.len()).filter(|index| !children.contains(index)).collect()
    }

    fn node(&mut self, node: &Node, transform: &Transform) -> Result<(), ImportError> {
        let name: String = node.name.iter().flat_map(|name| name.chars()).take(256).collect();
        let Some(mesh) = node.mesh else {
            return self.meshes.add_marker(&name, transform.0[3], transform.0[0]);
        };
        let parts = match self.shapes.get_mut(mesh.value()).and_then(Option::take) {
            Some(parts) => parts,
            None => self.mesh(mesh.value())?,
        };
        let count: usize = parts.iter().map(|(_, triangles)| triangles.len()).sum();
        if count > 0 {
            let instances =
                self.instances(node).ok_or_else(|| broken("its instances are wrong"))?;
            self.meshes.level.allow_triangles(count.saturating_mul(instances.len()))?;
            for instance in &instances {
                self.meshes.add_object(&name, placed(&parts, &transform.around(instance)))?;
            }
        }
        self.shapes[mesh.value()] = Some(parts);
        Ok(())
    }

    fn instances(&self, node: &Node) -> Option<Vec<Transform>> {
        let extension =
            node.extensions.as_ref().and_then(|all| all.others.get("EXT_mesh_gpu_instancing"));
        let Some(extension) = extension else { return Some([Transform::IDENTITY].into()) };
        let accessor = |name| Some(extension.get("attributes")?.get(name)?.as_u64()? as usize);
        let (moves, turns, sizes) =
            (accessor("TRANSLATION"), accessor("ROTATION"), accessor("SCALE"));
        let count = self.document.accessors.get(moves.or(turns).or(sizes)?)?.count.0 as usize;
        let instance = |index| {
            Some(Transform::from_parts(
                moves.map_or(Some([0.0; 3]), |at| self.buffers.vectors(at)?.get(index))?,
                turns.map_or(Some([0.0; 4]), |at| self.buffers.vectors(at)?.get(index))?,
                sizes.map_or(Some([1.0; 3]), |at| self.buffers.vectors(at)?.get(index))?,
            ))
        };
        (0..count.min(MAX_TRIANGLES + 1)).map(instance).collect()
    }

    fn mesh(&mut self, index: usize) -> Result<Parts, ImportError> {
        let wrong = || broken(&format!("mesh {index} is missing, or points outside its buffers"));
        let (mut parts, mut count) = (Parts::new(), 0);
        for primitive in &self.document.meshes.get(index).ok_or_else(wrong)?.primitives {
            let triangles = self.triangles(primitive).ok_or_else(wrong)?;
            count += triangles.len();
            if count > MAX_TRIANGLES {
                self.meshes.level.allow_triangles(count)?;
            } else if triangles.is_empty() {
                self.meshes.level.skip(Remark::new(None, "lines or points: only faces are solid"));
            } else {
                let material =
                    primitive.material.and_then(|at| self.document.materials.get(at.value()));
                let name = material.into_iter().flat_map(|material| material.name.chars());
                parts.push((name.take(256).collect(), triangles));
            }
        }
        Ok(parts)
    }

    fn triangles(&self, primitive: &Primitive) -> Option<Vec<Triangle>> {
        let positions = primitive.attributes.get(&Valid(Semantic::Positions));
        let Some(positions) = positions else { return Some(Vec::new()) };
        let positions = self.buffers.vectors::<3>(positions.value())?;
        let indices = match primitive.indices {
            Some(indices) => Some(self.buffers.vectors::<1>(indices.value())?),
            None => None,
        };
        let length = indices.as_ref().map_or(positions.count, |indices| indices.count);
        let (count, places): (usize, fn(usize) -> [usize; 3]) = match primitive.mode {
            Valid(Mode::Triangles) => (length / 3, |n| [3 * n, 3 * n + 1, 3 * n + 2]),
            Valid(Mode::TriangleStrip) => {
                (length.saturating_sub(2), |n| [n, n + 1 + n % 2, n + 2 - n % 2])
            }
            Valid(Mode::TriangleFan) => (length.saturating_sub(2), |n| [n + 1, n + 2, 0]),
            Valid(_) => return Some(Vec::new()),
            Invalid => return None,
        };
        let corner = |place| match &indices {
            Some(indices) => positions.get(indices.get(place)?[0] as usize),
            None => positions.get(place),
        };
        let triangle = |[a, b, c]: [usize; 3]| Some([corner(a)?, corner(b)?, corner(c)?]);
        (0..count.min(MAX_TRIANGLES + 1)).map(places).map(triangle).collect()
    }
}

fn local_transform(node: &Node) -> Transform {
    node.matrix.map(Transform::from_columns).unwrap_or_else(|| {
        Transform::from_parts(
            node.translation.unwrap_or_default().map(f64::from),
            node.rotation.unwrap_or_default().0.map(f64::from),
            node.scale.unwrap_or([1.0; 3]).map(f64::from),
        )
    })
}

fn placed(parts: &Parts, transform: &Transform) -> Parts {
    let mirrors = transform.mirrors();
    let place = |triangle: &Triangle| {
        let [a, b, c] = triangle.map(|corner| transform.place(Point(corner)).0);
        if mirrors { [a, c, b] } else { [a, b, c] }
    };
    parts.iter().map(|(name, all)| (name.clone(), all.iter().map(place).collect())).collect()
}
