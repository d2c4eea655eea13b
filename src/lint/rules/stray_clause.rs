//! A clause that belongs to nothing.

use super::*;
use crate::message::{Line, LineKind, Marker, Message};
use crate::text::{Edit, Span};
use crate::vocabulary::Keyword;

pub const RULE: Rule = Rule {
    code: "stray-clause",
    severity: Some(Severity::Warning),
    summary: "A `WHEN`, `UNTIL`, `UNLESS` or `ELSE` belongs to no statement",
    reason: "A line break ends a statement, so the line above is read without the condition. Put the clause on that \
        line, or on a `- ` line under it. An `ELSE` needs an `IF`.",
    example: Example::message(
        "",
        "The cache is stale.\nDO clear cache\nWHEN export finished",
        "The cache is stale.\nDO clear cache WHEN export finished",
    ),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let message = &check.model.message;
    let mut keywords = message.keywords.clone();
    keywords.sort_unstable_by_key(|&(span, ..)| span);
    let mut has_condition = false;
    for (index, line) in message.lines.iter().enumerate().filter(|_| !keywords.is_empty()) {
        let own = line.span.select(&keywords, |&(span, ..)| span);
        let goes_on =
            matches!(own, [(span, Keyword::Then | Keyword::Else, _), ..] if span.start == line.span.start);
        has_condition &= line.marker != Marker::None || goes_on;
        let heads_list = message.lines.get(index + 1).is_some_and(|next| next.marker != Marker::None);
        if line.kind == LineKind::Statements
            && line.marker != Marker::Dash
            && !heads_list
            && message.is_bare_clause(line)
        {
            let above = index.checked_sub(1).map(|above| &message.lines[above]);
            let keyword = message.tokens_of(line)[0].span;
            let text = format!(
                "This {} stands alone, so it conditions nothing. Put it after its statement.",
                code(check.written(keyword))
            );
            report.add(line.span, text).fixes(above.and_then(|above| joining(message, above, line)));
        }
        for &(span, keyword, _) in own {
            match keyword {
                Keyword::Else if !has_condition => {
                    report.add(
                        span,
                        "This `ELSE` has no `IF`. Write the condition before the first case.".to_owned(),
                    );
                }
                Keyword::If | Keyword::When | Keyword::Unless => has_condition = true,
                _ => {}
            }
        }
    }
}

/// After a reason or a warning, the clause may belong to a line further up.
fn joining(message: &Message<'_>, above: &Line, line: &Line) -> Option<Fix> {
    let verb = message.statements_in(above.span).last()?.verb?;
    (!verb.info().clauses.is_empty() && line.marker == Marker::None).then(|| {
        Fix::new("Join it to the line above", Edit::replace(Span::new(above.span.end, line.span.start), " "))
    })
}
