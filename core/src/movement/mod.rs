//! A player, and the tick that moves them. It knows a level only as a [`Collision`](crate::Collision).

pub(crate) mod event;
pub(crate) mod input;
pub(crate) mod player;
pub(crate) mod run;
pub(crate) mod save;

mod context;
mod impulse;
mod motion;
mod path;
mod space;
mod stages;
mod tick;
