//! A repository as the history that a status is checked against.

use super::repository::Repository;
use crate::dictionary::Dictionary;
use crate::message::Margin;
use crate::model::{HeadState, Landing, Verdicts};
use crate::status::History;

impl History for Repository {
    fn verdicts(&mut self, messages: &[(&str, Margin)], dictionary: &Dictionary) -> Verdicts {
        Repository::verdicts(self, messages, dictionary)
    }

    fn landings(&mut self, numbers: &[u64]) -> Vec<Landing> {
        Repository::landings(self, numbers)
    }

    fn heads(&mut self, heads: &[&str]) -> Vec<Option<HeadState>> {
        Repository::heads(self, heads)
    }
}
