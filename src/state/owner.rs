//! What waits for the owner, and what brings the owner's word back.

use super::debts::Asked;
use super::item::{Debt, Open};
use super::news::News;
use super::report::{Report, Role};
use super::settlement::{Rule, Settlement};
use crate::model::{Act, Actor, AtomKind, Clause, Terms};
use crate::vocabulary::{Deed, OWNER, Sense, look_up};

/// Whether it is to be told to the owner, is put to the owner, or waits until the owner acts.
pub fn is_for_owner(asked: &Asked<'_>, open: &Open) -> bool {
    let is_addressed = match open.kind {
        Debt::Question(_) => asked.clause.is_some_and(|clause| clause.has(Sense::Owner)),
        Debt::Request | Debt::Commitment => names_owner(asked),
        Debt::Reply | Debt::Hold => false,
    };
    let waits = open.awaited().is_some_and(|awaited| awaited.terms.cues.has(Sense::Owner));
    is_addressed || (waits && open.kind != Debt::Reply) || open.owed_by.is_owner()
}

/// In "add a picture, so the owner can compare", the owner is only the reason.
fn names_owner(asked: &Asked<'_>) -> bool {
    let words = asked.clause.map_or(&[][..], Clause::content).iter();
    words.take_while(|word| !word.is(',') && !word.has(Sense::Remark)).any(|word| word.has(Sense::Owner))
}

/// "Hand it to the owner", "pass #5 to the owner".
pub fn is_hand_in(asked: &Asked<'_>) -> bool {
    let object = asked.clause.and_then(|clause| clause.content().get(1));
    let is_pull = object
        .is_some_and(|object| matches!(object.atom.kind, AtomKind::Ref(_)) || object.has(Sense::Subject));
    is_pull && names_owner(asked)
}

/// Whether whoever was asked says that they take the question to the owner.
pub fn is_passed_to_owner(open: &Open, news: News<'_>) -> bool {
    if !matches!(open.kind, Debt::Question(_)) || !open.is_answered_by(&news.evidence.sent) {
        return false;
    }
    let passes_on = |report: &Report| {
        report.has(Sense::Owner) && (report.role == Role::Pending || report.terms.deed() == Some(Deed::Tell))
    };
    let found = news.evidence.overlap(&open.terms, passes_on);
    let is_the_only_one = open.is_main && open.replies_seen == 0;
    found.matched > usize::from(open.terms.cues.has(Sense::Owner)) || (is_the_only_one && found.matched > 0)
}

/// A statement `by=owner` to whoever waits, in a message that names all that the owner was to be asked about.
pub fn owner_decided(open: &Open, news: News<'_>) -> Option<Settlement> {
    let (evidence, sent) = (news.evidence, &news.evidence.sent);
    let is_asked = matches!(open.kind, Debt::Question(_)) || open.terms.cues.has(Sense::Asking);
    if !is_asked || !open.is_answered_by(sent) {
        return None;
    }
    let is_owners = |act: &Act| {
        let author = act.authority.map(|authority| authority.who).or(act.reported_by);
        matches!(author, Some(Actor::Owner(_))) && act.condition.is_none()
    };
    let decides = |report: &Report| {
        let is_from_owner =
            sent.from.is_owner() || news.model.act_at(report.span.start).is_some_and(is_owners);
        is_from_owner && report.role != Role::Pending
    };
    let found = evidence.overlap(&matter(&open.terms), decides);
    let report = found.best.filter(|_| found.covers(100))?;
    Some(Rule::OwnerDecided.certainly(evidence.place(report.span)))
}

/// Its things, less the owner and the asking.
fn matter(terms: &Terms) -> Terms {
    let mut matter = terms.clone();
    matter.things.retain(|thing| !thing.is_means && Some(thing.lemma) != look_up(OWNER).lemma);
    matter.object = matter.things.len();
    matter
}
