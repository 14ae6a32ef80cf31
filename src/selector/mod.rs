//! The event selector: its formula, and its exact analysis.
