//! A balance simulator for the campaign of UFO: Alien Invasion.
#![allow(dead_code)]

mod error;
mod input;

mod selector;

mod odds;

mod game;

mod report;

mod web;

#[doc(hidden)]
pub mod cli;

pub use error::{Error, ErrorKind, Result, Warning};
