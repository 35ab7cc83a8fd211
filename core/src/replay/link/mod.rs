//! The serial protocol between `strafix verify --device` and a board. With it, any firmware can
//! verify replays of any length. `docs/firmware.md` lays out the bytes.
//!
//! The host sends one message and waits for its answer, so a UART with no flow control is never
//! sent more than it can take.
//!
//! ```
//! use strafix::Floor;
//! use strafix::link::{Deframer, Frame, Message, Server};
//!
//! let mut server = Server::new(&Floor, 0);
//! let mut answer = Vec::new();
//! for byte in (Frame { sequence: 0, message: Message::Begin }).send(<[u8]>::to_vec) {
//!     server.receive(byte, &mut |bytes| answer.extend(bytes));
//! }
//! let mut deframer = Deframer::default();
//! let ready = Frame { sequence: 0, message: Message::Ready };
//! assert!(answer.into_iter().any(|byte| deframer.push(byte) == Some(Ok(ready))));
//! ```

mod frame;
mod server;

pub use frame::{Damaged, Deframer, Frame, MAX_PAYLOAD, Message};
pub use server::Server;

/// The line's speed. It has 8 data bits, no parity, 1 stop bit and no flow control.
pub const BAUD_RATE: u32 = 115_200;
