//! What happened during a tick.

use core::mem::MaybeUninit;

use strafix::{Event, Events, RunTime};

use crate::math::{StrafixAngle, StrafixDir, StrafixScalar};
use crate::state::StrafixTime;

/// The most events that one tick reports.
pub const STRAFIX_MAX_EVENTS: usize = 12;

const _: () = assert!(STRAFIX_MAX_EVENTS == Events::CAPACITY);

/// Each names the fields of `StrafixEvent` that it fills in. The rest are zero.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum StrafixEventKind {
    /// Something that this header has no name for.
    #[default]
    Other = 0,
    /// `amount` is the horizontal speed at take-off.
    Jumped,
    /// `amount` is the speed of the fall.
    Landed,
    /// `amount` is the height of the step, positive up.
    Stepped,
    /// `normal`, and the surface's `id`.
    TouchedWall,
    EnteredWater,
    LeftWater,
    /// Began inside a solid, and was moved out.
    Freed,
    Crushed,
    /// Was stopped at the edge of the coordinate range.
    ReachedEdge,
    /// A trigger changed the velocity.
    Launched,
    /// Turn the view to `yaw`.
    Teleported,
    /// Turn the view to `yaw`.
    Respawned,
    /// A custom trigger's `id`, and the share of the tick that had passed in `time.fraction`.
    EnteredTrigger,
    /// A custom trigger's `id`.
    LeftTrigger,
    RunStarted,
    /// Its index in `id`, and the `time` since the start.
    Checkpoint,
    /// The run's `time`.
    RunFinished,
}

/// Something for a game to react to.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct StrafixEvent {
    pub kind: StrafixEventKind,
    pub id: u32,
    pub amount: StrafixScalar,
    pub normal: StrafixDir,
    pub time: StrafixTime,
    pub yaw: StrafixAngle,
}

/// A tick's events, in the order they happened.
#[repr(C)]
pub struct StrafixEvents {
    pub count: u32,
    /// More happened than the list holds. The simulation is never affected.
    pub overflowed: bool,
    pub list: [MaybeUninit<StrafixEvent>; STRAFIX_MAX_EVENTS],
}

impl StrafixEvents {
    #[inline(always)]
    pub(crate) fn emptied(slot: &mut MaybeUninit<Self>) -> &mut Self {
        let list = [MaybeUninit::uninit(); STRAFIX_MAX_EVENTS];
        slot.write(Self { count: 0, overflowed: false, list })
    }

    #[inline(never)]
    pub(crate) fn extend(&mut self, events: &Events) {
        self.overflowed |= events.overflowed();
        for &event in events {
            match self.list.get_mut(self.count as usize) {
                Some(slot) => {
                    (*slot, self.count) = (MaybeUninit::new(event.into()), self.count + 1)
                }
                None => self.overflowed = true,
            }
        }
    }
}

impl From<Event> for StrafixEvent {
    fn from(event: Event) -> Self {
        use StrafixEventKind as Kind;
        let of = |kind| Self { kind, ..Self::default() };
        match event {
            Event::Jumped { speed } => Self { amount: speed.to_bits(), ..of(Kind::Jumped) },
            Event::Landed { fall_speed } => {
                Self { amount: fall_speed.to_bits(), ..of(Kind::Landed) }
            }
            Event::Stepped { height } => Self { amount: height.to_bits(), ..of(Kind::Stepped) },
            Event::TouchedWall { normal, surface } => {
                Self { normal: normal.into(), id: surface.into(), ..of(Kind::TouchedWall) }
            }
            Event::EnteredWater => of(Kind::EnteredWater),
            Event::LeftWater => of(Kind::LeftWater),
            Event::Freed => of(Kind::Freed),
            Event::Crushed => of(Kind::Crushed),
            Event::ReachedEdge => of(Kind::ReachedEdge),
            Event::Launched => of(Kind::Launched),
            Event::Teleported { yaw } => Self { yaw: yaw.0, ..of(Kind::Teleported) },
            Event::Respawned { yaw } => Self { yaw: yaw.0, ..of(Kind::Respawned) },
            Event::EnteredTrigger { id, at } => Self {
                id,
                time: RunTime { ticks: 0, fraction: at }.into(),
                ..of(Kind::EnteredTrigger)
            },
            Event::LeftTrigger { id } => Self { id, ..of(Kind::LeftTrigger) },
            Event::RunStarted => of(Kind::RunStarted),
            Event::Checkpoint { index, time } => {
                Self { id: index.into(), time: time.into(), ..of(Kind::Checkpoint) }
            }
            Event::RunFinished { time } => Self { time: time.into(), ..of(Kind::RunFinished) },
            _ => of(Kind::Other),
        }
    }
}
