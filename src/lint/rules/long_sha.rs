//! A commit id that is longer than it needs to be.

use super::*;
use crate::dictionary::Kind;
use crate::message::Marker;
use crate::model::{Act, ActKind, Atom, AtomKind, Model, Slot};
use crate::text::{Edit, SHORT_ID_LENGTH, SharedStarts, Span, Token, is_digits};
use crate::vocabulary::{Key, is_sha};

const FULL_LENGTH: usize = 40;

pub const RULE: Rule = Rule {
    code: "long-sha",
    severity: Some(Severity::Hint),
    summary: "A SHA has more than 9 digits",
    reason: "Nine digits identify a commit, and the rest cost tokens. A command that needs the full SHA keeps it, in \
        backticks. Other hexadecimal ids are left alone.",
    example: Example::message(
        "",
        "It is pushed.\n#88 head=5d41402abc4b2a76",
        "It is pushed.\n#88 head=5d41402ab",
    ),
    has_safe_fix: true,
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    let is_long = |token: &&Token| {
        let word = check.written(token.span);
        word.len() > SHORT_ID_LENGTH
            && is_sha(word)
            && !is_digits(word)
            && (word.len() == FULL_LENGTH || is_in_commit_slot(model, token))
    };
    let long: Vec<&Token> = check.unresolved_words().filter(is_long).collect();
    if long.is_empty() {
        return;
    }
    let shared_starts = SharedStarts::of(model.text());
    let mut own: Vec<Span> = model.acts.iter().flat_map(|act| own_commits(model, act)).collect();
    own.sort_unstable();
    for token in long {
        let word = check.written(token.span);
        if shared_starts.confuses(word) {
            continue;
        }
        let short = &word[..SHORT_ID_LENGTH];
        let fix = Fix::new(
            format!("Cut the SHA to `{short}`"),
            Edit::replace(token.span.skip(SHORT_ID_LENGTH), ""),
        );
        // Anywhere else it may be a pin, a checksum, a secret or a command's argument.
        let is_safe = own.binary_search(&token.span).is_ok();
        report
            .add(token.span, format!("This SHA has {} digits. Write `{short}`.", word.len()))
            .fix(Fix { is_safe, ..fix });
    }
}

fn is_in_commit_slot(model: &Model<'_>, token: &Token) -> bool {
    let pair = model.notation_at(token.span.start).map(|found| found.kind);
    matches!(pair, Some(AtomKind::Pair { key: Key::Head | Key::Has | Key::Contains, .. }))
        || model.act_at(token.span.start).and_then(merged_commit) == Some(token.span)
}

fn merged_commit(act: &Act) -> Option<Span> {
    match act.kind {
        ActKind::Merged { commit: Slot::Filled(commit), .. } => Some(commit),
        _ => None,
    }
}

/// The commits that the statement itself reports: its `MERGED` commit, and its `head=` and `contains-` facts.
fn own_commits(model: &Model<'_>, act: &Act) -> Vec<Span> {
    let mut commits = Vec::from_iter(merged_commit(act));
    // A correction quotes its values, so that the reader can find and replace them.
    if matches!(act.kind, ActKind::Fix { .. } | ActKind::Header { .. } | ActKind::Define { .. }) {
        return commits;
    }
    let is_report = matches!(
        act.kind,
        ActKind::Claim(_)
            | ActKind::Done(_)
            | ActKind::Check { .. }
            | ActKind::Ready { .. }
            | ActKind::Merged { .. }
    );
    // Facts open a report or follow a pull request. In a report, words may stand between.
    let (mut expects_fact, mut has_subject) = (is_report && !is_item(model, act), false);
    for atom in model.atoms(act.text).iter().take_while(|atom| !starts_command(model, atom)) {
        match atom.kind {
            AtomKind::Pair { key: Key::Head | Key::Contains, value, .. } if expects_fact => {
                commits.push(value)
            }
            AtomKind::Ref(_) => (expects_fact, has_subject) = (true, true),
            AtomKind::Pair { .. } | AtomKind::Status(_) | AtomKind::Punct(',' | ':' | '(') => {}
            _ => expects_fact = is_report && has_subject,
        }
    }
    commits
}

/// Whether the statement is listed under another, which may be about a file or a command.
fn is_item(model: &Model<'_>, act: &Act) -> bool {
    let has_marker = model.message.line_at(act.span.start).is_some_and(|line| line.marker != Marker::None);
    has_marker || model.text()[..act.span.start].trim_end().ends_with(':')
}

/// Whether what follows the atom may be the arguments of a command.
fn starts_command(model: &Model<'_>, atom: &Atom) -> bool {
    let word = model.written(atom.span);
    let is_option = word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic);
    is_option
        || matches!(word, "git" | "gh")
        || word.starts_with("./")
        || model.alias_of(atom).is_some_and(|used| used.definition.kind() == Kind::Command)
}
