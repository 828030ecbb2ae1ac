//! The start-up cache, one promise at a time.

mod builder;
mod command;
mod flags;
mod results;
mod stale_code;
mod surroundings;
