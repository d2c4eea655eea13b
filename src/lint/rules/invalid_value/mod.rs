//! A value that its key does not allow, or a time that does not exist.

mod words;

use super::*;
use crate::dictionary::is_one_typo;
use crate::model::{ActKind, AtomKind, is_reference};
use crate::text::{Span, is_digits};
use crate::vocabulary::{CHECK_RESULTS, CI_STATES, Key, is_sha};

pub const RULE: Rule = Rule {
    code: "invalid-value",
    severity: Some(Severity::Warning),
    summary: "A status, commit, time, date, range or edit markup is not valid",
    reason: "Readers act on `ci=`, `head=`, `has=`, `contains-…=`, `behind=`, `wt=` and UTC times without checking \
        them again. Other `key=value` pairs are content, as is a placeholder in `REPLY head=sha`.",
    example: Example::message("", "The checks pass.\n#88 ci=passing", "The checks pass.\n#88 ci=green"),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    words::check(check, report);
    for found in model.statement_runs().flat_map(|run| model.notation_in(run)) {
        match found.kind {
            AtomKind::Pair { key, name, value } if !is_placeholder(check, value) => {
                if let Some(allowed) = fault(check, key, value) {
                    let (name, shown) =
                        (code(&format!("{}=", check.written(name))), code(check.written(value)));
                    report
                        .add(value, format!("{shown} is not a value of {name}. Write {allowed}."))
                        .fixes(value_meant(check, key, value));
                }
            }
            AtomKind::Time => {
                let written = check.written(found.span);
                if written.split(['-', 'T', '/']).any(is_impossible_time) {
                    report.add(
                        found.span,
                        format!("{} is not a time of day. Write HH:MMZ or HH:MM:SSZ.", code(written)),
                    );
                }
            }
            _ => {}
        }
    }
}

fn value_meant(check: &MessageCheck<'_>, key: Key, value: Span) -> Option<Fix> {
    let written = Some(check.written(value)).filter(|written| key == Key::Ci && written.len() < 200)?;
    let (last, known) = written
        .rfind(':')
        .map_or((value, &CI_STATES[..]), |colon| (value.skip(colon + 1), &CHECK_RESULTS[..]));
    let typed = check.written(last);
    known
        .iter()
        .find(|(meant, _)| is_one_typo(typed, meant) || typed.starts_with(meant))
        .map(|(meant, _)| Fix::change_to(last, meant))
}

/// A blank for the reader to fill in: `head=<sha>`, `ci=?`, or any word in a `REPLY` or `ASK`.
fn is_placeholder(check: &MessageCheck<'_>, value: Span) -> bool {
    let written = check.written(value);
    let act = check.model.act_at(value.start).filter(|act| act.text.touches(value.start));
    let is_asked_for = act.is_some_and(|act| matches!(act.kind, ActKind::Reply(_) | ActKind::Ask(_)));
    written.is_empty() || written.starts_with(['<', '{', '?', '…', '$', '.']) || is_asked_for
}

/// What the key allows, if `value` is not among it.
fn fault(check: &MessageCheck<'_>, key: Key, value: Span) -> Option<&'static str> {
    let written = check.written(value);
    let all = |test: &dyn Fn(&str) -> bool| {
        written.split([',', '|', '+', '/']).all(|item| test(item.trim_matches(['`', '…'])))
    };
    let is_commit = |item: &str| item.split("..").all(is_sha) || check.model.stands_for_commit(value);
    let is_result = |item: &str| {
        item.rsplit_once(':')
            .is_some_and(|(_, result)| CHECK_RESULTS.iter().any(|(known, _)| *known == result))
    };
    let (is_valid, allowed) = match key {
        Key::Ci => (
            is_result(written) || all(&|item| CI_STATES.iter().any(|(state, _)| *state == item)),
            "green, red, running or none, or `<check>:` and pass, fail or pending",
        ),
        Key::Head | Key::Contains => (all(&is_commit), "the commit's SHA"),
        Key::Has => (all(&|item| is_commit(item) || item.split('-').all(is_reference)), "a SHA or #N"),
        Key::Behind => {
            (written.trim_matches(['~', '+', '>']).split(',').all(is_digits), "the number of commits")
        }
        Key::Worktree => (written == "free", "`wt=free`, or say in words which worktree holds the branch"),
        Key::Run | Key::Job | Key::By => return None,
    };
    (!is_valid).then_some(allowed)
}

fn is_impossible_time(time: &str) -> bool {
    let whole_seconds = time.trim_end_matches('Z').split('.').next().unwrap_or("");
    let fields: Option<Vec<u32>> = whole_seconds.split(':').map(|field| field.parse().ok()).collect();
    match fields.as_deref() {
        Some([24, 0] | [24, 0, 0] | [..24, ..60] | [..24, ..60, ..=60]) | Some([_]) | None => false,
        Some(_) => true,
    }
}
