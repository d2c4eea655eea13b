//! Values that stand without a key: dates, ranges, statuses and edit markup.

use super::*;
use crate::model::Model;
use crate::text::{Edit, Shape, Token, TokenKind};
use crate::vocabulary::{STATUSES, Status, Verb, is_ordinary};

pub fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    for run in model.statement_runs() {
        let tokens = model.message.tokens_in(run);
        for (index, token) in tokens.iter().enumerate() {
            let (word, before) = (model.message.word(token), &tokens[..index]);
            match (token.kind, token.shape) {
                (TokenKind::Word, Shape::Mixed)
                    if word.starts_with(|c: char| c.is_ascii_digit() || c == '#') =>
                {
                    date(model, before, token, report);
                    range(model, before, token, report);
                }
                (TokenKind::Word, Shape::Capitals) if word.len() > 3 => status(model, token, report),
                (TokenKind::Quote { closed: true }, _) if has_broken_markup(word) => {
                    let message = "The edit markup in this quote lacks a brace. Write `{old>new}`, `{+added}` or `{-removed}`.";
                    report.add(token.span, message.to_owned());
                }
                _ => {}
            }
        }
    }
}

/// `11-31` could be a range, so without its year it is a date only where a date belongs.
fn date(model: &Model<'_>, before: &[Token], token: &Token, report: &mut Reporter<'_>) {
    let word = model.message.word(token);
    let day = word.split('T').next().unwrap_or(word);
    let lead = before.last().map_or("", |last| model.message.word(last));
    let whole = match day.as_bytes() {
        [b'2', b'0', _, _, b'-', _, _, b'-', _, _] => day.to_owned(),
        [b'0' | b'1', _, b'-', b'0'..=b'3', _] => {
            let is_authors =
                model.act_at(token.span.start).and_then(|act| act.authority?.date) == Some(token.span);
            let is_led = ["on", "since", "until", "by", "before", "after", "due", "when"]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(lead));
            let has_unit = model.text()[token.span.end..].split_whitespace().next().is_some_and(|next| {
                model.text()[token.span.end..].starts_with(' ')
                    && (crate::vocabulary::is_unit(next) || crate::vocabulary::is_plural(next))
            });
            if !(is_authors || (is_led && !has_unit && (day.starts_with('0') || day.starts_with("11-3")))) {
                return;
            }
            // A leap year, since the 29th of February may be meant.
            format!("2000-{day}")
        }
        _ => return,
    };
    if whole.split('-').all(is_digits) && whole.parse::<jiff::civil::Date>().is_err() {
        report.add(token.span, format!("{} is not a date. Write MM-DD or YYYY-MM-DD.", code(day)));
    }
}

/// `f:20-12`, `#9-#7` or `entries 9-7`.
fn range(model: &Model<'_>, before: &[Token], token: &Token, report: &mut Reporter<'_>) {
    let span = match before {
        [.., first, dash]
            if dash.is('-')
                && first.meets(dash)
                && dash.meets(token)
                && is_reference(model.message.word(first)) =>
        {
            first.span.to(token.span)
        }
        _ => token.span,
    };
    let Some((first, last)) = model.written(span).split_once('-') else { return };
    let is_range = first.starts_with('#')
        || before
            .last()
            .is_some_and(|last| matches!(model.message.word(last), "entries" | "lines" | "rows" | "steps"))
        || model
            .notation_at(span.start)
            .is_some_and(|found| matches!(found.kind, AtomKind::Lines(lines) if lines.is_of_file));
    let number = |end: &str| end.trim_start_matches('#').parse::<u64>().ok();
    if is_range && number(first).zip(number(last)).is_some_and(|(first, last)| first > last) {
        // In `142-48`, the end is cut short and not swapped.
        let (start, end) = (first.trim_start_matches('#'), last.trim_start_matches('#'));
        let mark = &first[..first.len() - start.len()];
        let swapped = (start.len() == end.len())
            .then(|| Fix::new("Swap its ends", Edit::replace(span, format!("{mark}{end}-{mark}{start}"))));
        let message = format!(
            "The range {} ends before it starts. Write the lower number first, and both in full.",
            code(model.written(span))
        );
        report.add(span, message).fixes(swapped);
    }
}

/// A word in capitals that is one typo from a status, in a statement about a pull request.
fn status(model: &Model<'_>, token: &Token, report: &mut Reporter<'_>) {
    let word = model.message.word(token);
    if Verb::parse(word).is_some() || Status::parse(word).is_some() {
        return;
    }
    let Some((_, meant, _)) =
        STATUSES.iter().find(|(_, name, _)| name.len().abs_diff(word.len()) < 2 && is_one_typo(word, name))
    else {
        return;
    };
    let follows_request = || {
        let act = model.act_at(token.span.start).map(|act| Span::new(act.span.start, token.span.start));
        let last = act.and_then(|before| model.notation_in(before).last());
        last.is_some_and(|last| last.is_fact() || matches!(last.kind, AtomKind::Ref(_)))
    };
    if !is_ordinary(word) && model.is_unresolved(token) && follows_request() {
        report
            .add(token.span, format!("{} is not a status. Did you mean `{meant}`?", code(word)))
            .fix(Fix::change_to(token.span, meant));
    }
}

/// Whether a quote has the inside of an edit, and only one of its braces.
fn has_broken_markup(quote: &str) -> bool {
    let is_edit = |inside: &str| {
        let replaces = inside.split_once('>').is_some_and(|(old, new)| {
            old.ends_with(char::is_alphanumeric) && new.starts_with(char::is_alphanumeric)
        });
        replaces && !inside.contains(['<', '"', ';', '(', '='])
    };
    let is_unclosed = |inside: &str| {
        let adds = inside
            .strip_prefix(['+', '-'])
            .is_some_and(|rest| rest.trim_start().starts_with(char::is_alphabetic));
        !inside.contains('}') && (is_edit(inside) || adds)
    };
    let is_unopened = |before: &str| !before.contains('{') && is_edit(before);
    quote.contains(['{', '}'])
        && quote.matches('{').count() != quote.matches('}').count()
        && (quote.split('{').skip(1).any(is_unclosed) || quote.rsplit('}').skip(1).any(is_unopened))
}
