//! The start-up cache, one promise at a time.

mod builder;
mod command;
mod explaining;
mod flags;
mod improving;
mod results;
mod services;
mod stale_code;
mod surroundings;
