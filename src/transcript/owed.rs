//! What a thread still owes. Only explicit evidence closes an item.

use super::questions::{answered_number, may_be_same, questions};
use super::record::{Record, is_brevity};
use crate::decode::Speller;
use crate::dictionary::Dictionary;
use crate::message::{NotationKind, Statement};
use crate::resolve::Resolved;
use crate::text::{Span, TokenKind};
use crate::vocabulary::{Keyword, Verb};
use rustc_hash::FxHashMap;

/// Earlier items among which one answer or withdrawal looks for its own.
const MAX_LOOK_BACK: usize = 2000;

/// One statement for which no answer was seen.
#[derive(Debug)]
pub struct Owed {
    /// The index of its record.
    pub record: usize,
    /// `question`, `reply`, `request`, `hold` or `commitment`.
    pub kind: &'static str,
    pub owed_by: Option<String>,
    pub text: String,
    pub plain: String,
    question: Option<usize>,
    /// The pull requests that it is about, less those for which evidence has come.
    unmet: Vec<String>,
    /// For a hold, the pull request whose merge ends it.
    ends_with: Option<String>,
    is_closed: bool,
}

#[derive(Default)]
struct Ledger {
    items: Vec<Owed>,
    by_reference: FxHashMap<String, Vec<usize>>,
}

pub fn owed(records: &[Record], dictionary: &Dictionary) -> Vec<Owed> {
    let (mut ledger, allowance) = (Ledger::default(), Default::default());
    for (index, record) in records.iter().enumerate() {
        let body = record.body();
        if is_brevity(&body) {
            let resolved = Resolved::new(&body, 0, dictionary).sharing(&allowance);
            resolved
                .message
                .statements
                .iter()
                .for_each(|statement| ledger.settle(&resolved, statement, record, records));
            ledger.open(&resolved, index, record);
        }
    }
    ledger.items.retain(|item| !item.is_closed);
    ledger.items
}

/// The pull requests in `span`, with those inside a range such as `#12-#14`.
fn references(resolved: &Resolved<'_>, span: Span) -> Vec<String> {
    let mut all = Vec::new();
    let mut previous: Option<(usize, u64)> = None;
    for found in resolved.notation_in(span).iter().filter(|found| found.kind == NotationKind::Reference) {
        let Ok(number) = found.span.skip(1).of(resolved.text()).parse::<u64>() else { continue };
        let range_start =
            previous.filter(|&(end, _)| Span::new(end, found.span.start).of(resolved.text()) == "-");
        all.extend(
            range_start
                .map_or(number..number, |(_, first)| first.saturating_add(1)..number)
                .take(100)
                .chain([number])
                .map(|one| format!("#{one}")),
        );
        previous = Some((found.span.end, number));
    }
    all
}

/// What a `DONE`, `READY` or `MERGED` is about: its own text, up to an aside or a "not".
fn subject(resolved: &Resolved<'_>, statement: &Statement) -> Span {
    let message = &resolved.message;
    let is_aside = |token: &&crate::text::Token| {
        token.is('(') || token.is('=') || ["not", "but", "except"].contains(&message.word(token))
    };
    let end = message
        .tokens_in(statement.body)
        .iter()
        .find(is_aside)
        .map_or(statement.body.end, |aside| aside.span.start);
    // In `DONE rebase; #12 still red`, the second part is a remark.
    let is_remark = statement.inherits_from.is_some()
        && statement.verb == Some(Verb::Done)
        && statement.body.of(message.text).starts_with('#');
    Span::new(statement.body.start, if is_remark { statement.body.start } else { end })
}

fn kind_of(resolved: &Resolved<'_>, statement: &Statement) -> Option<&'static str> {
    let lender = statement.inherits_from.map_or(statement, |index| &resolved.message.statements[index]);
    match statement.verb.filter(|_| !statement.is_negated && !statement.body.is_empty())? {
        Verb::Ask => statement.inherits_from.is_none().then_some("question"),
        Verb::Reply => (lender.body.of(resolved.text()) != "none").then_some("reply"),
        Verb::Do | Verb::Tell => Some("request"),
        Verb::Hold => Some("hold"),
        Verb::Will => Some("commitment"),
        _ => None,
    }
}

impl Ledger {
    fn open(&mut self, resolved: &Resolved<'_>, index: usize, record: &Record) {
        let (message, speller) = (&resolved.message, Speller::new(resolved));
        let numbers: FxHashMap<Span, usize> =
            questions(message).map(|(number, statement)| (statement.span, number)).collect();
        for (statement, kind) in
            message.statements.iter().filter_map(|statement| Some((statement, kind_of(resolved, statement)?)))
        {
            let owed_by =
                match statement.actor.map(|actor| actor.of(message.text)).filter(|_| kind != "question") {
                    Some("I" | "me") => record.from.clone(),
                    Some("you") => record.to.clone(),
                    Some(name) => Some(name.trim_start_matches('@').to_owned()),
                    None if kind == "commitment" => record.from.clone(),
                    None => record.to.clone(),
                };
            let until = message
                .conditions_of(statement)
                .take(8)
                .find(|condition| kind == "hold" && condition.is(Keyword::Until));
            let ends_with =
                until.and_then(|until| Some(until.text.of(message.text).strip_suffix(" MERGED")?.to_owned()));
            let unmet = if kind == "question" { Vec::new() } else { references(resolved, statement.body) };
            for reference in unmet.iter().chain(&ends_with) {
                self.by_reference.entry(reference.clone()).or_default().push(self.items.len());
            }
            let (text, plain) = (statement.span.of(message.text).to_owned(), speller.sentence(statement));
            let question = numbers.get(&statement.span).copied();
            self.items.push(Owed {
                record: index,
                kind,
                owed_by,
                text,
                plain,
                question,
                unmet,
                ends_with,
                is_closed: false,
            });
        }
    }

    /// Closes what `statement` is evidence for. One under a condition is none.
    fn settle(
        &mut self,
        resolved: &Resolved<'_>,
        statement: &Statement,
        record: &Record,
        records: &[Record],
    ) {
        match statement.verb.filter(|&verb| statement.scope.is_none() || verb == Verb::Answer) {
            Some(Verb::Answer) => {
                let Some(number) = answered_number(&resolved.message, statement) else { return };
                let fits = |item: &&mut Owed| {
                    let asked = &records[item.record];
                    item.question == Some(number)
                        && may_be_same(asked.to.as_deref(), record.from.as_deref())
                        && may_be_same(asked.from.as_deref(), record.to.as_deref())
                };
                self.items
                    .iter_mut()
                    .rev()
                    .take(MAX_LOOK_BACK)
                    .find(fits)
                    .into_iter()
                    .for_each(|item| item.is_closed = true);
            }
            Some(verb @ (Verb::Done | Verb::Ready | Verb::Merged)) => {
                let doer = statement.actor.map(|actor| actor.of(resolved.text())).or(record.from.as_deref());
                // After its first word, a READY or MERGED may mention other pull requests.
                let count = if verb == Verb::Done {
                    usize::MAX
                } else {
                    usize::from(
                        statement.inherits_from.is_none()
                            || statement.body.of(resolved.text()).starts_with('#'),
                    )
                };
                references(resolved, subject(resolved, statement))
                    .iter()
                    .take(count)
                    .for_each(|reference| self.meet(reference, verb, doer));
            }
            Some(Verb::Fix) => self.withdraw(resolved, statement, record, records),
            _ => {}
        }
    }

    /// A `DONE` counts only from whoever owes the item, and only a merge ends a hold.
    fn meet(&mut self, reference: &str, verb: Verb, doer: Option<&str>) {
        let Some(waiting) = self.by_reference.get_mut(reference) else { return };
        let older = waiting.len().saturating_sub(MAX_LOOK_BACK);
        for &index in &waiting[older..] {
            let item = &mut self.items[index];
            if verb == Verb::Merged
                || (item.kind != "hold"
                    && (verb == Verb::Ready || may_be_same(item.owed_by.as_deref(), doer)))
            {
                let was_unmet = item.unmet.len();
                item.unmet.retain(|unmet| unmet != reference);
                item.is_closed |=
                    (was_unmet > 0 && item.unmet.is_empty()) || item.ends_with.as_deref() == Some(reference);
            }
        }
    }

    /// Takes back the sender's own items that are quoted or named or, failing that, are about the same pull request.
    fn withdraw(
        &mut self,
        resolved: &Resolved<'_>,
        statement: &Statement,
        record: &Record,
        records: &[Record],
    ) {
        let (text, tokens) = (resolved.text(), resolved.message.tokens_in(statement.body));
        let is_withdrawal = |pair: &[crate::text::Token]| {
            pair[0].kind == TokenKind::Arrow && pair[1].span.of(text) == "WITHDRAWN"
        };
        let Some(old) = tokens
            .windows(2)
            .position(is_withdrawal)
            .map(|arrow| &tokens[..arrow])
            .filter(|old| !old.is_empty())
        else {
            return;
        };
        let whole = old[0]
            .span
            .to(old[old.iter().position(|token| token.is('(')).unwrap_or(old.len()).saturating_sub(1)].span);
        let quote = old.iter().find(|token| matches!(token.kind, TokenKind::Quote { .. }));
        let named = quote
            .map_or(whole, |quote| quote.inner(text))
            .of(text)
            .trim_matches(['…', ' '])
            .trim_start_matches("my ");
        let is_own = |item: &&mut Owed| {
            !item.is_closed && may_be_same(records[item.record].from.as_deref(), record.from.as_deref())
        };
        let mut own: Vec<&mut Owed> =
            self.items.iter_mut().rev().take(MAX_LOOK_BACK).filter(is_own).collect();
        let is_named = |item: &Owed| {
            item.text
                .match_indices(named)
                .any(|(start, _)| !item.text[start + named.len()..].starts_with(char::is_alphanumeric))
        };
        let about = references(resolved, whole);
        // `FIX #12 is red -> WITHDRAWN` takes back a claim, and not a request to merge #12.
        let words: Vec<&str> = whole
            .of(text)
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| word.len() > 2 && !["request", "the"].contains(word))
            .collect();
        let is_described = |item: &Owed| {
            words.is_empty()
                || words.iter().any(|word| item.text.to_lowercase().contains(&word.to_lowercase()))
        };
        match own
            .iter_mut()
            .find(|item| named.len() > 2 && !about.iter().any(|only| only == named) && is_named(item))
        {
            Some(item) => item.is_closed = true,
            None => own
                .iter_mut()
                .filter(|item| {
                    !about.is_empty()
                        && is_described(item)
                        && about.iter().all(|reference| item.unmet.contains(reference))
                })
                .for_each(|item| item.is_closed = true),
        }
    }
}
