//! Follows what the facts of a message are about. A fact with no certain subject gets no head, and so no verdict.

use super::files::named_file;
use super::types::Commit;
use crate::model::{AtomKind, Model, RefKind, Word};
use crate::vocabulary::{Sense, WordClass};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default)]
pub(super) struct Subject {
    pub number: Option<u64>,
    pub branch: Option<String>,
    pub head: Option<Commit>,
    /// It is named in passing, as #5 is in `#6 waits for #5, behind=0`.
    is_aside: bool,
    has_facts: bool,
}

pub(super) struct Subjects {
    /// The last is the one that the next fact is about.
    all: Vec<Subject>,
    /// How many pull requests the statement has named.
    named: usize,
}

/// The heads that a whole message gives.
pub(super) struct Heads {
    subjects: Vec<Subject>,
    /// None for a pull request that is given two.
    by_number: FxHashMap<u64, Option<Commit>>,
    /// The message's head, if it gives only one.
    pub sole: Option<Commit>,
}

impl Subjects {
    pub fn new() -> Self {
        Self { all: vec![Subject::default()], named: 0 }
    }

    pub fn index(&self) -> usize {
        self.all.len() - 1
    }

    pub fn current(&mut self) -> &mut Subject {
        let index = self.index();
        &mut self.all[index]
    }

    /// Makes the next fact one about nothing that came before.
    pub fn leave(&mut self) {
        self.all.push(Subject::default());
    }

    /// A statement that opens with a fact goes on about the subject before it, if there was only one.
    pub fn start_statement(&mut self) {
        if std::mem::take(&mut self.named) > 1 || self.current().is_aside {
            self.leave();
        }
    }

    pub fn set_head(&mut self, head: Commit) {
        if self.current().head.is_some() {
            self.leave();
        }
        self.current().head = Some(head);
    }

    /// Takes in the word that follows `before` in its clause.
    pub fn pass(&mut self, model: &Model<'_>, word: &Word, before: &[Word]) {
        match word.atom.kind {
            AtomKind::Ref(reference) if reference.kind == RefKind::PullRequest => {
                let is_aside = word.atom.bracketed || before.last().is_some_and(|last| !last.is_mark());
                let is_listed = self.named > 0 && self.is_bare();
                let number = Some(reference.first).filter(|_| reference.count() == 1 && !is_listed);
                self.named += 1;
                self.all.push(Subject { number, is_aside, ..Subject::default() });
            }
            AtomKind::Pair { .. } | AtomKind::Status(_) | AtomKind::Diffstat { .. } => {
                self.current().has_facts = true;
            }
            AtomKind::Punct(',' | ')') if self.current().is_aside => self.leave(),
            _ if is_neutral(word) => {}
            _ => self.pass_name(model, word, before),
        }
    }

    /// Whether nothing has been said of the current pull request yet.
    fn is_bare(&mut self) -> bool {
        let current = self.current();
        current.number.is_some() && !current.has_facts
    }

    fn pass_name(&mut self, model: &Model<'_>, word: &Word, before: &[Word]) {
        let previous = before.iter().rfind(|word| !word.is_mark());
        let follows_number = previous.is_some_and(|last| matches!(last.atom.kind, AtomKind::Ref(_)));
        let may_be_branch = follows_number || previous.is_none_or(|last| last.has(Sense::Push));
        let branch = named_file(model, &word.atom).filter(|_| may_be_branch).map(|named| named.path);
        let is_its_branch = follows_number && branch.as_ref().is_some_and(|name| name.contains('/'));
        if !is_its_branch {
            self.leave();
        }
        self.current().branch = branch;
    }

    pub fn finish(self) -> Heads {
        let mut by_number: FxHashMap<u64, Option<Commit>> = FxHashMap::default();
        for subject in &self.all {
            let (Some(number), Some(head)) = (subject.number, &subject.head) else { continue };
            let known = by_number.entry(number).or_insert_with(|| Some(head.clone()));
            known.take_if(|known| known.id != head.id);
        }
        let mut heads = self.all.iter().filter_map(|subject| subject.head.as_ref());
        let sole = heads.next().filter(|first| heads.all(|other| other.id == first.id)).cloned();
        Heads { subjects: self.all, by_number, sole }
    }
}

impl Heads {
    /// With the head that the message gives its pull request elsewhere, if it has none of its own.
    pub fn subject(&self, index: usize) -> Subject {
        let mut subject = self.subjects[index].clone();
        if let (None, Some(number)) = (&subject.head, subject.number) {
            subject.head = self.by_number.get(&number).cloned().flatten();
        }
        subject
    }
}

/// Whether the facts after it are still about the subject before it.
fn is_neutral(word: &Word) -> bool {
    let senses = [Sense::Mark, Sense::Link, Sense::Checks, Sense::Green, Sense::Pass];
    let is_small = senses.into_iter().any(|sense| word.has(sense)) && !word.is_class(WordClass::Determiner);
    is_small || word.atom.kind == AtomKind::Time
}
