//! The war in the air.

mod interceptors;

pub use self::interceptors::{Attack, Interceptors};
