//! Tests of the program as its users meet it, in one binary to keep linking quick.

mod sandbox;

mod odds;

mod game;

mod selector;
mod zones;

mod serve;

mod fidelity;
mod usage;
