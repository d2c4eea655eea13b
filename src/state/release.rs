//! What takes back a request, a hold or a prohibition.

use super::evidence::Evidence;
use super::party::Party;
use super::report::{Report, Role};
use super::settlement::{Rule, Settlement};
use crate::model::Terms;

/// What takes back a statement of `writer`. Only one that `ends_when_replaced` is also ended by a new value.
pub fn withdrawn(
    terms: &Terms,
    writer: &Party,
    ends_when_replaced: bool,
    evidence: &Evidence,
) -> Option<Settlement> {
    let names_it = |report: &&Report| {
        let takes_back = match report.role {
            Role::Withdrawal => true,
            Role::Replacement => ends_when_replaced,
            _ => false,
        };
        takes_back && describes(&report.terms, terms, report.is_prose)
    };
    if !evidence.takes_back || !evidence.sent.from.may_be(writer) {
        return None;
    }
    let report = evidence.touching(terms).filter(names_it).min_by_key(|report| report.is_prose)?;
    Some(Rule::Withdrawn.settles(evidence.place(report.span), !report.is_prose))
}

/// `FIX #12 is red -> WITHDRAWN` takes back a claim, and not a request to merge #12.
pub fn describes(name: &Terms, item: &Terms, is_prose: bool) -> bool {
    let has_verb = item.verb.is_some_and(|verb| name.names(verb));
    let shared = name.shared_with(item).max(usize::from(has_verb));
    let is_same_reference = name.shares_target_with(item);
    let is_elsewhere = !name.targets.is_empty() && !item.targets.is_empty() && !is_same_reference;
    let is_other_act = name.verb.is_some() && item.verb.is_some() && !has_verb && !is_prose;
    let is_enough = match name.things.len() {
        0 => is_same_reference || (has_verb && item.things.is_empty()),
        all if is_prose => shared >= 2 && shared * 2 >= all,
        all => shared * 10 >= all * 6 || (is_same_reference && shared * 2 >= all),
    };
    is_enough && !is_elsewhere && !is_other_act
}
