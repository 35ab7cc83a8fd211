//! What happened during a tick.

use crate::math::{Angle, Dir, Ratio, Scalar};
use crate::movement::run::RunTime;

/// Something for a game to react to. Movement never reads events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Event {
    /// Jumped off the ground.
    Jumped {
        /// The horizontal speed at take-off, after any boost.
        speed: Scalar,
    },
    /// Reached the ground.
    Landed {
        /// The downward speed at the start of the tick.
        fall_speed: Scalar,
    },
    /// Went up or down a step, which a camera may want to smooth.
    Stepped {
        /// Positive up.
        height: Scalar,
    },
    /// Ran into something too steep to stand on. Only a tick's first wall is reported.
    TouchedWall {
        /// Points away from the wall.
        normal: Dir,
        /// The wall's [`Surface::id`](crate::Surface::id).
        surface: u16,
    },
    /// The feet went into water.
    EnteredWater,
    /// The feet came out of water.
    LeftWater,
    /// Began the tick touching or inside a solid, and was moved to a free spot.
    Freed,
    /// A moving body left no room. The player was squeezed aside, or respawned.
    Crushed,
    /// Was stopped at the edge of the coordinate range.
    ReachedEdge,
    /// Touched a trigger that sets or adds to the velocity.
    Launched,
    /// Went through a teleporter. Turn the view to `yaw`.
    Teleported {
        /// The way the destination faces.
        yaw: Angle,
    },
    /// Was killed and put back on a spawn. Turn the view to `yaw`.
    Respawned {
        /// The way the spawn faces.
        yaw: Angle,
    },
    /// Entered a trigger of the game's own.
    EnteredTrigger {
        /// The trigger's id.
        id: u32,
        /// The share of the tick that had passed.
        at: Ratio,
    },
    /// Left a trigger of the game's own.
    LeftTrigger {
        /// The trigger's id.
        id: u32,
    },
    /// Left the start zone, which started the clock.
    RunStarted,
    /// Reached the next checkpoint.
    Checkpoint {
        /// Counted from 0.
        index: u16,
        /// The time since the start.
        time: RunTime,
    },
    /// Reached the finish with every checkpoint passed.
    RunFinished {
        /// The time since the start.
        time: RunTime,
    },
}

/// A tick's events, in the order they happened. It derefs to a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Events {
    list: heapless::Vec<Event, { Self::CAPACITY }, u8>,
    overflowed: bool,
}

impl Events {
    /// The most events that one tick reports.
    pub const CAPACITY: usize = 12;

    /// Whether more happened than the list holds. The simulation itself is never affected.
    pub fn overflowed(&self) -> bool {
        self.overflowed
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.overflowed = false;
    }

    pub(crate) fn push(&mut self, event: Event) {
        self.overflowed |= self.list.push(event).is_err();
    }
}

impl core::ops::Deref for Events {
    type Target = [Event];
    fn deref(&self) -> &[Event] {
        &self.list
    }
}

impl IntoIterator for Events {
    type Item = Event;
    type IntoIter = heapless::vec::IntoIter<Event, { Self::CAPACITY }, u8>;
    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

impl<'a> IntoIterator for &'a Events {
    type Item = &'a Event;
    type IntoIter = core::slice::Iter<'a, Event>;
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
