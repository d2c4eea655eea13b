//! Files each item under what a later message must name to bear on it.

use super::authors::PullRef;
use super::item::{Debt, Open};
use super::news::News;
use super::party::{AgentKey, Party, Sent};
use super::report::{Report, Role};
use crate::vocabulary::{Deed, Lemma};

/// Replies after which shared words are more often chance than an answer. An exact answer counts at any time.
pub const RECENT_REPLIES: usize = 24;
/// The rarest things of an item, any of which a withdrawal or a go-ahead may name it by.
const NAMING_THINGS: usize = 3;

/// An end of a message, as a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum End {
    Agent(AgentKey),
    Unnamed,
    /// Everything is filed under this too, for a message whose own end has no name.
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    /// It is recent, and is owed by the first to the second.
    Recent(End, End),
    /// The same for a question with this number, however old.
    Question(End, End, u32),
    Pull(PullRef),
    /// A `DONE` or a `CHK` of its debtor may repeat it.
    Work(End, Lemma),
    /// Its writer may take it back or lift it.
    Said(End, Lemma),
    /// Its debtor is to tell the agent with this name.
    Told(End, Lemma),
    /// The condition with this number governs it.
    Condition(usize),
    Debtor(AgentKey),
    /// It depends on another item of the message with this index.
    Sibling(usize),
}

impl End {
    pub fn of(party: &Party) -> Self {
        party.key().map_or(Self::Unnamed, Self::Agent)
    }

    /// Those under which something that concerns `party` may be filed.
    pub fn matching(party: &Party) -> Vec<Self> {
        let keys: Option<Vec<AgentKey>> = party.members().iter().map(Party::key).collect();
        keys.map_or(vec![Self::Any], |keys| {
            keys.into_iter().map(Self::Agent).chain([Self::Unnamed]).collect()
        })
    }

    /// Those under which to file something that concerns `party`.
    pub fn filing(party: &Party) -> Vec<Self> {
        party.members().iter().map(Self::of).chain([Self::Any]).collect()
    }
}

pub fn keys_of(open: &Open, news: News<'_>) -> Vec<Key> {
    let (debtors, mut keys) = (End::filing(&open.owed_by), Vec::new());
    for &debtor in &debtors {
        for creditor in End::filing(&open.owed_to) {
            keys.push(Key::Recent(debtor, creditor));
            if let Debt::Question(number) = open.kind {
                keys.push(Key::Question(debtor, creditor, number));
            }
        }
        keys.extend(open.addressee.key().map(|addressee| Key::Recent(debtor, End::Agent(addressee))));
        let rarest = news.frequencies.rarest(&open.terms, 1);
        keys.extend(rarest.into_iter().map(|lemma| Key::Work(debtor, lemma)));
        if open.terms.deed() == Some(Deed::Tell) {
            keys.extend(
                open.terms.things.iter().take(open.terms.object).map(|whom| Key::Told(debtor, whom.lemma)),
            );
        }
    }
    let names = news.frequencies.rarest(&open.terms, NAMING_THINGS);
    for writer in End::filing(&open.sent.from) {
        keys.extend(names.iter().map(|&lemma| Key::Said(writer, lemma)));
    }
    let named = open.terms.targets.iter().map(|target| PullRef::Number(target.number));
    keys.extend(named.chain(open.future_target).chain(open.work).map(Key::Pull));
    keys.extend(open.awaited.as_ref().map(|&(_, id)| Key::Condition(id)));
    keys.extend(open.owed_by.key().map(Key::Debtor));
    if open.branch.is_some() || open.awaited().is_some_and(|awaited| awaited.is_answer) {
        keys.push(Key::Sibling(open.sent.index));
    }
    keys
}

/// The keys of all that the message may settle.
pub fn keys_in(news: News<'_>) -> Vec<Key> {
    let (evidence, sent) = (news.evidence, &news.evidence.sent);
    let mut keys: Vec<Key> = routes(sent).into_iter().map(|(from, to)| Key::Recent(from, to)).collect();
    keys.extend(news.pull_refs().into_iter().map(Key::Pull));
    let senders = End::matching(&sent.from);
    for lemma in evidence.lemmas() {
        for report in evidence.naming(lemma).filter(|report| matches!(report.role, Role::Done | Role::Check))
        {
            keys.extend(End::matching(&report.doer).into_iter().map(|doer| Key::Work(doer, lemma)));
        }
        if evidence.naming(lemma).any(may_lift) {
            keys.extend(senders.iter().map(|&sender| Key::Said(sender, lemma)));
        }
    }
    if let Some(name) = evidence.recipient {
        keys.extend(senders.iter().map(|&sender| Key::Told(sender, name)));
    }
    keys.extend(evidence.sign_off.and(sent.from.key()).map(Key::Debtor));
    keys
}

/// The debtors and creditors whose items a message goes back along.
pub fn routes(sent: &Sent) -> Vec<(End, End)> {
    let recipients = End::matching(&sent.to);
    End::matching(&sent.from)
        .into_iter()
        .flat_map(|from| recipients.iter().map(move |&to| (from, to)))
        .collect()
}

fn may_lift(report: &Report) -> bool {
    matches!(report.role, Role::Withdrawal | Role::Replacement | Role::Consent)
}
