//! Who owns or touches each file, and where two of them claim one.

use super::authors::PullRef;
use super::conflict::{Conflict, ConflictKind};
use super::news::News;
use super::party::{AgentKey, Party, Place};
use super::paths::{Mention, are_apart, paths, with_folders};
use super::pulls::Pulls;
use super::reassignment::Reassignment;
use super::report::{Report, Role};
use crate::model::{Act, ActKind, Actor, Clause, Correction, Force, Model, Phrase, Slot, Words};
use crate::text::code;
use crate::vocabulary::Sense;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

#[derive(Debug)]
pub struct File {
    pub path: String,
    /// The latest of each agent whose work has not ended, earliest first.
    pub claims: Vec<Claim>,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub who: Party,
    /// `OWN … ONLY`.
    pub is_exclusive: bool,
    /// `OWN`, where `FILES` only says that it is touched.
    pub is_ownership: bool,
    pub place: Place,
    /// Who said so.
    by: Party,
    lines: Option<RangeInclusive<u64>>,
    /// The pull request with whose merge it ends.
    work: Option<PullRef>,
}

#[derive(Clone, Default)]
struct Claims {
    /// The latest `OWN` of each agent, and its latest `FILES`.
    owners: BTreeMap<Option<AgentKey>, Claim>,
    editors: BTreeMap<Option<AgentKey>, Claim>,
    /// Who may change it, by the leave of which agent.
    guests: FxHashSet<(AgentKey, AgentKey)>,
}

#[derive(Clone, Default)]
pub struct Files {
    by_path: BTreeMap<String, Claims>,
    /// The last message in which each agent signed off.
    sign_offs: FxHashMap<AgentKey, usize>,
    moves: FxHashMap<AgentKey, Vec<Reassignment>>,
}

impl Files {
    pub fn add(&mut self, news: News<'_>, moves: &[Reassignment]) {
        let (model, sent) = (news.model, &news.evidence.sent);
        for act in model.acts.iter().filter(|act| act.condition.is_none()) {
            if let ActKind::Own { who: Slot::Filled(who), is_exclusive, .. } = act.kind {
                self.add_ownership(act, who, is_exclusive, news);
            }
            if let ActKind::Fix { old, new: Slot::Filled(new), .. } = act.kind {
                self.correct(act, old, new, news);
            }
        }
        for report in news.evidence.reports.iter().filter(|report| !report.paths.is_empty()) {
            self.add_report(report, news);
        }
        if let Some(agent) = news.evidence.sign_off.and(sent.from.key()) {
            self.sign_offs.insert(agent, sent.index);
        }
        for moved in moves {
            moved
                .from
                .key()
                .into_iter()
                .for_each(|from| self.moves.entry(from).or_default().push(moved.clone()));
        }
    }

    fn add_report(&mut self, report: &Report, news: News<'_>) {
        let sent = &news.evidence.sent;
        let is_released = report.role.is_news() && report.has(Sense::Released) && !report.is_denied();
        let permits = matches!(report.role, Role::Consent | Role::Request)
            || news
                .model
                .act_at(report.span.start)
                .is_some_and(|act| matches!(act.kind, ActKind::Accept { .. }));
        for file in &report.paths {
            if report.role == Role::Edit {
                let claim = Claim::new(report.doer.clone(), file, sent.place(report.span), news);
                self.claims(&file.path).editors.insert(claim.who.key(), claim);
            } else if is_released {
                self.claims(&file.path)
                    .owners
                    .retain(|_, old| !old.who.is(&sent.from) && !old.by.is(&sent.from));
            } else if let Some(host) = sent.from.key().filter(|_| permits) {
                let guests = sent.to.members().iter().filter_map(Party::key);
                self.claims(&file.path).guests.extend(guests.map(|guest| (guest, host)));
            }
        }
    }

    fn claims(&mut self, path: &str) -> &mut Claims {
        self.by_path.entry(path.to_owned()).or_default()
    }

    fn add_ownership(&mut self, act: &Act, who: Actor, is_exclusive: bool, news: News<'_>) {
        let (model, evidence) = (news.model, news.evidence);
        let Some(clause) = model.clauses_of(act).first().filter(|_| who != Actor::Unstated) else { return };
        // `OWN web: x ONLY (was api's)` says that it was another's.
        let is_handed_over = clause.has(Sense::Former)
            || clause.has(Sense::Now)
            || [Sense::HandOver, Sense::Correction]
                .into_iter()
                .any(|cue| evidence.has_cue(cue, act.span, None));
        let owners = evidence.sent.party(model, who);
        for file in paths(model, clause) {
            for owner in owners.members() {
                let claim = Claim::new(owner.clone(), &file, evidence.place(act.span), news);
                let is_exclusive = is_exclusive && owners.members().len() == 1;
                self.own(&file.path, Claim { is_ownership: true, is_exclusive, ..claim }, is_handed_over);
            }
        }
    }

    /// An owner who names another gives the file up. Anyone else must say that it is a hand-over.
    fn own(&mut self, path: &str, new: Claim, is_handed_over: bool) {
        let claims = self.claims(path);
        if new.is_exclusive && is_handed_over {
            claims.owners.retain(|_, old| old.place == new.place);
            claims.editors.clear();
        } else if new.is_exclusive && new.by.key().is_some() {
            claims.owners.remove(&new.by.key());
        }
        claims.owners.insert(new.who.key(), new);
    }

    /// `FIX OWN api: x -> WITHDRAWN` ends that claim, and `-> OWN web: x` passes it on.
    fn correct(&mut self, act: &Act, old: Phrase, new: Correction, news: News<'_>) {
        let (model, sent) = (news.model, &news.evidence.sent);
        let side = model.of_side(old);
        let names_claim =
            side.acts.iter().any(|act| matches!(act.kind, ActKind::Own { .. } | ActKind::Files { .. }));
        if !names_claim && !model.words(old).senses().has(Sense::Ownership) {
            return;
        }
        let heir = match new {
            Correction::Replaced(new) => owner_in(&model.of_side(new), news),
            Correction::Withdrawn(_) => None,
        };
        let former = owner_in(&side, news).unwrap_or_default();
        for file in side
            .clauses()
            .flat_map(|clause| paths(&side, &Clause { force: Force::Ownership, ..clause.clone() }))
        {
            let claims = self.claims(&file.path);
            let is_exclusive = claims.owners.values().any(|old| old.is_exclusive);
            let stands = |old: &Claim| !old.by.may_be(&sent.from) && !old.who.is(&former);
            claims.owners.retain(|_, old| stands(old));
            claims.editors.retain(|_, old| stands(old));
            if let Some(who) = heir.clone() {
                let claim = Claim::new(who, &file, sent.place(act.span), news);
                self.own(&file.path, Claim { is_ownership: true, is_exclusive, ..claim }, true);
            }
        }
    }

    /// The claims that stand, and the conflicts between them.
    pub fn finish(&self, pulls: &Pulls) -> (Vec<File>, Vec<Conflict>) {
        let mut files = Vec::new();
        for (path, claims) in &self.by_path {
            // An owner who goes on changing the file in a further pull request still has it.
            let renewed = |claim: &Claim| {
                let edit = claims
                    .editors
                    .get(&claim.who.key())
                    .filter(|edit| edit.place.message > claim.place.message)?;
                self.standing(&Claim { work: edit.work, ..claim.clone() }, pulls)
            };
            let owners: Vec<Claim> = claims
                .owners
                .values()
                .filter_map(|claim| self.standing(claim, pulls).or_else(|| renewed(claim)))
                .collect();
            let keys: FxHashSet<_> = owners.iter().map(|claim| claim.who.key()).collect();
            let editors = claims.editors.values().filter_map(|claim| self.standing(claim, pulls));
            let mut all: Vec<Claim> =
                editors.filter(|claim| !keys.contains(&claim.who.key())).chain(owners).collect();
            all.sort_by_key(|claim| claim.place);
            files.extend((!all.is_empty()).then(|| File { path: path.clone(), claims: all }));
        }
        let exclusive: FxHashMap<&str, Vec<&Claim>> = files
            .iter()
            .map(|file| (file.path.as_str(), file.claims.iter().filter(|claim| claim.is_exclusive).collect()))
            .collect();
        let mut conflicts = Vec::new();
        for file in &files {
            conflicts
                .extend(file.claims.iter().filter_map(|claim| self.conflict(&file.path, claim, &exclusive)));
        }
        (files, conflicts)
    }

    /// The claim as it stands after any reassignment. None if its work has ended.
    fn standing(&self, claim: &Claim, pulls: &Pulls) -> Option<Claim> {
        let work = claim.work.and_then(|work| pulls.resolve(work));
        if work.is_some_and(|number| pulls.is_over(number)) {
            return None;
        }
        let (mut who, mut since) = (&claim.who, claim.place.message);
        while let Some(moves) = who.key().and_then(|key| self.moves.get(&key)) {
            let later = &moves[moves.partition_point(|moved| moved.message <= since)..];
            let Some(moved) = later.iter().find(|moved| moved.covers(work)) else { break };
            (who, since) = (&moved.to, moved.message);
        }
        let has_left = who.key().and_then(|key| self.sign_offs.get(&key)).is_some_and(|&at| at >= since);
        (!has_left).then(|| Claim { who: who.clone(), ..claim.clone() })
    }

    fn conflict(
        &self,
        path: &str,
        claim: &Claim,
        exclusive: &FxHashMap<&str, Vec<&Claim>>,
    ) -> Option<Conflict> {
        let above = with_folders(path).filter_map(|folder| Some((folder, exclusive.get(folder)?)));
        let mut rivals = above.flat_map(|(folder, owners)| owners.iter().map(move |&owner| (folder, owner)));
        let (_, owner) = rivals.find(|&(folder, owner)| {
            // A folder that is given away later takes in a file that was already another's alone.
            let takes_in = folder != path && claim.is_exclusive && claim.place.message < owner.place.message;
            let is_in_order = takes_in || owner.place.message < claim.place.message;
            is_in_order && owner.excludes(claim) && !self.is_guest(path, claim, owner)
        })?;
        let how = if claim.is_ownership { "is said to own it too" } else { "changes it" };
        let message =
            format!("{} is {}'s alone, and {} {how}.", code(path), owner.who.or(""), claim.who.or(""));
        Some(Conflict::new(ConflictKind::Ownership, message, [owner.place, claim.place]))
    }

    /// Whether its owner, or whoever assigned it, has let the agent change the file.
    fn is_guest(&self, path: &str, claim: &Claim, owner: &Claim) -> bool {
        let Some(guest) = claim.who.key() else { return false };
        let hosts = [&owner.who, &owner.by].map(Party::key);
        let mut leaves =
            with_folders(path).filter_map(|path| self.by_path.get(path)).map(|claims| &claims.guests);
        !claim.is_exclusive
            && leaves.any(|guests| hosts.into_iter().flatten().any(|host| guests.contains(&(guest, host))))
    }
}

impl Claim {
    fn new(who: Party, file: &Mention, place: Place, news: News<'_>) -> Self {
        let (authors, sent) = (&news.pulls.authors, &news.evidence.sent);
        // A message that reports one pull request of the agent's says which its files belong to.
        let work = news.sole_pull_of(&who).map(PullRef::Number).or_else(|| authors.current(&who));
        Self {
            who,
            is_exclusive: false,
            is_ownership: false,
            place,
            by: sent.from.clone(),
            lines: file.lines.clone(),
            work,
        }
    }

    fn excludes(&self, other: &Self) -> bool {
        !self.who.may_be(&other.who) && !are_apart(&self.lines, &other.lines)
    }
}

/// The owner that one side of a `FIX` names.
fn owner_in(side: &Model<'_>, news: News<'_>) -> Option<Party> {
    let ActKind::Own { who: Slot::Filled(who), .. } = side.acts.first()?.kind else { return None };
    Some(news.evidence.sent.party(side, who))
}
