//! The rules that an act cites, and the exceptions that it makes to them.

use super::Model;
use super::act::{Act, ActKind};
use super::atom::Phrase;
use crate::dictionary::{Kind, Use};
use crate::text::Span;

#[derive(Clone, Copy, Debug)]
pub struct Citation<'m> {
    pub rule: &'m Use,
    /// What follows `except:`.
    pub exception: Option<Phrase>,
}

impl Model<'_> {
    /// The rules that `act` cites in its text and own clauses, or by saying `READY`.
    pub fn citations_of(&self, act: &Act) -> Vec<Citation<'_>> {
        let except = if let ActKind::Ready { except, .. } = act.kind { except } else { None };
        let ready = self.ready_citation(act).map(|rule| Citation { rule, exception: except });
        let leading = self.conditions_of(act).take_while(|found| self.is_own(found, act));
        let span = leading
            .fold(act.span, |all, one| Span::new(all.start.min(one.text.start), all.end.max(one.text.end)));
        ready.into_iter().chain(self.citations_in(span)).collect()
    }

    pub fn citations_in(&self, span: Span) -> Vec<Citation<'_>> {
        let rules: Vec<&Use> =
            self.uses_in(span).iter().filter(|used| used.definition.kind() == Kind::Rule).collect();
        let ends = rules.iter().skip(1).map(|next| next.span.start).chain([span.end]);
        let cited = rules.iter().zip(ends).map(|(&rule, end)| {
            let text_end = self.act_at(rule.span.start).map_or(end, |act| act.text.end.min(end));
            Citation {
                rule,
                exception: self.exception_in(Span::new(rule.span.end, text_end)).map(|(_, text)| text),
            }
        });
        cited.collect()
    }

    /// The word `except` in `phrase`, and what follows it.
    pub(super) fn exception_in(&self, phrase: Phrase) -> Option<(Span, Phrase)> {
        let word =
            self.message.tokens_in(phrase).iter().find(|token| self.written(token.span) == "except")?;
        let text = Span::new(word.span.end, phrase.end).trimmed_of(self.text(), |c| c == ':' || c == ' ');
        Some((word.span, text))
    }

    /// Each `READY` whose rule no dictionary defines.
    pub fn undefined_ready_citations(&self) -> impl Iterator<Item = Span> {
        let is_undefined =
            |act: &&Act| matches!(act.kind, ActKind::Ready { .. }) && self.ready_citation(act).is_none();
        self.acts.iter().filter(is_undefined).filter_map(|act| Some(act.written_verb()?.1))
    }

    /// The citation of `R.ready` that a written `READY` makes, bound to its pull request.
    pub fn ready_citation(&self, act: &Act) -> Option<&Use> {
        let (_, verb) = act.written_verb()?;
        Span::find(verb.start, &self.ready_citations, |used| used.span)
    }
}
