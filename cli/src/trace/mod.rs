//! The trace format: a CSV table of one tick's input and the state after it, row by row.
//!
//! ```
//! use strafix_cli::trace::Reader;
//! let text = "# rules: hl2\nforward,yaw,buttons,vx\n0,0,-,100\n1,90,JD,\n";
//! let mut trace = Reader::new(text.as_bytes())?;
//! assert_eq!(trace.notes().rules, Some(strafix::Ruleset::HL2));
//! assert_eq!(trace.start()?.get("vx"), Some(100.0));
//! assert_eq!(trace.next_input()?.unwrap().forward, 127);
//! # Ok::<(), anyhow::Error>(())
//! ```

mod columns;
mod header;
mod read;
mod row;
mod write;

pub use header::Notes;
pub use read::Reader;
pub use row::{Difference, Row};
use strafix::Buttons;
pub use write::Writer;

const INPUT_COLUMNS: [&str; 6] = ["forward", "side", "up", "pitch", "yaw", "buttons"];

const BUTTON_LETTERS: [(char, Buttons); 4] =
    [('J', Buttons::JUMP), ('D', Buttons::DUCK), ('S', Buttons::SPRINT), ('W', Buttons::WALK)];
