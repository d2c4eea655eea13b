//! The commits, numbers and lines that a message names.

use super::excerpt::LineRange;
use crate::ide::document::Document;
use crate::ide::items::Pointer;
use crate::limits::LINKS;
use crate::model::{ActKind, Atom, AtomKind, Model};
use crate::text::{Span, Token, TokenKind};
use crate::vocabulary::{Key, is_sha};

/// Digits that a word needs before it may be a commit outside a slot.
const MIN_ID_LENGTH: usize = 7;

/// `path:88-104`.
#[derive(Debug)]
pub struct LinesMention {
    pub span: Span,
    pub path: String,
    pub range: LineRange,
    pub column: u32,
    /// The commit that the message states them in.
    pub commit: Option<String>,
}

impl Document {
    /// The word at the cursor, if it may be a commit.
    pub fn commit_at(&self, offset: usize) -> Option<(Span, String)> {
        self.at(offset, |model, start| {
            let token = Span::find(offset - start, &model.message.tokens, |token| token.span)?;
            let (span, pointer) = commit(model, token)?;
            Some((span.shifted(start), pointer.commit()?.to_owned()))
        })
    }

    pub fn lines_at(&self, offset: usize) -> Option<LinesMention> {
        let mention = self.path_at(offset)?;
        let (_, column) = mention.position?;
        let range =
            self.at(offset, |model, start| match model.notation_at(mention.span.end - start - 1)?.kind {
                AtomKind::Lines(lines) => LineRange::parse(model.written(lines.line)),
                _ => None,
            })?;
        Some(LinesMention { span: mention.span, path: mention.path, range, column, commit: mention.commit })
    }

    /// They stop once they pass the limit.
    pub fn pointers(&self) -> Vec<(Span, Pointer)> {
        let messages = self.kept(self.whole(), |memo| &memo.pointers, pointers_in);
        let placed = messages.flat_map(|(start, found)| {
            (0..found.len()).map(move |index| (found[index].0.shifted(start), found[index].1.clone()))
        });
        placed.take(LINKS + 1).collect()
    }
}

fn pointers_in(model: &Model<'_>) -> Vec<(Span, Pointer)> {
    let numbers = model.notation.iter().filter_map(|atom| number(model, atom));
    let commits = model.message.tokens.iter().filter_map(|token| commit(model, token));
    numbers.chain(commits).take(LINKS + 1).collect()
}

fn number(model: &Model<'_>, atom: &Atom) -> Option<(Span, Pointer)> {
    let AtomKind::Ref(found) = atom.kind else { return None };
    // `quay/ferry#12` is of another repository.
    let follows_name = model.text()[..atom.span.start].ends_with(char::is_alphanumeric);
    if follows_name || found.count() != 1 {
        return None;
    }
    Some((atom.span, Pointer::Number(found.kind, found.first)))
}

fn commit(model: &Model<'_>, token: &Token) -> Option<(Span, Pointer)> {
    let span = match token.kind {
        TokenKind::Word => token.span,
        TokenKind::Code { closed: true } => token.inner(model.text()),
        _ => return None,
    };
    let id = model.written(span);
    if !is_sha(id) {
        return None;
    }
    let is_in_slot = is_in_slot(model, span);
    if !is_in_slot && id.len() < MIN_ID_LENGTH {
        return None;
    }
    Some((span, Pointer::Commit { id: id.to_ascii_lowercase(), is_in_slot }))
}

fn is_in_slot(model: &Model<'_>, span: Span) -> bool {
    if let Some(Atom { kind: AtomKind::Pair { key, value, .. }, .. }) = model.notation_at(span.start) {
        return matches!(key, Key::Head | Key::Contains | Key::Has) && value.contains(span.start);
    }
    match model.act_at(span.start).map(|act| &act.kind) {
        Some(ActKind::Merged { commit, .. }) => commit.filled() == Some(&span),
        _ => false,
    }
}
