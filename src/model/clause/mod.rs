//! What is said, a clause at a time. Statements, conditions, headlines and prose all give the same [`Clause`]s, which
//! are read when they are first asked for and then kept with their message.

mod compare;
mod force;
mod manner;
mod sentences;
mod statements;
mod terms;
mod types;
mod word;

pub use compare::{Match, compare};
pub use terms::{Terms, Thing};
pub use types::{Clause, Force, Mode};
pub use word::{Word, Words};

use super::{Act, Condition, Model};
use crate::message::{Line, LineKind};
use std::cell::OnceCell;

/// The clauses of each act, then of each condition, and then of each line.
#[derive(Debug, Default)]
pub(super) struct Clauses(OnceCell<Box<[OnceCell<Vec<Clause>>]>>);

impl Model<'_> {
    /// The clauses of an act's text, without its conditions.
    pub fn clauses_of(&self, act: &Act) -> &[Clause] {
        let index = self.acts.partition_point(|earlier| earlier.span.start < act.span.start);
        self.kept(index, || self.read_act(act))
    }

    /// The text of a condition, as one clause. None if it has no words.
    pub fn condition_clause(&self, condition: &Condition) -> Option<&Clause> {
        self.kept(self.acts.len() + condition.index, || self.read_condition(condition)).first()
    }

    /// The clauses of a plain headline or a line of prose. Any other line has none.
    pub fn clauses_in(&self, line: &Line) -> &[Clause] {
        if line.kind == LineKind::Code || self.message.has_statements(line) {
            return &[];
        }
        let index = self.message.lines.partition_point(|earlier| earlier.whole.start < line.whole.start);
        let before = self.acts.len() + self.message.conditions.len();
        self.kept(before + index, || self.read_prose(line.span))
    }

    pub fn prose_clauses(&self) -> impl Iterator<Item = &Clause> {
        self.message.lines.iter().flat_map(|line| self.clauses_in(line))
    }

    /// Those of the statements, and then those of the prose.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.acts.iter().flat_map(|act| self.clauses_of(act)).chain(self.prose_clauses())
    }

    fn kept(&self, index: usize, read: impl FnOnce() -> Vec<Clause>) -> &[Clause] {
        let count = self.acts.len() + self.message.conditions.len() + self.message.lines.len();
        let cells = self.clauses.0.get_or_init(|| (0..count).map(|_| OnceCell::new()).collect());
        cells.get(index).map_or(&[], |cell| cell.get_or_init(read))
    }
}

#[cfg(test)]
mod tests;
