//! The words for a `by=`: on whose word a statement is made.

use super::people::{possessive, subject};
use super::writer::Writer;
use crate::model::{Act, ActKind, Actor, Atom, AtomKind, Authority, Model};
use crate::text::Span;
use crate::vocabulary::Key;

/// The `by=` that is written in the act itself.
pub(super) fn written_authority(model: &Model<'_>, act: &Act) -> Option<Span> {
    let is_authority =
        |atom: &&Atom| matches!(atom.kind, AtomKind::Pair { key: Key::By, value, .. } if !value.is_empty());
    model.notation_in(act.span).iter().find(is_authority).map(|atom| atom.span)
}

/// The words for a `by=` between two atoms. It stays there, since it may be about the words before it alone.
pub(super) fn source_between(writer: &Writer<'_>, left: &Atom, right: &Atom) -> Option<String> {
    let (model, between) = (writer.model, Span::new(left.span.end, right.span.start));
    let pair = model.notation_in(between).first()?;
    let act = model.act_at(pair.span.start).filter(|act| written_authority(model, act) == Some(pair.span))?;
    // Off a page, a decision's sentence opens with its author.
    if matches!(act.kind, ActKind::Decide(_)) && !writer.is_on_page() {
        return None;
    }
    writer.sourced.set(Some(act.span));
    Some(source(writer, act, act.authority?))
}

pub(super) fn source(writer: &Writer<'_>, act: &Act, authority: Authority) -> String {
    let date = authority.date.map_or(String::new(), |date| format!(", {}", writer.model.written(date)));
    match authority.who {
        Actor::Sender => format!("{} own decision{date}", possessive(writer, Actor::Sender)),
        who if writer.model.members(who).contains(&Actor::Sender) => {
            format!("as {} agreed{date}", subject(writer, who))
        }
        who if matches!(act.kind, ActKind::Decide(_)) => {
            format!("decided by {}{date}, relayed", writer.object(who))
        }
        // In `approved by=owner` and `MERGED #5 by=owner`, the owner is who did it.
        who if matches!(act.kind, ActKind::Claim(_) | ActKind::Merged { .. }) => {
            format!("by {}{date}", writer.object(who))
        }
        who => format!("relayed from {}{date}", writer.object(who)),
    }
}
