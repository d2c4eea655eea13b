//! Turns atoms into words. Contractions, signs and statuses are spelled out, so that prose and brevity agree.

use super::marking::is_known;
use super::word::{Kind, Word, file_name, stems_of, stems_of_word};
use crate::dictionary::{Expander, Use};
use crate::model::{Atom, AtomKind, Comparison, Model};
use crate::text::Span;
use crate::vocabulary::{Status, is_ordinary, is_path, is_session_id, short_sha};

const NUMBER_WORDS: [&str; 11] =
    ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// Reads the words of one model, which starts at `offset` in its file.
#[derive(Clone, Copy)]
pub struct Reader<'m, 'a> {
    pub model: &'m Model<'a>,
    pub offset: usize,
}

impl Reader<'_, '_> {
    pub fn words(self, phrase: Span) -> Vec<Word> {
        let mut words = Vec::new();
        self.model.atoms(phrase).iter().for_each(|atom| self.add(atom, &mut words));
        words
    }

    /// The word for an alias or rule, with the content of its long form.
    pub fn alias(self, used: &Use) -> Word {
        let (model, span) = (self.model, used.span.shifted(self.offset));
        let meaning = Expander::read_briefly(model.scope(), model.text(), used);
        let written = model.written(used.span).to_lowercase();
        if !meaning.contains(' ') && is_path(&meaning) {
            return Word::value(Kind::Path, file_name(&meaning), span);
        }
        let kind = if used.definition.is_ordinary_word() { Kind::Plain } else { Kind::Opaque };
        let mut stems = stems_of(&meaning);
        stems.extend(stems_of_word(&written).filter(|_| kind == Kind::Plain));
        Word::new(kind, written, stems, span)
    }

    fn add(self, atom: &Atom, words: &mut Vec<Word>) {
        let (written, span) = (self.model.written(atom.span), atom.span.shifted(self.offset));
        let spelled = |phrase: &'static str| phrase.split(' ').map(move |word| Word::spelled(word, span));
        match atom.kind {
            AtomKind::Word | AtomKind::Number if is_session_id(written) => {
                words.push(Word::value(Kind::Name, written, span));
            }
            AtomKind::Word | AtomKind::Verb(_) | AtomKind::Keyword(_) | AtomKind::Qualifier(_) => {
                add_english(written, span, words);
            }
            AtomKind::Number | AtomKind::Times | AtomKind::Time => add_number(written, span, words),
            AtomKind::Sha => words.push(Word::value(Kind::Sha, short_sha(written), span)),
            AtomKind::Path => words.push(Word::value(Kind::Path, file_name(written), span)),
            AtomKind::Ref(found) => {
                words.push(Word::value(Kind::Ref(found), &format!("#{}", found.first), span))
            }
            AtomKind::Actor(_) => match written.trim_start_matches('@') {
                role @ ("owner" | "coord") => words.push(Word::spelled(role, span)),
                name => words.push(Word::value(Kind::Name, name, span)),
            },
            AtomKind::Alias(_) => words.extend(self.model.alias_of(atom).map(|used| self.alias(used))),
            AtomKind::Quote | AtomKind::Code | AtomKind::Url => match self.model.edit_in(atom) {
                Some((before, after)) => {
                    words.extend([
                        Word::opaque(&before, span),
                        Word::mark("->", span),
                        Word::opaque(&after, span),
                    ]);
                }
                None => {
                    let inner = self.model.quoted(atom).map_or(written, |inner| self.model.written(inner));
                    words.push(Word::opaque(inner, span));
                    let rest = self.model.text()[atom.span.end..].trim_start();
                    if inner.ends_with(['.', '!', '?']) && rest.starts_with(char::is_uppercase) {
                        words.push(Word::mark(".", span));
                    }
                }
            },
            AtomKind::Status(Status::Clean | Status::Mergeable) => words.extend(spelled("no conflict")),
            AtomKind::Status(Status::Dirty | Status::Conflicting) => words.extend(spelled("conflict")),
            AtomKind::Status(_) => add_english(written, span, words),
            AtomKind::Pair { name, value, .. } => {
                words.push(Word::spelled(self.model.written(name), name.shifted(self.offset)));
                words.extend(self.words(value));
            }
            AtomKind::Diffstat { added, removed } => {
                for (count, meaning) in [(added, "added ,"), (removed, "removed")] {
                    add_number(self.model.written(count), count.shifted(self.offset), words);
                    words.extend(spelled(meaning));
                }
            }
            AtomKind::Lines(lines) => {
                words.extend(spelled(if lines.is_approximate { "around line" } else { "line" }));
                add_number(self.model.written(lines.line), span, words);
            }
            AtomKind::About => words.extend(spelled("about")),
            AtomKind::Compare(comparison) => words.extend(spelled(match comparison {
                Comparison::Less => "under",
                Comparison::AtMost => "at most",
                Comparison::Greater => "over",
                Comparison::AtLeast => "at least",
                Comparison::Unequal => "not",
            })),
            AtomKind::Plus => words.extend(spelled("and")),
            AtomKind::Possessive => words.extend(spelled("'s")),
            AtomKind::Arrow => words.push(Word::mark("->", span)),
            AtomKind::Equals | AtomKind::Punct('*' | '_') => {}
            AtomKind::Punct(_) => words.push(Word::mark(written, span)),
        }
    }
}

fn add_english(written: &str, span: Span, words: &mut Vec<Word>) {
    let lower = written.to_lowercase().replace('’', "'");
    let parts = match lower.split_once('\'') {
        Some(("won", "t")) => ["will", "not"],
        Some(("can", "t")) => ["can", "not"],
        Some((verb, "t")) => [verb.trim_end_matches('n'), "not"],
        Some((subject, "ll")) => [subject, "will"],
        Some((subject, "m")) => [subject, "am"],
        Some((subject, "re")) => [subject, "are"],
        Some((subject, "ve")) => [subject, "have"],
        Some((subject, "d")) => [subject, "would"],
        _ if lower == "cannot" || lower == "unable" => ["can", "not"],
        _ => {
            let mut letters = written.chars();
            let is_capitalised =
                letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase);
            let number = NUMBER_WORDS.iter().position(|&word| word == lower).map(|index| index + 2);
            return words.push(match number {
                Some(number) => Word::value(Kind::Number, &number.to_string(), span),
                None if is_capitalised && lower.len() > 2 && !is_ordinary(&lower) && !is_known(&lower) => {
                    Word::value(Kind::Name, &lower, span)
                }
                None => Word::spelled(&lower, span),
            });
        }
    };
    words.extend(parts.map(|part| Word::spelled(part, span)));
}

/// `1,200ms` is the number 1200 and the word `ms`.
fn add_number(written: &str, span: Span, words: &mut Vec<Word>) {
    let length = written.rfind(|c: char| c.is_ascii_digit()).map_or(0, |last| last + 1);
    let (number, unit) = written.split_at(length);
    words.push(Word::value(Kind::Number, &number.replace(',', ""), span));
    let unit = unit.trim_start_matches('-');
    if !unit.is_empty() && unit != "Z" {
        words.push(Word::spelled(&unit.to_lowercase(), span));
    }
}
