//! Reading and writing aids: expansions shown inline, and a verb's slots while it is typed.

use super::document::Document;
use crate::dictionary::{Definition, Expander, Kind};
use crate::limits::PLACES;
use crate::lint::Checkout;
use crate::message::{Message, Statement};
use crate::model::{AtomKind, Model};
use crate::text::Span;
use crate::vocabulary::{Keyword, Verb, is_role};
use rustc_hash::FxHashSet;

/// Hints should not make a line wrap in an editor of this width.
const WIDTH: usize = 80;
/// The characters of all hints on a line. VS Code cuts them off past the larger figure.
const MIN_ROOM: usize = 20;
const MAX_ROOM: usize = 43;
/// The `= ` before a hint.
const LEAD_LENGTH: usize = 2;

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
    /// The meanings to show after the aliases in `span`. They stop once they pass the limit.
    pub fn hints(&self, span: Span) -> Vec<(Span, String)> {
        let checkout = &self.environment().config.checkout;
        self.across(span, |model| hints(model, checkout))
            .filter(|(found, _)| span.touches(found.end))
            .take(PLACES + 1)
            .collect()
    }

    pub fn signature(&self, offset: usize) -> Option<Signature> {
        self.at(offset, |model, start| signature(&model.message, offset - start))
    }
}

/// A hint is whole or absent, and is given once in a message.
fn hints(model: &Model<'_>, checkout: &Checkout) -> Vec<(Span, String)> {
    let (mut hints, mut shown) = (Vec::new(), FxHashSet::default());
    for line in &model.message.lines {
        let mut room =
            WIDTH.saturating_sub(model.written(line.whole).chars().count()).clamp(MIN_ROOM, MAX_ROOM);
        for used in model.uses_in(line.span) {
            let is_quiet = matches!(used.definition.kind(), Kind::Rule | Kind::Prefix)
                || is_prefixed(used.definition.as_ref())
                || is_role(&used.definition.name.key)
                || !model.is_meant(used);
            if is_quiet || room <= LEAD_LENGTH || shown.contains(model.written(used.span)) {
                continue;
            }
            if checkout.lacks_file(model, used) {
                continue;
            }
            model.budget.take_private();
            let mut means = Expander::read_briefly(model.scope(), model.text(), used).replace('`', "");
            if !model.budget.take_private().is_empty() {
                means.push_str(" (private)");
            }
            let Some(left) =
                room.checked_sub(LEAD_LENGTH + means.chars().count()).filter(|_| !means.is_empty())
            else {
                continue;
            };
            let lines =
                model.notation_at(used.span.end).filter(|found| matches!(found.kind, AtomKind::Lines(_)));
            hints.push((lines.map_or(used.span, |lines| used.span.to(lines.span)), means));
            shown.insert(model.written(used.span));
            room = left;
        }
    }
    hints
}

/// A pattern such as `fx/X = fix/ferry-X` only puts a prefix before its argument.
fn is_prefixed(definition: &Definition) -> bool {
    let placeholder = definition.name.written.strip_prefix(&definition.name.key);
    definition.kind() == Kind::Pattern && placeholder.is_some_and(|last| definition.expansion.ends_with(last))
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
