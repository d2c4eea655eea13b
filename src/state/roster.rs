//! The names that belong to one agent, such as its id and its title.

use crate::dictionary::Dictionary;
use crate::message::{Envelope, Margin};
use crate::model::{Actor, AtomKind, Model, Word, Words};
use crate::text::{Span, TokenKind, scan};
use crate::vocabulary::{COORDINATOR, Sense};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Borrow;

/// Digits of a session's id that `@4f2a9c` gives.
const SHORT_ID: usize = 6;

/// Each other name, in lower case, with the name that envelopes use.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Roster(FxHashMap<String, String>);

/// The names that one message uses.
#[derive(PartialEq, Eq)]
pub struct Naming {
    in_envelope: Vec<String>,
    /// Those that it shows to be one agent's.
    pairs: Vec<(String, String)>,
}

impl Naming {
    pub fn of(text: &str, margin: Margin, dictionary: &Dictionary) -> Self {
        let (envelope, body) = Envelope::read(text, margin);
        let (sender, title) = (envelope.get("from"), envelope.get("name").or(envelope.get("title")));
        let mut pairs =
            Vec::from_iter(title.zip(sender).map(|(title, sender)| (title.into(), sender.into())));
        if may_name_twice(body.of(text)) {
            pairs.extend(stated_pairs(&Model::new(text, margin, dictionary), body, sender));
        }
        let ends = sender.into_iter().chain(envelope.get("to"));
        Self { in_envelope: ends.flat_map(names_in).map(str::to_owned).collect(), pairs }
    }
}

impl Roster {
    /// `known` has pairs of names that the messages do not show to be one agent's.
    pub fn of(
        namings: impl IntoIterator<Item = impl Borrow<Naming>>,
        dictionary: &Dictionary,
        known: &[(String, String)],
    ) -> Self {
        let (mut names, mut pairs) = (FxHashSet::default(), known.to_vec());
        pairs.extend(coordinators_title(dictionary).map(|title| (title, COORDINATOR.to_owned())));
        for naming in namings {
            let naming = naming.borrow();
            for name in &naming.in_envelope {
                if names.insert(name.to_lowercase()) {
                    pairs.extend(short_id(name).map(|id| (id.to_owned(), name.clone())));
                }
            }
            pairs.extend_from_slice(&naming.pairs);
        }
        Self::joining(pairs, &names)
    }

    /// Of two names, the one that envelopes use stands for both. If they use both, the second does.
    fn joining(pairs: Vec<(String, String)>, in_envelopes: &FxHashSet<String>) -> Self {
        let (mut roster, mut kept) = (Self::default(), FxHashSet::default());
        for (first, second) in pairs {
            let [first, second] = [first, second].map(|name| roster.name_of(&name).to_owned());
            let is_used = |name: &str| in_envelopes.contains(&name.to_lowercase());
            let keeps_first = !is_used(&second) || kept.contains(&first.to_lowercase());
            let (other, own) = if keeps_first { (second, first) } else { (first, second) };
            let other = other.to_lowercase();
            if is_used(&own) && other != own.to_lowercase() && !kept.contains(&other) {
                kept.insert(own.to_lowercase());
                roster.0.insert(other, own);
            }
        }
        roster
    }

    pub fn name_of<'a>(&'a self, written: &'a str) -> &'a str {
        let name = bare(written);
        if self.0.is_empty() {
            return name;
        }
        self.0.get(&name.to_lowercase()).map_or(name, String::as_str)
    }
}

/// The names of `a,b` or `«A»,«B, C»`. A comma that a space follows is part of a title.
pub fn names_in(list: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let separates = |c: char| {
        is_quoted = (is_quoted || c == '«') && c != '»';
        c == ',' && !is_quoted
    };
    let parts: Vec<&str> = list.split(separates).filter(|part| !part.is_empty()).collect();
    if parts.is_empty() || parts.iter().any(|part| part.contains(' ') && !part.ends_with('»')) {
        return vec![bare(list)];
    }
    parts.into_iter().map(bare).collect()
}

fn bare(name: &str) -> &str {
    let name = name.trim_start_matches('@');
    name.strip_prefix('«').and_then(|inner| inner.strip_suffix('»')).unwrap_or(name)
}

/// That of `4f2a9c1e-…`, `local_4f2a9c1e` or `api [4f2a9c]`.
fn short_id(name: &str) -> Option<&str> {
    let is_id = |part: &&str| {
        let is_long_enough = part.len() > SHORT_ID + 1 || (part.len() == SHORT_ID && name.ends_with(']'));
        is_long_enough && part.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let id = name.split(|c: char| !c.is_alphanumeric()).find(is_id)?;
    // A date or a run's number is no id.
    id.contains(char::is_alphabetic).then(|| &id[..SHORT_ID])
}

/// The title in `coord = the session titled «Release desk»`.
fn coordinators_title(dictionary: &Dictionary) -> Option<String> {
    let definition = dictionary.scope().tables().find_map(|table| table.with_key(COORDINATOR).first())?;
    let text = &definition.expansion;
    let quote = scan(text).into_iter().find(|token| matches!(token.kind, TokenKind::Quote { .. }))?;
    Some(quote.inner(text).of(text).to_owned())
}

/// A quick test that spares most messages a second reading.
fn may_name_twice(body: &str) -> bool {
    ["(@", "(«", "= @", "m @", "is @"].iter().any(|sign| body.contains(sign)) && body.contains('@')
}

/// `@4f2a9c («VAT fix»)`, `@«VAT fix» (@4f2a9c)`, `@4f2a9c = @«VAT fix»` and "I am @4f2a9c".
fn stated_pairs(model: &Model<'_>, body: Span, sender: Option<&str>) -> Vec<(String, String)> {
    let (words, mut pairs) = (model.words(body), Vec::new());
    let name = |word: &Word| bare(model.written(word.span())).to_owned();
    let is_id = |word: &Word| matches!(word.atom.kind, AtomKind::Actor(Actor::SessionId(_)));
    let is_title = |word: &Word| matches!(word.atom.kind, AtomKind::Actor(Actor::SessionTitle(_)));
    for (index, word) in words.iter().enumerate() {
        let second = match &words[index + 1..] {
            [open, second, close, ..] if open.is('(') && close.is(')') => Some(second),
            [sign, second, ..] if sign.atom.kind == AtomKind::Equals => Some(second),
            _ => None,
        };
        match second {
            Some(title) if is_id(word) && (is_title(title) || title.atom.kind == AtomKind::Quote) => {
                pairs.push((name(word), name(title)));
            }
            Some(id) if is_title(word) && is_id(id) => pairs.push((name(id), name(word))),
            _ => {}
        }
        if is_id(word) && introduces_sender(&words[..index]) {
            pairs.extend(sender.map(|sender| (name(word), sender.to_owned())));
        }
    }
    pairs
}

fn introduces_sender(before: &[Word]) -> bool {
    let last = &before[before.len().saturating_sub(2)..];
    last.ends_with_sense(Sense::Introduction) && last.senses().has(Sense::Sender)
}
