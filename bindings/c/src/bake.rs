//! Baking a level that the host describes.

use core::mem::MaybeUninit;

use strafix::Keyframe;
use strafix::bake::Builder;

use crate::action::StrafixAction;
use crate::error::{Failure, Result, StrafixError, StrafixStatus, guarded};
use crate::math::{StrafixSpawn, StrafixVec3};
use crate::memory::{StrafixBuffer, array, required};
use crate::trace::{StrafixBox, StrafixSurface};

/// Triangles, which block from both sides and need not be watertight.
#[repr(C)]
pub struct StrafixMesh {
    /// x, y and z of each vertex, in units with z up.
    pub vertices: *const f32,
    pub vertex_count: usize,
    /// Three for each triangle.
    pub indices: *const u32,
    pub index_count: usize,
    pub surface: StrafixSurface,
}

/// A point on a platform's route.
#[repr(C)]
pub struct StrafixKeyframe {
    pub time_us: u32,
    pub offset: StrafixVec3,
}

/// A platform or conveyor. Its route starts at time 0, ends where it began, and repeats.
#[repr(C)]
pub struct StrafixPlatform {
    pub route: *const StrafixKeyframe,
    pub route_count: usize,
    /// The velocity of its surface.
    pub conveyor: StrafixVec3,
}

/// A level to bake. Zero it, and fill in what there is.
#[repr(C)]
pub struct StrafixLevel {
    pub boxes: *const StrafixBox,
    pub box_count: usize,
    pub meshes: *const StrafixMesh,
    pub mesh_count: usize,
    pub spawns: *const StrafixSpawn,
    pub spawn_count: usize,
    /// A trigger's surface id is its index here.
    pub actions: *const StrafixAction,
    pub action_count: usize,
    /// A surface's body is its index here, plus 1.
    pub platforms: *const StrafixPlatform,
    pub platform_count: usize,
}

/// Adds the bytes for `strafix_world_from_bytes` to `baked`. This is the one function that
/// allocates, and it frees all before it returns. It is not in the bare-metal library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_bake(
    level: Option<&StrafixLevel>,
    baked: Option<&mut StrafixBuffer>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let (level, baked) = (required!(level), required!(baked));
        let bytes = unsafe { level.builder()? }.bake().map_err(Failure::Bake)?;
        unsafe { baked.add(|out| out(&bytes)) }
    })
}

impl StrafixLevel {
    unsafe fn builder(&self) -> Result<'static, Builder> {
        let mut builder = Builder::new();
        for action in unsafe { array(self.actions, self.action_count, "actions")? } {
            builder.add_trigger(action.checked()?).map_err(Failure::Bake)?;
        }
        for platform in unsafe { array(self.platforms, self.platform_count, "platforms")? } {
            let route = unsafe { platform.route()? };
            builder.add_platform(&route, platform.conveyor.into()).map_err(Failure::Bake)?;
        }
        for one in unsafe { array(self.boxes, self.box_count, "boxes")? } {
            let brush = one.checked()?;
            builder.add_box(brush.bounds, brush.surface);
        }
        for mesh in unsafe { array(self.meshes, self.mesh_count, "meshes")? } {
            builder.add_triangles(&unsafe { mesh.triangles()? }, mesh.surface.checked()?);
        }
        for &spawn in unsafe { array(self.spawns, self.spawn_count, "spawns")? } {
            builder.add_spawn(spawn.into());
        }
        Ok(builder)
    }
}

impl StrafixPlatform {
    unsafe fn route(&self) -> Result<'static, Vec<Keyframe>> {
        let route = unsafe { array(self.route, self.route_count, "route")? };
        Ok(route
            .iter()
            .map(|at| Keyframe { time_us: at.time_us, offset: at.offset.into() })
            .collect())
    }
}

impl StrafixMesh {
    unsafe fn triangles(&self) -> Result<'static, Vec<[[f64; 3]; 3]>> {
        let vertices =
            unsafe { array(self.vertices.cast::<[f32; 3]>(), self.vertex_count, "vertices")? };
        let indices = unsafe { array(self.indices, self.index_count, "indices")? };
        let (triangles, []) = indices.as_chunks::<3>() else {
            return Err(Failure::Invalid("index_count", "is not a multiple of 3"));
        };
        if indices.iter().any(|&index| index as usize >= vertices.len()) {
            return Err(Failure::Invalid("indices", "has one past the last vertex"));
        }
        let corner = |index: u32| vertices[index as usize].map(f64::from);
        Ok(triangles.iter().map(|triangle| triangle.map(corner)).collect())
    }
}
