//! The last thing that a failing board says.

use core::panic::Location;

use strafix::link::{Frame, Message};

use crate::log;

/// What went wrong.
pub enum Crash<'a> {
    /// A panic, and where.
    Panic(Option<&'a Location<'a>>),
    /// A hard fault.
    Fault {
        /// The instruction that caused it.
        address: u32,
    },
}

impl Crash<'_> {
    /// Sends the log and a verdict of failure, and stops.
    pub fn report(self, mut send: impl FnMut(&[u8])) -> ! {
        match self {
            Self::Panic(Some(at)) => defmt::error!("panic at {=str}:{}", at.file(), at.line()),
            Self::Panic(None) => defmt::error!("panic"),
            Self::Fault { address } => defmt::error!("hard fault at {=u32:#010x}", address),
        }
        log::flush(&mut send);
        Frame { sequence: 0, message: Message::Health { passed: false } }.send(send);
        loop {
            core::hint::spin_loop();
        }
    }
}
