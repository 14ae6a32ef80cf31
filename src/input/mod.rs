//! Taking what people type and save: files in any common encoding, spreadsheets, numbers, near-miss names.

mod file;
mod list;
mod name;
mod number;
mod sheet;

pub use file::{MAX_FILE_BYTES, decode, read_bytes, read_text};
pub use list::{key_and_value, split_assignments, split_list};
pub use name::{is_control, nearest, printable, unknown};
pub use number::{parse_number, parse_share};
pub use sheet::{Row, Sheet};
