//! Results for people and programs. A command builds one [`page::Page`], which is drawn on the
//! terminal, in `report.html` and on the live page alike.

pub mod csv;
pub mod folder;
pub mod html;
pub mod number;
pub mod page;
mod scale;
pub mod svg;
pub mod terminal;

pub mod run;
pub mod scenario;
pub mod timeline;
pub mod trace;

pub mod check;
pub mod compare;
pub mod estimate;
pub mod goals;
pub mod sensitivity;
pub mod sweep;
pub mod tune;

pub mod odds;

pub mod selector;
pub mod zones;

pub mod game;

pub use scenario::{page_about, scenario_file, summary_about};
