//! Tests of the program as its users meet it, in one binary to keep linking quick.

mod sandbox;

mod experiments;

mod odds;

mod game;

mod selector;
mod zones;

mod serve;

mod economy;
mod run;
mod scenario;
mod timeline;
mod trace;

mod docs;
#[cfg(unix)]
mod faults;
mod fidelity;
mod fight;
mod layering;
mod pinned;
mod stored;
mod typed;
mod usage;
mod users_files;
