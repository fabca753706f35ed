//! The library, through its public interface.

mod builder;
mod hard_levels;
mod replay;
mod replay_limits;
mod route;
