//! Tells what kind of file some bytes are.

use alloc::borrow::Cow;

use super::ImportError;
use crate::level::world::format::MAGIC;

/// A kind of file that can be baked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Brushes and entities, in standard, Valve 220 or brushDef syntax.
    Map,
    /// A Wavefront OBJ mesh.
    Obj,
    /// A glTF 2 scene, as `.gltf` or `.glb`.
    Gltf,
    /// A world that is already baked.
    World,
}

const BSP: &str = "this is a compiled .bsp, which strafix does not read; bake the .map that it \
    was made from, or decompile it: `bsputil --decompile` (ericw-tools) for Quake 1 and 2, \
    `q3map2 -convert -format map` for Quake 3, BSPSource for Source";
const VMF: &str = "this is a Hammer .vmf, which strafix does not read; open it in J.A.C.K. and \
    use File > Export to .MAP";
const EDITOR: &str = "this is a Hammer .rmf or J.A.C.K. .jmf, which strafix does not read; use \
    File > Export to .MAP in the editor";
const MODEL: &str = "strafix does not read this kind of model; export it as .glb or .obj";
const NOT_TEXT: &str = "this is not a level, or is UTF-16 with no mark; give a .glb, a baked \
    world, or a .map, .obj or .gltf saved as UTF-8";
const UNKNOWN: &str = "this is not a level; give a .map, .obj, .gltf or .glb, or a baked world";
const ARCHIVE: &str = "this is an archive; unpack it and bake the level inside";

impl Format {
    pub(super) fn detect(file_name: &str, bytes: &[u8]) -> Result<Self, ImportError> {
        let extension = file_name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
        let refusal = match (bytes.first_chunk(), extension.as_str()) {
            (Some(&MAGIC), _) => return Ok(Self::World),
            (Some(b"glTF"), _) => return Ok(Self::Gltf),
            (Some(b"IBSP" | b"VBSP" | b"RBSP" | b"FBSP" | b"QBSP" | b"BSP2" | b"2PSB"), _)
            | (Some([29 | 30, 0, 0, 0]), _)
            | (_, "bsp") => BSP,
            (Some(b"PK\x03\x04" | b"PACK" | [0x1f, 0x8b, ..]), _) => ARCHIVE,
            (_, "vmf") => VMF,
            (_, "rmf" | "jmf") => EDITOR,
            (_, "blend" | "fbx" | "dae" | "stl" | "ply" | "3ds" | "usdz") => MODEL,
            _ => return Self::of_text(&extension, &text(&bytes[..bytes.len().min(1 << 16)])),
        };
        Err(ImportError::new(refusal))
    }

    fn of_text(extension: &str, start: &str) -> Result<Self, ImportError> {
        if start.trim_end_matches('\0').contains('\0') {
            return Err(ImportError::new(NOT_TEXT));
        }
        let lines = start.split(['\n', '\r']).map(str::trim);
        let mut content = lines.filter(|line| !line.is_empty() && !line.starts_with("//"));
        let Some(first) = content.next().or((start.len() > 1 << 14).then_some("")) else {
            return Err(ImportError::new("the file is empty; save the level again"));
        };
        let is_json = first.starts_with('{') && start.contains("\"asset\"");
        match (first.split_whitespace().next().unwrap_or_default(), extension) {
            ("versioninfo" | "world", _) => Err(ImportError::new(VMF)),
            (_, "map") => Ok(Self::Map),
            (_, "obj") => Ok(Self::Obj),
            (_, "gltf" | "glb") => Ok(Self::Gltf),
            _ if is_json => Ok(Self::Gltf),
            _ if first.starts_with('{') => Ok(Self::Map),
            _ if content.any(|line| line.starts_with("v ")) => Ok(Self::Obj),
            _ => Err(ImportError::new(UNKNOWN)),
        }
    }
}

/// UTF-8, or what a byte order mark says.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
