//! The English for a run of statuses and pairs, such as `#7 CLEAN ci=green head=1a2b3c4d5`.

use super::rewrite::{Mood, Rewrite};
use super::segments::Segment;
use super::writer::Writer;
use crate::model::{Atom, AtomKind, Fact};
use crate::text::{Span, listed};
use crate::vocabulary::{Status, WordClass};

/// One fact, in each of the forms that a sentence may need.
enum Wording {
    /// Said of the pull request. The verb is "be", "have" or "contain".
    Predicate { verb: &'static str, rest: String, label: String },
    /// A clause with a subject of its own.
    Clause(String),
    /// The CI run or job that the other facts come from.
    Source(String),
}

impl Writer<'_> {
    /// What a status or pair says, by itself.
    pub fn fact(&self, atom: &Atom) -> Option<String> {
        Some(clauses(&[self.wording(&self.model.fact(atom)?, true)], "it", false))
    }

    pub(super) fn state_facts(&self, rewrite: &mut Rewrite<'_>, segment: &Segment) {
        let (atoms, mut start) = (&rewrite.atoms[segment.range.clone()], 0);
        while let Some(first) = (start..atoms.len()).find(|&index| atoms[index].is_fact()) {
            let length = atoms[first..]
                .iter()
                .take_while(|atom| {
                    atom.is_fact() || atom.is(',') || matches!(atom.kind, AtomKind::Diffstat { .. })
                })
                .count();
            let (lead, run, next) =
                (&atoms[start..first], &atoms[first..first + length], atoms.get(first + length));
            let after_and = lead
                .first()
                .filter(|atom| start > 0 && self.model.class_of(atom) == Some(WordClass::Conjunction));
            let lead = &lead[usize::from(after_and.is_some())..];
            let own = self.without_adverbs(lead);
            let parted = segment
                .subject
                .clone()
                .filter(|_| own.is_empty() && start == 0)
                .map(|range| &rewrite.atoms[range]);
            let subject = parted.unwrap_or(own);
            let offset = segment.range.start + first;
            let wordings = self.wordings(run, subject);
            let is_clause = segment.mood.is_clause()
                && (start == 0 || after_and.is_some())
                && (subject.is_empty() || self.is_subject(subject))
                && next.is_none_or(|next| {
                    !self.model.is_content_word(next)
                        && self.model.class_of(next) != Some(WordClass::Auxiliary)
                })
                && !wordings.iter().all(|wording| matches!(wording, Wording::Source(_)));
            let has_predicate = wordings.iter().any(|wording| matches!(wording, Wording::Predicate { .. }));
            let (is_plural, has_adverbs) = (self.is_plural_subject(subject), own.len() < lead.len());
            let words = match wordings.as_slice() {
                _ if !is_clause => {
                    labels(&wordings, lead.last().is_some_and(|last| self.needs_comma(last, &run[0])))
                }
                [Wording::Predicate { label, .. }]
                    if has_adverbs && matches!(run[0].kind, AtomKind::Status(_)) =>
                {
                    let copula = if subject.is_empty() { "it is" } else { self.copula(subject) };
                    rewrite.insert(offset - (lead.len() - own.len()), copula);
                    label.clone()
                }
                _ if subject.is_empty() => clauses(&wordings, "it", false),
                _ if has_predicate => clauses(&wordings, "", is_plural),
                _ if has_adverbs
                    || parted.is_some()
                    || !subject.iter().all(|atom| {
                        matches!(atom.kind, AtomKind::Ref(_) | AtomKind::Punct(',') | AtomKind::Plus)
                    }) =>
                {
                    format!(": {}", clauses(&wordings, "", false))
                }
                _ => {
                    let (first, last) = (subject[0].span, subject[subject.len() - 1].span);
                    rewrite.replace_all(offset - subject.len()..offset, String::new());
                    format!(
                        "{} on {}",
                        clauses(&wordings, "", false),
                        self.phrase(first.to(last), Mood::Thing)
                    )
                }
            };
            rewrite.replace_all(offset..offset + length, words);
            start = first + length;
        }
    }

    pub(super) fn diffstat(&self, added: Span, removed: Span) -> String {
        let (added, removed) = (self.model.written(added), self.model.written(removed));
        format!("{added} line{} added and {removed} removed", if added == "1" { "" } else { "s" })
    }

    fn needs_comma(&self, before: &Atom, first: &Atom) -> bool {
        !matches!(first.kind, AtomKind::Status(_))
            && self.model.class_of(before).is_none_or(|class| class == WordClass::State)
            && (self.model.action_of(before).is_none()
                || matches!(self.model.word(before), "pass" | "fail" | "failed" | "passed"))
    }

    fn wordings(&self, run: &[Atom], subject: &[Atom]) -> Vec<Wording> {
        let facts: Vec<Fact> = run.iter().filter_map(|atom| self.model.fact(atom)).collect();
        // `cause UNKNOWN` and `worktree DIRTY` are not about merging.
        let is_request = facts.len() > 1
            || subject.iter().rfind(|atom| self.model.class_of(atom).is_none()).is_none_or(|noun| {
                noun.is_identifier()
                    || self.model.action_of(noun).is_some() && self.model.word(noun) != "cause"
                    || matches!(self.model.word(noun), "PR" | "PRs" | "state" | "stack" | "tree" | "head")
            });
        let has_count = facts.iter().any(|fact| matches!(fact, Fact::Behind(_)));
        let said = facts.iter().filter(|fact| !(has_count && matches!(fact, Fact::Status(Status::Behind))));
        let mut wordings: Vec<Wording> = said.map(|fact| self.wording(fact, is_request)).collect();
        wordings.dedup_by(|a, b| matches!((a, b), (Wording::Predicate { rest: a, .. }, Wording::Predicate { rest: b, .. }) if a == b));
        wordings
    }

    fn wording(&self, fact: &Fact, is_request: bool) -> Wording {
        let text = |phrase| self.phrase(phrase, Mood::Thing);
        let state = |words: String| Wording::Predicate { verb: "be", label: words.clone(), rest: words };
        let predicate = |verb, rest: &str, label: &str| Wording::Predicate {
            verb,
            rest: rest.to_owned(),
            label: label.to_owned(),
        };
        let contains = |rest: String| predicate("contain", &rest, &format!("containing {rest}"));
        match *fact {
            Fact::Status(status) => match status {
                Status::Draft => predicate("be", "a draft", "draft"),
                Status::Open | Status::Closed | Status::Merged => state(format!("{status:?}").to_lowercase()),
                _ if !is_request => state(format!("{status:?}").to_lowercase()),
                Status::Clean | Status::Mergeable => {
                    predicate("have", "no merge conflict", "free of merge conflicts")
                }
                Status::Dirty | Status::Conflicting => {
                    predicate("have", "a merge conflict", "in merge conflict")
                }
                Status::Unstable => predicate(
                    "have",
                    "failing or unfinished checks",
                    "unstable, with failing or unfinished checks",
                ),
                Status::Behind => state("behind the base".to_owned()),
                Status::Unknown => state("in an unknown merge state".to_owned()),
            },
            Fact::Ci(reading) => Wording::Clause(reading.to_owned()),
            Fact::OtherCi(value) => Wording::Clause(format!("CI is {}", text(value))),
            Fact::Checks(ref checks) => {
                let check = |&(name, result)| {
                    let name = text(name);
                    format!("{}{name} {result}", if name.contains("check") { "" } else { "the check " })
                };
                Wording::Clause(listed(checks.iter().map(check), "and"))
            }
            Fact::Head(commit) => predicate(
                "be",
                &format!("at head commit {}", text(commit)),
                &format!("head commit {}", text(commit)),
            ),
            Fact::ContainsBase { base, commit } => {
                contains(format!("{} as of {}", self.model.written(base), text(commit)))
            }
            Fact::Contains(commit) => contains(text(commit)),
            Fact::Behind(count) => state(format!(
                "{} commit{} behind the base",
                text(count),
                if self.model.written(count) == "1" { "" } else { "s" }
            )),
            Fact::Size { added, removed } => {
                let size = self.diffstat(added, removed);
                predicate("have", &size, &size)
            }
            Fact::FreeWorktree => state("checked out in no worktree".to_owned()),
            Fact::Worktree(name) => state(format!("checked out in worktree {}", text(name))),
            Fact::Run(id) => Wording::Source(format!("CI run {}", text(id))),
            Fact::Job(id) => Wording::Source(format!("job {}", text(id))),
        }
    }
}

/// The facts as clauses. `pronoun` stands in for a subject that is not written before them.
fn clauses(wordings: &[Wording], pronoun: &str, is_plural: bool) -> String {
    let (mut predicates, mut others, mut sources) = (Vec::new(), Vec::new(), Vec::new());
    for wording in wordings {
        match wording {
            Wording::Predicate { verb, rest, .. } => predicates.push(match (*verb, is_plural) {
                ("be", false) => format!("is {rest}"),
                ("be", true) => format!("are {}", if rest == "a draft" { "drafts" } else { rest }),
                ("have", false) => format!("has {rest}"),
                (verb, false) => format!("{verb}s {rest}"),
                (verb, true) => format!("{verb} {rest}"),
            }),
            Wording::Clause(clause) => others.push(clause.clone()),
            Wording::Source(source) => sources.push(source.as_str()),
        }
    }
    let own = match predicates.as_slice() {
        [] => None,
        [only] if !pronoun.is_empty() && only.ends_with("merge conflict") => {
            Some(only.replacen("has", "there is", 1))
        }
        _ => Some(format!("{pronoun} {}", listed(&predicates, "and")).trim_start().to_owned()),
    };
    let starts_with_clause = !pronoun.is_empty() && matches!(wordings.first(), Some(Wording::Clause(_)));
    let joint =
        if predicates.len() > 1 || others.len() > 1 || pronoun.is_empty() { ", and " } else { " and " };
    let others = (!others.is_empty()).then(|| listed(others, "and"));
    let parts: Vec<String> =
        if starts_with_clause { [others, own] } else { [own, others] }.into_iter().flatten().collect();
    match (parts.join(joint), sources.join(", ")) {
        (said, sources) if sources.is_empty() => said,
        (said, sources) if said.is_empty() => sources,
        (said, sources) => format!("{said} in {sources}"),
    }
}

/// The facts without verbs of their own, for a sentence that has one.
fn labels(wordings: &[Wording], after_comma: bool) -> String {
    let label = |wording: &Wording| match wording {
        Wording::Predicate { label, .. } | Wording::Source(label) => label.clone(),
        Wording::Clause(clause) => clause.replacen("CI is ", "CI ", 1),
    };
    let lead = match wordings.first() {
        _ if !after_comma => "",
        Some(Wording::Source(_)) => "in ",
        _ => ", ",
    };
    format!("{lead}{}", wordings.iter().map(label).collect::<Vec<_>>().join(", "))
}
