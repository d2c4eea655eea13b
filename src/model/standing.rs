//! What a message states of each pull request: which one a status or pair is about, and whether it holds now.

use super::Model;
use super::act::{Act, ActKind, Correction, Slot};
use super::atom::{Atom, AtomKind, Phrase, Ref, RefKind};
use crate::text::Span;
use crate::vocabulary::{Ci, Key, Status};

/// A list or range of more pull requests than this shares no fact.
const MAX_SUBJECTS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing<'a> {
    Status(Status),
    /// A check that failed makes it red.
    Ci(Ci),
    Head(&'a str),
    Run(&'a str),
    /// A `READY` without an exception.
    Ready,
}

#[derive(Clone, Copy, Debug)]
pub struct Stated<'a> {
    pub number: u64,
    pub standing: Standing<'a>,
    pub span: Span,
    /// The index of its act.
    pub act: usize,
    /// False if other words stand between the pull request and the fact, which may then be about those.
    pub is_direct: bool,
}

/// The pull requests that the next fact is about.
#[derive(Default)]
struct Subjects {
    numbers: Vec<u64>,
    is_direct: bool,
}

impl<'a> Model<'a> {
    /// In order. What is conditional, asked for, denied or past is left out.
    pub fn standings(&self) -> Vec<Stated<'a>> {
        let (mut found, mut subjects) = (Vec::new(), Subjects::default());
        for (index, act) in self.acts.iter().enumerate() {
            let Some(phrase) = asserted(act) else {
                subjects.numbers.clear();
                continue;
            };
            let mut add = |numbers: &[u64], is_direct, standing, span| {
                found.extend(numbers.iter().map(|&number| Stated {
                    number,
                    standing,
                    span,
                    act: index,
                    is_direct,
                }));
            };
            let verb = act.verb_span.unwrap_or(act.span);
            match &act.kind {
                ActKind::Ready { requests: Slot::Filled(requests), except: None, .. } => {
                    add(&numbers(requests), true, Standing::Ready, verb);
                }
                ActKind::Merged { request: Slot::Filled(request), .. } => {
                    add(&numbers(&[*request]), true, Standing::Status(Status::Merged), verb);
                }
                _ => {}
            }
            self.read_facts(act, phrase, &mut subjects, &mut add);
        }
        found
    }

    /// A statement that opens with a fact goes on about the pull request of the one before it.
    fn read_facts(
        &self,
        act: &Act,
        phrase: Phrase,
        subjects: &mut Subjects,
        add: &mut impl FnMut(&[u64], bool, Standing<'a>, Span),
    ) {
        let atoms = self.notation_in(phrase);
        if phrase != act.text {
            // The new value of a `FIX` is about what the old one was about.
            let old: Vec<Ref> = self.refs_in(Span::new(act.text.start, phrase.start)).take(1).collect();
            *subjects = Subjects { numbers: numbers(&old), is_direct: true };
        } else if !atoms.first().is_some_and(|first| first.span.start == phrase.start && first.is_fact()) {
            subjects.numbers.clear();
        }
        let (mut done, mut follows_reference) = (phrase.start, false);
        for (index, atom) in atoms.iter().enumerate() {
            let gap = self.written(Span::new(std::mem::replace(&mut done, atom.span.end), atom.span.start));
            let mut words =
                gap.split(|c: char| !c.is_alphanumeric() && c != '\'').filter(|word| !word.is_empty());
            let was_reference = std::mem::replace(&mut follows_reference, false);
            match atom.kind {
                AtomKind::Ref(reference) if !atom.bracketed => {
                    if !(was_reference && words.all(|word| word == "and")) {
                        subjects.numbers.clear();
                    }
                    subjects.numbers.extend(numbers(&[reference]));
                    subjects.numbers.truncate(MAX_SUBJECTS);
                    (subjects.is_direct, follows_reference) = (true, true);
                }
                AtomKind::Status(_) | AtomKind::Pair { .. } => {
                    if words.clone().any(is_denial) {
                        subjects.numbers.clear();
                    }
                    subjects.is_direct &= words.all(is_link);
                    let is_replaced = atoms.get(index + 1).is_some_and(|next| {
                        next.kind == AtomKind::Arrow
                            && self.written(Span::new(done, next.span.start)).trim().is_empty()
                    });
                    if let Some(standing) = self.standing(atom).filter(|_| !is_replaced) {
                        add(&subjects.numbers, subjects.is_direct, standing, atom.span);
                    }
                }
                _ => subjects.is_direct &= words.all(is_link),
            }
        }
    }

    /// The pull request whose merge a phrase names: `#5`, `merge #5` or `merging of #5`.
    pub fn merge_in(&self, phrase: Phrase) -> Option<u64> {
        self.sole_request(
            phrase,
            &["merge", "merging", "merges", "land", "landing", "of", "my", "your", "PR"],
        )
    }

    /// The pull request whose merge is all of a condition: `#5 MERGED`, `#5 lands`.
    pub fn merge_awaited(&self, condition: Phrase) -> Option<u64> {
        let merged = ["MERGED", "merged", "merges", "lands", "landed"];
        let says_merged = self.written(condition).split([' ', '.']).any(|word| merged.contains(&word));
        self.sole_request(condition, &[&merged[..], &["is", "has", "my", "your", "PR"]].concat())
            .filter(|_| says_merged)
    }

    fn sole_request(&self, phrase: Phrase, allowed: &[&str]) -> Option<u64> {
        let atoms = self.atoms(phrase);
        let is_filler = |atom: &&Atom| {
            atom.bracketed
                || matches!(atom.kind, AtomKind::Punct(_))
                || allowed.contains(&self.written(atom.span))
        };
        match atoms.iter().filter(|atom| !is_filler(atom)).collect::<Vec<_>>()[..] {
            [&Atom { kind: AtomKind::Ref(only), .. }] if only.count() == 1 => Some(only.first),
            _ => None,
        }
    }

    /// What identifies an item of an `ORDER`: the reference that it starts with, or else all its words.
    pub fn order_key(&self, item: Phrase) -> &'a str {
        let first = self.notation_in(item).first().filter(|first| first.span.start == item.start);
        let rest = |first: &Atom| self.written(Span::new(first.span.end, item.end)).trim_start();
        let reference = first.filter(|first| {
            matches!(first.kind, AtomKind::Ref(_)) && (rest(first).len() < 2 || rest(first).starts_with('('))
        });
        self.written(reference.map_or(item, |first| first.span))
    }

    fn standing(&self, atom: &Atom) -> Option<Standing<'a>> {
        let (key, value) = match atom.kind {
            AtomKind::Status(status) => return Some(Standing::Status(status)),
            AtomKind::Pair { key, value, .. } => (key, self.written(value)),
            _ => return None,
        };
        match (key, value) {
            (Key::Ci, _) => Ci::parse(value).or(value.contains(":fail").then_some(Ci::Red)).map(Standing::Ci),
            (Key::Head, _) => crate::vocabulary::is_sha(value).then_some(Standing::Head(value)),
            (Key::Run, _) => Some(Standing::Run(value)),
            _ => None,
        }
    }
}

/// The part of an act that says how things are.
fn asserted(act: &Act) -> Option<Phrase> {
    act.condition.is_none().then_some(())?;
    match act.kind {
        ActKind::Claim(_)
        | ActKind::Answer { .. }
        | ActKind::Done(_)
        | ActKind::Warn(_)
        | ActKind::Reason(_)
        | ActKind::Check { .. }
        | ActKind::Merged { .. }
        | ActKind::Ready { .. } => Some(act.text),
        ActKind::Fix { new: Slot::Filled(Correction::Replaced(new)), .. } => Some(new),
        _ => None,
    }
}

fn numbers(references: &[Ref]) -> Vec<u64> {
    let requests = references.iter().filter(|found| found.kind == RefKind::PullRequest);
    requests.flat_map(|found| found.numbers()).take(MAX_SUBJECTS).collect()
}

fn is_link(word: &str) -> bool {
    matches!(
        word,
        "is" | "are" | "now" | "still" | "and" | "but" | "both" | "all" | "at" | "again" | "except"
    )
}

/// Whether a fact after this word is not so, not yet, or no longer.
fn is_denial(word: &str) -> bool {
    const DENIALS: [&str; 22] = [
        "not",
        "no",
        "never",
        "was",
        "were",
        "until",
        "when",
        "if",
        "once",
        "unless",
        "before",
        "earlier",
        "previously",
        "will",
        "would",
        "may",
        "might",
        "should",
        "needs",
        "expect",
        "from",
        "isn't",
    ];
    DENIALS.iter().any(|denial| denial.eq_ignore_ascii_case(word))
}

impl Standing<'_> {
    /// Whether both cannot hold of one commit at one time.
    pub fn excludes(self, other: Self) -> bool {
        let one_way = |a, b| {
            use Status::{Clean, Closed, Conflicting, Dirty, Draft, Mergeable, Merged, Open};
            matches!(
                (a, b),
                (Self::Ready, Self::Ci(Ci::Red) | Self::Status(Dirty | Conflicting | Draft | Closed))
                    | (Self::Ci(Ci::Green), Self::Ci(Ci::Red))
                    | (Self::Status(Open), Self::Status(Closed | Merged))
                    | (Self::Status(Merged), Self::Status(Closed | Draft))
                    | (Self::Status(Clean | Mergeable), Self::Status(Dirty | Conflicting))
            )
        };
        one_way(self, other) || one_way(other, self)
    }
}
