//! What copying left in a message.

use super::*;
use crate::paste::clean;
use crate::text::{Edit, Span, is_space, line_end};

pub const RULE: Rule = Rule {
    code: "pasted-text",
    severity: Some(Severity::Warning),
    summary: "A gutter, quote marks, escapes or wrapped lines hide the statements",
    reason: "A verb behind such a mark is read as a claim, and a wrapped condition is lost. `decode` sees through \
        them, but hovers and the other rules read the file as it is. `check --fix` cleans the message up unless \
        that needs a guess, drops something, or the message has been sent.",
    example: Example::message("", "▌The import fails.\n▌NO deploys", "The import fails.\nNO deploys"),
    has_safe_fix: true,
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let (message, text) = (&check.model.message, check.model.text());
    let Some(cleaned) = clean(message).filter(|cleaned| cleaned.report.is_pasted()) else { return };
    let Some(first) = message.lines.first() else { return };
    let finding = report.add(
        first.span,
        format!(
            "This message was pasted with {}, so its statements may be misread. Clean it up.",
            cleaned.report.undone()
        ),
    );
    // The lines keep the margin of a thread in a list or block quote.
    let whole = Span::whole(text).trimmed(text);
    let start = text[..whole.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let marks = text[start..].split(|c| c != '>' && !is_space(c)).next().unwrap_or("");
    let quotes = marks
        .match_indices('>')
        .take(message.margin.quote_depth)
        .last()
        .map_or("", |(end, _)| &marks[..=end]);
    let margin = format!(
        "{}{}",
        quotes.trim_start_matches('\u{feff}'),
        " ".repeat(message.margin.indent.min(MAX_INDENT))
    );
    let lines: Vec<String> =
        cleaned.text.split('\n').map(|line| format!("{margin}{line}").trim_end().to_owned()).collect();
    let span = Span::new(start, whole.end).skip(if text[start..].starts_with('\u{feff}') { 3 } else { 0 });
    let fix = Fix::new("Clean up the paste", Edit::replace(span, lines.join(line_end(text))));
    finding.fix(Fix { is_safe: cleaned.report.is_certain(), ..fix });
}

const MAX_INDENT: usize = 80;
