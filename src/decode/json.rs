//! A decoded thread as data. `docs/commands.md` describes each field.

use super::thread::{Thread, unknown_codes};
use crate::dictionary::{Expander, Use};
use crate::english::{MAX_REPEATED_LENGTH, Writer, governing};
use crate::message::{Line, LineKind, Marker};
use crate::model::{Act, ActKind, Actor, Checked, ConditionKind, Model, Stage};
use crate::text::{LineCounter, cut};
use crate::vocabulary::{READY_RULE, Verb};
use rustc_hash::FxHashSet;
use serde::ser::{SerializeSeq, SerializeStruct};
use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Serialize)]
struct Message<'m> {
    line: usize,
    headline: &'m str,
    envelope: BTreeMap<&'m str, &'m str>,
    statements: Statements<'m>,
    terms: Vec<Term<'m>>,
    unknown: Vec<&'m str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    too_large: bool,
}

#[derive(Default, Serialize)]
struct Statement<'m> {
    line: usize,
    /// `statement`, `prose` or `code`.
    kind: &'static str,
    verb: Option<&'m str>,
    actor: Cow<'m, str>,
    text: &'m str,
    /// The sentence, followed by the steps of the rules that it cites.
    plain: String,
    conditions: Vec<Condition<'m>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    negated: bool,
    /// Whether the writer may have meant another scope.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unclear: bool,
    /// Whose words the sender reports.
    #[serde(skip_serializing_if = "Option::is_none")]
    reports: Option<Cow<'m, str>>,
    /// Whether `plain` draws on a private meaning.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    private: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    claims: Vec<Claim<'m>>,
}

#[derive(Serialize)]
struct Claim<'m> {
    text: &'m str,
    verdict: &'static str,
    evidence: &'m str,
}

#[derive(Serialize)]
struct Condition<'m> {
    keyword: &'static str,
    text: &'m str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut: bool,
}

#[derive(Serialize)]
struct Term<'m> {
    name: &'m str,
    means: String,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    private: bool,
}

struct Messages<'t>(&'t Thread<'t>);

/// Written as they are made, like the messages.
struct Statements<'m> {
    model: &'m Model<'m>,
    claims: &'m [Checked],
    /// The line in the document of an offset in the message.
    line_of: &'m dyn Fn(usize) -> usize,
}

impl Serialize for Thread<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut thread = serializer.serialize_struct("Thread", 1)?;
        thread.serialize_field("messages", &Messages(self))?;
        thread.end()
    }
}

impl Serialize for Messages<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for (index, (model, source)) in self.0.models().enumerate() {
            let lines = RefCell::new(LineCounter::new(model.text()));
            let line_of = |offset| source.line(lines.borrow_mut().line_of(offset));
            let headline = model.message.headline().map(|line| line.span).unwrap_or_default();
            list.serialize_element(&Message {
                line: line_of(headline.start),
                headline: model.written(headline),
                // Of two pairs with one key, the first counts.
                envelope: model.message.envelope.pairs().iter().rev().copied().collect(),
                statements: Statements {
                    model: &model,
                    claims: self.0.verdicts.of_message(index),
                    line_of: &line_of,
                },
                terms: terms(&model),
                unknown: unknown_codes(&model),
                too_large: model.message.is_too_large(),
            })?;
        }
        list.end()
    }
}

impl<'m> Statements<'m> {
    fn claims_of(&self, act: &Act) -> Vec<Claim<'m>> {
        let claim = |checked: &'m Checked| Claim {
            text: self.model.written(checked.span),
            verdict: checked.verdict.name(),
            evidence: &checked.evidence,
        };
        act.span.select(self.claims, |checked| checked.span).iter().map(claim).collect()
    }
}

impl Serialize for Statements<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (model, writer) = (self.model, &Writer::new(self.model));
        serializer.collect_seq(model.message.lines.iter().flat_map(|line| {
            let number = (self.line_of)(line.span.start);
            let acts = model
                .acts_in(line.span)
                .iter()
                .map(|act| Statement { claims: self.claims_of(act), ..statement(model, writer, act) });
            let rest = std::iter::once_with(move || verbatim(model, writer, line)).flatten();
            acts.chain(rest).map(move |found| Statement {
                line: number,
                private: drew_on_private(model),
                ..found
            })
        }))
    }
}

/// Whether what was written since the last call came upon a private meaning.
fn drew_on_private(model: &Model<'_>) -> bool {
    !model.budget.take_private().is_empty()
}

fn terms<'m>(model: &'m Model<'_>) -> Vec<Term<'m>> {
    let named = model.meant_uses().map(|used| (model.written(used.span), used));
    let (mut seen, mut noted) = (FxHashSet::default(), FxHashSet::default());
    let term = |(name, used): (&'m str, &Use)| Term {
        name,
        means: Expander::read_briefly(model.scope(), model.text(), used),
        notes: if noted.insert(Arc::as_ptr(&used.definition)) {
            used.definition.short_notes()
        } else {
            Vec::new()
        },
        private: drew_on_private(model),
    };
    let cited = model.ready_citations.iter().map(|used| (READY_RULE, used));
    named.chain(cited).filter(|(name, _)| seen.insert(*name)).map(term).collect()
}

fn statement<'m>(model: &'m Model<'_>, writer: &Writer<'_>, act: &Act) -> Statement<'m> {
    let name = |actor: Actor| match actor.span() {
        Some(name) => cut(model.written(name), MAX_REPEATED_LENGTH),
        None if actor == Actor::Sender => "sender".into(),
        None => "recipient".into(),
    };
    let conditions = governing(model, act).0.into_iter().map(|found| {
        let text = model.written(found.condition.text);
        let end = found.is_inherited.then(|| text.char_indices().nth(MAX_REPEATED_LENGTH)).flatten();
        let keyword = match found.condition.kind {
            ConditionKind::Clause(keyword) => keyword.name(),
            ConditionKind::Hold(_) => "HOLD",
        };
        Condition { keyword, text: end.map_or(text, |(end, _)| &text[..end]), cut: end.is_some() }
    });
    Statement {
        line: 0,
        kind: "statement",
        verb: act.verb.map(|verb| {
            act.verb_span
                .map(|span| model.written(span))
                .filter(|word| Verb::parse(word) == Some(verb))
                .unwrap_or(verb.info().name)
        }),
        actor: name(act.actor),
        text: model.written(act.span),
        plain: Writer::with_steps(writer.sentence(act), &writer.rules(&model.citations_of(act))),
        conditions: conditions.collect(),
        negated: matches!(act.kind, ActKind::Abstain(_) | ActKind::Tell { stage: Stage::Refused, .. })
            || (act.verb == Some(Verb::Do) && matches!(act.kind, ActKind::Prohibit(_) | ActKind::Unclear(_))),
        unclear: act.doubt.is_some(),
        reports: act.reported_by.map(name),
        private: false,
        claims: Vec::new(),
    }
}

/// A prose or code line, or a step that holds nothing but its number.
fn verbatim<'m>(model: &'m Model<'_>, writer: &Writer<'_>, line: &Line) -> Option<Statement<'m>> {
    let (kind, sentence) = match (line.kind, line.marker) {
        (LineKind::Prose, _) if !line.span.is_empty() => ("prose", writer.prose(line.span)),
        (LineKind::Code, _) if model.message.is_too_large() => ("code", model.written(line.span).to_owned()),
        (LineKind::Code, _) => ("code", format!("Code: {}", model.message.code_of(line))),
        (_, Marker::Step(step)) if !model.message.has_statements(line) => {
            ("statement", format!("{step}. (empty)"))
        }
        _ => return None,
    };
    let plain = Writer::with_steps(sentence, &writer.rules(&model.citations_in(line.span)));
    Some(Statement {
        kind,
        actor: "sender".into(),
        text: model.written(line.span),
        plain,
        ..Statement::default()
    })
}
