//! A folder for each command: its request, its work, its page and its files.

pub mod console;
mod experiment;
pub mod flags;
mod game_flags;
mod game_report;
mod goals;

pub mod run;
pub mod scenario;
pub mod timeline;
pub mod trace;

pub mod check;
pub mod compare;
pub mod sensitivity;
pub mod sweep;
pub mod tune;

pub mod odds;
pub mod selector;
pub mod zones;

pub mod export;
pub mod import;
pub mod save;
