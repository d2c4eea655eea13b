//! Questions, answers or lines whose numbers repeat, skip or match nothing.

use super::*;
use crate::lint::thread::Unasked;
use crate::message::Marker;
use crate::model::{Act, ActKind};
use crate::text::{Span, counted};
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    code: "numbering",
    severity: Some(Severity::Info),
    summary: "Two questions share a number, an answer has one that was not asked, or numbered lines skip or repeat one",
    reason: "An answer names its question by number, and a gap in a list looks like a lost line. A list may start again at 1.",
    example: Example::message(
        "",
        "I have questions.\nASK1 which port?\nASK1 which host?",
        "I have questions.\nASK1 which port?\nASK2 which host?",
    ),
    message: Some(check),
    answers: Some(check_answers),
    ..Rule::BLANK
};

fn check(check: &MessageCheck<'_>, report: &mut Reporter<'_>) {
    let model = check.model;
    let numbered = |act: &Act| match act.kind {
        ActKind::Ask(question) if question.is_numbered => Some((question.number, act.written_verb()?.1)),
        _ => None,
    };
    let mut highest = model.acts.iter().filter_map(numbered).map(|(number, _)| number).max().unwrap_or(0);
    let mut asked = FxHashMap::default();
    for (number, span) in model.acts.iter().filter_map(numbered) {
        let first = *asked.entry(number).or_insert(span);
        if first != span {
            highest += 1;
            report
                .add(span, format!("An earlier question is also number {number}, so `A{number}` could answer either. Renumber this one."))
                .see(RelatedPlace::Here(first), "the earlier question")
                .fixes((highest < 100).then(|| Fix::change_to(span, &format!("ASK{highest}"))));
        }
    }
    let mut last_by_indent = FxHashMap::default();
    for line in &model.message.lines {
        let Marker::Step(number) = line.marker else { continue };
        let expected = last_by_indent.insert(line.indent, number).map(|last| last + 1);
        if let Some(expected) = expected.filter(|&expected| expected != number && number != 1) {
            let digits = Span::new(line.whole.start, line.span.start)
                .trimmed_of(model.text(), |c| !c.is_ascii_digit());
            report
                .add(
                    digits,
                    format!(
                        "Number {number} follows number {}. Add what is missing, or renumber it.",
                        expected - 1
                    ),
                )
                .fix(Fix::change_to(digits, &expected.to_string()));
        }
    }
}

fn check_answers(unasked: &[Unasked], report: &mut Reporter<'_>) {
    for &Unasked { span, number, questions } in unasked {
        let asked = counted(questions as usize, "question");
        report.add(span, format!("`A{number}` answers nothing, since no earlier message has more than {asked}. Check the number."));
    }
}
