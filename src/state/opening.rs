//! Reads the items that a message opens, with all that later evidence is compared with.

use super::awaited::{Awaited, News, label};
use super::evidence::Report;
use super::item::{Debt, Item, Open};
use crate::limits::MATCHED_ITEMS;
use crate::model::{Act, ActKind, Actor, AtomKind, Clause, Model, RefKind, Terms};
use crate::vocabulary::{Ci, Keyword, Sense};

/// Pull requests that one item works on, and clauses of a headline that can restate one.
const MAX_TARGETS: usize = 32;
const MAX_CLAUSES: usize = 8;

/// Adds the message's items to `items`.
pub fn open_items(model: &Model<'_>, news: News<'_>, items: &mut Vec<Item>, holds_only: bool) -> Vec<Open> {
    let sent = &news.evidence.sent;
    let debts = model.acts.iter().filter_map(|act| Some((act, Debt::of(act)?)));
    let debts: Vec<_> = debts.filter(|&(_, kind)| !holds_only || kind == Debt::Hold).collect();
    let topic = if debts.is_empty() { None } else { topic(model, news) };
    let (mut opened, mut request) = (Vec::<Open>::new(), None);
    for (index, &(act, kind)) in debts.iter().enumerate() {
        let actor = match (kind, &act.kind) {
            (Debt::Question(_), _) | (Debt::Request | Debt::Hold | Debt::Reply, ActKind::Fix { .. }) => {
                Actor::Recipient
            }
            _ => act.actor,
        };
        let held = model.refs_in(act.text).next().filter(|_| kind == Debt::Hold && actor.span().is_none());
        // Whoever holds back their own pull request is the one who waits.
        let is_own =
            held.and_then(|held| news.pulls.get(held.first)).is_some_and(|pull| pull.author.is(&sent.from));
        let owed_by = sent.party(model, if is_own { Actor::Sender } else { actor });
        let named = model.refs_in(act.span).filter(|found| found.kind != RefKind::Issue);
        let numbers = named.flat_map(|found| found.numbers()).take(MAX_TARGETS).collect();
        items.push(Item {
            place: sent.place(act.span),
            kind,
            owed_by: owed_by.clone(),
            numbers,
            settled: None,
        });
        if debts.len() - index > MATCHED_ITEMS {
            continue;
        }
        let clause = model.clauses_of(act).last();
        let mut targets = clause.map(|clause| targets(model, clause, kind)).unwrap_or_default();
        targets.retain(|&number| !news.pulls.is_over(number));
        let follows = opened.last().filter(|_| kind == Debt::Reply).and(request);
        let inherited = follows.and_then(|at: usize| opened[at].targets.first().copied());
        let topic = inherited.or(topic);
        request = if kind == Debt::Request { Some(opened.len()) } else { request };
        let subject = targets.first().copied().or(topic);
        let pull = subject.and_then(|number| news.pulls.get(number));
        let terms = clause.map(|clause| model.terms(clause)).unwrap_or_default();
        opened.push(Open {
            item: items.len() - 1,
            kind,
            sent: sent.clone(),
            owed_by,
            written: label(model, act.text),
            terms,
            paraphrase: None,
            topic,
            awaited: Awaited::of(model, act, sent, subject),
            was_red: pull.is_some_and(|pull| pull.ci() == Some(Ci::Red)),
            targets,
            follows: follows.map(|at| opened[at].item),
            branch: branch(model, act),
            is_disclaimed: false,
            replies_seen: 0,
        });
    }
    add_paraphrases(&mut opened, news);
    opened
}

/// The one live pull request that the message reports on, or else that its headline names.
fn topic(model: &Model<'_>, news: News<'_>) -> Option<u64> {
    let sole = |numbers: &mut dyn Iterator<Item = u64>| {
        let mut live = numbers.filter(|&number| !news.pulls.is_over(number));
        let first = live.next()?;
        live.all(|other| other == first).then_some(first)
    };
    let named = model.refs_in(news.evidence.first_line).filter(|found| found.kind == RefKind::PullRequest);
    sole(&mut news.updates.keys().copied()).or_else(|| sole(&mut named.map(|found| found.first)))
}

/// The pull requests that a phrase acts on. In "the flag from #5" and "the #5 alarm", #5 only says which thing.
fn targets(model: &Model<'_>, clause: &Clause, kind: Debt) -> Vec<u64> {
    if clause.has(Sense::FollowUp) {
        return Vec::new();
    }
    let (words, mut found) = (clause.content(), Vec::new());
    for (at, word) in words.iter().enumerate().filter(|(_, word)| !word.atom.bracketed) {
        let AtomKind::Ref(reference) = word.atom.kind else { continue };
        let is_aside = words[..at].last().is_some_and(|before| before.has(Sense::Aside));
        let precedes_noun = words.get(at + 1).is_some_and(|next| model.is_content_word(&next.atom));
        let describes = precedes_noun && at > 1 && kind != Debt::Reply;
        if reference.kind != RefKind::Issue && !is_aside && !describes {
            found.extend(reference.numbers().take(MAX_TARGETS - found.len()));
        }
    }
    found
}

fn branch(model: &Model<'_>, act: &Act) -> Option<(crate::text::Span, bool)> {
    let mut conditions = model.conditions_of(act).take(MAX_CLAUSES);
    let found = conditions.find(|found| found.is(Keyword::If) || found.is(Keyword::Else))?;
    Some((found.text, found.is(Keyword::Else)))
}

/// Gives each clause of the headline to the item that it is most like, or else to the first request or question.
fn add_paraphrases(opened: &mut [Open], news: News<'_>) {
    let is_headline = |report: &&Report| report.is_prose && report.span == news.evidence.first_line;
    for clause in news.evidence.reports.iter().filter(is_headline).take(MAX_CLAUSES) {
        let likeness = |open: &Open| open.terms.shared_with(&clause.terms);
        let can_be_restated = |open: &&mut Open| matches!(open.kind, Debt::Request | Debt::Question(_));
        if let Some(open) = opened.iter_mut().filter(can_be_restated).rev().max_by_key(|open| likeness(open))
        {
            open.paraphrase.get_or_insert_with(Terms::default).extend(&clause.terms);
        }
    }
}
