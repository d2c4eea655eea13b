//! Finds the claims among a message's asserted clauses.

use super::files::{changed_files, file_list};
use super::lines::lines_before;
use super::subjects::Subjects;
use super::types::{Claim, ClaimKind, Commit, NamedFile};
use crate::model::standing::verb_holds;
use crate::model::{Act, ActKind, Actor, AtomKind, Clause, Mode, Model, RefKind, Slot, Word, Words};
use crate::text::Span;
use crate::vocabulary::{Key, Sense, Status, WordClass};
use std::sync::Arc;

struct Reader<'m> {
    model: &'m Model<'m>,
    subjects: Subjects,
    changed: Arc<[NamedFile]>,
    /// Each with the index of its subject, whose head may be given later.
    found: Vec<(Claim, usize)>,
}

pub(super) fn read(model: &Model<'_>) -> Vec<Claim> {
    let mut reader =
        Reader { model, subjects: Subjects::new(), changed: changed_files(model).into(), found: Vec::new() };
    for act in &model.acts {
        reader.read_act(act);
    }
    let heads = reader.subjects.finish();
    let mut claims = Vec::new();
    for (mut claim, index) in reader.found {
        let subject = heads.subject(index);
        claim.number = claim.number.or(subject.number);
        claim.branch = subject.branch;
        claim.head = claim.head.or(subject.head);
        if claim.head.is_none() && matches!(claim.kind, ClaimKind::Files(_)) {
            claim.head.clone_from(&heads.sole);
        }
        claims.extend(checkable(claim));
    }
    claims
}

/// What is left of a claim whose subject may lack a head.
fn checkable(claim: Claim) -> Option<Claim> {
    if claim.head.is_some() {
        return Some(claim);
    }
    match claim.kind {
        ClaimKind::Exists(_) | ClaimKind::Head { .. } | ClaimKind::Merged(_) | ClaimKind::Contains { .. } => {
            Some(claim)
        }
        ClaimKind::FreeWorktree if claim.branch.is_some() => Some(claim),
        ClaimKind::FreeWorktree
        | ClaimKind::Behind(_)
        | ClaimKind::Files(_)
        | ClaimKind::Diffstat { .. }
        | ClaimKind::Lines { .. } => None,
    }
}

impl Reader<'_> {
    fn add(&mut self, act: &Act, span: Span, kind: ClaimKind) -> &mut Claim {
        let claim = Claim { span, statement: act.span, kind, number: None, branch: None, head: None };
        let index = self.found.len();
        self.found.push((claim, self.subjects.index()));
        &mut self.found[index].0
    }

    fn read_act(&mut self, act: &Act) {
        let clauses = self.model.clauses_of(act);
        self.subjects.start_statement();
        // The sender only says that another said it.
        if act.reported_by.is_some() {
            return self.subjects.leave();
        }
        if let ActKind::Files { .. } = act.kind {
            return self.read_files(act, clauses);
        }
        if act.lead.is_some() {
            self.subjects.leave();
        }
        if verb_holds(clauses) {
            self.read_merged(act);
        }
        let mut is_former = false;
        for clause in clauses {
            self.read_clause(act, clause, &mut is_former);
        }
    }

    fn read_files(&mut self, act: &Act, clauses: &[Clause]) {
        let is_asserted = clauses.iter().all(|clause| clause.mode == Mode::Asserted);
        // With a pull request in it, the list may be of another change than the message's.
        let names_request = self.model.refs_in(act.text).next().is_some();
        if !is_asserted || names_request {
            return;
        }
        if let Some(list) = file_list(self.model, act, &self.changed) {
            self.add(act, act.span, ClaimKind::Files(list));
        }
        if let ActKind::Files { total: Some(total), .. } = act.kind {
            self.model.words(total).iter().for_each(|word| self.read_word(act, word, &[], &[]));
        }
    }

    fn read_merged(&mut self, act: &Act) {
        let ActKind::Merged { request: Slot::Filled(request), commit: Slot::Filled(slot), rest } = act.kind
        else {
            return;
        };
        let Some(commit) = Commit::in_slot(self.model, slot) else { return };
        let span = Span::new(act.span.start, slot.end);
        if names_target(&self.model.words(rest)) || request.kind != RefKind::PullRequest {
            self.add(act, span, ClaimKind::Exists(commit));
            return;
        }
        self.add(act, span, ClaimKind::Merged(commit)).number = Some(request.first);
    }

    fn read_clause(&mut self, act: &Act, clause: &Clause, is_former: &mut bool) {
        let words = clause.words.as_slice();
        for (index, word) in words.iter().enumerate() {
            let (before, after) = (&words[..index], &words[index + 1..]);
            let is_replaced = after.first().is_some_and(|next| next.atom.kind == AtomKind::Arrow);
            if clause.states_fact() && !word.is_negated && !is_replaced && !*is_former {
                self.read_word(act, word, before, after);
            } else if matches!(word.atom.kind, AtomKind::Pair { key: Key::Head, .. }) {
                // The facts after it are of this head, which is not asserted.
                self.subjects.leave();
            }
            self.subjects.pass(self.model, word, before);
            *is_former |= word.has(Sense::Former) && !word.is_class(WordClass::Preposition);
        }
    }

    fn read_word(&mut self, act: &Act, word: &Word, before: &[Word], after: &[Word]) {
        match word.atom.kind {
            AtomKind::Pair { key, name, value } => {
                if let Some(kind) = self.pair(act, key, name, value) {
                    self.add(act, word.span(), kind);
                }
            }
            AtomKind::Diffstat { added, removed } => {
                let is_labelled = after.first().is_some_and(|next| !ends_diffstat(next));
                if let (Some(added), Some(removed), false) =
                    (self.count(added), self.count(removed), is_labelled)
                {
                    self.add(act, word.span(), ClaimKind::Diffstat { added, removed });
                }
            }
            AtomKind::Sha | AtomKind::Number => self.read_commit(act, word, before, after),
            _ => {}
        }
    }

    fn pair(&mut self, act: &Act, key: Key, name: Span, value: Span) -> Option<ClaimKind> {
        let (commit, written) = (Commit::in_slot(self.model, value), self.model.written(value));
        match key {
            Key::Head => {
                let commit = commit?;
                let is_report = matches!(act.kind, ActKind::Ready { .. } | ActKind::Done(_));
                self.subjects.set_head(commit.clone());
                Some(ClaimKind::Head { commit, is_own: is_report && act.actor == Actor::Sender })
            }
            Key::Contains => {
                let base = self.model.written(name).split_once('-').map(|(_, base)| base.to_owned());
                Some(ClaimKind::Contains { commit: commit?, base })
            }
            Key::Has => Some(ClaimKind::Contains { commit: commit?, base: None }),
            Key::Behind => written.parse().ok().map(ClaimKind::Behind),
            Key::Worktree if written == "free" => Some(ClaimKind::FreeWorktree),
            Key::Worktree | Key::Ci | Key::Run | Key::Job | Key::By => None,
        }
    }

    fn read_commit(&mut self, act: &Act, word: &Word, before: &[Word], after: &[Word]) {
        let Some(commit) = Commit::in_text(self.model, word.span()) else { return };
        let Some((previous, earlier)) = before.split_last() else { return };
        if previous.atom.kind == AtomKind::Status(Status::Merged) {
            if self.subjects.current().number.is_some() && !names_target(after) {
                self.add(act, previous.span().to(word.span()), ClaimKind::Merged(commit));
            }
            return;
        }
        if !previous.has(Sense::At) {
            return;
        }
        for (span, kind) in lines_before(self.model, earlier) {
            self.add(act, span, kind).head = Some(commit.clone());
        }
        self.add(act, word.span(), ClaimKind::Exists(commit));
    }

    fn count(&self, digits: Span) -> Option<u64> {
        self.model.written(digits).replace(',', "").parse().ok()
    }
}

/// Whether the words after a merge may say that it went somewhere else than into the base.
fn names_target(words: &[Word]) -> bool {
    let is_place =
        |word: &Word| matches!(word.atom.kind, AtomKind::Path | AtomKind::Alias(_) | AtomKind::Code);
    let senses = words.senses();
    let has_direction = senses.has(Sense::Into) || senses.has(Sense::To) || senses.has(Sense::At);
    let names_other = words.iter().any(|word| is_place(word) && !word.has(Sense::Base));
    let has_free_word = words.iter().any(|word| word.atom.kind == AtomKind::Word && word.is_content());
    names_other || (has_direction && has_free_word && !senses.has(Sense::Base))
}

/// Any other word may say what it counts, as in `+3/-4 in the tests` or `+3/-4 (tests)`.
fn ends_diffstat(next: &Word) -> bool {
    next.atom.is_fact() || (next.is_mark() && !next.is('(') && !next.is(':'))
}
