//! Numbers, times and lists that are not written as the language writes them.

use super::*;
use crate::model::{Act, Atom, AtomKind, Model};
use crate::text::{Edit, Span, Token, is_digits};

pub const RULE: Rule = Rule {
    code: "loose-notation",
    severity: Some(Severity::Hint),
    summary: "A number word, a time without a zone, `PR 412`, or lists that are paired by position",
    reason: "Digits and `#412` can be searched for and checked. A time needs `Z` or `local`, since agents run in \
        different zones. Lists carry no order, so each item should stand with its value.",
    example: Example::message("", "Please review it.\nDO review PR 412", "Please review it.\nDO review #412"),
    message: Some(check),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    for run in model.statement_runs() {
        let tokens = model.message.tokens_in(run);
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_word()) {
            match token.span.bytes(model.text()) {
                [b'0'..=b'9', ..] => digits(model, &tokens[..index], token, tokens.get(index + 1), report),
                word => {
                    if let Some(number) = number_of(word).filter(|_| is_plain(model, token)) {
                        report
                            .add(token.span, format!("Write numbers in digits: {number}."))
                            .fix(Fix::change_to(token.span, number));
                    }
                }
            }
        }
    }
    model.acts.iter().for_each(|act| paired_lists(model, act, report));
}

/// "one" is left out, since it is as often a pronoun.
fn number_of(word: &[u8]) -> Option<&'static str> {
    Some(match word {
        b"two" => "2",
        b"three" => "3",
        b"four" => "4",
        b"five" => "5",
        b"six" => "6",
        b"seven" => "7",
        b"eight" => "8",
        b"nine" => "9",
        b"ten" => "10",
        b"eleven" => "11",
        b"twelve" => "12",
        b"fifteen" => "15",
        b"twenty" => "20",
        b"thirty" => "30",
        b"forty" => "40",
        b"fifty" => "50",
        _ => return None,
    })
}

fn is_plain(model: &Model<'_>, token: &Token) -> bool {
    let after = &model.text()[token.span.end..];
    model.is_unresolved(token)
        && !crate::model::is_in_code(model.text(), token.span)
        && !model.text()[..token.span.start].ends_with('=')
        && ![" hundred", " thousand", " million"].iter().any(|larger| after.starts_with(larger))
}

fn digits(
    model: &Model<'_>,
    before: &[Token],
    token: &Token,
    next: Option<&Token>,
    report: &mut Reporter<'_>,
) {
    let Some(previous) = before.last() else { return };
    let (word, lead) = (model.message.word(token), model.message.word(previous));
    let is_on_line = |other: &Token| model.written(Span::new(token.span.end, other.span.start)) == " ";
    let following = next.filter(|next| is_on_line(next)).map_or("", |next| model.message.word(next));
    if model.written(Span::new(previous.span.end, token.span.start)) != " " {
        return;
    }
    let earlier = before
        .iter()
        .rev()
        .nth(1)
        .filter(|earlier| model.message.word(earlier) == "pull" && lead == "request");
    if is_digits(word)
        && word.len() > 1
        && (lead == "PR" || earlier.is_some())
        && !matches!(following, "lines" | "files" | "commits" | "days")
    {
        let span = earlier.unwrap_or(previous).span.to(token.span);
        report
            .add(span, format!("Write a pull request as `#{word}`."))
            .fix(Fix::change_to(span, &format!("#{word}")));
    }
    let is_clock = || {
        word.contains(':')
            && format!("{word:0>5}").parse::<jiff::civil::Time>().is_ok()
            && !word.ends_with('Z')
    };
    let is_moment = || {
        ["at", "by", "until", "since", "before", "after", "from", "when", "around"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(lead))
    };
    let has_zone = following == "local"
        || (following.len() >= 2 && following.ends_with('T') && following.chars().all(char::is_uppercase));
    if is_clock()
        && is_moment()
        && !has_zone
        && !next.is_some_and(|next| token.meets(next) && (next.is('+') || next.is('–')))
    {
        let finding =
            report.add(token.span, format!("Give the time's zone: `{word}Z` for UTC, or `{word} local`."));
        match next.filter(|_| following == "UTC") {
            Some(zone) => finding.fix(Fix::change_to(token.span.to(zone.span), &format!("{word}Z"))),
            None => finding.fixes(
                [format!("{word}Z"), format!("{word} local")].map(|meant| Fix::change_to(token.span, &meant)),
            ),
        };
    }
}

/// `a, b = 1, 2`.
fn paired_lists(model: &Model<'_>, act: &Act, report: &mut Reporter<'_>) {
    let written = model.written(act.text);
    if written.bytes().filter(|&byte| byte == b',').count() < 2 || !written.contains(" = ") {
        return;
    }
    let atoms = model.atoms(act.text);
    let [names, values] = atoms.split(|atom| atom.kind == AtomKind::Equals).collect::<Vec<_>>()[..] else {
        return;
    };
    let items = |side: &[Atom]| -> Option<Vec<Span>> {
        side.split(|atom| atom.is(',') && !atom.bracketed)
            .map(|item| Some(item.first()?.span.to(item.last()?.span)))
            .collect()
    };
    let Some((names, values)) =
        items(names).zip(items(values)).filter(|(a, b)| a.len() > 1 && a.len() == b.len())
    else {
        return;
    };
    if names.iter().any(|&name| model.atoms(name).len() > 3) {
        return;
    }
    let span = names[0].to(values[values.len() - 1]);
    let is_simple = names.iter().all(|&name| !model.written(name).contains(' '));
    let pairs: Vec<String> = names
        .iter()
        .zip(&values)
        .map(|(&name, &value)| format!("{}={}", model.written(name), model.written(value)))
        .collect();
    report
        .add(
            span,
            "Lists carry no order, so these cannot be paired by position. Write each name with its value."
                .to_owned(),
        )
        .fixes(is_simple.then(|| Fix::new("Write the pairs", Edit::replace(span, pairs.join(", ")))));
}
