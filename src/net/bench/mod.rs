//! Measures network races: in a simulated network, faster than life, for the quality of the prediction,
//! and over real connections on loopback for what a server costs.

mod load;
mod simulation;

pub use load::load;
pub use simulation::{LinkQuality, Simulation};
