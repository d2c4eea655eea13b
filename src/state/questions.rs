//! Which question an answer belongs to.

use crate::model::{Act, ActKind, Model};

/// Whether two names may be one party. A thread without envelopes names nobody.
pub fn may_be_same(a: Option<&str>, b: Option<&str>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a.trim_start_matches('@').eq_ignore_ascii_case(b.trim_start_matches('@')))
}

/// Question `number` of `earlier`, if that was sent to the writer of `answer` by its reader.
pub fn question_in<'m>(earlier: &'m Model<'_>, answer: &Model<'_>, number: u32) -> Option<&'m Act> {
    let fits = |asked, answered| {
        may_be_same(earlier.message.envelope.get(asked), answer.message.envelope.get(answered))
    };
    let found = earlier
        .acts
        .iter()
        .find(|act| matches!(act.kind, ActKind::Ask(question) if question.number == number));
    found.filter(|_| fits("to", "from") && fits("from", "to"))
}
