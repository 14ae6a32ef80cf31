//! Battle odds as pages and files.
