//! What shorthand saves and what it costs, in tokens.

mod cost;
mod meter;
mod policies;
mod rent;
mod suggest;
mod swap;
mod tokens;

pub use cost::{Agent, CostModel, DEFAULT_MODEL, Prices, SPEC_TOKENS, Traffic, arm_tokens, read_price};
pub use meter::{Metered, arms_in, main_model, meter};
pub use policies::{Policy, Team};
pub use rent::{Rent, Usage};
pub use suggest::{Gathered, suggest};
pub use swap::{expansions, shortenings, shorter_by_length};
pub use tokens::{TOKENIZER, count_tokens};
