//! One definition, from a dictionary file or a `DEF`.

use super::life::Life;
use super::name::{Kind, Name};
use super::period::Period;
use super::placeholder::{Placeholder, fill};
use crate::text::{Span, cut, nfc};
use std::path::PathBuf;
use std::sync::Arc;

const MAX_NOTES: usize = 12;
const MAX_NOTE_LENGTH: usize = 400;

/// The file that a definition comes from.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    pub path: PathBuf,
    is_private: bool,
    is_withheld: bool,
}

impl Source {
    pub fn new(path: PathBuf) -> Self {
        Self { is_private: path.ends_with("DICT.local.md"), is_withheld: false, path }
    }

    /// Whether recipients on other machines may lack it.
    pub fn is_private(&self) -> bool {
        self.is_private
    }

    /// Whether its meanings have been taken out, for output that is passed on.
    pub(super) fn is_withheld(&self) -> bool {
        self.is_withheld
    }

    pub(super) fn withheld(&self) -> Self {
        Self { path: self.path.clone(), is_private: self.is_private, is_withheld: true }
    }

    /// The file's name, which is all that a sentence has room for.
    pub fn label(&self) -> String {
        self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy().into_owned()
    }
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Name,
    /// As written, less Markdown decoration and notes.
    pub expansion: String,
    /// Whether the expansion is one path, branch, code span or quote, rather than a description.
    pub is_value: bool,
    /// Whether arguments go into the expansion.
    pub has_places: bool,
    pub notes: Vec<String>,
    /// How many of the notes are surely about it. Later ones may be about all of its line.
    pub own_note_count: usize,
    /// A pattern's listed members, without the stem.
    pub members: Vec<String>,
    /// A rule's steps, as spans of the expansion.
    pub steps: Vec<Span>,
    pub period: Option<Period>,
    pub life: Life,
    /// An alias that a statement must also use for this one to apply. Set where a word of the language,
    /// such as `pass`, is redefined for one command.
    pub requires: Option<String>,
    /// For a description that starts with "its" or "their", the earlier definition on its line that is meant.
    pub antecedent: Option<Arc<Definition>>,
    /// None for a `DEF`.
    pub source: Option<Arc<Source>>,
    /// Counted from 1 in the source file; 0 for a `DEF`.
    pub line: usize,
    /// In the source file, or in the message for a `DEF`.
    pub name_span: Span,
    /// With the backticks or link round it.
    pub expansion_span: Span,
    /// From the name to the last note or bracket.
    pub span: Span,
}

impl Definition {
    pub fn kind(&self) -> Kind {
        self.name.kind
    }

    /// Whether the two were read alike. Text outside a definition's own span can bear on these fields.
    pub(super) fn says_same(&self, other: &Self) -> bool {
        let antecedent =
            |definition: &Self| definition.antecedent.as_ref().map(|found| found.name.key.clone());
        (&self.name.written, self.kind(), &self.expansion, &self.notes, self.own_note_count, &self.members)
            == (
                &other.name.written,
                other.kind(),
                &other.expansion,
                &other.notes,
                other.own_note_count,
                &other.members,
            )
            && (self.period, self.is_retired(), &self.requires)
                == (other.period, other.is_retired(), &other.requires)
            && antecedent(self) == antecedent(other)
    }

    pub fn is_private(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.is_private())
    }

    /// Whether it has only its name left, so that a use of it stays as written.
    pub fn is_withheld(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.is_withheld())
    }

    /// Keeps only what finds its uses and its place. Each field is listed, so that a new one is not passed on unseen.
    pub(super) fn withheld(&self) -> Self {
        Self {
            name: self.name.clone(),
            expansion: self.name.written.clone(),
            is_value: true,
            has_places: self.has_places,
            notes: Vec::new(),
            own_note_count: 0,
            members: Vec::new(),
            steps: Vec::new(),
            period: None,
            life: Life::default(),
            requires: self.requires.clone(),
            antecedent: None,
            source: self.source.as_ref().map(|source| Arc::new(source.withheld())),
            line: self.line,
            name_span: self.name_span,
            expansion_span: self.expansion_span,
            span: self.span,
        }
    }

    /// `DICT.md:12`, for a sentence.
    pub fn place(&self) -> String {
        match &self.source {
            Some(source) => format!("{}:{}", source.label(), self.line),
            None => "this message".to_owned(),
        }
    }

    /// Whether a writer could have meant the name as a word and not as the alias.
    pub fn is_ordinary_word(&self) -> bool {
        self.name.is_ordinary()
    }

    pub fn is_retired(&self) -> bool {
        self.life.retirement.is_some()
    }

    /// Where it ends in the source, after any backticks round its meaning.
    pub fn end(&self) -> usize {
        self.span.end.max(self.expansion_span.end)
    }

    /// One line that defines the same under `key`, with its notes and members.
    pub fn as_line(&self, key: &str) -> String {
        let (name, is_pattern) = (self.name.with_key(key), self.kind() == Kind::Pattern);
        let renamed = |word: &str| match word
            .trim_start_matches('(')
            .strip_prefix(&self.name.key)
            .filter(|_| is_pattern)
        {
            Some(_) => word.replacen(&self.name.key, key, 1),
            None => word.to_owned(),
        };
        let mut notes: Vec<String> =
            self.notes.iter().map(|note| note.split_inclusive(' ').map(renamed).collect()).collect();
        if self
            .members
            .first()
            .is_some_and(|first| !notes.iter().chain([&self.expansion]).any(|note| note.contains(first)))
        {
            notes.push(
                self.members.iter().map(|member| format!("{key}{member}")).collect::<Vec<_>>().join(", "),
            );
        }
        match (self.kind(), notes.split_first()) {
            (_, None) => format!("{name} = {}", self.expansion),
            (Kind::Rule, _) => format!("{name} ({}) = {}", notes.join("; "), self.expansion),
            (_, Some((first, rest))) if self.is_value => rest
                .iter()
                .fold(format!("{name} = {} ({first})", self.expansion), |line, note| line + "; " + note),
            _ => format!("{name} = {}; {}", self.expansion, notes.join("; ")),
        }
    }

    /// The expansion with the placeholders that `name` uses.
    pub fn expansion_for(&self, name: &Name) -> String {
        let placeholders: Vec<String> =
            name.placeholders().map(|placeholder| placeholder.written().to_owned()).collect();
        self.bind(&self.expansion, &placeholders, usize::MAX)
    }

    /// The notes, less one that only lists the members.
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        let lists_members = |note: &str| {
            self.members.len() > 1
                && note.len() < 4000
                && self.members.iter().take(16).all(|member| note.contains(member))
        };
        self.notes.iter().map(String::as_str).filter(move |note| !lists_members(note))
    }

    /// The remarks that are surely about this definition.
    pub fn own_notes(&self) -> impl Iterator<Item = &str> {
        self.remarks().take(self.own_note_count.saturating_sub(self.notes.len() - self.remarks().count()))
    }

    /// The first of [`Definition::remarks`], each cut short, and its retirement.
    pub fn short_notes(&self) -> Vec<String> {
        let mut remarks = self.remarks();
        let mut notes: Vec<String> =
            remarks.by_ref().take(MAX_NOTES).map(|note| cut(note, MAX_NOTE_LENGTH).into_owned()).collect();
        notes.extend(remarks.next().map(|_| format!("[cut: more than the limit of {MAX_NOTES} notes]")));
        notes.extend(
            self.life
                .retirement
                .as_ref()
                .map(|retirement| cut(&retirement.to_string(), MAX_NOTE_LENGTH).into_owned()),
        );
        notes
    }

    /// What tells it from any other definition of a thread. Two messages may each `DEF` one name.
    pub fn identity(&self) -> String {
        match self.source {
            Some(_) => self.name.written.clone(),
            None => format!("{} = {}", self.name.written, cut(&self.expansion, MAX_NOTE_LENGTH)),
        }
    }

    pub fn lists(&self, member: &str) -> bool {
        let member = nfc(member);
        self.members.binary_search_by(|listed| listed.as_str().cmp(&member)).is_ok()
    }

    /// `text`, a part of the expansion, with the placeholders filled in order.
    pub(super) fn bind(&self, text: &str, arguments: &[String], limit: usize) -> String {
        let mut places = Vec::new();
        if let (Kind::Rule, Some(number)) = (self.kind(), arguments.first()) {
            let open = Placeholder::number().own_places_in(text);
            let is_word = |place: &Span| {
                !text[..place.start].ends_with(char::is_alphanumeric)
                    && !text[place.end..].starts_with(|c: char| c.is_alphanumeric() || c == '+' || c == '/')
            };
            places.extend(open.into_iter().filter(is_word).map(|place| (place, number.as_str())));
        } else if self.has_places {
            for (placeholder, argument) in self.name.placeholders().zip(arguments) {
                places
                    .extend(placeholder.places_in(text).into_iter().map(|place| (place, argument.as_str())));
            }
        }
        fill(text, places, limit)
    }
}
