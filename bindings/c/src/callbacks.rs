//! A host's own collision.

use core::ffi::c_void;

use strafix::{Action, BodyId, Bounds, Brush, Collision, Hit, Motion, Spawn, Sweep};

use crate::action::StrafixAction;
use crate::math::{StrafixBounds, StrafixSpawn, StrafixVec3};
use crate::trace::{StrafixBox, StrafixHit, StrafixSweep};

/// Takes one box from a `volumes` callback.
pub type StrafixVisit = unsafe extern "C" fn(visitor: *mut c_void, volume: *const StrafixBox);

/// How a platform moved during a tick.
#[repr(C)]
#[derive(Default)]
pub struct StrafixMotion {
    pub displacement: StrafixVec3,
    /// The velocity of its surface.
    pub conveyor: StrafixVec3,
}

/// A level that the host answers for. Only `sweep` is needed. Movement gives the same bits
/// everywhere only if the answers do. A callback must not throw or `longjmp`, nor use the players
/// being stepped.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct StrafixCallbacks {
    /// Passed to each callback.
    pub user: *mut c_void,
    /// Stands for this level in replays.
    pub hash: u64,
    /// Moves a box through the solids. `hit` starts as clear. A normal of the wrong length is
    /// rescaled, and a fraction is clamped.
    pub sweep: Option<
        unsafe extern "C" fn(user: *mut c_void, sweep: *const StrafixSweep, hit: *mut StrafixHit),
    >,
    /// Calls `visit(visitor, box)` for each water, ladder, trigger and moving box that may touch
    /// `region`.
    pub volumes: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            region: *const StrafixBounds,
            time_us: u64,
            visit: StrafixVisit,
            visitor: *mut c_void,
        ),
    >,
    /// Fills in what the trigger with this surface id does, and returns whether there is one.
    pub action: Option<
        unsafe extern "C" fn(user: *mut c_void, trigger: u16, action: *mut StrafixAction) -> bool,
    >,
    /// Fills in how a platform moves between two times. `motion` starts as zero.
    pub motion: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            body: u16,
            from_us: u64,
            to_us: u64,
            motion: *mut StrafixMotion,
        ),
    >,
    /// Fills in where a killed player reappears, and returns whether there is such a place.
    pub respawn: Option<unsafe extern "C" fn(user: *mut c_void, spawn: *mut StrafixSpawn) -> bool>,
}

type Visitor<'a> = &'a mut dyn FnMut(&Brush<'_>);

unsafe extern "C" fn visit_box(visitor: *mut c_void, volume: *const StrafixBox) {
    // SAFETY: the host hands back the visitor that it was given, with a box.
    let (visitor, volume) = unsafe { (visitor.cast::<Visitor<'_>>().as_mut(), volume.as_ref()) };
    if let (Some(visit), Some(Ok(brush))) = (visitor, volume.map(StrafixBox::checked)) {
        visit(&brush);
    }
}

// Each call is safe because the host vouched for its callbacks, and every pointer outlives it.
impl Collision for StrafixCallbacks {
    fn sweep(&self, sweep: &Sweep) -> Hit {
        let mut hit = Hit::CLEAR.into();
        if let Some(callback) = self.sweep {
            unsafe { callback(self.user, &sweep.into(), &mut hit) };
        }
        hit.into()
    }

    fn volumes(&self, region: &Bounds, time_us: u64, mut visit: Visitor<'_>) {
        if let Some(callback) = self.volumes {
            let visitor = (&raw mut visit).cast();
            unsafe { callback(self.user, &(*region).into(), time_us, visit_box, visitor) };
        }
    }

    fn action(&self, trigger: u16) -> Option<Action> {
        let mut action = StrafixAction::default();
        unsafe { self.action?(self.user, trigger, &mut action) }.then(|| action.checked().ok())?
    }

    fn motion(&self, body: BodyId, from_us: u64, to_us: u64) -> Motion {
        let mut motion = StrafixMotion::default();
        if let Some(callback) = self.motion {
            unsafe { callback(self.user, body.0, from_us, to_us, &mut motion) };
        }
        Motion { displacement: motion.displacement.into(), conveyor: motion.conveyor.into() }
    }

    fn respawn_point(&self) -> Option<Spawn> {
        let mut spawn = StrafixSpawn::default();
        unsafe { self.respawn?(self.user, &mut spawn) }.then(|| spawn.into())
    }
}
