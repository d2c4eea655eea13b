//! The English for a run of statuses and pairs, such as `#7 CLEAN ci=green head=1a2b3c4d5`. Said of anything but a
//! pull request, as in `cache DIRTY`, they stay as written.

use super::aliases::with_aliases;
use super::writer::{Mood, Writer};
use crate::model::{Atom, AtomKind, Fact, Model, RefKind, is_reference};
use crate::text::{counted, is_digits, listed};
use crate::vocabulary::{Sense, Status, Tense, WordClass, is_sha};

/// Atoms before a status among which its subject is looked for.
const SUBJECT_REACH: usize = 24;
/// Digits that show a number to be the id of a CI run, whatever it is said of.
const RUN_ID_DIGITS: usize = 5;

/// One fact, in each of the forms that a sentence may need.
struct Wording {
    /// Fits wherever the notation does: "conflict-free".
    label: String,
    /// Follows the pull request: "has no merge conflict". None for the run that the other facts come from.
    predicate: Option<String>,
    /// Stands alone: "there is no merge conflict".
    clause: String,
}

impl Wording {
    fn new(label: impl Into<String>, predicate: impl Into<String>, subject: &str) -> Self {
        let predicate = predicate.into();
        Self { label: label.into(), clause: format!("{subject} {predicate}"), predicate: Some(predicate) }
    }

    fn state(label: impl Into<String>, subject: &str) -> Self {
        let label = label.into();
        Self::new(&label, format!("is {label}"), subject)
    }

    fn source(label: String) -> Self {
        Self { clause: label.clone(), label, predicate: None }
    }
}

impl Writer<'_> {
    /// What a status or pair says of a pull request, by itself.
    pub fn fact(&self, atom: &Atom) -> Option<String> {
        Some(wording(self, atom)?.clause)
    }
}

/// The words for `run`, which stands between `before` and `next`.
pub(super) fn facts(
    writer: &Writer<'_>,
    before: &[Atom],
    run: &[Atom],
    next: Option<&Atom>,
    mood: Mood,
) -> String {
    let model = writer.model;
    let precedes_noun = next.is_some_and(|next| model.is_content_word(next));
    let describes_next = precedes_noun || next.is_some_and(Atom::is_identifier);
    let is_of_request = is_of_request(model, before, run, mood);
    let first_pair = run.iter().position(|atom| is_unmistakable(model, atom));
    let follows_pair = before.iter().rev().take(SUBJECT_REACH).any(|atom| is_unmistakable(model, atom));
    let opens_with_request = matches!(before.first(), Some(Atom { kind: AtomKind::Ref(found), .. }) if found.kind != RefKind::Issue);
    let word = |(index, atom): (usize, &Atom)| {
        // In `DIRTY pages` and `BEHIND #4`, the status is about what follows.
        let is_status = atom.kind == AtomKind::Status(Status::Behind)
            || (matches!(atom.kind, AtomKind::Status(status) if status != Status::Merged) && precedes_noun);
        let is_adjective = is_status && describes_next && index + 1 == run.len();
        let is_certain = is_of_request
            || first_pair.is_some_and(|first| index >= first)
            || ((opens_with_request || follows_pair) && is_said_of_no_part(model, atom));
        wording(writer, atom).filter(|_| !is_adjective && is_certain)
    };
    let wordings: Vec<Option<Wording>> = run.iter().enumerate().map(word).collect();
    // "#5 is merged not yet" would start by saying the opposite.
    let is_denied =
        next.is_some_and(|next| model.has(next, Sense::Negation) || model.has(next, Sense::Pending));
    let is_clause = matches!(mood, Mood::Statement | Mood::Condition) && !describes_next && !is_denied;
    if is_clause && wordings.iter().all(Option::is_some) {
        let wordings: Vec<&Wording> = wordings.iter().flatten().collect();
        if before.is_empty() {
            return listed(wordings.iter().map(|wording| &wording.clause), "and");
        }
        if let Some(is_plural) = subject_number(model, before).filter(|_| wordings[0].predicate.is_some()) {
            return predicates(&wordings, is_plural);
        }
    }
    let link = if wordings.iter().all(Option::is_none) { " " } else { ", " };
    let labels = wordings.into_iter().zip(run).map(|(wording, atom)| match wording {
        Some(wording) => wording.label,
        None => model.written(atom.span).to_owned(),
    });
    labels.collect::<Vec<_>>().join(link)
}

/// `ci=green` and `head=1a2b3c4` can mean nothing else. A status, `behind=2` and `job=3` can.
fn is_unmistakable(model: &Model<'_>, atom: &Atom) -> bool {
    match model.fact(atom) {
        Some(Fact::Run(id) | Fact::Job(id)) => id.len() >= RUN_ID_DIGITS,
        Some(Fact::Status(_) | Fact::Behind(_)) | None => false,
        Some(_) => true,
    }
}

/// In `#4 cache DIRTY` the cache may be dirty, but in `#4 cache behind=2` the pull request is behind.
fn is_said_of_no_part(model: &Model<'_>, atom: &Atom) -> bool {
    matches!(
        model.fact(atom),
        Some(Fact::Behind(_) | Fact::Status(Status::Mergeable | Status::Merged | Status::Draft))
    )
}

fn is_of_request(model: &Model<'_>, before: &[Atom], run: &[Atom], mood: Mood) -> bool {
    let has_pair = run.iter().any(|atom| is_unmistakable(model, atom));
    let reach = &before[before.len().saturating_sub(SUBJECT_REACH)..];
    let Some(at) = reach.iter().rposition(|atom| !only_links(model, atom, &run[0])) else {
        return has_pair || matches!(mood, Mood::Condition | Mood::Readiness);
    };
    // In `worktree for #5 DIRTY`, the worktree is.
    let follows_preposition = at > 0 && model.class_of(&reach[at - 1]) == Some(WordClass::Preposition);
    match reach[at].kind {
        AtomKind::Ref(found) => !follows_preposition && (found.kind != RefKind::Issue || is_stage(&run[0])),
        AtomKind::Word => model.has(&reach[at], Sense::PullRequest) && !follows_preposition,
        _ => has_pair || mood == Mood::Readiness,
    }
}

fn is_stage(atom: &Atom) -> bool {
    matches!(atom.kind, AtomKind::Status(Status::Open | Status::Closed))
}

/// Whether `atom` may stand between a pull request and `fact`: `#5 (docs) is still not CLEAN`.
fn only_links(model: &Model<'_>, atom: &Atom, fact: &Atom) -> bool {
    if model.has(atom, Sense::PullRequest) {
        return false;
    }
    let is_aside = (atom.bracketed && !fact.bracketed) || atom.is('(') || atom.is(')');
    let is_verb = model.entry(atom).is_in_tense(Tense::Present) && model.is_finite(atom, None);
    let is_small = matches!(model.class_of(atom), Some(WordClass::Adverb | WordClass::Auxiliary));
    is_aside || is_verb || is_small || atom.is(':') || atom.is_fact() || model.has(atom, Sense::Link)
}

/// Whether the words are several pull requests or one. None if they are anything else.
fn subject_number(model: &Model<'_>, words: &[Atom]) -> Option<bool> {
    if words.len() > SUBJECT_REACH {
        return None;
    }
    let main: Vec<&Atom> =
        words.iter().filter(|atom| !atom.bracketed && !atom.is('(') && !atom.is(')')).collect();
    let is_ref = |atom: &Atom| matches!(atom.kind, AtomKind::Ref(_));
    match main[..] {
        _ if words.last().is_some_and(|last| last.bracketed || last.is('(')) => None,
        [Atom { kind: AtomKind::Ref(found), .. }] => Some(found.count() > 1),
        [first, .., last] if is_ref(first) && is_ref(last) => {
            main.iter().all(|atom| is_ref(atom) || model.has(atom, Sense::And)).then_some(true)
        }
        _ => None,
    }
}

/// "is open, at head commit 1a2b3c4 and has CI green". A verb is not repeated, unless a "no" would then cover too much.
fn predicates(wordings: &[&Wording], is_plural: bool) -> String {
    let (mut parts, mut sources, mut last_verb) = (Vec::new(), Vec::new(), "");
    for wording in wordings {
        let Some((verb, rest)) = wording.predicate.as_ref().and_then(|words| words.split_once(' ')) else {
            sources.push(wording.label.as_str());
            continue;
        };
        parts.push(match verb {
            _ if verb == last_verb => rest.to_owned(),
            "is" if is_plural => format!("are {rest}"),
            "has" if is_plural => format!("have {rest}"),
            "contains" if is_plural => format!("contain {rest}"),
            _ => format!("{verb} {rest}"),
        });
        last_verb = if rest.starts_with("no ") { "" } else { verb };
    }
    let said = listed(parts, "and");
    if sources.is_empty() { said } else { format!("{said} ({})", sources.join(", ")) }
}

/// None for a value that the language does not give this key, as in `head=None` and `ci=95%`.
fn wording(writer: &Writer<'_>, atom: &Atom) -> Option<Wording> {
    let model = writer.model;
    let text = |phrase| with_aliases(writer, phrase);
    let is_commit = |value| is_sha(model.written(value).trim_matches('`')) || model.stands_for_commit(value);
    let contains =
        |what: String| Wording::new(format!("contains {what}"), format!("contains {what}"), "the branch");
    Some(match model.fact(atom)? {
        Fact::Status(status) => status_wording(status),
        Fact::Ci(clause) => {
            let label = clause.replace(" is ", " ").replace(" apply", "");
            Wording { predicate: Some(format!("has {label}")), label, clause: clause.to_owned() }
        }
        Fact::Checks(checks) => {
            let results = checks.iter().map(|&(name, result)| check(&text(name), result));
            let clause = listed(results, "and");
            let label = clause.replace(" is pending", " pending");
            Wording { predicate: Some(format!("has {label}")), label, clause }
        }
        Fact::Head(commit) if is_commit(commit) => {
            let label = format!("head commit {}", text(commit));
            Wording::new(&label, format!("is at {label}"), "the branch")
        }
        Fact::ContainsBase { base, commit } if is_commit(commit) => {
            contains(format!("{} as of {}", model.written(base), text(commit)))
        }
        Fact::Contains(what) if is_commit(what) || is_reference(model.written(what)) => contains(text(what)),
        Fact::Behind(count) => {
            let count = model.written(count).parse().ok().filter(|_| is_digits(model.written(count)))?;
            Wording::state(format!("{} behind its base", counted(count, "commit")), "the branch")
        }
        Fact::FreeWorktree => Wording::state("checked out in no worktree", "the branch"),
        Fact::Run(id) if is_digits(model.written(id)) => Wording::source(format!("run {}", text(id))),
        Fact::Job(id) if is_digits(model.written(id)) => Wording::source(format!("job {}", text(id))),
        Fact::Head(_) | Fact::ContainsBase { .. } | Fact::Contains(_) | Fact::Run(_) | Fact::Job(_) => {
            return None;
        }
    })
}

/// The meaning of a check's alias may already say that it is one.
fn check(name: &str, result: &str) -> String {
    format!("{}{name} {result}", if name.contains("check") { "" } else { "check " })
}

/// "conflict-free" for `CLEAN`.
pub fn status_in_words(status: Status) -> String {
    status_wording(status).label
}

fn status_wording(status: Status) -> Wording {
    let of_branch = |label, predicate| Wording::new(label, predicate, "the branch");
    match status {
        Status::Open | Status::Closed | Status::Merged => Wording::state(status.name().to_lowercase(), "it"),
        Status::Draft => Wording::new("draft", "is in draft", "it"),
        Status::Clean | Status::Mergeable => of_branch("conflict-free", "has no merge conflict"),
        Status::Dirty | Status::Conflicting => of_branch("conflicting", "has a merge conflict"),
        Status::Unstable => {
            of_branch("unstable (checks failing or unfinished)", "has failing or unfinished checks")
        }
        Status::Behind => Wording::state("behind its base", "the branch"),
        Status::Unknown => Wording::state("in an unknown merge state", "the branch"),
    }
}
