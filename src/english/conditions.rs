//! The conditions round an act. Each stays on the side of the act on which it was written.

use super::phrase::phrase;
use super::writer::{Mood, Writer};
use crate::dictionary::Kind;
use crate::model::{Act, ActKind, AtomKind, Condition, ConditionKind, Model, Phrase, Word};
use crate::text::Span;
use crate::vocabulary::{Axis, Keyword, Sense};

/// Characters of a condition that an act repeats from another.
pub const MAX_REPEATED_LENGTH: usize = 200;
/// Conditions that an act repeats from others, innermost first.
const MAX_REPEATED: usize = 12;
const AT_THAT_POINT: &str = "at that point";

/// A condition as it applies to one act.
#[derive(Clone, Copy)]
pub struct Governing<'m> {
    pub condition: &'m Condition,
    pub is_inherited: bool,
}

/// The act's conditions, outermost first, and whether some were left out.
pub fn governing<'m>(model: &'m Model<'_>, act: &Act) -> (Vec<Governing<'m>>, bool) {
    let (mut found, mut inherited) = (Vec::new(), 0);
    for condition in model.conditions_of(act) {
        let is_inherited = !model.is_own(condition, act) || condition.is(Keyword::Else);
        inherited += usize::from(is_inherited);
        if inherited > MAX_REPEATED {
            break;
        }
        found.push(Governing { condition, is_inherited });
    }
    found.reverse();
    (found, inherited > MAX_REPEATED)
}

/// The clauses to put before an act, and those to put after it.
#[derive(Default)]
pub(super) struct Clauses {
    /// Words that stand for conditions which were said before.
    pub reference: Option<&'static str>,
    pub leading: Vec<String>,
    pub trailing: Vec<String>,
}

/// What `previous` has just said is only referred to.
pub(super) fn clauses(writer: &Writer<'_>, act: &Act, previous: Option<&Act>) -> Clauses {
    let (conditions, is_cut) = governing(writer.model, act);
    let earlier = previous.map(|previous| governing(writer.model, previous).0).unwrap_or_default();
    let (said, reference) = already_said(writer.model, act, previous, &conditions, &earlier);
    let mut clauses = Clauses { reference, ..Clauses::default() };
    if is_cut && said == 0 {
        clauses.leading.push("under further conditions given above".to_owned());
    }
    for &found in &conditions[said..] {
        let is_written_after =
            found.condition.keyword.start >= act.text.end && !matches!(act.kind, ActKind::Empty);
        if follows_its_if(found.condition, &earlier) {
            clauses.leading.push("otherwise".to_owned());
        } else if is_written_after && !found.is_inherited {
            clauses.trailing.push(clause(writer, found));
        } else {
            clauses.leading.push(clause(writer, found));
        }
    }
    clauses
}

/// How many of the outer `conditions` need not be said again after `previous`, and the words that stand for them.
fn already_said(
    model: &Model<'_>,
    act: &Act,
    previous: Option<&Act>,
    conditions: &[Governing<'_>],
    earlier: &[Governing<'_>],
) -> (usize, Option<&'static str>) {
    let pairs = conditions.iter().zip(earlier);
    let shared = pairs.take_while(|(own, other)| own.condition.index == other.condition.index).count();
    // A reason is plainly about what was just said.
    let is_reason = matches!(act.kind, ActKind::Reason(_));
    if let Some(words) = reference_to(earlier).filter(|_| shared == earlier.len()) {
        // The steps under "do the following:" are plainly under its conditions.
        let is_listed = act.step.is_some() && model.acts[earlier[shared - 1].condition.owner].text.is_empty();
        return match act.kind {
            _ if is_reason || is_listed => (shared, None),
            ActKind::Prohibit(_) if words == AT_THAT_POINT => (shared, Some("from then on")),
            _ => (shared, Some(words)),
        };
    }
    // Between the two branches, an outer condition would seem to be what "otherwise" denies.
    if conditions.get(shared).is_some_and(|next| follows_its_if(next.condition, earlier)) {
        return (shared, None);
    }
    if let ([only], Some(previous)) = (conditions, previous)
        && matches!(only.condition.kind, ConditionKind::Hold(hold) if model.acts[hold].span == previous.span)
    {
        return (1, Some("as part of that hold").filter(|_| !is_reason));
    }
    (0, None)
}

fn follows_its_if(condition: &Condition, earlier: &[Governing<'_>]) -> bool {
    condition.is(Keyword::Else)
        && earlier
            .iter()
            .any(|other| other.condition.is(Keyword::If) && other.condition.text == condition.text)
}

pub(super) fn clause(writer: &Writer<'_>, found: Governing<'_>) -> String {
    let condition = found.condition;
    let keyword = match condition.kind {
        ConditionKind::Hold(index) => return hold_clause(writer, &writer.model.acts[index]),
        ConditionKind::Clause(Keyword::Else) if condition.text.is_empty() => return "otherwise".to_owned(),
        ConditionKind::Clause(Keyword::Else) => "otherwise, that is unless".to_owned(),
        ConditionKind::Clause(Keyword::When) => word_for_when(writer.model, condition.text).to_owned(),
        ConditionKind::Clause(keyword) => keyword.name().to_lowercase(),
    };
    let text = if found.is_inherited {
        repeated(writer, condition.text, Mood::Condition)
    } else {
        phrase(writer, condition.text, Mood::Condition)
    };
    let rule = writer.model.use_at(condition.text.start).filter(|used| used.definition.kind() == Kind::Rule);
    let is_met = if rule.is_some_and(|rule| rule.span == condition.text) { "is met" } else { "" };
    let words = [if condition.is_only { "only" } else { "" }, &keyword, &text, is_met];
    words.into_iter().filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `WHEN now` and `WHEN after lunch` need no "when", and a time takes "at".
fn word_for_when(model: &Model<'_>, text: Phrase) -> &'static str {
    match model.words(shortened(model, text)).as_slice() {
        [only] if only.atom.kind == AtomKind::Time => "at",
        [only] if only.has(Sense::Now) || is_day(only) => "",
        [first, _, ..] if first.has(Sense::Timing) => "",
        [by, time, ..] if by.has(Sense::By) && (time.has(Sense::Number) || is_day(time)) => "",
        _ => "when",
    }
}

fn is_day(word: &Word) -> bool {
    word.side().is_some_and(|side| side.axis == Axis::Day)
}

fn hold_clause(writer: &Writer<'_>, hold: &Act) -> String {
    let until = writer.model.conditions_of(hold).take(MAX_REPEATED).find(|clause| clause.is(Keyword::Until));
    let lasts = until.map_or(String::new(), |until| {
        format!(", which lasts until {}", repeated(writer, until.text, Mood::Condition))
    });
    format!("as part of the hold on {}{lasts}", repeated(writer, hold.text, Mood::Thing))
}

/// A phrase that another act wrote, cut short, since any number of acts may repeat it.
fn repeated(writer: &Writer<'_>, text: Phrase, mood: Mood) -> String {
    let (budget, kept) = (&writer.model.budget, shortened(writer.model, text));
    let word = || format!("{}{}", phrase(writer, kept, mood), if kept == text { "" } else { " …" });
    // A page glosses a name only the first time.
    if writer.is_on_page() {
        return word();
    }
    let known = writer.repeated.borrow().get(&(text, mood)).cloned();
    let (english, private_names) = known.unwrap_or_else(|| budget.apart(word));
    budget.note_private(&private_names);
    writer.repeated.borrow_mut().entry((text, mood)).or_insert_with(|| (english.clone(), private_names));
    english
}

fn shortened(model: &Model<'_>, text: Phrase) -> Phrase {
    let limit = text.start + MAX_REPEATED_LENGTH * 2;
    if text.end <= limit {
        return text;
    }
    let tokens = model.message.tokens_in(Span::new(text.start, limit));
    let last = tokens.iter().rfind(|token| token.span.end <= limit);
    Span::new(text.start, last.map_or(text.start, |last| last.span.end))
}

/// Words that stand for all of `conditions`. An `UNTIL` or `UNLESS` is always repeated.
fn reference_to(conditions: &[Governing<'_>]) -> Option<&'static str> {
    let is_limit =
        |found: &Governing<'_>| found.condition.is(Keyword::Until) || found.condition.is(Keyword::Unless);
    match conditions.last().filter(|_| !conditions.iter().any(is_limit))?.condition.kind {
        ConditionKind::Hold(_) => Some("as part of that hold"),
        ConditionKind::Clause(Keyword::When) => Some(AT_THAT_POINT),
        ConditionKind::Clause(_) => Some("in that case"),
    }
}
