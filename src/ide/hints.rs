//! Reading and writing aids: expansions shown inline, and a verb's slots while it is typed.

use super::document::Document;
use crate::dictionary::{Expander, Kind};
use crate::limits::PLACES;
use crate::message::{Message, Statement};
use crate::model::AtomKind;
use crate::text::{Span, cut};
use crate::vocabulary::{Keyword, Verb, is_role};

const MAX_HINT_LENGTH: usize = 80;

/// A verb's form, with the slot that the cursor is in.
#[derive(Debug)]
pub struct Signature {
    pub verb: Verb,
    pub slots: Vec<Span>,
    pub active: usize,
    /// Whether nothing follows the verb yet.
    pub is_fresh: bool,
}

impl Document {
    /// The expansion of each alias in `span`, to show after it. They stop once they pass the limit.
    pub fn hints(&self, span: Span) -> Vec<(Span, String)> {
        let hints = self.across(span, |model| {
            let uses =
                model.uses.iter().filter(|used| model.is_meant(used) && !is_role(&used.definition.name.key));
            let hint = |used: &crate::dictionary::Use| {
                let means = Expander::read_briefly(model.scope(), model.text(), used);
                let lines =
                    model.notation_at(used.span.end).filter(|found| matches!(found.kind, AtomKind::Lines(_)));
                // The end of a path says more than its start.
                let excess = means.chars().count().saturating_sub(MAX_HINT_LENGTH);
                let label = match excess > 0
                    && used.definition.is_value
                    && used.definition.kind() != Kind::Command
                    && !means.contains(' ')
                {
                    true => format!("…{}", means.chars().skip(excess).collect::<String>()),
                    false => cut(&means, MAX_HINT_LENGTH).into_owned(),
                };
                (lines.map_or(used.span, |lines| used.span.to(lines.span)), label)
            };
            uses.map(hint).collect()
        });
        hints.filter(|(found, label)| span.touches(found.end) && !label.is_empty()).take(PLACES + 1).collect()
    }

    pub fn signature(&self, offset: usize) -> Option<Signature> {
        self.at(offset, |model, start| signature(&model.message, offset - start))
    }
}

fn signature(message: &Message<'_>, offset: usize) -> Option<Signature> {
    let line = message.line_at(offset)?;
    let typed = message.tokens_in(Span::new(line.span.start, offset));
    let part = typed.rsplit(|token| token.is_outer(';')).next()?;
    let last = part.last().filter(|last| !(last.is_opaque() && offset < last.span.end))?;
    let statement = message
        .statement_at(last.span.start)
        .and_then(Statement::written_verb)
        .filter(|(_, span)| span.end < offset);
    let leading_if =
        (Keyword::parse(message.word(&part[0])) == Some(Keyword::If)).then_some((Verb::If, part[0].span));
    let (verb, verb_span) = statement.or(leading_if)?;
    let form = verb.info().form;
    let slots: Vec<Span> = form
        .match_indices('<')
        .filter_map(|(start, _)| Some(Span::new(start, start + form[start..].find('>')? + 1)))
        .collect();
    let mut rest = message.tokens_in(Span::new(verb_span.end, offset));
    let is_fresh = rest.is_empty();
    // A slot ends at the form's next mark, or after one word where only a space follows it.
    let mut has_passed = |pair: &[Span]| {
        let mark = Span::new(pair[0].end, pair[1].start).of(form).trim().trim_end_matches('=');
        let end = rest.iter().position(|token| match mark {
            "" => token.span.end < offset,
            "->" => token.kind == crate::text::TokenKind::Arrow,
            _ => message.word(token) == mark || (mark == "«" && token.is_opaque()),
        });
        end.map(|end| rest = &rest[end + 1..]).is_some()
    };
    let active = slots.windows(2).take_while(|pair| has_passed(pair)).count();
    Some(Signature { verb, slots, active, is_fresh })
}
