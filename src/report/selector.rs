//! The selector lab as pages and files.
