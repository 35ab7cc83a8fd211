//! The mechanics, one to a file. [`crate::movement::tick`] puts them in order.

mod accelerate;
mod actions;
mod carry;
mod duck;
mod friction;
mod gravity;
mod ground;
mod jump;
mod keys;
mod ladder;
mod landing;
mod swim;
mod timers;
mod travel;
mod triggers;
mod water_jump;
mod water_level;

pub(crate) use ladder::LadderContact;
