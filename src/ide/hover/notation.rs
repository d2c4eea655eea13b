//! The hover of notation, statuses and edit markup.

use super::{Hover, statement};
use crate::english::Writer;
use crate::model::{Actor, Atom, AtomKind, Lines, Model, Ref, RefKind};
use crate::page::Page;
use crate::text::{Span, code, is_digits};
use crate::vocabulary::{Key, NOT_APPROVAL};

const MAX_AUTHORS: usize = 4;

/// A quote without edit markup explains itself only on its opening mark.
pub fn explain(model: &Model<'_>, atom: &Atom, offset: usize) -> Option<Hover> {
    let (written, writer, mut page) = (model.written(atom.span), Writer::new(model), Page::default());
    match atom.kind {
        AtomKind::Pair { key: Key::By, value, .. } => {
            page.paragraph(format!(
                "The sender says that this comes from {}.",
                authors(model, &writer, value)
            ));
            let uses = model.uses_in(value);
            for used in uses.iter().take(MAX_AUTHORS) {
                page.paragraph(format!("{} is {}.", code(model.written(used.span)), writer.meaning(used)));
            }
            if uses.len() > MAX_AUTHORS {
                page.paragraph(format!("And {} more.", uses.len() - MAX_AUTHORS));
            }
            page.paragraph(NOT_APPROVAL)
        }
        AtomKind::Pair { key, .. } => {
            if let Some(reading) = writer.fact(atom) {
                page.paragraph(format!("{}: {reading}.", code(written)));
            }
            page.paragraph(key.meaning())
        }
        AtomKind::Status(status) => page.paragraph(status.meaning()),
        AtomKind::Diffstat { added, removed } => page.paragraph(format!(
            "Lines changed: {} added, {} removed.",
            model.written(added),
            model.written(removed)
        )),
        AtomKind::Lines(found) if found.is_of_file => page.paragraph(lines(model, found)),
        AtomKind::Time => page.paragraph(format!(
            "{} in UTC. Without a date, it is on the day of sending.",
            written.replace('Z', "")
        )),
        AtomKind::Ref(found) => page.paragraph(reference(found)),
        AtomKind::Actor(actor) => {
            page = statement::sentences(
                model,
                model.act_at(atom.span.start).filter(|act| act.reported_by == Some(actor)).into_iter(),
            );
            page.paragraph(who(actor, written.trim_start_matches('@')))
        }
        AtomKind::Arrow => {
            page = statement::sentences(model, model.act_at(atom.span.start).into_iter());
            page.divider().paragraph("`->` reads \"becomes\" or \"leads to\".")
        }
        AtomKind::Quote => match model.edit_in(atom) {
            Some((before, after)) => page
                .heading("An edit")
                .item(0, format!("Before: «{before}»"))
                .item(0, format!("After: «{after}»")),
            None if offset == atom.span.start => page.paragraph(
                "A quote, word for word. Nothing in it is an alias or a request, and `…` marks a cut.",
            ),
            None => return None,
        },
        _ => return None,
    };
    Some(Hover { span: atom.span, page })
}

fn authors(model: &Model<'_>, writer: &Writer<'_>, value: Span) -> String {
    let name = |actor| match actor {
        Actor::Sender => "the sender".to_owned(),
        Actor::Recipient => "the recipient".to_owned(),
        other => writer.object(other),
    };
    crate::text::listed(model.members(model.actor_in(value)).into_iter().map(name), "and")
}

fn lines(model: &Model<'_>, lines: Lines) -> String {
    let line = model.written(lines.line);
    let place = match lines.column {
        Some(column) => format!("line {line}, column {},", model.written(column)),
        None if is_digits(line) => format!("line {line}"),
        None => format!("lines {}, both included,", line.replace('-', " to ")),
    };
    let precision = if lines.is_approximate { "Approximately" } else { "At" };
    format!("{precision} {place} of the file named before it, as the sender saw that file.")
}

fn reference(found: Ref) -> String {
    let numbers = if found.count() == 1 {
        format!(" {}", found.first)
    } else {
        format!("s {} to {}, both included", found.first, found.last)
    };
    match found.kind {
        RefKind::PullRequest => format!("Pull request{numbers}."),
        RefKind::Issue => format!("Issue{numbers}."),
        RefKind::Unstated => {
            format!("Number{numbers}. The sender does not say whether it is an issue or a pull request.")
        }
    }
}

fn who(actor: Actor, name: &str) -> String {
    match actor {
        Actor::Owner(_) => "The person who owns the project.".to_owned(),
        Actor::Coordinator(_) => "The session that coordinates the others.".to_owned(),
        Actor::SessionOf(_) => {
            format!("The session that owns pull request {}.", name.split(['\'', '’']).next().unwrap_or(name))
        }
        Actor::SessionTitle(_) => format!("The session titled {name}."),
        Actor::SessionId(_) => format!("The session whose id is {name}."),
        Actor::Sender | Actor::Recipient | Actor::Named(_) | Actor::Several(_) | Actor::Unstated => {
            format!("The person or agent named {name}.")
        }
    }
}
