//! The hover of notation, statuses and edit markup.

use super::{Hover, statement};
use crate::decode::Speller;
use crate::dictionary::Expander;
use crate::message::{Notation, NotationKind, edit_markup};
use crate::model::Model;
use crate::page::Page;
use crate::text::{Span, Token, TokenKind, code};
use crate::vocabulary::{Key, NOT_APPROVAL, Status};

const MAX_AUTHORS: usize = 4;

pub fn explain(model: &Model<'_>, notation: &Notation) -> Option<Hover> {
    let text = model.text();
    let written = notation.span.of(text);
    let mut page = Page::default();
    match notation.kind {
        NotationKind::Pair { key: Key::By, value, .. } => {
            let who = Speller::new(model).actor(value);
            page.paragraph(format!("The sender says that this comes from {who}."));
            let uses = model.uses_in(value);
            for used in uses.iter().take(MAX_AUTHORS) {
                page.paragraph(format!(
                    "{} is {}.",
                    code(used.span.of(text)),
                    Expander::read_briefly(model.scope(), text, used)
                ));
            }
            if uses.len() > MAX_AUTHORS {
                page.paragraph(format!("And {} more.", uses.len() - MAX_AUTHORS));
            }
            page.paragraph(NOT_APPROVAL)
        }
        NotationKind::Pair { key, .. } => {
            if let Some(reading) = Speller::new(model).notation(notation) {
                page.paragraph(format!("{}: {reading}.", code(written)));
            }
            page.paragraph(key.meaning())
        }
        NotationKind::Status(status) => page.paragraph(status.meaning),
        NotationKind::Diffstat { added, removed } => {
            page.paragraph(format!("Lines changed: {} added, {} removed.", added.of(text), removed.of(text)))
        }
        NotationKind::Lines => page.paragraph(lines(text, notation.span)?),
        NotationKind::Time => page.paragraph(format!(
            "{} in UTC. Without a date, it is on the day of sending.",
            written.replace('Z', "")
        )),
        NotationKind::Reference => page.paragraph(reference(text, notation.span)),
        NotationKind::Actor => return Some(actor(model, notation.span)),
        NotationKind::Arrow => {
            page = statement::sentences(model, model.message.statement_at(notation.span.start).into_iter());
            page.divider().paragraph("`->` reads \"becomes\" or \"leads to\".")
        }
    };
    Some(Hover { span: notation.span, page })
}

pub fn status(text: &str, token: &Token) -> Option<Hover> {
    let mut page = Page::default();
    page.paragraph(Status::parse(token.span.of(text))?.meaning);
    Some(Hover { span: token.span, page })
}

/// None after a word that is no file, as in `localhost:8080`.
fn lines(text: &str, span: Span) -> Option<String> {
    let file = text[..span.start].rsplit(crate::text::is_space).next().unwrap_or("");
    if !file.is_empty() && !file.contains(['.', '/']) && !file.contains(char::is_uppercase) {
        return None;
    }
    let numbers = span.of(text).trim_matches([':', '~', '(', ')']);
    let place = match (numbers.split_once('-'), numbers.split_once(',')) {
        (Some((first, last)), _) => format!("lines {first} to {last}, both included,"),
        (_, Some((line, column))) => format!("line {line}, column {column},"),
        _ => format!("line {numbers}"),
    };
    let precision = if span.of(text).contains('~') { "Approximately" } else { "At" };
    Some(format!("{precision} {place} of the file named before it, as the sender saw that file."))
}

fn reference(text: &str, span: Span) -> String {
    let number = span.skip(1).of(text);
    let before =
        text[..span.start].trim_end_matches(' ').rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("");
    match before {
        "issue" | "Issue" => format!("Issue {number}."),
        "Closes" | "closes" => format!("Issue {number}, which this change closes."),
        "ref" => {
            format!("Number {number}. The sender does not say whether it is an issue or a pull request.")
        }
        _ => format!("Pull request {number}."),
    }
}

fn actor(model: &Model<'_>, span: Span) -> Hover {
    let written = span.of(model.text());
    let report = model.message.statement_at(span.start).filter(|statement| statement.reported == Some(span));
    let mut page = statement::sentences(model, report.into_iter());
    let name = written.trim_start_matches('@');
    page.paragraph(match written.split_once(['\'', '’']).filter(|_| written.starts_with('#')) {
        Some((number, _)) => format!("The session that owns pull request {number}."),
        None if name.starts_with(['«', '"', '“']) => format!("The session titled {name}."),
        None if name.len() == 6 && crate::vocabulary::is_sha(name) => {
            format!("The session whose id is {name}.")
        }
        None => format!("The person or agent named {name}."),
    });
    Hover { span, page }
}

/// Edit markup as before and after. A quote without any explains itself only on its opening mark.
pub fn quote(text: &str, token: &Token, offset: usize) -> Option<Hover> {
    let TokenKind::Quote { .. } = token.kind else { return None };
    let mut page = Page::default();
    match edit_markup(token.inner(text).of(text)) {
        Some((before, after)) => page
            .heading("An edit")
            .item(0, format!("Before: «{before}»"))
            .item(0, format!("After: «{after}»")),
        None if offset == token.span.start => page.paragraph(
            "A quote, word for word. Nothing in it is an alias or a request, and `…` marks a cut.",
        ),
        None => return None,
    };
    Some(Hover { span: token.span, page })
}
