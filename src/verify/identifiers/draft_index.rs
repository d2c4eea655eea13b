//! Everything that a draft carries: as written, and through its aliases, rules, `NUM`s and edits.

use super::numbers::{Numbers, numbers_in, value_of};
use super::pattern;
use super::shapes::MAX_RANGE;
use crate::dictionary::Expander;
use crate::model::{ActKind, Model};
use crate::text::{Span, TokenKind, is_digits, is_space, nfc, scan};
use crate::verify::language::is_other_script;
use crate::vocabulary::{Usage, action, is_plural, is_unit};
use memchr::memmem;
use rustc_hash::FxHashSet;

/// As many as a draft has room for.
const MAX_CUT_QUOTES: usize = 6000;
/// Long forms past this many bytes are not gathered.
const MAX_LENGTH: usize = 1 << 20;

pub struct DraftIndex {
    /// One line for each line of the draft and each long form, with spaces and apostrophes normalized.
    pub(super) text: String,
    lower_case: String,
    /// In lower case, and without spaces or hyphens.
    squeezed: String,
    pub(super) numbers: Numbers,
    /// The numbers that may stand for a pull request or an issue.
    pub(super) references: FxHashSet<String>,
    /// The pieces of each quote that has a `…`.
    cut_quotes: Vec<Vec<String>>,
    /// Whether it has an `ACK`.
    pub(super) accepts: bool,
    /// Whether some long forms were left out.
    pub is_partial: bool,
}

pub fn normalized(text: &str) -> String {
    let words = nfc(text).replace(['’', '‘'], "'").replace("...", "…");
    words.split(is_space).filter(|word| !matches!(*word, "" | "\\")).collect::<Vec<_>>().join(" ")
}

fn is_in_name(c: char) -> bool {
    (c.is_alphanumeric() && !is_other_script(c)) || c == '_'
}

/// Whether a name goes on into these characters.
fn continues(mut beyond: impl Iterator<Item = char>) -> bool {
    match beyond.next() {
        Some('-' | '.') => beyond.next().is_some_and(is_in_name),
        next => next.is_some_and(is_in_name),
    }
}

impl DraftIndex {
    pub fn new(messages: &[(Model<'_>, usize)]) -> Self {
        let models = messages.iter().map(|(model, _)| model);
        let written = models
            .clone()
            .flat_map(|model| model.message.lines.iter().map(|line| line.span.of(model.text()).to_owned()));
        let (mut text, mut is_partial) = (String::new(), false);
        for line in written.chain(models.clone().flat_map(long_forms)) {
            if text.len() > MAX_LENGTH {
                is_partial = true;
                break;
            }
            text.extend([normalized(&line).as_str(), "\n"]);
        }
        let without_commits =
            pattern!(r"\b[0-9a-f]{7,40}\b").replace_all(&text, |found: &regex::Captures| {
                if is_digits(&found[0]) { found[0].to_owned() } else { String::new() }
            });
        let lower_case = text.to_lowercase();
        Self {
            squeezed: lower_case.replace([' ', '-'], ""),
            lower_case,
            numbers: Numbers::of(&without_commits),
            references: references(&without_commits),
            cut_quotes: cut_quotes(&text),
            accepts: models
                .flat_map(|model| &model.acts)
                .any(|act| matches!(act.kind, ActKind::Accept { .. })),
            text,
            is_partial,
        }
    }

    fn places_of<'s>(&'s self, wanted: &'s str) -> impl Iterator<Item = usize> {
        memmem::find_iter(self.text.as_bytes(), wanted).filter(|&start| self.text.is_char_boundary(start))
    }

    /// Where `wanted` stands, and not as part of a longer name.
    fn whole_places_of<'s>(&'s self, wanted: &'s str) -> impl Iterator<Item = usize> {
        self.places_of(wanted).filter(move |&start| {
            let starts_inside = wanted.starts_with(is_in_name) && continues(self.text[..start].chars().rev());
            let ends_inside =
                wanted.ends_with(is_in_name) && continues(self.text[start + wanted.len()..].chars());
            !starts_inside && !ends_inside
        })
    }

    pub fn has_whole(&self, wanted: &str) -> bool {
        self.whole_places_of(wanted).next().is_some()
    }

    /// In any case and with any spacing.
    pub fn has_loosely(&self, wanted: &str) -> bool {
        let wanted = wanted.to_lowercase();
        self.words_starting_with(&wanted).any(|found| found == wanted)
            || (wanted.contains([' ', '=']) && self.squeezed.contains(&wanted.replace([' ', '-'], "")))
    }

    /// Whether it stands with no folder before it. `./` and `…/` are none.
    pub fn has_unrooted(&self, tail: &str) -> bool {
        self.whole_places_of(tail).any(|start| {
            let folder = self.text[..start].strip_suffix('/');
            folder.is_none_or(|folder| folder.ends_with(['.', '…']))
        })
    }

    /// Whether a file of this name stands in a folder in which `source` does not have it.
    pub fn has_other_path(&self, name: &str, source: &str) -> bool {
        let folders = self.whole_places_of(name).filter_map(|start| self.text[..start].strip_suffix('/'));
        let paths: FxHashSet<&str> = folders
            .filter_map(|before| before.rsplit(|c: char| !is_in_name(c) && !"/.-".contains(c)).next())
            .map(|folder| folder.trim_start_matches(['.', '/']))
            .filter(|folder| !folder.is_empty())
            .collect();
        !paths.is_empty() && paths.iter().all(|folder| !source.contains(&format!("{folder}/{name}")))
    }

    /// In lower case, as `start` must be.
    pub fn words_starting_with<'s>(&'s self, start: &'s str) -> impl Iterator<Item = &'s str> {
        let text = self.lower_case.as_str();
        let places = memmem::find_iter(text.as_bytes(), start).filter(|&place| text.is_char_boundary(place));
        places.filter(|&place| !text[..place].ends_with(is_in_name)).map(move |place| {
            let rest = &text[place + start.len()..];
            &text[place..text.len() - rest.trim_start_matches(is_in_name).len()]
        })
    }

    /// What follows `marker`, up to a space.
    pub fn words_after<'s>(&'s self, marker: &'s str) -> impl Iterator<Item = &'s str> {
        self.places_of(marker).filter_map(|start| self.text[start + marker.len()..].split([' ', '\n']).next())
    }

    /// Whether a command stands only at the start of longer ones, as in `git push --force`.
    pub fn only_extends(&self, command: &str) -> bool {
        let is_extended = |start: usize| {
            self.text[..start].ends_with('`') && self.text[start + command.len()..].starts_with(" -")
        };
        self.has_whole(command) && self.places_of(command).all(is_extended)
    }

    /// Whether some quote is `wanted` with cuts between its words marked by `…`.
    pub fn has_cut(&self, wanted: &str) -> bool {
        self.cut_quotes.iter().any(|pieces| {
            let after = |start: usize, piece: &String| {
                let is_in_word = |at: usize| {
                    at > 0
                        && wanted
                            .as_bytes()
                            .get(at - 1..=at)
                            .is_some_and(|pair| pair.iter().all(u8::is_ascii_alphabetic))
                };
                let mut places = memmem::find_iter(&wanted.as_bytes()[start..], piece).map(|at| start + at);
                places
                    .find(|&at| piece.is_empty() || !(is_in_word(at) || is_in_word(at + piece.len())))
                    .map(|at| at + piece.len())
            };
            pieces.iter().try_fold(0, after).is_some()
        })
    }
}

/// The numbers after a `#`, in a link or in a range, and those that stand alone and count nothing.
fn references(text: &str) -> FxHashSet<String> {
    let is_reference = |number: &Span| {
        let (before, after) = (&text[..number.start], &text[number.end..]);
        let label =
            before.trim_end_matches([' ', '/']).rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        let next = after
            .strip_prefix(' ')
            .and_then(|rest| rest.split(|c: char| !c.is_alphabetic()).next())
            .unwrap_or("");
        let is_labelled = ["pr", "prs", "pull", "pulls", "issue", "issues", "request", "requests"]
            .contains(&label.to_lowercase().as_str());
        let is_counted = is_unit(next)
            || (is_plural(next) && action(next).is_none_or(|verb| verb.usage == Usage::OftenNoun));
        let is_joined = before.ends_with(|c: char| c.is_alphanumeric() || c == '_')
            || after.starts_with(|c: char| c.is_alphanumeric() || c == '%');
        before.ends_with('#') || is_labelled || !(is_joined || is_counted)
    };
    numbers_in(text).filter(is_reference).map(|number| value_of(number.of(text))).collect()
}

fn cut_quotes(text: &str) -> Vec<Vec<String>> {
    let pieces =
        |quote: &str| quote.split('…').map(|piece| piece.trim_matches([' ', '.', ',']).to_owned()).collect();
    let in_line = |line| {
        let quotes = scan(line).into_iter().filter(|token| matches!(token.kind, TokenKind::Quote { .. }));
        quotes.map(move |quote| quote.inner(line).of(line))
    };
    let quotes = text.lines().filter(|line| line.contains('…')).flat_map(in_line);
    quotes.filter(|inner| inner.contains('…') && inner.len() > 6).take(MAX_CUT_QUOTES).map(pieces).collect()
}

fn long_forms<'r>(model: &'r Model<'_>) -> impl Iterator<Item = String> + 'r {
    let aliases =
        model.uses_and_citations().map(|used| Expander::read(model.scope(), model.text(), used).means);
    let periods = model.uses_and_citations().filter_map(|used| used.definition.period);
    let dates = periods.flat_map(|period| [period.from, period.until]).flatten().map(|date| date.to_string());
    let atoms = model.atoms(Span::whole(model.text()));
    let edits = atoms
        .into_iter()
        .filter_map(|atom| model.edit_in(&atom))
        .map(|(before, after)| format!("«{before}» «{after}»"));
    let listed = |first: u64, count: u64| {
        (first..=u64::MAX).take(count.min(MAX_RANGE) as usize).map(|number| format!("#{number} ")).collect()
    };
    let entries = model.acts.iter().filter_map(move |act| match &act.kind {
        ActKind::Number(Some(numbering)) => numbering.first.map(|first| listed(first, numbering.count())),
        _ => None,
    });
    let ranges = model
        .refs_in(Span::whole(model.text()))
        .filter(|found| found.count() > 1)
        .map(move |found| listed(found.first, found.count()));
    aliases.chain(dates).chain(edits).chain(entries).chain(ranges)
}
