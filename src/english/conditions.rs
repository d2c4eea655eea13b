//! The clauses that say when an act applies.

use super::rewrite::Mood;
use super::writer::Writer;
use crate::model::{Act, ActKind, Actor, AtomKind, Condition, ConditionKind, Model, Phrase};
use crate::text::Span;
use crate::vocabulary::{Keyword, Verb, WordClass};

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
    pub leading: Vec<String>,
    pub trailing: Vec<String>,
    /// Whether the first only refers to what was just said.
    pub starts_with_reference: bool,
}

impl Writer<'_> {
    /// On a page, what `previous` has just said is only referred to.
    pub(super) fn clauses(&self, act: &Act, previous: Option<&Act>, may_trail: bool) -> Clauses {
        let (mut conditions, is_cut) = governing(self.model, act);
        let earlier = previous.map(|previous| governing(self.model, previous).0).unwrap_or_default();
        let mut clauses = Clauses::default();
        let is_same =
            |(own, other): (&Governing<'_>, &Governing<'_>)| std::ptr::eq(own.condition, other.condition);
        let repeats = conditions.len() >= earlier.len() && conditions.iter().zip(&earlier).all(is_same);
        // A reason is plainly about what was just said.
        let is_reason = matches!(act.kind, ActKind::Reason(_));
        let shared = conditions.iter().zip(&earlier).take_while(|&pair| is_same(pair)).count();
        let follows_its_if = |condition: &Condition| {
            condition.is(Keyword::Else)
                && earlier
                    .iter()
                    .any(|other| other.condition.is(Keyword::If) && other.condition.text == condition.text)
        };
        if let Some(words) = reference_to(&earlier).filter(|_| repeats) {
            conditions.drain(..earlier.len());
            // The steps under "do the following:" are plainly under its conditions.
            let is_listed = act.step.is_some()
                && earlier.last().is_some_and(|last| self.model.acts[last.condition.owner].text.is_empty());
            let words = if words == AT_THAT_POINT && matches!(act.kind, ActKind::Prohibit(_)) {
                "from then on"
            } else {
                words
            };
            clauses.leading.extend((!is_reason && !is_listed).then(|| words.to_owned()));
        } else if conditions.get(shared).is_some_and(|next| follows_its_if(next.condition)) {
            // Between the two branches, an outer condition would seem to be what "otherwise" denies.
            conditions.drain(..shared);
        } else if let ([only], Some(previous)) = (conditions.as_slice(), previous)
            && matches!(only.condition.kind, ConditionKind::Hold(hold) if self.model.acts[hold].span == previous.span)
        {
            conditions.clear();
            clauses.leading.extend((!is_reason).then(|| "as part of that hold".to_owned()));
        } else if is_cut {
            clauses.leading.push("under further conditions given above".to_owned());
        }
        clauses.starts_with_reference = !is_cut && !clauses.leading.is_empty();
        for found in conditions {
            let condition = found.condition;
            let words = if follows_its_if(condition) { "otherwise".to_owned() } else { self.clause(found) };
            let is_written_after =
                condition.keyword.start >= act.text.end || matches!(act.kind, ActKind::Empty);
            // Before the act, a clause with a comma would swallow it.
            let runs_on = is_written_after && !found.is_inherited && words.contains(", ");
            let trails = match condition.kind {
                ConditionKind::Hold(_) | ConditionKind::Clause(Keyword::Else) => false,
                ConditionKind::Clause(_) if runs_on && !matches!(act.kind, ActKind::Empty) => true,
                ConditionKind::Clause(Keyword::If) => is_written_after && !matches!(act.kind, ActKind::Empty),
                ConditionKind::Clause(Keyword::When) => {
                    !matches!(act.kind, ActKind::Request(_) | ActKind::Empty) || !words.starts_with("when")
                }
                ConditionKind::Clause(_) => !matches!(act.kind, ActKind::Empty),
            };
            if trails && may_trail { &mut clauses.trailing } else { &mut clauses.leading }.push(words);
        }
        clauses
    }

    fn clause(&self, found: Governing<'_>) -> String {
        let condition = found.condition;
        let text = || self.condition(condition.text, found.is_inherited);
        let only = if condition.is_only { "only " } else { "" };
        match condition.kind {
            ConditionKind::Hold(index) => self.hold_clause(&self.model.acts[index]),
            ConditionKind::Clause(Keyword::Else) if condition.text.is_empty() => "otherwise".to_owned(),
            ConditionKind::Clause(Keyword::Else) => format!("otherwise, that is unless {}", text()),
            ConditionKind::Clause(Keyword::When) => {
                format!("{only}{}{}", self.word_for_when(condition.text), text())
            }
            ConditionKind::Clause(keyword) => {
                format!("{only}{} {}", keyword.name().to_lowercase(), text()).trim_end().to_owned()
            }
        }
    }

    /// `WHEN now` and `WHEN after lunch` need no "when", and a time takes "at".
    fn word_for_when(&self, phrase: Phrase) -> &'static str {
        let atoms = self.model.atoms(self.shortened(phrase));
        let Some(first) = atoms.first() else { return "when" };
        match (first.kind, self.model.word(first)) {
            (AtomKind::Time, _) => "at ",
            (_, "now" | "today" | "tomorrow" | "tonight" | "after" | "before" | "once") => "",
            _ if self.model.class_of(first) == Some(WordClass::Preposition)
                && matches!(self.model.word(first), "by" | "at") =>
            {
                ""
            }
            _ => "when ",
        }
    }

    fn hold_clause(&self, hold: &Act) -> String {
        let until =
            self.model.conditions_of(hold).take(MAX_REPEATED).find(|clause| clause.is(Keyword::Until));
        let lasts = until.map_or(String::new(), |until| {
            format!(", which lasts until {}", self.condition(until.text, true))
        });
        format!("as part of the hold on {}{lasts}", self.repeated(hold.text, Mood::Thing))
    }

    fn condition(&self, phrase: Phrase, is_inherited: bool) -> String {
        let atoms = self.model.atoms(self.shortened(phrase));
        match atoms.as_slice() {
            [whose @ .., answer]
                if answer.kind == AtomKind::Verb(Verb::Answer)
                    && whose.iter().all(|word| self.model.word(word) == "your") =>
            {
                format!(
                    "{} question {}",
                    self.does(Actor::Recipient, "answer"),
                    self.model.written(answer.span.skip(1))
                )
            }
            _ if is_inherited => self.repeated(phrase, Mood::Condition),
            _ => self.phrase(phrase, Mood::Condition),
        }
    }

    /// A phrase that another act wrote, cut short, since any number of acts may repeat it.
    fn repeated(&self, phrase: Phrase, mood: Mood) -> String {
        let kept = self.shortened(phrase);
        format!("{}{}", self.phrase(kept, mood), if kept == phrase { "" } else { " …" })
    }

    fn shortened(&self, phrase: Phrase) -> Phrase {
        let limit = phrase.start + MAX_REPEATED_LENGTH * 2;
        if phrase.end <= limit {
            return phrase;
        }
        let whole = self
            .model
            .message
            .tokens_in(Span::new(phrase.start, limit))
            .iter()
            .rfind(|token| token.span.end <= limit);
        Span::new(phrase.start, whole.map_or(phrase.start, |last| last.span.end))
    }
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
