//! The files that a message or dictionary names, with aliases expanded.

use super::document::Document;
use super::snapshot::Snapshot;
use crate::dictionary::{Expander, Kind, Scope, Use};
use crate::model::{Atom, AtomKind, Model, find_notation};
use crate::text::{Span, Token};

/// Text that may name a file. Whether it does is for the disk to say.
#[derive(Debug)]
pub struct PathMention {
    /// With its line numbers.
    pub span: Span,
    pub path: String,
    /// Line and column, counted from 1.
    pub position: Option<(u32, u32)>,
    pub is_aliased: bool,
}

struct Line<'a> {
    text: &'a str,
    uses: &'a [Use],
    notation: &'a [Atom],
    scope: Scope<'a>,
}

impl Line<'_> {
    fn mention(&self, token: &Token) -> Option<PathMention> {
        let used = Span::find(token.span.start, self.uses, |used| used.span);
        let path = match used {
            Some(used) if !used.definition.is_value || used.definition.kind() == Kind::Command => {
                return None;
            }
            Some(used) => Expander::read_briefly(self.scope, self.text, used),
            None => token.is_word().then(|| token.span.of(self.text).to_owned())?,
        };
        let lines = Span::find(token.span.end, self.notation, |found| found.span)
            .filter(|found| found.span.start == token.span.end);
        let lines = lines.and_then(|found| {
            if let AtomKind::Lines(lines) = found.kind { Some((found.span, lines)) } else { None }
        });
        let number = |span: Span| span.of(self.text).split('-').next()?.parse().ok();
        let position = lines
            .and_then(|(_, lines)| Some((number(lines.line)?, lines.column.and_then(number).unwrap_or(1))));
        let span = lines.map_or(token.span, |(lines, _)| token.span.to(lines));
        (position.is_some() || path.contains(['/', '.'])).then_some(PathMention {
            span,
            path,
            position,
            is_aliased: used.is_some(),
        })
    }
}

fn in_message<'r>(
    model: &'r Model<'_>,
    tokens: &'r [Token],
    start: usize,
) -> impl Iterator<Item = PathMention> + 'r {
    let line =
        Line { text: model.text(), uses: &model.uses, notation: &model.notation, scope: model.scope() };
    tokens
        .iter()
        .filter_map(move |token| line.mention(token))
        .map(move |found| PathMention { span: found.span.shifted(start), ..found })
}

impl Document {
    pub fn path_at(&self, offset: usize) -> Option<PathMention> {
        if self.environment().dictionary_file().is_some() {
            return self.snapshot().paths(usize::MAX).into_iter().find(|found| found.span.touches(offset));
        }
        self.at(offset, |model, start| {
            let tokens = &model.message.tokens;
            let after = tokens.partition_point(|token| token.span.start <= offset - start);
            // The line numbers after a path take up to five tokens.
            in_message(model, &tokens[after.saturating_sub(6)..after], start)
                .filter(|found| found.span.touches(offset))
                .last()
        })
    }
}

impl Snapshot {
    pub fn paths(&self, limit: usize) -> Vec<PathMention> {
        let budget = Default::default();
        let scope = self.environment.config.dictionary.scope().within(&budget);
        let entries = self.environment.dictionary_file().into_iter().flat_map(|file| file.entries());
        let in_entries = entries.flat_map(|entry| {
            let tokens = entry.tokens();
            let line = Line {
                text: entry.text(),
                uses: &entry.uses(&tokens, scope),
                notation: &find_notation(entry.text(), &tokens),
                scope,
            };
            let found = tokens.iter().filter_map(|token| line.mention(token)).take(limit);
            found.map(|found| PathMention { span: entry.to_source(found.span), ..found }).collect::<Vec<_>>()
        });
        let in_messages = self.models(|_| true).flat_map(|(model, start)| {
            in_message(&model, &model.message.tokens, start).take(limit).collect::<Vec<_>>()
        });
        in_entries.chain(in_messages).take(limit).collect()
    }
}
