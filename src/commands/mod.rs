//! A folder for each command: its request, its work, its page and its files.

#[allow(dead_code)]
pub mod about;
#[allow(dead_code)]
pub mod answer;
pub mod command;
#[allow(dead_code)]
pub mod context;
#[allow(dead_code)]
pub mod delivery;
#[allow(dead_code)]
pub mod entry;
#[allow(dead_code)]
pub mod output;
pub mod registry;

#[allow(dead_code)]
pub mod console;
#[allow(dead_code)]
pub mod flags;
mod game_flags;
mod goals;
mod lineup;
mod plain_table;

pub mod fight;
pub mod research;
pub mod run;
pub mod scenario;
pub mod timeline;
pub mod trace;

pub mod check;
pub mod compare;
pub mod explain;
pub mod sensitivity;
pub mod sweep;
pub mod tune;

pub mod odds;
pub mod selector;
pub mod zones;

pub mod export;
pub mod fit;
pub mod import;
pub mod save;
