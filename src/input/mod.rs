//! Taking what people type and save: files in any common encoding, spreadsheets, numbers, near-miss names.

mod file;
mod list;
mod name;
mod number;
mod sheet;

pub use file::{MAX_FILE_BYTES, encoding_of, read_bytes, read_text};
pub use list::{key_and_value, split_assignments, split_list, split_numbers};
pub use name::{is_control, misspelt, nearest, printable, unknown};
pub use number::{Typed, parse_count, parse_number, parse_share, parse_up_to};
pub use sheet::{Row, Sheet};
