//! What a thread still owes. Only explicit evidence closes an item.

use super::evidence::{Withdrawal, reference_in, references, subject};
use super::questions::{answered_number, may_be_same, questions};
use super::work_limit::{VISIT, WorkLimit};
use crate::decode::Speller;
use crate::dictionary::Dictionary;
use crate::message::Statement;
use crate::model::Model;
use crate::transcript::{Record, is_brevity};
use crate::vocabulary::{Keyword, Verb};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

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
    pub parties: Parties,
    question: Option<usize>,
    /// How many of its pull requests still lack evidence.
    unmet: usize,
    is_closed: bool,
}

/// The ends of a message, cut short, since each of its items repeats them.
#[derive(Clone, Debug)]
pub struct Parties {
    pub from: Option<String>,
    pub to: Option<String>,
}

struct Ledger {
    items: Vec<Owed>,
    /// The items, in order, that are about a pull request and have seen no evidence for it.
    waiting: FxHashMap<u64, Vec<usize>>,
    /// The holds that its merge ends.
    held: FxHashMap<u64, Vec<usize>>,
    work: WorkLimit,
}

/// The open items, and whether a limit kept some evidence from being matched.
pub fn owed(records: &[Record], dictionary: &Dictionary) -> (Vec<Owed>, bool) {
    let work = WorkLimit::for_input(records.iter().map(|record| record.text.len()).sum());
    let mut ledger =
        Ledger { items: Vec::new(), waiting: FxHashMap::default(), held: FxHashMap::default(), work };
    let budget = Default::default();
    for (index, record) in records.iter().enumerate() {
        let body = record.body();
        if is_brevity(&body) {
            let model = Model::new(&body, Default::default(), dictionary).sharing(&budget);
            let [from, to] = [&record.from, &record.to].map(|name| name.as_deref().map(short_name));
            let parties = Parties { from, to };
            model.message.statements.iter().for_each(|statement| ledger.settle(&model, statement, &parties));
            ledger.open(&model, index, &parties);
        }
    }
    ledger.items.retain(|item| !item.is_closed);
    (ledger.items, ledger.work.is_cut())
}

fn kind_of(model: &Model<'_>, statement: &Statement) -> Option<&'static str> {
    let verb_source = statement.inherits_from.map_or(statement, |index| &model.message.statements[index]);
    match statement.verb.filter(|_| !statement.is_negated && !statement.body.is_empty())? {
        Verb::Ask => statement.inherits_from.is_none().then_some("question"),
        Verb::Reply => (verb_source.body.of(model.text()) != "none").then_some("reply"),
        Verb::Do | Verb::Tell => Some("request"),
        Verb::Hold => Some("hold"),
        Verb::Will => Some("commitment"),
        _ => None,
    }
}

impl Ledger {
    fn open(&mut self, model: &Model<'_>, index: usize, parties: &Parties) {
        let (message, speller) = (&model.message, Speller::new(model));
        let numbers: FxHashMap<_, _> =
            questions(message).map(|(number, statement)| (statement.span, number)).collect();
        for (statement, kind) in
            message.statements.iter().filter_map(|statement| Some((statement, kind_of(model, statement)?)))
        {
            let owed_by =
                match statement.actor.map(|actor| actor.of(message.text)).filter(|_| kind != "question") {
                    Some("I" | "me") => parties.from.clone(),
                    Some("you") => parties.to.clone(),
                    Some(name) => Some(short_name(name.trim_start_matches('@'))),
                    None if kind == "commitment" => parties.from.clone(),
                    None => parties.to.clone(),
                };
            let until = message
                .conditions_of(statement)
                .take(8)
                .find(|condition| kind == "hold" && condition.is(Keyword::Until));
            let ends_with =
                until.and_then(|until| reference_in(until.text.of(message.text).strip_suffix(" MERGED")?));
            let about = if kind == "question" {
                BTreeSet::new()
            } else {
                references(model, statement.body).collect()
            };
            for &number in about.iter().filter(|_| self.work.allows(VISIT * 4)) {
                self.waiting.entry(number).or_default().push(self.items.len());
            }
            if let Some(number) = ends_with {
                self.held.entry(number).or_default().push(self.items.len());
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
                parties: parties.clone(),
                unmet: about.len(),
                is_closed: false,
            });
        }
    }

    /// Closes what `statement` is evidence for. One under a condition is none.
    fn settle(&mut self, model: &Model<'_>, statement: &Statement, parties: &Parties) {
        match statement.verb.filter(|&verb| statement.scope.is_none() || verb == Verb::Answer) {
            Some(Verb::Answer) => {
                let Some(number) = answered_number(&model.message, statement) else { return };
                let fits = |item: &Owed| {
                    item.question == Some(number)
                        && may_be_same(item.parties.to.as_deref(), parties.from.as_deref())
                        && may_be_same(item.parties.from.as_deref(), parties.to.as_deref())
                };
                let asked = self.recent().find(|&index| fits(&self.items[index]));
                self.close(asked.into_iter().collect());
            }
            Some(verb @ (Verb::Done | Verb::Ready | Verb::Merged)) => {
                let doer = statement.actor.map(|actor| actor.of(model.text())).or(parties.from.as_deref());
                // After its first word, a READY or MERGED may mention other pull requests.
                let count = if verb == Verb::Done {
                    usize::MAX
                } else {
                    usize::from(
                        statement.inherits_from.is_none() || statement.body.of(model.text()).starts_with('#'),
                    )
                };
                references(model, subject(model, statement))
                    .take(count)
                    .for_each(|reference| self.meet(reference, verb, doer));
            }
            Some(Verb::Fix) => {
                if let Some(withdrawal) = Withdrawal::read(model, statement) {
                    self.close(self.withdrawn(&withdrawal, parties));
                }
            }
            _ => {}
        }
    }

    /// The latest items, newest first.
    fn recent(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.items.len()).rev().take(MAX_LOOK_BACK).take_while(|_| self.work.allows(VISIT))
    }

    /// `found` is what a search of the latest items gave. If that is nothing, an older one may have been meant.
    fn close(&mut self, found: Vec<usize>) {
        if found.is_empty() && self.items.len() > MAX_LOOK_BACK {
            self.work.cut();
        }
        found.into_iter().for_each(|index| self.items[index].is_closed = true);
    }

    /// A `DONE` counts only from whoever owes the item, and only a merge ends a hold.
    fn meet(&mut self, number: u64, verb: Verb, doer: Option<&str>) {
        let Self { items, waiting, held, work } = self;
        if let Some(waiting) = waiting.get_mut(&number).filter(|waiting| work.allows(waiting.len() * VISIT)) {
            waiting.retain(|&index| {
                let item = &mut items[index];
                let is_done = verb == Verb::Ready || may_be_same(item.owed_by.as_deref(), doer);
                let is_met = verb == Verb::Merged || (item.kind != "hold" && is_done);
                item.unmet -= usize::from(is_met);
                item.is_closed |= item.unmet == 0;
                !is_met
            });
        }
        let ended = (verb == Verb::Merged).then(|| held.remove(&number)).flatten();
        ended.into_iter().flatten().for_each(|index| items[index].is_closed = true);
    }

    /// The sender's own item that is quoted or named or, failing that, those about the same pull requests.
    fn withdrawn(&self, withdrawal: &Withdrawal<'_>, parties: &Parties) -> Vec<usize> {
        let own = self.recent().map(|index| (index, &self.items[index]));
        let own = own.filter(|(_, item)| {
            !item.is_closed && may_be_same(item.parties.from.as_deref(), parties.from.as_deref())
        });
        let is_named = |item: &Owed| self.work.allows(item.text.len()) && withdrawal.names(&item.text);
        if let Some((index, _)) = own.clone().find(|(_, item)| is_named(item)) {
            return vec![index];
        }
        let is_about = |index: usize, number: &u64| {
            self.work.allows(VISIT)
                && self.waiting.get(number).is_some_and(|waiting| waiting.binary_search(&index).is_ok())
        };
        let is_meant = |&(index, item): &(usize, &Owed)| {
            !withdrawal.references.is_empty()
                && withdrawal.references.iter().all(|number| is_about(index, number))
                && self.work.allows(withdrawal.cost_of_describing(&item.text))
                && withdrawal.describes(&item.text)
        };
        own.filter(is_meant).map(|(index, _)| index).collect()
    }
}

/// For a name that is repeated many times.
fn short_name(name: &str) -> String {
    crate::text::cut(name, 200).into_owned()
}
