//! A part or an item that a reader could put inside or outside what comes before it.

use super::*;
use crate::message::{Line, Marker};
use crate::model::{Act, Doubt, Model};
use crate::text::{Edit, Span, line_end};

pub const RULE: Rule = Rule {
    code: "ambiguous-scope",
    severity: Some(Severity::Info),
    summary: "A part or an item may be read inside or outside the verb or condition before it",
    reason: "By the specification, a part without a verb keeps the verb and conditions before it, so `NO x; do y` \
        forbids y. A part with a verb stands alone, so it leaves an `IF` or a `WHEN`. Writers often mean the opposite of \
        both, so `decode` says that the scope of such a line is unclear.",
    example: Example::message(
        "",
        "The table is in use.\nNO edits to schema; add migration instead",
        "The table is in use.\nNO edits to schema\nDO add migration instead",
    ),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    for act in &model.acts {
        let Some(doubt) = act.doubt.filter(|_| !report.is_full()) else { continue };
        let fixes = ways_out(doubt).into_iter().filter_map(|(title, lead)| moved(model, act, &title, lead));
        report.add(act.span, advice(doubt)).fixes(fixes);
    }
}

fn advice(doubt: Doubt) -> String {
    match doubt {
        Doubt::SharesProhibition => "This reads as an order, but without a verb it shares the prohibition. \
            Give it a line with `DO` or `NO`."
            .to_owned(),
        Doubt::SharesHold => "Without a verb, this is held too. \
            Give it a line of its own, with `HOLD` if it is to wait."
            .to_owned(),
        Doubt::LeavesCondition(keyword) => format!(
            "This has its own verb, so it applies whatever the `{}` says. Use a `- ` line to keep it inside, or a new line.",
            keyword.name()
        ),
        Doubt::SharesException => "Without a verb, this shares the `UNLESS` before it. \
            Use a `- ` line to keep it inside, or a new line with a verb."
            .to_owned(),
        Doubt::ListedAsDone => "This reads as a fact, but under `DONE` it is reported as done. \
            Give it a line without the list's marker."
            .to_owned(),
        Doubt::PassedOn => "This reads as an order, but after `TELL` it is passed on. \
            Quote what is passed on, or give this a line of its own with `DO`."
            .to_owned(),
    }
}

/// The title of each fix, and what starts the new line that it gives the part.
fn ways_out(doubt: Doubt) -> Vec<(String, &'static str)> {
    match doubt {
        Doubt::SharesProhibition => {
            vec![("Make it a request".to_owned(), "DO "), ("Make it a prohibition".to_owned(), "NO ")]
        }
        Doubt::LeavesCondition(keyword) => vec![
            (format!("Keep it inside the `{}`", keyword.name()), "- "),
            ("Move it to its own line".to_owned(), ""),
        ],
        Doubt::SharesHold => vec![("Move it to its own line".to_owned(), "")],
        Doubt::SharesException => vec![("Keep it inside the `UNLESS`".to_owned(), "- ")],
        Doubt::PassedOn => vec![("Make it a request".to_owned(), "DO ")],
        Doubt::ListedAsDone => Vec::new(),
    }
}

/// Only a line's last part can move, since any other would take those after it along.
fn moved(model: &Model<'_>, act: &Act, title: &str, lead: &str) -> Option<Fix> {
    let line = model.message.line_at(act.span.start).filter(|line| line.marker == Marker::None)?;
    let [.., before, last] = model.acts_in(line.span) else { return None };
    let gap = Span::new(before.span.end, last.span.start);
    if last.span != act.span || model.written(gap).trim() != ";" {
        return None;
    }
    Some(Fix::new(title, Edit::replace(gap, new_line(model, line) + lead)))
}

fn new_line(model: &Model<'_>, line: &Line) -> String {
    let margin = model.written(Span::new(line.whole.start, line.span.start));
    format!("{}{}", line_end(model.text()), crate::text::cut(margin, 80))
}
