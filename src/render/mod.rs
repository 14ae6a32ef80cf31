//! Draws a [`page::Page`] as terminal text or HTML, and writes folders of results. It knows no command.

pub mod csv;
pub mod estimate;
pub mod folder;
pub mod html;
pub mod number;
pub mod page;
pub mod private;
pub mod scale;
pub mod spool;
pub mod svg;
pub mod terminal;
