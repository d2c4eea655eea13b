//! Spells out the aliases and notation in a stretch of a message.

use crate::dictionary::{Expander, Kind, Use};
use crate::message::{Notation, NotationKind, edit_markup};
use crate::model::Model;
use crate::text::{Span, Token, TokenKind, listed};
use crate::vocabulary::{CHECK_RESULTS, CI_STATES, Key, role};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// Turns parts of one message into English.
pub struct Speller<'a> {
    pub(super) model: &'a Model<'a>,
    /// Each inherited condition, spelled once however many statements it governs.
    pub(super) inherited: RefCell<FxHashMap<usize, String>>,
}

impl<'a> Speller<'a> {
    pub fn new(model: &'a Model<'a>) -> Self {
        Self { model, inherited: RefCell::default() }
    }

    pub(super) fn written(&self, span: Span) -> &'a str {
        span.of(self.model.text())
    }

    /// `span` with aliases replaced or glossed, and notation in words.
    pub fn spell(&self, span: Span) -> String {
        self.spell_with(span, |_| None)
    }

    /// As [`Speller::spell`], but `special` may reword a run of tokens first.
    pub(super) fn spell_with(
        &self,
        span: Span,
        special: impl Fn(&[Token]) -> Option<(Span, String)>,
    ) -> String {
        let span = span.trimmed(self.model.text());
        let tokens = self.model.message.tokens_in(span);
        let (mut spelled, mut done, mut last_fact) = (String::new(), span.start, None);
        for (index, token) in tokens.iter().enumerate() {
            if token.span.start < done {
                continue;
            }
            let Some((covered, words)) = special(&tokens[index..]).or_else(|| self.reword(token)) else {
                continue;
            };
            if covered.end > span.end {
                continue;
            }
            let gap = self.written(Span::new(done, covered.start));
            let is_fact = self.is_fact_at(covered.start);
            let follows_fact = last_fact == Some(done) && gap.trim().is_empty();
            spelled.push_str(if is_fact && follows_fact { ", " } else { gap });
            spelled.push_str(&words);
            (done, last_fact) = (covered.end, is_fact.then_some(covered.end));
        }
        spelled + self.written(Span::new(done, span.end))
    }

    /// Whether a status or a pair that reads as a fact of its own starts here. A run of them gets commas.
    fn is_fact_at(&self, offset: usize) -> bool {
        self.model.notation_at(offset).is_some_and(|found| match found.kind {
            NotationKind::Pair { key, name, .. } => name.start == offset && key != Key::By,
            kind => matches!(kind, NotationKind::Status(_)),
        })
    }

    /// What to write for the alias, notation or quote that starts with `token`.
    fn reword(&self, token: &Token) -> Option<(Span, String)> {
        let start = token.span.start;
        if let Some(notation) = self.model.notation_at(start).filter(|found| found.span.start == start) {
            return Some((notation.span, self.notation(notation)?));
        }
        if let Some(used) = self.model.use_at(start) {
            return self.alias(used);
        }
        let is_quote = matches!(token.kind, TokenKind::Quote { .. });
        let (before, after) =
            is_quote.then(|| edit_markup(self.written(token.inner(self.model.text()))))??;
        Some((token.span, format!("{} (change «{before}» to «{after}»)", self.written(token.span))))
    }

    /// Rules are listed after the sentence, and the two roles among the terms.
    fn alias(&self, used: &Use) -> Option<(Span, String)> {
        let text = self.model.text();
        if used.definition.kind() == Kind::Rule || role(&used.definition.name.key).is_some() {
            return None;
        }
        let means = Expander::read_briefly(self.model.scope(), text, used);
        if means.is_empty() {
            return None;
        }
        if Expander::replaces(text, used) && !self.model.budget.is_spent() {
            return Some((used.span, means));
        }
        let lines = self.model.notation_at(used.span.end).filter(|found| found.kind == NotationKind::Lines);
        let kept = lines.map_or(used.span, |lines| used.span.to(lines.span));
        Some((kept, format!("{} ({means})", self.written(kept))))
    }

    /// Notation in words, where it does not read well as it stands.
    pub fn notation(&self, notation: &Notation) -> Option<String> {
        let written = self.written(notation.span);
        match notation.kind {
            NotationKind::Pair { key, name, value } => self.pair(key, name, value),
            NotationKind::Status(status) => {
                let before = self.model.notation_at(notation.span.start.saturating_sub(2));
                let has_subject = before.is_some_and(|found| {
                    found.kind == NotationKind::Reference && found.span.end + 1 == notation.span.start
                }) && self.model.text()[..notation.span.start].ends_with(' ');
                // After a negation, a bare gloss would read as the opposite of what is said.
                let lead = self.model.text()[..notation.span.start].trim_end_matches(' ');
                let is_negated =
                    ["not", "NOT", "n't", "longer", "never", "yet"].iter().any(|word| lead.ends_with(word));
                let means = if is_negated { format!("{written} would mean: ") } else { String::new() };
                let gloss = status.gloss.map_or(String::new(), |gloss| format!(" ({means}{gloss})"));
                Some(format!("{}{written}{gloss}", if has_subject { "is " } else { "" }))
            }
            NotationKind::Diffstat { .. } => Some(format!("{written} (lines added/removed)")),
            NotationKind::Arrow => {
                self.model.text()[..notation.span.start].ends_with(' ').then(|| "→".to_owned())
            }
            NotationKind::Lines | NotationKind::Time | NotationKind::Reference | NotationKind::Actor => None,
        }
    }

    fn pair(&self, key: Key, name: Span, value: Span) -> Option<String> {
        let written = self.written(value);
        let spelled = || self.spell(value);
        Some(match key {
            _ if written.is_empty() => return None,
            Key::Ci => match CI_STATES.iter().find(|(state, _)| *state == written) {
                Some((_, reading)) => (*reading).to_owned(),
                None => {
                    let (check, result) =
                        written.rsplit_once(':').filter(|(check, _)| !check.contains(','))?;
                    let (_, reading) = CHECK_RESULTS.iter().find(|(known, _)| *known == result)?;
                    format!("check {} {reading}", self.spell(Span::whole(check).shifted(value.start)))
                }
            },
            Key::Head => format!("head commit {}", spelled()),
            Key::Contains => {
                format!("contains {} as of {}", self.written(name.skip("contains-".len())), spelled())
            }
            Key::Has => format!("contains {}", spelled()),
            Key::Behind => {
                format!("{written} commit{} behind the base", if written == "1" { "" } else { "s" })
            }
            Key::Run => format!("CI run {}", spelled()),
            Key::Job => format!("CI job {}", spelled()),
            Key::Worktree if written == "free" => "checked out in no worktree".to_owned(),
            Key::Worktree => return None,
            Key::By => format!("(the sender says that this comes from {})", self.actor(value)),
        })
    }

    /// `me+you` as "the sender and the recipient". Names stay as written.
    pub fn actor(&self, span: Span) -> String {
        let written = self.written(span);
        if written.contains(['«', '"', '“']) {
            return written.to_owned();
        }
        let names = written.split(['+', ',', '&']).flat_map(|part| part.split(" and ")).map(str::trim);
        listed(names.map(|name| role(name).unwrap_or(name)), "and")
    }
}
