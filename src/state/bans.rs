//! The prohibitions in force, and the statements that go against them.

use super::awaited::{Awaited, News};
use super::conflict::{Conflict, ConflictKind};
use super::evidence::{Report, Role};
use super::files::paths;
use super::party::{Party, Place};
use super::release::withdrawn;
use crate::limits::MATCHED_ITEMS;
use crate::model::{Act, ActKind, AtomKind, Model, Terms, Word};
use crate::text::{code, cut};
use crate::vocabulary::{Deed, Keyword, Lemma, Sense};
use std::collections::VecDeque;

struct Ban {
    place: Place,
    written: String,
    by: Party,
    on: Party,
    terms: Terms,
    /// The files that it keeps from being changed.
    files: Vec<Lemma>,
    until: Option<Awaited>,
    breach: Option<(Place, String)>,
}

#[derive(Default)]
pub struct Bans {
    standing: VecDeque<Ban>,
    /// Breaches of prohibitions that have run out since.
    past: Vec<Conflict>,
}

impl Bans {
    pub fn add(&mut self, model: &Model<'_>, news: News<'_>) {
        let (evidence, sent) = (news.evidence, &news.evidence.sent);
        // A prohibition that its writer lifts takes its breach with it, since that is then agreed.
        self.standing.retain(|ban| !ban.is_lifted(news));
        self.standing.retain_mut(|ban| {
            let is_over = ban.until.as_ref().is_some_and(|until| until.met_by(news).is_some());
            self.past.extend(ban.conflict().filter(|_| is_over));
            if ban.breach.is_none() {
                let breach = evidence
                    .touching(&ban.terms)
                    .find_map(|report| Some((report.span, ban.broken_by(report, news)?)));
                ban.breach = breach.map(|(span, how)| (sent.place(span), how));
            }
            !is_over
        });
        let is_plain = |act: &&Act| model.conditions_of(act).take(2).all(|found| found.is(Keyword::Until));
        let bans = model.acts.iter().filter(|act| matches!(act.kind, ActKind::Prohibit(_))).filter(is_plain);
        for act in bans.take(MATCHED_ITEMS) {
            let Some(clause) = model.clauses_of(act).first() else { continue };
            let has_exception = clause.has(Sense::Exception) || clause.has(Sense::Timing);
            let words: Vec<Word> = clause.words.iter().filter(|word| !word.atom.bracketed).copied().collect();
            let files = banned_files(model, act).iter().map(|path| Lemma::of(path)).collect();
            self.standing.extend((!has_exception).then(|| Ban {
                place: sent.place(act.span),
                written: cut(model.written(act.span), 80).into_owned(),
                by: sent.from.clone(),
                on: sent.party(model, act.actor),
                terms: model.terms_of(&words),
                files,
                until: Awaited::of(model, act, sent, None),
                breach: None,
            }));
        }
        while self.standing.len() > MATCHED_ITEMS {
            self.past.extend(self.standing.pop_front().and_then(|ban| ban.conflict()));
        }
    }

    pub fn conflicts(&self) -> impl Iterator<Item = Conflict> {
        self.past.iter().cloned().chain(self.standing.iter().filter_map(Ban::conflict))
    }
}

/// The files that a prohibition keeps from being changed, if that is all that it says.
pub fn banned_files(model: &Model<'_>, act: &Act) -> Vec<String> {
    let is_other_word = |word: &Word| {
        !word.atom.bracketed
            && word.atom.kind == AtomKind::Word
            && word.entry.class.is_none()
            && !word.has(Sense::Edit)
    };
    let files = paths(model, act.text);
    if files.is_empty() || model.clauses_of(act).iter().flat_map(|clause| &clause.words).any(is_other_word) {
        return Vec::new();
    }
    files.into_iter().map(|file| file.path).collect()
}

impl Ban {
    fn is_lifted(&self, news: News<'_>) -> bool {
        let evidence = news.evidence;
        let permits = |report: &Report| {
            // To have a change reverted is not to allow it.
            let undoes = report.terms.deed() == Some(Deed::Remove) && !self.files.is_empty();
            matches!(report.role, Role::Consent | Role::Request) && !report.is_denied() && !undoes
        };
        let is_permitted =
            || evidence.touching(&self.terms).any(|report| permits(report) && self.is_named_by(report));
        withdrawn(&self.terms, &self.by, true, evidence).is_some()
            || (evidence.sent.from.may_be(&self.by) && evidence.sent.to.may_be(&self.on) && is_permitted())
    }

    fn is_named_by(&self, report: &Report) -> bool {
        if !self.files.is_empty() {
            return report.terms.things.iter().any(|thing| self.files.contains(&thing.lemma));
        }
        let has_verb = self.terms.verb.is_none_or(|verb| report.terms.names(verb));
        let (shared, all) = (self.terms.shared_with(&report.terms), self.terms.things.len());
        let is_same_reference = self.terms.targets.is_empty() || self.terms.shares_target_with(&report.terms);
        has_verb && is_same_reference && shared * 4 >= all * 3 && (all > 0 || self.terms.verb.is_some())
    }

    /// How the report goes against it, if it does.
    fn broken_by(&self, report: &Report, news: News<'_>) -> Option<String> {
        let sent = &news.evidence.sent;
        let is_change =
            self.files.is_empty() || matches!(report.terms.deed(), None | Some(Deed::Make | Deed::Remove));
        if !is_change || report.is_denied() || report.has(Sense::Unchanged) || !self.is_named_by(report) {
            return None;
        }
        match report.role {
            Role::Done if report.doer.is(&self.on) => Some("reports doing it".to_owned()),
            Role::Edit if report.doer.is(&self.on) && !self.files.is_empty() => {
                Some("lists it among its files".to_owned())
            }
            Role::Request | Role::Consent if sent.to.is(&self.on) && !sent.from.may_be(&self.by) => {
                Some(format!("is told to by {}", sent.from.or("another")))
            }
            _ => None,
        }
    }

    fn conflict(&self) -> Option<Conflict> {
        let (place, how) = self.breach.as_ref()?;
        let (by, on) = (self.by.or("Someone"), self.on.or("the recipient"));
        let message = format!("{by} said {}, and {on} {how}.", code(&self.written));
        Some(Conflict::new(ConflictKind::Prohibition, message, [self.place, *place]))
    }
}
