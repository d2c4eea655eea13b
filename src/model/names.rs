//! Names that stand where only a file or a check can. If nothing defines one, the reader cannot find it.

use super::Model;
use super::act::{Act, ActKind};
use super::atom::{AtomKind, Lines};
use super::unknown::is_in_code;
use crate::text::{Shape, Span, Token, TokenKind};
use crate::vocabulary::{
    Key, Status, WordClass, base_form, is_acronym, is_commit_id, is_conventional_file, is_ordinary,
    is_receiver, is_reserved, is_unit, may_be_file_extension, word_class,
};

/// A longer word in capitals is a constant or a shout.
const MAX_NAME_LENGTH: usize = 12;
/// How many words back the verb of `write the steps in NOTES` is looked for.
const VERB_REACH: usize = 6;

/// A word that has the form of an alias, and stands in the place of one.
#[derive(Clone, Copy, Debug)]
pub struct PlacedName {
    /// What a dictionary would define: the word, the `IOS/` of a path, or the `H.` of a pattern's member.
    pub key: Span,
    pub role: NameRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameRole {
    File,
    Folder,
    Check,
}

impl Model<'_> {
    /// What its place shows of a word that no definition claims.
    pub fn placed_name(&self, token: &Token) -> Option<PlacedName> {
        let word = self.written(token.span);
        let (key, role) = match (token.shape, word.find(['/', '.'])) {
            (Shape::Capitals, _) if self.is_file_name(token) => (word, NameRole::File),
            (Shape::Mixed, Some(end)) => self.placed_stem(token, end)?,
            _ => return None,
        };
        let is_variable = self.text()[..token.span.start].ends_with(['$', '{', '/', '~', '=', '<']);
        if is_in_code(self.text(), token.span) || (is_variable && role != NameRole::Check) {
            return None;
        }
        Some(PlacedName { key: Span::whole(key).shifted(token.span.start), role })
    }

    /// The key and role of a word whose first `/` or `.` is at `end`.
    fn placed_stem(&self, token: &Token, end: usize) -> Option<(&str, NameRole)> {
        let word = self.written(token.span);
        let (stem, rest) = (&word[..end], &word[end + 1..]);
        if word[end..].starts_with('/') {
            return self.is_prefixed_path(token, stem, rest).then_some((&word[..=end], NameRole::Folder));
        }
        if !is_dotted_name(stem, rest) {
            return None;
        }
        if !is_capitals(stem) && self.is_used_as_check(token, stem) {
            return Some((word, NameRole::Check));
        }
        self.is_pattern_member(token, stem, rest).then_some((&word[..=end], NameRole::File))
    }

    fn is_file_name(&self, token: &Token) -> bool {
        let word = self.written(token.span);
        if word.len() < 2 || !is_capitals(word) || is_reserved(word) || self.is_slot_word(token.span.start) {
            return false;
        }
        let is_placed = match self.lines_after(token) {
            Some(lines) if self.is_range(lines) => true,
            Some(_) => !is_acronym(word),
            None => !is_acronym(word) && (self.is_listed_as_file(token) || self.is_edited(token)),
        };
        let is_commit = is_commit_id(word);
        let is_notation = Status::parse(word).is_some() || matches!(word, "ONLY" | "NOT" | "WITHDRAWN");
        is_placed && !is_commit && !is_notation && !is_conventional_file(word)
    }

    /// `IOS/App/a.swift`, and not `CI/CD` or `GET/POST`.
    fn is_prefixed_path(&self, token: &Token, stem: &str, rest: &str) -> bool {
        if !is_capitals(stem) || is_conventional_file(stem) || stem == "HOME" {
            return false;
        }
        let names_file = rest.rsplit_once('.').is_some_and(|(_, extension)| may_be_file_extension(extension));
        // `CI/Node.js` pairs two names.
        let is_product = !rest.contains('/') && rest.ends_with(".js") && rest.starts_with(char::is_uppercase);
        let is_folder = rest.ends_with('/') && rest.contains(char::is_lowercase);
        let is_listed =
            !rest.starts_with(char::is_uppercase) && !is_acronym(stem) && self.is_listed_as_file(token);
        (names_file && !is_product) || is_folder || is_listed
    }

    /// `H.refund:141` or `in H.refund`. Code has dotted names too, so a longer or lower-case stem needs a surer place.
    fn is_pattern_member(&self, token: &Token, stem: &str, member: &str) -> bool {
        let lines = self.lines_after(token);
        let is_in_file_slot = self.is_listed_as_file(token) || self.is_edited(token);
        if !is_capitals(stem) {
            let is_short = stem.len() <= 2 && !is_ordinary(stem) && !is_receiver(stem);
            return is_short && (is_in_file_slot || lines.is_some());
        }
        // `R.` opens a rule, and `A.ex` is likelier a file of a rare type.
        if stem == "R" || member.len() < 3 {
            return false;
        }
        let follows_preposition =
            matches!(self.words_before(token).next(), Some("in" | "into" | "inside" | "of"));
        lines.is_some() || (!is_acronym(stem) && is_in_file_slot) || (stem.len() == 1 && follows_preposition)
    }

    /// `ck.api` anywhere, and another dotted name where it passes or is the value of `ci=`.
    fn is_used_as_check(&self, token: &Token, stem: &str) -> bool {
        let in_pair = self.notation_at(token.span.start).map(|atom| atom.kind);
        let passes = self
            .token_after(token)
            .is_some_and(|next| matches!(self.written(next.span), "pass" | "passes" | "passed" | "green"));
        let is_awaited = || {
            let act = self.act_at(token.span.start);
            act.is_some_and(|act| self.conditions_of(act).any(|found| found.text.contains(token.span.start)))
        };
        matches!(stem, "ck" | "chk")
            || matches!(in_pair, Some(AtomKind::Pair { key: Key::Ci, .. }))
            || (passes && !is_receiver(stem) && is_awaited())
    }

    /// The line numbers after the word. `CPU:80%` and `WAIT:30 min` give an amount instead.
    fn lines_after(&self, token: &Token) -> Option<Lines> {
        let atom = self.notation_at(token.span.end)?;
        let AtomKind::Lines(lines) = atom.kind else { return None };
        let next = self.message.tokens_in(Span::new(atom.span.end, self.text().len())).first();
        let is_amount = next.is_some_and(|next| next.is('%') || is_unit(self.written(next.span)));
        // `DECIMAL(10,2)` is a type.
        (lines.column.is_none() && !is_amount).then_some(lines)
    }

    fn is_range(&self, lines: Lines) -> bool {
        let ends = self.written(lines.line).split_once('-');
        ends.is_some_and(|(first, last)| first.parse::<u32>().ok() < last.parse().ok())
    }

    /// Whether the word is a whole item of `FILES` or `OWN`.
    fn is_listed_as_file(&self, token: &Token) -> bool {
        let Some(act) = self.act_at(token.span.start) else { return false };
        let Some(list) = file_list_at(act, token.span.start) else { return false };
        let is_item_end = |other: &Token| {
            other.is(',')
                || other.is('(')
                || other.is('+')
                || other.is('.')
                || self.is_slot_word(other.span.start)
        };
        let before = self.message.tokens_in(Span::new(list.start, token.span.start)).last();
        let after = self.message.tokens_in(Span::new(token.span.end, list.end)).first();
        !token.bracketed && before.is_none_or(is_item_end) && after.is_none_or(is_item_end)
    }

    /// Whether the word is what is edited or written in, as in `edits to LOCK` and `add entry in LOG`.
    fn is_edited(&self, token: &Token) -> bool {
        let describes_next = self.token_after(token).is_some_and(|next| {
            let word = self.written(next.span);
            let is_link =
                word_class(word).is_some_and(|class| class != WordClass::State) || is_reserved(word);
            (next.is_word() && !is_link) || next.kind == TokenKind::Possessive
        });
        if describes_next {
            return false;
        }
        let before: Vec<&str> = self.words_before(token).take(VERB_REACH).collect();
        let is_form_of =
            |word: &str, bases: &[&str]| bases.contains(&base_form(word).as_deref().unwrap_or(word));
        match before.as_slice() {
            ["to", noun, ..] if is_form_of(noun, &["edit", "change"]) && noun.ends_with('s') => true,
            ["in", noun, ..]
                if noun.eq_ignore_ascii_case("conflicting") || is_form_of(noun, &["conflict"]) =>
            {
                true
            }
            ["to" | "in" | "into", earlier @ ..] => earlier.iter().any(|word| {
                is_form_of(word, &["append", "write", "document"])
                    || matches!(*word, "entry" | "entries" | "section")
            }),
            [verb, ..] => is_form_of(verb, &["edit", "touch", "hand-edit", "regenerate"]),
            [] => false,
        }
    }

    /// The tokens before this one in its statement, nearest first.
    fn words_before(&self, token: &Token) -> impl Iterator<Item = &str> {
        let start = self.act_at(token.span.start).map_or(token.span.start, |act| act.span.start);
        let before = self.message.tokens_in(Span::new(start, token.span.start));
        before.iter().rev().map(|earlier| self.written(earlier.span))
    }

    fn token_after(&self, token: &Token) -> Option<&Token> {
        let end = self.act_at(token.span.start)?.span.end;
        self.message.tokens_in(Span::new(token.span.end, end)).first()
    }
}

fn file_list_at(act: &Act, offset: usize) -> Option<Span> {
    match &act.kind {
        ActKind::Files { groups, .. } => {
            groups.iter().map(|(_, list)| *list).find(|list| list.contains(offset))
        }
        ActKind::Own { what, .. } if what.contains(offset) => Some(*what),
        _ => None,
    }
}

fn is_capitals(word: &str) -> bool {
    word.len() <= MAX_NAME_LENGTH
        && word.starts_with(|c: char| c.is_ascii_uppercase())
        && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}

/// A stem of up to three letters in one case, and one member that is no file type.
fn is_dotted_name(stem: &str, member: &str) -> bool {
    let is_lower_case = stem.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_stem = (1..=3).contains(&stem.len()) && (is_lower_case || is_capitals(stem));
    let is_member = member.len() > 1
        && member.starts_with(char::is_alphabetic)
        && member.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
    // `ck.go` and `ck.rs` are checks, whatever their endings.
    let names_language = matches!(stem, "ck" | "chk") && member.len() == 2;
    is_stem && is_member && (names_language || !may_be_file_extension(member))
}
