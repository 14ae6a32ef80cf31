//! A folder for each command: its request, its work, its page and its files.

pub mod about;
pub mod answer;
pub mod command;
pub mod context;
pub mod delivery;
pub mod entry;
pub mod output;
pub mod registry;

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
