//! A `;` part that a reader could put inside or outside what comes before it.

use super::*;
use crate::message::{Line, Marker};
use crate::model::{Act, ActKind, Model};
use crate::text::{Edit, Span, line_end};
use crate::vocabulary::{Keyword, Verb};

pub const RULE: Rule = Rule {
    code: "ambiguous-scope",
    severity: Some(Severity::Info),
    summary: "A part after `;` may be read inside or outside a prohibition or an `IF`",
    reason: "By the specification, a part without a verb keeps the verb before it, so `NO x; do y` forbids y. A part \
        with a verb stands alone, so it leaves an `IF`. Writers often mean the opposite of both.",
    example: Example::message(
        "",
        "The table is in use.\nNO edits to schema; add migration instead",
        "The table is in use.\nNO edits to schema\nDO add migration instead",
    ),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Report<'_>) {
    let model = check.model;
    for line in &model.message.lines {
        let acts = model.acts_in(line.span);
        for (index, (before, act)) in acts.iter().zip(acts.iter().skip(1)).enumerate() {
            let gap = Span::new(before.span.end, act.span.start);
            if model.written(gap).trim() != ";" || report.is_full() {
                continue;
            }
            // Moving a part to a new line would also move those after it.
            let is_movable = index + 2 == acts.len() && line.marker == Marker::None;
            let moved = |title: &str, lead: &str| {
                is_movable.then(|| Fix::new(title, Edit::replace(gap, new_line(model, line) + lead)))
            };
            let is_order =
                matches!(act.kind, ActKind::Unclear(_) | ActKind::Request(_)) && act.written_verb().is_none();
            if matches!(before.kind, ActKind::Prohibit(_)) && is_order {
                let message = "This reads as an order, but without a verb it shares the prohibition. Give it a line with `DO` or `NO`.";
                let fixes = [moved("Make it a request", "DO "), moved("Make it a prohibition", "NO ")];
                report.add(act.span, message.to_owned()).fixes(fixes.into_iter().flatten());
            } else if leaves_if(model, before, act) {
                let message = "This has its own verb, so it applies whatever the `IF` says. Use a `- ` line to keep it inside, or a new line.";
                let fixes = [moved("Keep it inside the `IF`", "- "), moved("Move it to its own line", "")];
                report.add(act.span, message.to_owned()).fixes(fixes.into_iter().flatten());
            }
        }
    }
}

fn leaves_if(model: &Model<'_>, before: &Act, act: &Act) -> bool {
    let fork = |act| {
        let mut conditions = model.conditions_of(act).take(8);
        conditions.find(|found| found.is(Keyword::If) || found.is(Keyword::Else)).map(|found| found.keyword)
    };
    let is_deed = matches!(
        act.written_verb(),
        Some((Verb::Do | Verb::No | Verb::Will | Verb::Tell | Verb::Go | Verb::Hold, _))
    );
    is_deed && fork(before).is_some_and(|keyword| keyword.start < before.text.start) && fork(act).is_none()
}

fn new_line(model: &Model<'_>, line: &Line) -> String {
    let margin = model.written(Span::new(line.whole.start, line.span.start));
    format!("{}{}", line_end(model.text()), crate::text::cut(margin, 80))
}
