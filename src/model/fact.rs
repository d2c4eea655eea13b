//! What a status or a `key=value` pair states of a pull request.

use super::Model;
use super::atom::{Atom, AtomKind, Phrase};
use crate::text::Span;
use crate::vocabulary::{CHECK_RESULTS, CI_STATES, Key, Status};

#[derive(Clone, Debug)]
pub enum Fact {
    Status(Status),
    /// The reading of one of [`CI_STATES`].
    Ci(&'static str),
    /// Each check's name, with the reading of one of [`CHECK_RESULTS`].
    Checks(Vec<(Phrase, &'static str)>),
    Head(Phrase),
    ContainsBase {
        base: Span,
        commit: Phrase,
    },
    Contains(Phrase),
    Behind(Phrase),
    Run(Phrase),
    Job(Phrase),
    FreeWorktree,
}

impl Model<'_> {
    /// None for a value that the language does not give `ci=` or `wt=`.
    pub fn fact(&self, atom: &Atom) -> Option<Fact> {
        let (key, name, value) = match atom.kind {
            AtomKind::Status(status) => return Some(Fact::Status(status)),

            AtomKind::Pair { key, name, value } if !value.is_empty() => (key, name, value),
            _ => return None,
        };
        Some(match key {
            Key::Ci => match CI_STATES.iter().find(|(state, _)| *state == self.written(value)) {
                Some((_, reading)) => Fact::Ci(reading),
                None => Fact::Checks(self.checks(value)?),
            },
            Key::Head => Fact::Head(value),
            Key::Contains => Fact::ContainsBase { base: name.skip("contains-".len()), commit: value },
            Key::Has => Fact::Contains(value),
            Key::Behind => Fact::Behind(value),
            Key::Run => Fact::Run(value),
            Key::Job => Fact::Job(value),
            Key::Worktree if self.written(value) == "free" => Fact::FreeWorktree,
            Key::Worktree | Key::By => return None,
        })
    }

    /// `lint:pass,unit:fail`.
    fn checks(&self, value: Span) -> Option<Vec<(Phrase, &'static str)>> {
        let check = |tokens: &[crate::text::Token]| {
            let [first, .., colon, result] = tokens else { return None };
            let (_, reading) = CHECK_RESULTS.iter().find(|(known, _)| *known == self.written(result.span))?;
            colon.is(':').then_some((Span::new(first.span.start, colon.span.start), *reading))
        };
        self.message.tokens_in(value).split(|token| token.is(',')).map(check).collect()
    }
}
