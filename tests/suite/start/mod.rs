//! The start-up cache, one promise at a time.

mod agents;
pub mod auto;
mod builder;
mod builds;
mod command;
mod explaining;
pub mod flags;
mod healing;
pub mod hotspot;
mod images;
mod improving;
mod lambdas;
mod many_jars;
mod moving;
mod neighbours;
mod results;
mod rewriting;
mod services;
mod short_jobs;
mod stale_code;
mod starting_over;
mod surroundings;
