//! A repository as the history that a status is checked against.

use super::judge::Moment;
use super::repository::Repository;
use crate::model::{Claim, HeadState, Landing, Verdicts};
use crate::status::History;

impl History for Repository {
    fn verdicts(&mut self, claims: &[Vec<Claim>]) -> Verdicts {
        self.check(claims, Moment::Earlier)
    }

    fn landings(&mut self, numbers: &[u64]) -> Vec<Landing> {
        Repository::landings(self, numbers)
    }

    fn heads(&mut self, heads: &[&str]) -> Vec<Option<HeadState>> {
        Repository::heads(self, heads)
    }
}
