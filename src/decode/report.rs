//! A thread spelled out, as data for JSON and as a page for people.

use super::sentence::{CitedRule, Governing, MAX_INHERITED_LENGTH};
use super::spell::Speller;
use crate::dictionary::{Definition, Dictionary, Expander, Use};
use crate::message::{ConditionKind, Line, LineKind, Marker, MessagePlace, Statement, actor_length};
use crate::model::Model;
use crate::page::Page;
use crate::text::{LineIndex, Span, code, cut, listed};
use crate::vocabulary::{NOT_APPROVAL, Party, READY_RULE, Verb, role};
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;

const MAX_NOTES: usize = 12;
const MAX_NOTE_LENGTH: usize = 400;

#[derive(Debug, Serialize)]
pub struct DecodedThread {
    messages: Vec<DecodedMessage>,
}

#[derive(Debug, Serialize)]
struct DecodedMessage {
    line: usize,
    headline: String,
    envelope: BTreeMap<String, String>,
    statements: Vec<DecodedStatement>,
    terms: Vec<Term>,
    unknown: Vec<String>,
    #[serde(skip)]
    could_pass_for_approval: bool,
}

#[derive(Debug, Serialize)]
struct DecodedStatement {
    line: usize,
    /// `statement`, `prose` or `code`.
    kind: &'static str,
    verb: Option<String>,
    actor: String,
    text: String,
    /// The sentence, followed by the steps of the rules that it cites.
    plain: String,
    conditions: Vec<DecodedCondition>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    negated: bool,
    /// Whose words the sender reports.
    #[serde(skip_serializing_if = "Option::is_none")]
    reports: Option<String>,
    #[serde(skip)]
    sentence: String,
    #[serde(skip)]
    rules: Vec<CitedRule>,
}

#[derive(Debug, Serialize)]
struct DecodedCondition {
    keyword: &'static str,
    text: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cut: bool,
}

#[derive(Debug, Serialize)]
struct Term {
    name: String,
    means: String,
    notes: Vec<String>,
    /// Whether no sentence spells it out: it is a role, or stands in a plain headline.
    #[serde(skip)]
    needs_note: bool,
}

/// Decodes the messages at `places` of `text`.
pub fn decode_thread(text: &str, places: &[MessagePlace], dictionary: &Dictionary) -> DecodedThread {
    let (index, budget) = (LineIndex::new(text), Default::default());
    let decode = |place: &MessagePlace| {
        let model = Model::new(place.span.of(text), place.margin, dictionary).sharing(&budget);
        decode_message(&model, &|offset| index.line_of(place.span.start + offset) + 1)
    };
    DecodedThread { messages: places.iter().filter_map(decode).collect() }
}

fn decode_message(model: &Model<'_>, line_of: &dyn Fn(usize) -> usize) -> Option<DecodedMessage> {
    let (message, speller) = (&model.message, Speller::new(model));
    let headline = message.headline()?;
    let mut statements = Vec::new();
    for line in &message.lines {
        let number = line_of(line.span.start);
        statements
            .extend(message.statements_in(line.span).iter().map(|found| speller.decoded(found, number)));
        statements.extend(speller.decoded_verbatim(line, number));
    }
    let pairs = message.envelope.pairs().iter();
    Some(DecodedMessage {
        line: line_of(headline.span.start),
        headline: headline.span.of(message.text).to_owned(),
        envelope: pairs.map(|&(key, value)| (key.to_owned(), value.to_owned())).collect(),
        statements,
        terms: terms(model),
        unknown: unknown(model),
        could_pass_for_approval: message
            .statements
            .iter()
            .any(|found| speller.could_pass_for_approval(found)),
    })
}

fn terms(model: &Model<'_>) -> Vec<Term> {
    let text = model.text();
    let named = model.meant_uses().map(|used| (used.span.of(text), used));
    let (mut seen, mut noted) = (FxHashSet::default(), FxHashSet::default());
    let term = |(name, used): (&str, &Use)| Term {
        name: name.to_owned(),
        means: Expander::read_briefly(model.scope(), text, used),
        notes: if noted.insert(Arc::as_ptr(&used.definition)) { notes(&used.definition) } else { Vec::new() },
        needs_note: role(name).is_some() || model.is_in_plain_headline(used.span),
    };
    named
        .chain(model.citations.iter().map(|used| (READY_RULE, used)))
        .filter(|(name, _)| seen.insert(*name))
        .map(term)
        .collect()
}

fn notes(definition: &Definition) -> Vec<String> {
    let mut remarks = definition.remarks();
    let mut notes: Vec<String> =
        remarks.by_ref().take(MAX_NOTES).map(|note| cut(note, MAX_NOTE_LENGTH).into_owned()).collect();
    notes.extend(remarks.next().map(|_| format!("[cut: more than the limit of {MAX_NOTES} notes]")));
    notes
}

fn unknown(model: &Model<'_>) -> Vec<String> {
    let codes = model.unknown_codes(Span::whole(model.text()));
    let is_bare_ready = |found: &Statement| {
        matches!(found.written_verb(), Some((Verb::Ready, _))) && model.ready_citation(found).is_none()
    };
    let ready = model.message.statements.iter().any(is_bare_ready).then_some(READY_RULE);
    let mut seen = FxHashSet::default();
    codes
        .map(|token| model.message.word(token))
        .chain(ready)
        .filter(|word| seen.insert(*word))
        .map(str::to_owned)
        .collect()
}

impl Speller<'_> {
    fn decoded(&self, statement: &Statement, line: usize) -> DecodedStatement {
        let (sentence, rules) = (self.sentence(statement), self.rules(statement));
        let verb_word = statement.verb_span.map(|span| self.written(span));
        let name = |who: Span| cut(self.written(who), MAX_INHERITED_LENGTH).into_owned();
        DecodedStatement {
            line,
            kind: "statement",
            verb: statement.verb.map(|verb| verb_word.unwrap_or(verb.info().name).to_owned()),
            actor: self.actor_field(statement),
            text: self.written(statement.span).to_owned(),
            plain: with_rules(&sentence, &rules),
            conditions: self
                .governing(statement)
                .0
                .iter()
                .map(|found| self.decoded_condition(found))
                .collect(),
            negated: statement.is_negated,
            reports: statement.reported.map(name),
            sentence,
            rules,
        }
    }

    /// A prose or code line, or a step that holds nothing but its number.
    fn decoded_verbatim(&self, line: &Line, number: usize) -> Option<DecodedStatement> {
        let (kind, sentence) = match (line.kind, line.marker) {
            (LineKind::Prose, _) if !line.span.is_empty() => {
                ("prose", format!("In the sender's own words: {}", self.spell(line.span)))
            }
            (LineKind::Code, _) => ("code", format!("Code: {}", self.written(line.whole).trim_end())),
            (_, Marker::Step(step)) if !self.model.message.has_statements(line) => {
                ("statement", format!("Step {step} is empty."))
            }
            _ => return None,
        };
        let rules = self.rules_in(line.span, None);
        Some(DecodedStatement {
            line: number,
            kind,
            verb: None,
            actor: "sender".to_owned(),
            text: self.written(line.span).to_owned(),
            plain: with_rules(&sentence, &rules),
            conditions: Vec::new(),
            negated: false,
            reports: None,
            sentence,
            rules,
        })
    }

    fn actor_field(&self, statement: &Statement) -> String {
        // In `HOLD @a1b2c3 deploy UNTIL …`, whoever does the act is named first.
        let held = (statement.verb == Some(Verb::Hold)).then(|| self.model.message.tokens_in(statement.body));
        let holder = held.and_then(|tokens| {
            let last = actor_length(self.model.text(), tokens).checked_sub(1)?;
            Some(tokens[0].span.to(tokens[last].span))
        });
        match statement.actor.or(holder).map(|who| self.written(who)) {
            Some("I" | "me") => "sender".to_owned(),
            Some("you") => "recipient".to_owned(),
            Some(name) => cut(name, MAX_INHERITED_LENGTH).into_owned(),
            None if statement.verb.is_some_and(|verb| verb.info().actor == Party::Recipient) => {
                "recipient".to_owned()
            }
            None => "sender".to_owned(),
        }
    }

    fn decoded_condition(&self, found: &Governing<'_>) -> DecodedCondition {
        let text = self.written(found.condition.text);
        let end = found.is_inherited.then(|| text.char_indices().nth(MAX_INHERITED_LENGTH)).flatten();
        DecodedCondition {
            keyword: match found.condition.kind {
                ConditionKind::Clause(keyword) => keyword.name(),
                ConditionKind::Hold(_) => "HOLD",
            },
            text: end.map_or(text, |(end, _)| &text[..end]).to_owned(),
            cut: end.is_some(),
        }
    }
}

fn with_rules(sentence: &str, rules: &[CitedRule]) -> String {
    rules
        .iter()
        .fold(sentence.to_owned(), |text, rule| format!("{text} {} {}.", rule.lead(), rule.steps.join("; ")))
}

/// Lists rules' steps under the item that cites them.
pub fn add_rules(page: &mut Page, depth: usize, rules: &[CitedRule]) {
    for rule in rules {
        page.item(depth, rule.lead()).numbered(depth + 1, &rule.steps);
    }
}

impl DecodedThread {
    pub fn page(&self) -> Page {
        let mut page = Page::default();
        for (index, message) in self.messages.iter().enumerate() {
            if index > 0 {
                page.divider();
            }
            message.add_to(&mut page);
        }
        page
    }
}

impl DecodedMessage {
    fn add_to(&self, page: &mut Page) {
        if !self.envelope.is_empty() {
            let rank =
                |key: &str| ["from", "to", "at"].iter().position(|known| *known == key).unwrap_or(usize::MAX);
            let mut pairs: Vec<_> = self.envelope.iter().collect();
            pairs.sort_by_key(|(key, _)| rank(key));
            let parts: Vec<_> = pairs.iter().map(|(key, value)| format!("{key} {value}")).collect();
            page.paragraph(format!("Message {}", parts.join(", ")));
        }
        page.heading(&self.headline);
        for statement in &self.statements {
            page.item(0, &statement.sentence);
            add_rules(page, 1, &statement.rules);
        }
        for term in self.terms.iter().filter(|term| term.needs_note) {
            page.paragraph(format!("Here {} means: {}.", code(&term.name), term.means));
        }
        for term in self.terms.iter().filter(|term| !term.notes.is_empty()) {
            page.paragraph(format!(
                "The dictionary notes of {}: {}.",
                code(&term.name),
                term.notes.join("; ")
            ));
        }
        if !self.unknown.is_empty() {
            let codes = listed(self.unknown.iter().map(|word| code(word)), "and");
            page.paragraph(format!("In no loaded dictionary, and so kept as written: {codes}."));
        }
        if self.could_pass_for_approval {
            page.paragraph(NOT_APPROVAL);
        }
    }
}
