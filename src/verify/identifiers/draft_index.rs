//! Everything that a draft carries: as written, and through its aliases, rules, `NUM`s and edits.

use super::find::{Identifier, KEPT_SHA_DIGITS, Kind, MAX_RANGE, find, numbers_in, numbers_of};
use super::near_miss::near_miss;
use super::pattern;
use crate::dictionary::{Dictionary, Expander};
use crate::model::{ActKind, Model};
use crate::text::{Span, TokenKind, is_space, nfc, scan};
use crate::verify::Loss;
use crate::vocabulary::{Usage, action, is_plural, is_unit};
use memchr::memmem;
use rustc_hash::FxHashSet;

/// Losses for which a near miss is looked for.
const MAX_NEAR_MISSES: usize = 100;
/// As many as a draft has room for.
const MAX_CUT_QUOTES: usize = 6000;
/// Long forms past this many bytes are not gathered.
const MAX_LENGTH: usize = 1 << 20;

pub struct DraftIndex {
    /// One line for each line of the draft and each long form, with spaces and apostrophes normalized.
    pub text: String,
    lower_case: String,
    numbers: FxHashSet<String>,
    /// The numbers that may stand for a pull request or an issue.
    references: FxHashSet<String>,
    /// The pieces of each quote that has a `…`.
    cut_quotes: Vec<Vec<String>>,
    /// Whether some long forms were left out.
    pub is_partial: bool,
}

/// `1,088` is `1088`, and `09` is `9`.
fn value_of(number: &str) -> String {
    let digits = number.replace(',', "");
    digits.parse::<u64>().map_or(digits, |value| value.to_string())
}

/// `10k` is `10000`.
fn scaled(number: &str, suffix: &str) -> Option<String> {
    let scale = match suffix {
        "k" | "K" => 1e3,
        "M" => 1e6,
        _ => return None,
    };
    Some((number.parse::<f64>().ok()? * scale).round().to_string())
}

fn normalized(text: &str) -> String {
    let words = nfc(text).replace(['’', '‘'], "'").replace("...", "…");
    words.split(is_space).filter(|word| !matches!(*word, "" | "\\")).collect::<Vec<_>>().join(" ")
}

impl DraftIndex {
    pub fn new<'m>(messages: impl Iterator<Item = &'m Model<'m>> + Clone) -> Self {
        let written = messages
            .clone()
            .flat_map(|model| model.message.lines.iter().map(|line| line.span.of(model.text()).to_owned()));
        let (mut text, mut is_partial) = (String::new(), false);
        for line in written.chain(messages.flat_map(long_forms)) {
            if text.len() > MAX_LENGTH {
                is_partial = true;
                break;
            }
            text.extend([normalized(&line).as_str(), "\n"]);
        }
        let without_commits =
            pattern!(r"\b[0-9a-f]{7,40}\b").replace_all(&text, |found: &regex::Captures| {
                if crate::text::is_digits(&found[0]) { found[0].to_owned() } else { String::new() }
            });
        let mut numbers: FxHashSet<String> =
            numbers_in(&without_commits).map(|span| value_of(span.of(&without_commits))).collect();
        let short = pattern!(r"([0-9]+(?:\.[0-9]+)?) ?([kKM])\b").captures_iter(&text);
        numbers.extend(short.filter_map(|found| scaled(&found[1], &found[2])));
        Self {
            lower_case: text.to_lowercase(),
            cut_quotes: cut_quotes(&text),
            references: references(&without_commits),
            text,
            numbers,
            is_partial,
        }
    }

    /// The identifiers of `source` that are not carried, each once.
    pub fn missing(&self, source: &str, wanted: &[Identifier], dictionary: &Dictionary) -> Vec<Loss> {
        let mut seen = FxHashSet::default();
        let lost = wanted
            .iter()
            .filter(|one| seen.insert((one.kind, one.core.of(source))) && !self.keeps(source, one));
        let lost: Vec<&Identifier> = lost.collect();
        let spaced = self.text.replace('\n', "\n\n");
        let mut offered = if lost.is_empty() { Vec::new() } else { find(&spaced, dictionary, true) };
        let in_source: FxHashSet<&str> = wanted.iter().map(|one| one.core.of(source)).collect();
        offered.retain(|one| !in_source.contains(one.core.of(&spaced)));
        let loss = |(index, one): (usize, &&Identifier)| Loss {
            near: (index < MAX_NEAR_MISSES).then(|| near_miss(source, one, &spaced, &offered)).flatten(),
            ..Loss::new(one.kind.name(), source, one.span)
        };
        lost.iter().enumerate().map(loss).collect()
    }

    fn keeps(&self, source: &str, identifier: &Identifier) -> bool {
        let core = identifier.core.of(source);
        let has = |number: &str| self.numbers.contains(&value_of(number));
        match identifier.kind {
            Kind::Sha => self.starts_word(&core[..core.len().min(KEPT_SHA_DIGITS)]),
            Kind::Ref => numbers_of(core).iter().all(|number| self.references.contains(number)),
            Kind::Line => {
                numbers_in(core).all(|number| has(number.of(core))) && !self.moves_line(source, identifier)
            }
            Kind::Command if core.contains(' ') => {
                self.has_whole(&normalized(core)) && !self.only_extends(&normalized(core))
            }
            Kind::Number => has(core) || self.keeps_otherwise(source, identifier.core),
            Kind::Quote => self.has_whole(&normalized(core)) || self.has_cut(&normalized(core)),
            Kind::Actor => self.has_whole(core) || self.starts_word(&format!("@{core}")),
            Kind::Path | Kind::Branch | Kind::Command | Kind::Url => self.has_whole(&normalized(core)),
        }
    }

    fn places_of<'s>(&'s self, wanted: &'s str) -> impl Iterator<Item = usize> {
        memmem::find_iter(self.text.as_bytes(), wanted).filter(|&start| self.text.is_char_boundary(start))
    }

    /// In any case.
    fn starts_word(&self, wanted: &str) -> bool {
        let (text, wanted) = (self.lower_case.as_bytes(), wanted.to_lowercase());
        memmem::find_iter(text, &wanted)
            .any(|start| !text[..start].last().is_some_and(u8::is_ascii_alphanumeric))
    }

    /// Whether the draft gives lines for this file, but never these.
    fn moves_line(&self, source: &str, line: &Identifier) -> bool {
        let file = Span::new(line.span.start, line.core.start).of(source);
        if line.kind != Kind::Line || file.is_empty() {
            return false;
        }
        let first = line.core.of(source).trim_start_matches([':', '~']).split('-').next().unwrap_or("");
        let marker = format!("{file}:");
        let rests = self.places_of(&marker).map(|start| &self.text[start + marker.len()..]);
        let mut given = rests.map(|rest| rest.split([' ', '\n']).next().unwrap_or("")).peekable();
        memmem::find_iter(source.as_bytes(), &marker).take(2).count() == 1
            && given.peek().is_some()
            && !given.any(|lines| lines.split(|c: char| !c.is_ascii_digit()).any(|line| line == first))
    }

    /// Whether the command stands only at the start of longer ones, as in `git push --force`.
    fn only_extends(&self, command: &str) -> bool {
        self.places_of(command).all(|start| {
            self.text[..start].ends_with('`') && !self.text[start + command.len()..].starts_with('`')
        })
    }

    /// A date's year is kept by its `MM-DD`, `3:30 pm` by `15:30`, `10k` by `10,000` and `1.50 s` by `1.5 s`.
    fn keeps_otherwise(&self, source: &str, span: Span) -> bool {
        let (before, number, after) = (&source[..span.start], span.of(source), &source[span.end..]);
        let unit = after.trim_start_matches(' ').split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
        let is_quantity = is_unit(unit) || is_plural(unit) || after.starts_with('%');
        let lead = before.trim_end_matches(|c: char| !c.is_alphabetic()).rsplit(' ').next().unwrap_or("");
        let is_dated =
            after.starts_with('-') || before.ends_with('/') || lead.starts_with(char::is_uppercase);
        let is_year = number.len() == 4 && number.starts_with("20") && is_dated && !is_quantity;
        let is_afternoon = pattern!(r"(?i)^(?::[0-9]{2})? ?p\.?m").is_match(after);
        let others = [
            number.parse::<u32>().ok().filter(|_| is_afternoon).map(|hour| (hour % 12 + 12).to_string()),
            scaled(number, unit),
            number.parse::<f64>().ok().filter(|_| is_quantity).map(|value| value.to_string()),
        ];
        (is_year && pattern!(r"\b[01][0-9]-[0-3][0-9]\b").is_match(&self.text))
            || others.iter().flatten().any(|other| self.numbers.contains(other))
    }

    /// Whether `wanted` stands in the text, and not as part of a longer name.
    fn has_whole(&self, wanted: &str) -> bool {
        let is_name = |c: char| c.is_alphanumeric() || c == '_';
        let continues = |mut beyond: Box<dyn Iterator<Item = char> + '_>| match beyond.next() {
            Some('-' | '.') => beyond.next().is_some_and(is_name),
            next => next.is_some_and(is_name),
        };
        self.places_of(wanted).any(|start| {
            let starts_whole =
                !wanted.starts_with(is_name) || !continues(Box::new(self.text[..start].chars().rev()));
            starts_whole
                && (!wanted.ends_with(is_name)
                    || !continues(Box::new(self.text[start + wanted.len()..].chars())))
        })
    }

    /// Whether some quote is `wanted` with cuts between its words marked by `…`.
    fn has_cut(&self, wanted: &str) -> bool {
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
    aliases.chain(edits).chain(entries).chain(ranges)
}
