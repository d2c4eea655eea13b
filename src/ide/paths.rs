//! The files that a message or dictionary names, with aliases expanded.

use super::document::Document;
use super::items::PathMention;
use crate::dictionary::{Expander, Kind, Scope, Use};
use crate::limits::LINKS;
use crate::model::{Atom, AtomKind, Model, find_notation};
use crate::text::{Span, Token};
use std::cell::LazyCell;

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
            commit: None,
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
    // Most messages have no line numbers, and so need no reading of their words.
    let stated = LazyCell::new(|| [model.stated_commits(), model.heads_of_files()]);
    tokens.iter().filter_map(move |token| line.mention(token)).map(move |mut found| {
        if found.position.is_some() {
            let commit =
                stated.iter().find_map(|places| Span::find(found.span.start, places, |&(span, _)| span));
            found.commit = commit.map(|(_, commit)| commit.id.clone());
        }
        PathMention { span: found.span.shifted(start), ..found }
    })
}

impl Document {
    pub fn path_at(&self, offset: usize) -> Option<PathMention> {
        if self.environment().dictionary_file().is_some() {
            return self.paths().into_iter().find(|found| found.span.touches(offset));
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

    /// They stop once they pass the limit.
    pub fn paths(&self) -> Vec<PathMention> {
        let budget = Default::default();
        let scope = self.environment().config.dictionary.scope().within(&budget);
        let entries = self.environment().dictionary_file().into_iter().flat_map(|file| file.entries());
        let in_entries = entries.flat_map(|entry| {
            let tokens = entry.tokens();
            let line = Line {
                text: entry.text(),
                uses: &entry.uses(&tokens, scope),
                notation: &find_notation(entry.text(), &tokens),
                scope,
            };
            let found = tokens.iter().filter_map(|token| line.mention(token)).take(LINKS + 1);
            found.map(|found| PathMention { span: entry.to_source(found.span), ..found }).collect::<Vec<_>>()
        });
        let find = |model: &Model<'_>| in_message(model, &model.message.tokens, 0).take(LINKS + 1).collect();
        let in_messages = self.kept(self.whole(), |memo| &memo.paths, find).flat_map(|(start, paths)| {
            (0..paths.len()).map(move |index| PathMention {
                span: paths[index].span.shifted(start),
                ..paths[index].clone()
            })
        });
        in_entries.chain(in_messages).take(LINKS + 1).collect()
    }
}
