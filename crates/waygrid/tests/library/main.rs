//! The library, through its public interface.

mod builder;
mod crowds;
#[cfg(feature = "formats")]
mod examples;
#[cfg(feature = "formats")]
mod fences_and_prices;
#[cfg(feature = "formats")]
mod formats;
mod hard_levels;
mod replay;
mod replay_limits;
#[cfg(feature = "formats")]
mod replay_pieces;
#[cfg(feature = "formats")]
mod replay_plans;
#[cfg(feature = "formats")]
mod replay_rules;
mod route;
