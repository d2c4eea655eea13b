//! Proposes aliases for what threads repeat.

use super::tokens::{count_tokens, tokens_saved};
use crate::dictionary::Dictionary;
use crate::model::Model;
use crate::text::{Span, TokenKind, is_digits};
use crate::vocabulary::{is_file_extension, is_notation_word, is_ordinary, is_reserved};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::collections::BTreeMap;

const MAX_SUGGESTIONS: usize = 20;
/// The candidates, longest in all, whose saving is worked out.
const MAX_CANDIDATES: usize = 200;
const MAX_VALUE_BYTES: usize = 300;

/// What some threads hold.
#[derive(Debug, Default)]
pub struct Gathered {
    /// The identities of the sent messages, each of which counts once.
    sent: FxHashSet<u64>,
    /// Paths, branches and commands for which there is no alias, each with its count.
    values: BTreeMap<String, usize>,
    /// Every word and every part of one, in lower case. No new name may be among them.
    words: FxHashSet<String>,
}

#[derive(Debug, Serialize)]
pub struct Suggestion {
    /// Ready for the dictionary.
    pub line: String,
    pub uses: usize,
    /// What the uses would have saved, and what the line costs.
    pub saved: i64,
    pub tokens: usize,
}

/// What several values could share.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Shape {
    Whole(String),
    /// A folder, with its `/`.
    Prefix(String),
    /// The `fix/shop-` of branches.
    Branch(String),
    /// A command's text before and after its one number.
    Numbered(String, String),
}

impl Gathered {
    pub fn add(&mut self, model: &Model<'_>) {
        if model.message.identity().is_some_and(|identity| !self.sent.insert(identity)) {
            return;
        }
        self.add_words(model.text());
        let shortened: Vec<Span> =
            super::shorter_by_length(model).into_iter().map(|edit| edit.span).collect();
        let lines =
            model.message.lines.iter().filter(|line| line.kind == crate::message::LineKind::Statements);
        for token in lines.flat_map(|line| model.message.tokens_of(line)) {
            let value = model.message.word(token);
            let is_value = match token.kind {
                TokenKind::Code { closed: true } => value.contains(' '),
                TokenKind::Word => {
                    value.contains('/') && value.starts_with(|c: char| c.is_alphabetic() || c == '.')
                }
                _ => false,
            };
            let has_alias =
                model.use_at(token.span.start).is_some() || shortened.binary_search(&token.span).is_ok();
            if is_value
                && !has_alias
                && value.len() <= MAX_VALUE_BYTES
                && !value.contains(crate::text::is_hidden)
            {
                *self.values.entry(value.to_owned()).or_default() += 1;
            }
        }
    }

    pub fn add_words(&mut self, text: &str) {
        self.words.extend(text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase));
    }

    /// Not a word that is in use, nor so like one that the word would be reported as a typo.
    fn is_free(&self, name: &str) -> bool {
        let lower = name.to_lowercase();
        let is_taken =
            self.words.contains(&lower) || is_ordinary(name) || is_reserved(name) || is_notation_word(name);
        let is_used = |word: String| self.words.contains(&word) && !is_ordinary(&word);
        name.len() >= 2 && !is_taken && !typos_of(&lower).any(is_used)
    }
}

/// The words that would be reported as typos of an ASCII `name`. Of three letters, only a swap counts.
fn typos_of(name: &str) -> impl Iterator<Item = String> {
    let swapped = (1..name.len())
        .map(move |at| [&name[..at - 1], &name[at..=at], &name[at - 1..at], &name[at + 1..]].concat());
    let edited = (0..=name.len()).filter(move |_| name.len() > 3).flat_map(move |at| {
        let (before, after, later) = (&name[..at], &name[at..], name.get(at + 1..).unwrap_or(""));
        let typed = ('a'..='z')
            .chain('0'..='9')
            .flat_map(move |c| [format!("{before}{c}{after}"), format!("{before}{c}{later}")]);
        typed.chain([format!("{before}{later}")])
    });
    swapped.filter(move |_| name.len() > 2).chain(edited)
}

impl Shape {
    fn all_of(value: &str) -> Vec<Self> {
        let mut shapes = vec![Self::Whole(value.to_owned())];
        if value.starts_with('`') {
            let numbers: Vec<&str> = value.split([' ', '`']).filter(|word| is_digits(word)).collect();
            let around = value
                .split_once(&format!(" {}", numbers.first().unwrap_or(&"")))
                .filter(|_| numbers.len() == 1 && !value.contains('N'));
            shapes
                .extend(around.map(|(before, after)| Self::Numbered(format!("{before} "), after.to_owned())));
            return shapes;
        }
        shapes.retain(|_| !value.ends_with('/'));
        shapes.extend(value.match_indices('/').map(|(end, _)| Self::Prefix(value[..=end].to_owned())));
        let is_file = value.rsplit_once('.').is_some_and(|(_, extension)| is_file_extension(extension));
        let stem = value
            .find('/')
            .and_then(|slash| Some(slash + value[slash..].find('-')?))
            .filter(|_| !is_file && !value.contains('X'));
        shapes.extend(
            stem.filter(|end| value.len() > end + 2).map(|end| Self::Branch(value[..=end].to_owned())),
        );
        shapes
    }

    fn line(&self, name: &str) -> String {
        match self {
            Self::Whole(value) => format!("{name} = {value}"),
            Self::Prefix(folder) => format!("{name}/ = {folder}"),
            Self::Branch(stem) => format!("{name}/X = {stem}X"),
            Self::Numbered(before, after) => format!("{name} N = {before}N{after}"),
        }
    }

    fn shortened(&self, name: &str, value: &str) -> String {
        match self {
            Self::Whole(_) => name.to_owned(),
            Self::Prefix(start) | Self::Branch(start) => format!("{name}/{}", &value[start.len()..]),
            Self::Numbered(before, after) => {
                format!("{name} {}", &value[before.len()..value.len() - after.len()])
            }
        }
    }

    fn fixed_text(&self) -> &str {
        let (Self::Whole(text) | Self::Prefix(text) | Self::Branch(text) | Self::Numbered(text, _)) = self;
        text
    }

    /// Names that recall the value, likeliest first: initials, then a key word less its vowels.
    fn names(&self) -> impl Iterator<Item = String> {
        let text = self.fixed_text().to_lowercase();
        let is_file = matches!(self, Self::Whole(_)) && !text.starts_with('`');
        let is_telling = |word: &&str| {
            word.starts_with(|c: char| c.is_ascii_alphabetic())
                && *word != "src"
                && !(is_file && is_file_extension(word))
        };
        let words: Vec<&str> = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(is_telling).collect();
        let chosen = if text.starts_with('`') {
            &words[..words.len().min(3)]
        } else {
            &words[words.len().saturating_sub(2)..]
        };
        let initials: String = chosen.iter().map(|word| &word[..1]).collect();
        let last = chosen.last().unwrap_or(&"al");
        let consonants: String = last
            .char_indices()
            .filter(|&(index, c)| index == 0 || !"aeiou".contains(c))
            .map(|(_, c)| c)
            .take(3)
            .collect();
        let numbered: Vec<String> = (2..100).map(|number| format!("{consonants}{number}")).collect();
        let plain = [
            consonants.clone(),
            initials.clone(),
            format!("{initials}{}", &consonants[1..]),
            format!("{consonants}x"),
        ];
        plain.into_iter().chain(numbered).map(move |name| if is_file { name.to_uppercase() } else { name })
    }
}

/// A value that a shape covers, and how often it is used.
type Member<'v> = (&'v str, usize);

fn uses(members: &[Member<'_>]) -> usize {
    members.iter().map(|(_, count)| count).sum()
}

/// The shapes that are used more than once, with the likeliest to pay first.
fn candidates_in(values: &BTreeMap<String, usize>) -> Vec<(Shape, Vec<Member<'_>>)> {
    let mut shapes: FxHashMap<Shape, Vec<Member<'_>>> = FxHashMap::default();
    for (value, &count) in values {
        for shape in Shape::all_of(value) {
            shapes.entry(shape).or_default().push((value, count));
        }
    }
    let mut candidates: Vec<_> = shapes.into_iter().filter(|(_, members)| uses(members) > 1).collect();
    candidates.sort_by_cached_key(|(shape, members)| {
        (std::cmp::Reverse(shape.fixed_text().len() * (uses(members) - 1)), shape.clone())
    });
    candidates
}

fn appraise(shape: &Shape, members: &[Member<'_>], name: &str) -> Suggestion {
    let saved_by = |&(value, count): &Member<'_>| {
        tokens_saved(value, &shape.shortened(name, value)).max(0) * count as i64
    };
    Suggestion {
        tokens: count_tokens(&(shape.line(name) + "\n")),
        line: shape.line(name),
        uses: uses(members),
        saved: members.iter().map(saved_by).sum(),
    }
}

/// Best first. Each is counted on the uses that those before it leave.
/// The notice names a limit that may have kept others out.
pub fn suggest(mut gathered: Gathered, dictionary: &Dictionary) -> (Vec<Suggestion>, Option<String>) {
    dictionary.files.iter().for_each(|file| gathered.add_words(&file.text));
    let values = std::mem::take(&mut gathered.values);
    let mut candidates = candidates_in(&values);
    let is_shortlist = candidates.len() > MAX_CANDIDATES;
    candidates.truncate(MAX_CANDIDATES);

    let net = |suggestion: &Suggestion| suggestion.saved - suggestion.tokens as i64;
    // What each was worth when last appraised. Losing uses to another only lowers that.
    let mut worth = vec![i64::MAX; candidates.len()];
    let (mut suggestions, mut covered, mut taken) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
    while suggestions.len() < MAX_SUGGESTIONS {
        let best = (0..worth.len()).rev().max_by_key(|&index| worth[index]);
        let Some(best) = best.filter(|&best| worth[best] > 0) else { break };
        let (shape, members) = &mut candidates[best];
        members.retain(|(value, _)| !covered.contains(value));
        // Many shapes ask for the same names, and one that is taken stays so.
        let name = shape.names().find(|name| {
            let is_free = !taken.contains(name) && gathered.is_free(name);
            if !is_free {
                taken.insert(name.clone());
            }
            is_free
        });
        let appraised = name.map(|name| (appraise(shape, members, &name), name));
        worth[best] = appraised.as_ref().map_or(0, |(suggestion, _)| net(suggestion));
        if let Some((suggestion, name)) =
            appraised.filter(|_| worth[best] > 0 && worth.iter().all(|&other| other <= worth[best]))
        {
            covered.extend(members.iter().map(|&(value, _)| value));
            gathered.add_words(&name);
            suggestions.push(suggestion);
            worth[best] = 0;
        }
    }
    suggestions.sort_by_key(|suggestion| -net(suggestion));
    let notice = if worth.iter().any(|&left| left > 0) {
        Some(format!("[cut: the limit is {MAX_SUGGESTIONS} lines; add these and run again for more]"))
    } else {
        is_shortlist.then(|| format!("[cut: only the {MAX_CANDIDATES} likeliest candidates were weighed]"))
    };
    (suggestions, notice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_not_free_if_a_word_in_use_would_pass_for_its_typo() {
        let mut gathered = Gathered::default();
        gathered.add_words("kzv qxzw");
        let is_free = ["kvz", "kzq", "qxzv", "qxzwv", "xqzw", "qvvw"].map(|name| gathered.is_free(name));
        assert_eq!(is_free, [false, true, false, false, false, true]);
    }
}
