//! strafix for JavaScript. These comments become those of the TypeScript types.

mod crowd;
mod event;
mod host;
mod input;
mod js;
mod mesh;
mod player;
mod replay;
mod rules;
mod technique;
mod world;
