//! What shorthand saves and what it costs, in tokens.

mod cost;
mod rent;
mod suggest;
mod swap;
mod tokens;

pub use cost::{Agent, CostModel, POLICIES, SPEC_TOKENS};
pub use rent::{Rent, Usage};
pub use suggest::{Gathered, suggest};
pub use swap::{expansions, shortenings, shorter_by_length};
pub use tokens::{TOKENIZER, count_tokens};
