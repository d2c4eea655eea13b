//! The English for a run of statuses and pairs, such as `#7 CLEAN ci=green head=1a2b3c4d5`.

use super::rewrite::{Mood, Rewrite};
use super::segments::Segment;
use super::writer::Writer;
use crate::model::{ActKind, Atom, AtomKind, Fact, Phrase};
use crate::text::{Span, listed};
use crate::vocabulary::{BASE, Status, WordClass, base_form};
use std::ops::Range;

/// One fact, in each of the forms that a sentence may need.
enum Wording {
    /// Said of the pull request. The verb is "be", "have" or "contain".
    Predicate { verb: &'static str, rest: String, label: String },
    /// A clause with a subject of its own.
    Clause(String),
    /// The CI run or job that the other facts come from.
    Source(String),
}

/// Facts that follow each other, with the words before them. Each range is of a phrase's atoms.
struct Run {
    subject: Range<usize>,
    adverbs: Range<usize>,
    facts: Range<usize>,
    wordings: Vec<Wording>,
}

impl Writer<'_> {
    /// What a status or pair says, by itself.
    pub fn fact(&self, atom: &Atom) -> Option<String> {
        Some(clauses(&[self.wording(&self.model.fact(atom)?, true)], "it", false))
    }

    pub(super) fn state_facts(&self, rewrite: &mut Rewrite<'_>, segment: &Segment) {
        let (atoms, mut start) = (rewrite.atoms, segment.range.start);
        let is_in_run =
            |atom: &&Atom| atom.is_fact() || atom.is(',') || matches!(atom.kind, AtomKind::Diffstat { .. });
        while let Some(first) = (start..segment.range.end).find(|&index| atoms[index].is_fact()) {
            let is_joined = start > segment.range.start
                && self.model.class_of(&atoms[start]) == Some(WordClass::Conjunction);
            let lead = start + usize::from(is_joined)..first;
            let adverbs = lead.start + self.without_adverbs(&atoms[lead.clone()]).len()..first;
            // The `not` of `not CLEAN ci=green` is about the first alone.
            let length = if adverbs.is_empty() {
                atoms[first..segment.range.end].iter().take_while(is_in_run).count()
            } else {
                1
            };
            let own = lead.start..adverbs.start;
            let subject = segment
                .subject
                .clone()
                .filter(|_| own.is_empty() && start == segment.range.start)
                .unwrap_or(own);
            let run = Run {
                facts: first..first + length,
                wordings: self.wordings(&atoms[first..first + length], &atoms[subject.clone()]),
                subject,
                adverbs,
            };
            let precedes_noun = atoms[..segment.range.end].get(run.facts.end).is_some_and(|next| {
                self.model.is_content_word(next) || self.model.class_of(next) == Some(WordClass::Auxiliary)
            });
            let is_clause = segment.mood.is_clause()
                && (start == segment.range.start || is_joined)
                && (run.subject.is_empty() || self.is_subject(&atoms[run.subject.clone()]))
                && !precedes_noun
                && !run.wordings.iter().all(|wording| matches!(wording, Wording::Source(_)));
            let words = match first
                .checked_sub(1)
                .filter(|_| first > segment.range.start)
                .map(|before| &atoms[before])
            {
                _ if is_clause => self.fact_clause(rewrite, &run),
                Some(_) if !precedes_noun && self.is_marked(&atoms[start..first]) => {
                    format!("as {}", labels(&run.wordings, false, false))
                }
                Some(_) if !precedes_noun && self.is_checked(&atoms[start..first]) => {
                    format!("that {}", clauses(&run.wordings, "it", false))
                }
                Some(before) if self.model.class_of(before) != Some(WordClass::Conjunction) => labels(
                    &run.wordings,
                    self.needs_comma(before, &atoms[first]),
                    matches!(self.model.word(before), "show" | "shows" | "with" | "confirm" | "expect"),
                ),
                _ => labels(&run.wordings, false, !precedes_noun),
            };
            rewrite.replace_all(run.facts.clone(), words);
            start = run.facts.end;
        }
    }

    /// Whether the facts after `lead` are the object of a verb such as "check": `re-checks order and CLEAN`.
    fn is_checked(&self, lead: &[Atom]) -> bool {
        let checks = |atom: &Atom| {
            base_form(self.model.word(atom)).is_some_and(|verb| {
                ["check", "confirm", "verify", "ensure"].iter().any(|known| verb.ends_with(known))
            })
        };
        lead.last().is_some_and(|last| {
            checks(last)
                || (self.model.class_of(last) == Some(WordClass::Conjunction) && lead.iter().any(checks))
        })
    }

    /// Whether `lead` ends as `mark #7` does.
    fn is_marked(&self, lead: &[Atom]) -> bool {
        matches!(lead, [.., verb, object] if object.is_identifier() && base_form(self.model.word(verb)).is_some_and(|verb| verb == "mark"))
    }

    /// The run with the verbs that make it a clause.
    fn fact_clause(&self, rewrite: &mut Rewrite<'_>, run: &Run) -> String {
        let (atoms, wordings) = (rewrite.atoms, run.wordings.as_slice());
        let subject = &atoms[run.subject.clone()];
        let adverbs = atoms[run.adverbs.clone()]
            .iter()
            .map(|adverb| self.model.written(adverb.span).to_lowercase())
            .collect::<Vec<_>>()
            .join(" ");
        let mut said = clauses(
            wordings,
            if subject.is_empty() { self.pronoun(&atoms[run.facts.clone()]) } else { "" },
            self.is_plural_subject(subject),
        );
        match wordings {
            // `local head=abc` is about the local head.
            [Wording::Predicate { label, .. }]
                if adverbs.is_empty()
                    && label.starts_with("head")
                    && subject.last().is_some_and(|last| {
                        matches!(self.model.word(last), "local" | "remote" | "current" | "previous" | "final")
                    }) =>
            {
                said = label.replacen("commit", "commit is", 1);
            }
            _ if adverbs.is_empty() => {}
            [Wording::Predicate { verb, rest, label }] => {
                let state = if *verb == "be" { rest } else { label };
                said = format!(
                    "{} {adverbs} {state}",
                    if subject.is_empty() { "it is" } else { self.copula(subject) }
                );
            }
            _ if said.starts_with("CI is ") => said = said.replacen("CI is", &format!("CI is {adverbs}"), 1),
            _ => said = format!("it is {adverbs} the case that {said}"),
        }
        run.adverbs.clone().for_each(|index| rewrite.replace(index, ""));
        match subject.first().zip(subject.last()) {
            _ if wordings.iter().any(|wording| matches!(wording, Wording::Predicate { .. })) => said,
            Some((first, last)) if run.subject.end == run.adverbs.start => {
                rewrite.replace_all(run.subject.clone(), String::new());
                format!("{said} on {}", self.phrase(first.span.to(last.span), Mood::Thing))
            }
            Some(_) => format!(": {said}"),
            None => said,
        }
    }

    /// The subject of facts that have none. A claim about commits may follow anything, so "it" would not do.
    fn pronoun(&self, facts: &[Atom]) -> &'static str {
        let is_claim = self.model.act_at(facts[0].span.start).is_some_and(|act| {
            !matches!(act.kind, ActKind::Ready { .. }) && act.text.contains(facts[0].span.start)
        });
        let is_of_request = |atom: &Atom| {
            matches!(
                atom.kind,
                AtomKind::Status(Status::Open | Status::Draft | Status::Closed | Status::Merged)
            )
        };
        match is_claim {
            true if facts.iter().any(is_of_request) => "the pull request",
            true => "the branch",
            false => "it",
        }
    }

    pub(super) fn base(&self) -> String {
        let base = self.model.dictionary.table.with_key(BASE).iter().find(|base| base.is_value);
        base.map_or("the base".to_owned(), |base| self.meaning_of(base))
    }

    pub(super) fn diffstat(&self, added: Span, removed: Span) -> String {
        let (added, removed) = (self.model.written(added), self.model.written(removed));
        format!("{added} line{} added and {removed} removed", if added == "1" { "" } else { "s" })
    }

    fn needs_comma(&self, before: &Atom, first: &Atom) -> bool {
        (before.is_fact() || !matches!(first.kind, AtomKind::Status(_)))
            && self.model.class_of(before).is_none_or(|class| class == WordClass::State)
            && (self.model.action_of(before).is_none()
                || matches!(self.model.word(before), "pass" | "fail" | "failed" | "passed"))
    }

    /// Whether `phrase` is in its act's own condition, and so may still lie ahead.
    fn is_awaited(&self, phrase: Phrase) -> bool {
        self.model.act_at(phrase.start).is_some_and(|act| {
            matches!(act.kind, ActKind::Hold { .. })
                || self.model.conditions_of(act).next().is_some_and(|found| found.text.contains(phrase.start))
        })
    }

    fn wordings(&self, run: &[Atom], subject: &[Atom]) -> Vec<Wording> {
        let facts: Vec<Fact> = run.iter().filter_map(|atom| self.model.fact(atom)).collect();
        // `cause UNKNOWN` and `worktree DIRTY` are not about merging.
        let names_state = subject.last().is_some_and(|last| self.model.word(last) == "state");
        let is_request = (facts.len() > 1 && !names_state)
            || subject.iter().rfind(|atom| self.model.class_of(atom).is_none()).is_none_or(|noun| {
                noun.is_identifier()
                    || self.model.action_of(noun).is_some() && self.model.word(noun) != "cause"
                    || matches!(self.model.word(noun), "PR" | "PRs" | "stack" | "tree" | "head")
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
                Status::Behind => state(format!("behind {}", self.base())),
                Status::Unknown => state("in an unknown merge state".to_owned()),
            },
            Fact::Ci(reading) => Wording::Clause(reading.to_owned()),
            Fact::OtherCi(value) => Wording::Clause(format!("CI is {}", text(value))),
            Fact::Checks(ref checks) => {
                let check = |&(name, result): &(Phrase, &str)| {
                    let has = if result.ends_with("ed") && self.is_awaited(name) { "has " } else { "" };
                    let name = text(name);
                    format!("{}{name} {has}{result}", if name.contains("check") { "" } else { "the check " })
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
                "{} commit{} behind {}",
                text(count),
                if self.model.written(count) == "1" { "" } else { "s" },
                self.base()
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
    // "is open and is a draft" needs its verb once.
    if predicates.iter().all(|predicate| predicate.starts_with("is ")) {
        predicates.iter_mut().skip(1).for_each(|predicate| predicate.replace_range(.."is ".len(), ""));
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
        (said, sources)
            if wordings.iter().filter(|wording| matches!(wording, Wording::Clause(_))).count() == 1
                && predicates.is_empty()
                && !said.contains(" and ") =>
        {
            format!("{said} in {sources}")
        }
        // After several facts, "in" would tie the run to the last.
        (said, sources) => format!("{said}; see {sources}"),
    }
}

/// The facts without verbs of their own, for a sentence that has one. As nouns, they are items of a list.
fn labels(wordings: &[Wording], after_comma: bool, as_nouns: bool) -> String {
    let label = |wording: &Wording| match wording {
        Wording::Predicate { verb: "have", rest, .. } if as_nouns => rest.clone(),
        Wording::Predicate { label, .. } | Wording::Source(label) => label.clone(),
        Wording::Clause(clause) => clause.replacen("CI is ", "CI ", 1).replacen(" apply", "", 1),
    };
    let lead = match wordings.first() {
        _ if !after_comma => "",
        Some(Wording::Source(_)) => "in ",
        _ => ", ",
    };
    format!("{lead}{}", wordings.iter().map(label).collect::<Vec<_>>().join(", "))
}
