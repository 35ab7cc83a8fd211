//! Moving a box until something stops it.

use core::mem::MaybeUninit;

use strafix::{BodyId, Bounds, Brush, Dir, Grip, Hit, Kind, Ratio, Scalar, Surface, Sweep, Vec3};

use crate::error::{Failure, Result, StrafixError, StrafixStatus, guarded};
use crate::math::{STRAFIX_FULL_GRIP, STRAFIX_RATIO_ONE, STRAFIX_UNIT};
use crate::math::{StrafixBounds, StrafixDir, StrafixRatio, StrafixScalar, StrafixVec3};
use crate::memory::{array, required};

/// What a shape does to a player.
#[repr(u8)]
pub enum StrafixKind {
    Solid = 0,
    /// Blocks, and can be climbed.
    Ladder,
    /// Another player, whose index is the surface's id.
    Player,
    Water,
    /// Performs the action whose index is the surface's id.
    Trigger,
}

/// What a shape is made of. All zero is an ordinary solid.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct StrafixSurface {
    /// A `StrafixKind`.
    pub kind: u8,
    /// The game's own number for it, which traces and events report.
    pub id: u16,
    /// How much grip it lacks, up to `STRAFIX_FULL_GRIP` for a slick one.
    pub slip: u16,
    /// The platform that it moves with, counted from 1; 0 if it is still.
    pub body: u16,
}

/// A box in a level.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct StrafixBox {
    pub bounds: StrafixBounds,
    pub surface: StrafixSurface,
}

/// A box to move through the solids. For a ray, `from` is a point and the rest may be zero.
#[repr(C)]
pub struct StrafixSweep {
    pub from: StrafixBounds,
    /// The move, of at most 65000 units along any axis.
    pub delta: StrafixVec3,
    /// The gap to leave at a hit, of at most a unit.
    pub skin: StrafixScalar,
    /// An approach that ends within this gap hits. It is at most `skin`.
    pub reach: StrafixScalar,
    /// A platform to pass through, or 0.
    pub ignore: u16,
    /// Where platforms are: a player's tick times the tick's length in whole microseconds.
    pub time_us: u64,
}

/// How a sweep ended.
#[repr(C)]
pub struct StrafixHit {
    /// The share of the move that is free: `STRAFIX_RATIO_ONE` if all of it is.
    pub fraction: StrafixRatio,
    /// Points out of the plane that was hit. It is zero when clear or trapped.
    pub normal: StrafixDir,
    pub surface: StrafixSurface,
    /// The box began touching or inside a solid.
    pub started_inside: bool,
    /// It would also end inside that solid, so the fraction is 0.
    pub trapped: bool,
}

/// Sweeps through some boxes by the contract, as a `sweep` callback might. The first wins a tie.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn strafix_trace_boxes(
    boxes: *const StrafixBox,
    count: usize,
    sweep: Option<&StrafixSweep>,
    hit: Option<&mut MaybeUninit<StrafixHit>>,
    error: Option<&mut MaybeUninit<StrafixError>>,
) -> StrafixStatus {
    guarded(error, || {
        let (boxes, sweep) =
            (unsafe { array(boxes, count, "boxes")? }, required!(sweep).checked()?);
        boxes.iter().try_for_each(|one| one.checked().map(drop))?;
        required!(hit).write(sweep.through(boxes.iter().flat_map(StrafixBox::checked)).into());
        Ok(())
    })
}

fn is_ordered(bounds: &Bounds) -> bool {
    bounds.contains(&Bounds::point(bounds.max))
}

impl StrafixSurface {
    pub(crate) fn checked(self) -> Result<'static, Surface> {
        let kinds = [
            (StrafixKind::Solid, Kind::Solid),
            (StrafixKind::Ladder, Kind::Ladder),
            (StrafixKind::Player, Kind::Player),
            (StrafixKind::Water, Kind::Water),
            (StrafixKind::Trigger, Kind::Trigger),
        ];
        let kind =
            kinds.into_iter().find_map(|(ours, kind)| (ours as u8 == self.kind).then_some(kind));
        let grip = STRAFIX_FULL_GRIP.checked_sub(self.slip).map(Grip::from_bits);
        let invalid = Failure::Invalid("surface", "has an unknown kind, or too much slip");
        let (kind, grip) = kind.zip(grip).ok_or(invalid)?;
        Ok(Surface { id: self.id, grip, body: BodyId(self.body), kind })
    }
}

impl StrafixBox {
    pub(crate) fn checked(&self) -> Result<'static, Brush<'static>> {
        let bounds = Some(self.bounds.into()).filter(is_ordered);
        let inside_out = Failure::Invalid("box", "has a `min` above its `max`");
        Ok(Brush::cuboid(bounds.ok_or(inside_out)?, self.surface.checked()?))
    }
}

impl StrafixSweep {
    pub(crate) fn checked(&self) -> Result<'static, Sweep> {
        let sweep = Sweep::new(self.from.into(), self.delta.into());
        let problem = if !is_ordered(&sweep.from) {
            "has a `min` above its `max`"
        } else if sweep.delta != self.delta.into() {
            "is longer than 65000 units"
        } else if self.skin > STRAFIX_UNIT || !(0..=self.skin).contains(&self.reach) {
            "needs 0 <= reach <= skin <= STRAFIX_UNIT"
        } else {
            let [skin, reach] = [self.skin, self.reach].map(Scalar::from_bits);
            return Ok(Sweep {
                skin,
                reach,
                ignore: BodyId(self.ignore),
                time_us: self.time_us,
                ..sweep
            });
        };
        Err(Failure::Invalid("sweep", problem))
    }
}

impl From<&Sweep> for StrafixSweep {
    fn from(&Sweep { from, delta, skin, reach, ignore, time_us }: &Sweep) -> Self {
        let [skin, reach] = [skin, reach].map(Scalar::to_bits);
        Self { from: from.into(), delta: delta.into(), skin, reach, ignore: ignore.0, time_us }
    }
}

impl From<Hit> for StrafixHit {
    fn from(Hit { fraction, normal, surface, started_inside, trapped }: Hit) -> Self {
        let Surface { id, grip, body, kind } = surface;
        let slip = STRAFIX_FULL_GRIP.saturating_sub(grip.to_bits());
        let surface = StrafixSurface { kind: kind as u8, id, slip, body: body.0 };
        Self {
            fraction: fraction.to_bits(),
            normal: normal.into(),
            surface,
            started_inside,
            trapped,
        }
    }
}

/// A tick cannot fail, so a callback's answer is brought into range.
impl From<StrafixHit> for Hit {
    fn from(StrafixHit { fraction, normal, surface, started_inside, trapped }: StrafixHit) -> Self {
        let rescaled =
            || Vec3::from(StrafixVec3 { x: normal.x, y: normal.y, z: normal.z }).direction();
        Self {
            fraction: Ratio::from_bits(fraction.clamp(0, STRAFIX_RATIO_ONE)),
            normal: Dir::from_bits(normal.to_bits()).unwrap_or_else(rescaled),
            surface: surface.checked().unwrap_or_default(),
            started_inside,
            trapped,
        }
    }
}
