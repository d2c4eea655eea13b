//! Which question an answer belongs to.

use crate::message::{Message, Statement};
use crate::vocabulary::Verb;

fn written_number(message: &Message<'_>, statement: &Statement) -> Option<usize> {
    statement.verb_span?.of(message.text).trim_start_matches(char::is_alphabetic).parse().ok()
}

/// The number of the question that a written `A1` answers.
pub fn answered_number(message: &Message<'_>, statement: &Statement) -> Option<usize> {
    written_number(message, statement).filter(|_| matches!(statement.written_verb(), Some((Verb::Answer, _))))
}

/// Each question with its number. One without a number has that of its place.
pub fn questions<'m>(message: &'m Message<'_>) -> impl Iterator<Item = (usize, &'m Statement)> {
    let asks = message
        .statements
        .iter()
        .filter(|statement| matches!(statement.written_verb(), Some((Verb::Ask, _))));
    asks.zip(1..).map(|(statement, place)| (written_number(message, statement).unwrap_or(place), statement))
}

/// Whether two names may be one party. A thread without envelopes names nobody.
pub fn may_be_same(a: Option<&str>, b: Option<&str>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a.trim_start_matches('@').eq_ignore_ascii_case(b.trim_start_matches('@')))
}

/// Question `number` of `earlier`, if that was sent to the writer of `answer` by its reader.
pub fn question_in<'m>(
    earlier: &'m Message<'_>,
    answer: &Message<'_>,
    number: usize,
) -> Option<&'m Statement> {
    let fits = |asked, answered| may_be_same(earlier.envelope.get(asked), answer.envelope.get(answered));
    let found = questions(earlier).find(|&(own, _)| own == number);
    found.filter(|_| fits("to", "from") && fits("from", "to")).map(|(_, statement)| statement)
}
