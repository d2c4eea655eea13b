//! Whether a draft keeps each kind of identifier. Only what no faithful draft would do is a certain loss.

use super::draft_index::normalized;
use super::numbers::{Novel, Numbers, numbers_in};
use super::shapes::{has_extension, is_rooted, numbers_of};
use super::{DraftIndex, Fate, Identifier, Source, times};
use crate::text::Span;
use crate::verify::loss::IdentifierKind as Kind;
use crate::vocabulary::{Entry, Sense, is_ordinary, look_up, short_sha, tag_phrases};
use memchr::memmem;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;

/// The words of a quote that make it verbatim. A shorter one may be a name, or in scare quotes.
const VERBATIM_WORDS: usize = 3;
/// The fewest digits that git takes for a commit.
const SHORTEST_SHA: usize = 4;
/// Bytes at each end of a source in which a greeting or a signature stands.
const GREETING_BYTES: usize = 60;

pub struct Judge<'a> {
    source: &'a Source<'a>,
    draft: &'a DraftIndex,
    novel_numbers: Novel,
    times: FxHashSet<u32>,
    novel_times: FxHashSet<u32>,
    /// Whether the draft has each file name in another folder. Many paths may end in one name.
    moved: RefCell<FxHashMap<String, bool>>,
}

impl<'a> Judge<'a> {
    pub fn new(source: &'a Source<'a>, draft: &'a DraftIndex) -> Self {
        let times = times::times_in(&draft.text);
        let novel_times = &times - &times::times_in(source.text);
        Self {
            source,
            draft,
            novel_numbers: Numbers::of(source.text).novel_in(&draft.text),
            times,
            novel_times,
            moved: RefCell::default(),
        }
    }

    pub fn fate(&self, identifier: &Identifier) -> Fate {
        let (source, numbers) = (self.source.text, &self.draft.numbers);
        let core = identifier.core.of(source);
        match identifier.kind {
            Kind::Sha => self.commit(core),
            Kind::Ref => self.reference(identifier),
            Kind::Line => self.line(identifier),
            Kind::Number => {
                numbers.fate(&self.novel_numbers, source, identifier.core, self.source.is_foreign)
            }
            Kind::Time => {
                times::fate(&source[identifier.core.start..], &self.times, &self.novel_times, numbers)
            }
            Kind::Id => self.id(core),
            Kind::Quote => self.quote(&normalized(core)),
            Kind::Path | Kind::Branch => self.path(identifier),
            Kind::Command => self.command(identifier),
            Kind::Url => self.url(core),
            Kind::Actor => self.actor(identifier),
        }
    }

    /// Either may be the other cut short.
    fn commit(&self, sha: &str) -> Fate {
        let sha = sha.to_lowercase();
        let spellings = self.draft.words_starting_with(&sha[..SHORTEST_SHA]);
        let agreeing = spellings.filter(|other| sha.starts_with(other) || other.starts_with(&sha));
        match agreeing.map(str::len).max() {
            Some(length) if length >= short_sha(&sha).len() => Fate::Kept,
            Some(_) => Fate::Doubtful,
            None => Fate::Lost,
        }
    }

    fn reference(&self, reference: &Identifier) -> Fate {
        if numbers_of(reference.core.of(self.source.text))
            .iter()
            .all(|number| self.draft.references.contains(number))
        {
            return Fate::Kept;
        }
        // "Our #1 priority" and "point #2" name no pull request.
        if reference.span.len() == "#1".len() { Fate::Doubtful } else { Fate::Lost }
    }

    fn line(&self, line: &Identifier) -> Fate {
        let (source, core) = (self.source.text, line.core.of(self.source.text));
        if !numbers_in(core).all(|number| self.draft.numbers.has(number.of(core))) {
            return Fate::Lost;
        }
        // The draft has the numbers. It may still give others for this file, which the source names once.
        let marker = format!("{}:", Span::new(line.span.start, line.core.start).of(source));
        if marker.len() == 1 || memmem::find_iter(source.as_bytes(), &marker).nth(1).is_some() {
            return Fate::Kept;
        }
        let first = core.trim_start_matches([':', '~']).split('-').next().unwrap_or("");
        let given: Vec<&str> = self.draft.words_after(&marker).collect();
        let is_given =
            given.iter().any(|lines| lines.split(|c: char| !c.is_ascii_digit()).any(|line| line == first));
        if given.is_empty() || is_given { Fate::Kept } else { Fate::Doubtful }
    }

    /// In any case. A UUID may be cut to its first group, `#ffffff` to `#fff`, and `0x1F` may become `31`.
    fn id(&self, id: &str) -> Fate {
        let id = id.to_lowercase();
        let digits = id.trim_start_matches('#').trim_start_matches("0x").replace('_', "");
        let mut spellings = vec![id.clone(), digits.split('-').next().unwrap_or("").to_owned()];
        if id.starts_with('#') {
            let (doubled, halved): (String, String) =
                (digits.chars().flat_map(|digit| [digit; 2]).collect(), digits.chars().step_by(2).collect());
            spellings.push(doubled);
            if digits.as_bytes().chunks(2).all(|pair| pair.first() == pair.last()) {
                spellings.push(halved);
            }
        } else if let Ok(value) = u128::from_str_radix(&digits, 16) {
            spellings.extend([value.to_string(), format!("{value:#x}")]);
        }
        let is_spelled =
            |spelling: &String| self.draft.words_starting_with(spelling).any(|word| word == spelling);
        if spellings.iter().any(is_spelled) { Fate::Kept } else { Fate::Lost }
    }

    fn quote(&self, quote: &str) -> Fate {
        if self.draft.has_whole(quote) || self.draft.has_cut(quote) {
            return Fate::Kept;
        }
        let is_short = quote.split(' ').count() < VERBATIM_WORDS;
        if self.draft.has_loosely(quote) {
            return if is_short { Fate::Kept } else { Fate::Doubtful };
        }
        if self.source.is_foreign {
            return Fate::Doubtful;
        }
        if is_short { Fate::Dropped } else { Fate::Lost }
    }

    /// A path may be cut to any of its last parts, but not be given other folders.
    fn path(&self, path: &Identifier) -> Fate {
        let whole = normalized(path.core.of(self.source.text));
        let mut tails = whole.match_indices(['/', '\\']).map(|(slash, _)| &whole[slash + 1..]);
        let last = whole.rsplit(['/', '\\']).next().unwrap_or(&whole);
        if self.draft.has_whole(&whole) {
            return Fate::Kept;
        }
        let is_moved = || self.draft.has_other_path(last, self.source.text);
        if *self.moved.borrow_mut().entry(last.to_owned()).or_insert_with(is_moved) {
            return Fate::Lost;
        }
        if tails.any(|tail| !is_ordinary(tail) && self.draft.has_unrooted(tail)) {
            return Fate::Kept;
        }
        let is_certain = has_extension(&whole) || is_rooted(path.span.of(self.source.text));
        if !is_certain && whole.split('/').all(|part| self.draft.has_whole(part)) {
            return Fate::Kept;
        }
        // `store` may stand for `store.go`, and "migration 0057" for `0057_subtitles.sql`.
        let stem = last.split('.').find(|part| !part.is_empty()).unwrap_or(last);
        let number = stem.split(|c: char| !c.is_ascii_digit()).next().unwrap_or("");
        let is_named = [stem, number].iter().any(|name| !name.is_empty() && self.draft.has_unrooted(name));
        if is_certain && !is_named { Fate::Lost } else { Fate::Dropped }
    }

    /// The tools by which a finding was reached may go, and a command that the reader must run may not.
    fn command(&self, command: &Identifier) -> Fate {
        let code = normalized(command.core.of(self.source.text));
        let is_line = code.contains(' ');
        if is_line && self.draft.only_extends(&code) {
            return Fate::Lost;
        }
        let member = code.rsplit(['.', ':']).next().filter(|_| !is_line);
        if self.draft.has_whole(&code)
            || member.is_some_and(|name| !is_ordinary(name) && self.draft.has_whole(name))
        {
            return Fate::Kept;
        }
        if self.draft.has_loosely(&code) {
            return if code.starts_with('-') { Fate::Dropped } else { Fate::Kept };
        }
        // The draft has a command that starts alike, and the source has no other that it could be.
        let start = code.split(' ').take(2).collect::<Vec<_>>().join(" ");
        let is_only_one = self.source.text.matches(&start).nth(1).is_none();
        if is_line && is_only_one && self.draft.has_whole(&format!("`{start}")) {
            return Fate::Lost;
        }
        let is_asked = Span::find(command.span.start, &self.source.requests, |&request| request).is_some();
        if is_asked && is_line { Fate::Lost } else { Fate::Dropped }
    }

    /// A link to a run or a commit may become its id.
    fn url(&self, url: &str) -> Fate {
        if self.draft.has_whole(url) {
            return Fate::Kept;
        }
        let last = url.rsplit('/').next().unwrap_or(url);
        let is_id = last.len() >= SHORTEST_SHA && last.bytes().all(|byte| byte.is_ascii_hexdigit());
        if is_id && self.commit(last) == Fate::Kept { Fate::Kept } else { Fate::Dropped }
    }

    /// The sender and the recipient need no name, so a missing one is no certain loss.
    fn actor(&self, actor: &Identifier) -> Fate {
        let name = actor.core.of(self.source.text).to_lowercase();
        if self.draft.words_starting_with(&name).next().is_some() || self.is_introduced(actor.span) {
            return Fate::Kept;
        }
        Fate::Dropped
    }

    /// Whether it stands in a greeting, an introduction or a signature.
    fn is_introduced(&self, name: Span) -> bool {
        let (before, after) = (&self.source.text[..name.start], &self.source.text[name.end..]);
        let last_line = before.rsplit('\n').next().unwrap_or(before);
        let is_signature = after.trim_matches(|c: char| !c.is_alphanumeric()).is_empty()
            && before.contains('\n')
            && last_line.split_whitespace().count() < 3;
        let is_addressed = before.trim().is_empty() && after.starts_with([',', ':']);
        if is_signature || is_addressed || (self.source.is_foreign && name.start < GREETING_BYTES) {
            return true;
        }
        let words = before.split_whitespace().rev().take(4).collect::<Vec<_>>().into_iter().rev();
        let entry = |word: &str| look_up(&word.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase());
        let mut entries: Vec<Entry> = words.chain(after.split_whitespace().take(1)).map(entry).collect();
        tag_phrases(&mut entries);
        entries.iter().any(|entry| entry.has(Sense::Introduction))
    }
}
