//! One statement as a sentence: its conditions, then its act.

use super::spell::Speller;
use crate::dictionary::{Expander, Kind, Use};
use crate::message::{Branch, Condition, ConditionKind, Marker, Statement};
use crate::text::{Span, cut};
use crate::vocabulary::{Keyword, Verb};

/// Characters of a condition that a statement repeats from another.
pub const MAX_INHERITED_LENGTH: usize = 200;
/// Inherited conditions that a statement repeats, innermost first.
const MAX_INHERITED: usize = 12;

/// A condition as it applies to one statement.
pub struct Governing<'a> {
    pub condition: &'a Condition,
    pub is_inherited: bool,
}

/// A rule that a statement cites, spelled out.
#[derive(Debug, serde::Serialize)]
pub struct CitedRule {
    pub name: String,
    pub period: Option<String>,
    pub steps: Vec<String>,
}

impl CitedRule {
    pub fn lead(&self) -> String {
        let period = self.period.as_ref().map_or(String::new(), |period| format!(" (in force {period})"));
        format!("{}{period} says:", self.name)
    }
}

impl<'a> Speller<'a> {
    /// The statement in plain English, without the steps of the rules that it cites.
    pub fn sentence(&self, statement: &Statement) -> String {
        let (conditions, is_cut) = self.governing(statement);
        let mut sentence = String::new();
        if is_cut {
            sentence.push_str("under further conditions given above, ");
        }
        // A hold's end and a question's own clauses read best, and rightly, after it.
        let is_question = statement.verb == Some(Verb::Ask);
        let trails = |found: &&Governing| match statement.verb {
            Some(Verb::Hold) => found.condition.is(Keyword::Until) && !self.is_held_item(statement),
            _ => is_question && found.condition.keyword.start >= statement.body.end,
        };
        for found in conditions.iter().filter(|found| !trails(found)) {
            sentence.push_str(&self.clause(found));
            sentence.push_str(", ");
        }
        if statement.branch == Branch::Next {
            sentence.push_str("after that, ");
        }
        sentence.push_str(&self.act(statement));
        for found in conditions.iter().filter(trails) {
            sentence.push(' ');
            sentence.push_str(&self.clause(found));
        }
        if is_question && self.written(statement.span).ends_with('?') && !sentence.ends_with('?') {
            sentence.push('?');
        }
        self.finished(statement, &sentence)
    }

    fn finished(&self, statement: &Statement, sentence: &str) -> String {
        let sentence = sentence.trim_end_matches([' ', ',']);
        let stop = if sentence.ends_with(['.', '?', '!', ':']) { "" } else { "." };
        let step = match statement.marker {
            Marker::Step(number) => format!("Step {number}: "),
            _ => String::new(),
        };
        // Every sentence starts with a word of ours, so no identifier changes case.
        let mut letters = sentence.chars();
        let initial = letters.next().map(|c| c.to_ascii_uppercase()).unwrap_or(' ');
        format!("{step}{initial}{}{stop}", letters.as_str())
    }

    /// The statement's conditions, outermost first, and whether some were left out.
    pub(super) fn governing(&self, statement: &Statement) -> (Vec<Governing<'a>>, bool) {
        let message = &self.model.message;
        let mut inherited = 0;
        let mut found = Vec::new();
        for condition in message.conditions_of(statement) {
            let is_own =
                message.statements.get(condition.owner).is_some_and(|owner| owner.span == statement.span);
            let is_inherited = !is_own || condition.is(Keyword::Else);
            inherited += usize::from(is_inherited);
            if inherited > MAX_INHERITED {
                break;
            }
            found.push(Governing { condition, is_inherited });
        }
        found.reverse();
        (found, inherited > MAX_INHERITED)
    }

    /// Whether the statement is a verbless `- ` line under a `HOLD`.
    pub(super) fn is_held_item(&self, statement: &Statement) -> bool {
        let verb_source = statement.inherits_from.map(|index| &self.model.message.statements[index]);
        statement.marker == Marker::Dash && verb_source.is_some_and(|hold| hold.marker != Marker::Dash)
    }

    fn clause(&self, found: &Governing) -> String {
        let condition = found.condition;
        let text = |span: Span| if found.is_inherited { self.repeated(span) } else { self.spell(span) };
        match condition.kind {
            ConditionKind::Hold(index) => {
                let hold = &self.model.message.statements[index];
                let mut clauses = self.model.message.conditions_of(hold).take(MAX_INHERITED);
                let until = clauses.find(|clause| clause.is(Keyword::Until));
                let lasts = until.map_or(String::new(), |until| {
                    format!(", which lasts until {}", self.repeated(until.text))
                });
                format!("as part of the hold on {}{lasts}", self.repeated(hold.body))
            }
            ConditionKind::Clause(Keyword::Else) if condition.text.is_empty() => "otherwise".to_owned(),
            ConditionKind::Clause(Keyword::Else) => {
                format!("otherwise (if not: {})", text(condition.text))
            }
            ConditionKind::Clause(keyword) => {
                let only = if condition.is_only { "only " } else { "" };
                format!("{only}{} {}", keyword.name().to_lowercase(), text(condition.text))
            }
        }
    }

    /// Text that another statement wrote, cut short.
    pub(super) fn repeated(&self, span: Span) -> String {
        let mut cache = self.inherited.borrow_mut();
        let spell = || cut(&self.spell(span), MAX_INHERITED_LENGTH * 2).into_owned();
        cache.entry(span.start).or_insert_with(spell).clone()
    }

    /// Each rule cited in `span`, once.
    pub fn rules_in(&self, span: Span, ready: Option<Use>) -> Vec<CitedRule> {
        let cited = self.model.uses_in(span).iter().filter(|used| used.definition.kind() == Kind::Rule);
        let mut seen = rustc_hash::FxHashSet::default();
        let spell_out = |used: &Use| CitedRule {
            name: used.definition.name.written.clone(),
            period: used.definition.period.map(|period| period.to_string()),
            steps: Expander::read(self.model.scope(), self.model.text(), used).steps,
        };
        ready
            .iter()
            .chain(cited)
            .filter(|used| seen.insert(used.definition.name.key.as_str()))
            .map(spell_out)
            .collect()
    }

    /// The rules that a statement cites, in its text, its own conditions, or by saying `READY`.
    pub fn rules(&self, statement: &Statement) -> Vec<CitedRule> {
        let own = self.governing(statement).0.into_iter().filter(|found| !found.is_inherited);
        let spans = own.map(|found| found.condition.text);
        let span =
            spans.fold(statement.span, |all, one| Span::new(all.start.min(one.start), all.end.max(one.end)));
        self.rules_in(span, self.model.ready_citation(statement).cloned())
    }
}
