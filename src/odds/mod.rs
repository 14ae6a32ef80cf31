//! Exact battle odds.
