//! Who owns or touches each file, and where two of them claim one.

use super::conflict::{Conflict, ConflictKind};
use super::evidence::Evidence;
use super::party::{Party, Place};
use crate::dictionary::{Expander, Kind};
use crate::model::{Act, ActKind, Actor, AtomKind, Correction, FileChange, Model, Phrase, Slot, Words};
use crate::text::{Span, code};
use crate::vocabulary::{Sense, is_path};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Agents whose claims on one file are kept.
const MAX_CLAIMS: usize = 64;
/// Bytes of a path. Each folder above a file is looked up.
const MAX_PATH_BYTES: usize = 400;

#[derive(Debug)]
pub struct File {
    pub path: String,
    /// The latest of each agent.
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
    /// Whether the owner of the file, or whoever assigned it, has agreed.
    is_permitted: bool,
}

pub struct Mention {
    pub path: String,
    lines: Option<RangeInclusive<u64>>,
}

#[derive(Default)]
pub struct Files {
    claims: BTreeMap<String, Vec<Claim>>,
    /// Who may change a file that is another's.
    guests: BTreeMap<String, Vec<Party>>,
}

/// The files and folders that a phrase lists, spelled out.
pub fn paths(model: &Model<'_>, phrase: Phrase) -> Vec<Mention> {
    let mut found: Vec<Mention> = Vec::new();
    for atom in model.atoms(phrase).iter().filter(|atom| !atom.bracketed) {
        let path = match (atom.kind, model.alias_of(atom)) {
            (AtomKind::Lines(lines), _) => {
                let written = model.written(lines.line);
                let (first, last) = written.split_once(['-', '–']).unwrap_or((written, written));
                if let Some(file) = found.last_mut() {
                    file.lines = first.parse().ok().zip(last.parse().ok()).map(|(first, last)| first..=last);
                }
                continue;
            }
            (_, Some(used)) if used.definition.is_value && used.definition.kind() != Kind::Rule => {
                Expander::read_briefly(model.scope(), model.text(), used)
            }
            (AtomKind::Path | AtomKind::Code | AtomKind::Word, _) => model.written(atom.span).to_owned(),
            _ => continue,
        };
        let path = path.trim_matches('`').trim_start_matches("./").trim_end_matches('*');
        let is_file =
            path.len() <= MAX_PATH_BYTES && !path.contains(' ') && (is_path(path) || path.ends_with('/'));
        found.extend(is_file.then(|| Mention { path: path.to_owned(), lines: None }));
    }
    found
}

impl Files {
    pub fn add(&mut self, model: &Model<'_>, evidence: &Evidence) {
        let sent = &evidence.sent;
        for act in model.acts.iter().filter(|act| act.condition.is_none()) {
            let claim = |who, is_ownership, is_exclusive| Claim {
                who,
                is_exclusive,
                is_ownership,
                place: sent.place(act.span),
                by: sent.from.clone(),
                lines: None,
                is_permitted: false,
            };
            match &act.kind {
                &ActKind::Own { who: Slot::Filled(who), what, is_exclusive } if who != Actor::Unstated => {
                    let is_handed_over = [Sense::HandOver, Sense::Correction]
                        .into_iter()
                        .any(|cue| evidence.has_cue(cue, act.span, None))
                        || says_it_was_anothers(model, act);
                    let members = model.members(who);
                    for (file, &member) in paths(model, what)
                        .iter()
                        .flat_map(|file| members.iter().take(8).map(move |member| (file, member)))
                    {
                        let new = claim(sent.party(model, member), true, is_exclusive && members.len() == 1);
                        self.own(file, new, is_handed_over);
                    }
                }
                ActKind::Files { groups, .. } => {
                    let changed = groups.iter().filter(|(change, _)| *change != FileChange::Untouched);
                    for file in changed.flat_map(|&(_, files)| paths(model, files)) {
                        self.touch(&file, claim(sent.party(model, act.actor), false, false));
                    }
                }
                &ActKind::Fix { old, new: Slot::Filled(new), .. } => {
                    self.correct(model, old, new, claim(sent.from.clone(), true, false), evidence)
                }
                ActKind::Go(_) | ActKind::Request(_) | ActKind::Accept { .. } => {
                    paths(model, act.text)
                        .iter()
                        .for_each(|file| self.permit(&file.path, &sent.from, &sent.to));
                }
                _ => {}
            }
        }
    }

    /// An owner who names another gives the file up. Anyone else must say that it is a hand-over.
    fn own(&mut self, file: &Mention, new: Claim, is_handed_over: bool) {
        let claims = self.claims.entry(file.path.clone()).or_default();
        let is_replaced = |old: &Claim| {
            old.who.is(&new.who)
                || (new.is_exclusive && old.place != new.place && (is_handed_over || old.who.is(&new.by)))
        };
        claims.retain(|old| !is_replaced(old));
        claims.extend((claims.len() < MAX_CLAIMS).then(|| Claim { lines: file.lines.clone(), ..new }));
    }

    fn touch(&mut self, file: &Mention, new: Claim) {
        let is_guest =
            |path| self.guests.get(path).is_some_and(|guests| guests.iter().any(|guest| guest.is(&new.who)));
        let is_permitted = with_folders(&file.path).any(is_guest);
        let claims = self.claims.entry(file.path.clone()).or_default();
        claims.retain(|old| old.is_ownership || !old.who.may_be(&new.who));
        if claims.len() < MAX_CLAIMS && !claims.iter().any(|old| old.who.is(&new.who)) {
            claims.push(Claim { lines: file.lines.clone(), is_permitted, ..new });
        }
    }

    /// `FIX OWN api: x -> WITHDRAWN` ends that claim, and `-> OWN web: x` passes it on.
    fn correct(
        &mut self,
        model: &Model<'_>,
        old: Phrase,
        new: Correction,
        claim: Claim,
        evidence: &Evidence,
    ) {
        let side = model.of_side(old);
        let (whole, written) = (Span::whole(side.text()), side.text());
        let files = paths(&side, whole);
        let names_claim =
            side.acts.iter().any(|act| matches!(act.kind, ActKind::Own { .. } | ActKind::Files { .. }));
        let is_about_claims = names_claim || model.words(old).senses().has(Sense::Ownership);
        let heir = match new {
            Correction::Replaced(new) => heir(&model.of_side(new), evidence),
            Correction::Withdrawn(_) => None,
        };
        for file in files.iter().filter(|_| is_about_claims) {
            let Some(claims) = self.claims.get_mut(&file.path) else { continue };
            let is_exclusive = claims.iter().any(|old| old.is_exclusive);
            claims.retain(|old| {
                !old.by.may_be(&claim.by) && !old.who.name().is_some_and(|name| written.contains(name))
            });
            if let Some(who) = heir.clone() {
                self.own(file, Claim { who, is_exclusive, ..claim.clone() }, true);
            }
        }
    }

    /// Its owner, or whoever assigned it, lets `guest` change a file.
    fn permit(&mut self, path: &str, by: &Party, guest: &Party) {
        let has_say = |claim: &Claim| claim.is_exclusive && (claim.who.is(by) || claim.by.is(by));
        if with_folders(path).filter_map(|path| self.claims.get(path)).flatten().any(has_say) {
            let guests = self.guests.entry(path.to_owned()).or_default();
            guests.extend((guests.len() < MAX_CLAIMS).then(|| guest.clone()));
            let own = self.claims.get_mut(path).into_iter().flatten().filter(|claim| claim.who.is(guest));
            own.for_each(|claim| claim.is_permitted = true);
        }
    }

    pub fn conflicts(&self) -> impl Iterator<Item = Conflict> {
        self.claims.iter().flat_map(move |(path, claims)| {
            claims.iter().filter(|claim| !claim.is_permitted).filter_map(move |later| {
                let mut owners = with_folders(path).filter_map(|path| self.claims.get(path)).flatten();
                let owner = owners.find(|owner| owner.excludes(later))?;
                let how = if later.is_ownership { "is said to own it too" } else { "changes it" };
                let message = format!(
                    "{} is {}'s alone, and {} {how}.",
                    code(path),
                    owner.who.or(""),
                    later.who.or("")
                );
                Some(Conflict::new(ConflictKind::Ownership, message, [owner.place, later.place]))
            })
        })
    }

    pub fn into_list(self) -> Vec<File> {
        let listed = self.claims.into_iter().filter(|(_, claims)| !claims.is_empty());
        listed.map(|(path, claims)| File { path, claims }).collect()
    }
}

impl Claim {
    fn excludes(&self, later: &Self) -> bool {
        let is_apart = self
            .lines
            .as_ref()
            .zip(later.lines.as_ref())
            .is_some_and(|(a, b)| a.end() < b.start() || b.end() < a.start());
        self.is_exclusive
            && self.place.message < later.place.message
            && !self.who.may_be(&later.who)
            && !is_apart
    }
}

/// `a/b.rs`, then `a/`.
fn with_folders(path: &str) -> impl Iterator<Item = &str> {
    let folders =
        path.trim_end_matches('/').match_indices('/').flat_map(|(at, _)| [&path[..at], &path[..=at]]);
    [path].into_iter().chain(folders)
}

/// `OWN web: x ONLY (was api's)`.
fn says_it_was_anothers(model: &Model<'_>, act: &Act) -> bool {
    model.clauses_of(act).iter().any(|clause| clause.has(Sense::Former) || clause.has(Sense::Now))
}

/// The owner that the new side of a `FIX` names.
fn heir(new: &Model<'_>, evidence: &Evidence) -> Option<Party> {
    match new.acts.first()?.kind {
        ActKind::Own { who: Slot::Filled(who), .. } => Some(evidence.sent.party(new, who)),
        _ => None,
    }
}
