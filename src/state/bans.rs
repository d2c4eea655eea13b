//! The prohibitions in force, and the statements that go against them.

use super::agents::Caution;
use super::authors::PullRef;
use super::awaited::Awaited;
use super::conditions::Conditions;
use super::conflict::{Conflict, ConflictKind};
use super::filing::End;
use super::index::Index;
use super::news::News;
use super::party::{Party, Place};
use super::paths::{Mention, paths, with_folders};
use super::pull::Moment;
use super::pulls::Pulls;
use super::release::withdrawn;
use super::report::{Report, Role};
use crate::limits::TRACKED_ITEMS;
use crate::model::{Act, ActKind, AtomKind, Clause, Model, Terms, Word};
use crate::text::{code, cut};
use crate::vocabulary::{Deed, Keyword, Lemma, Sense, Tense};
use std::sync::Arc;

/// The rarest things of a prohibition, any of which brings it up.
const WATCHED_THINGS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    /// A word or a path, and the agent who gave or got the prohibition.
    Name(End, Lemma),
    Pull(PullRef),
}

#[derive(Clone)]
struct Ban {
    place: Place,
    written: String,
    by: Party,
    on: Party,
    terms: Terms,
    /// The files that it keeps from being changed.
    files: Vec<Mention>,
    /// Its end, and the number by which that is watched.
    until: Option<(Arc<Awaited>, usize)>,
    is_lifted: bool,
    breach: Option<(Place, Moment, String)>,
}

#[derive(Clone, Default)]
pub struct Bans {
    all: Vec<Ban>,
    index: Index<Key>,
    is_full: bool,
}

impl Bans {
    pub fn add(&mut self, news: News<'_>, conditions: &mut Conditions) {
        let keys = if self.all.is_empty() { Vec::new() } else { keys_in(news) };
        for id in self.index.look_up(keys, |_, id| self.all[id].is_in_force(conditions)) {
            let ban = &mut self.all[id];
            // A prohibition that its writer lifts takes its breach with it, since that is then agreed.
            ban.is_lifted = ban.is_lifted_by(news);
            ban.breach = ban.breach.take().or_else(|| ban.broken_by(news));
        }
        for act in news.model.acts.iter().filter(|act| matches!(act.kind, ActKind::Prohibit(_))) {
            self.is_full |= self.all.len() == TRACKED_ITEMS;
            if self.is_full {
                return;
            }
            if let Some(ban) = Ban::of(act, news, conditions) {
                self.index.file(ban.keys(news), self.all.len());
                self.all.push(ban);
            }
        }
    }

    pub fn standing(&self, conditions: &Conditions) -> Vec<Caution> {
        let caution = |ban: &Ban| {
            let blocks = ban.terms.pull_requests().filter(|_| ban.is_on_merge()).collect();
            Caution { place: ban.place, is_ban: true, concerns: ban.on.clone(), blocks }
        };
        self.all.iter().filter(|ban| ban.is_in_force(conditions)).map(caution).collect()
    }

    pub fn is_cut(&self) -> bool {
        self.is_full || self.index.is_cut
    }

    pub fn conflicts<'a>(&'a self, pulls: &'a Pulls) -> impl Iterator<Item = Conflict> {
        self.all.iter().filter(|ban| !ban.is_lifted).filter_map(|ban| ban.conflict(pulls))
    }
}

fn keys_in(news: News<'_>) -> Vec<Key> {
    let (evidence, mut keys) = (news.evidence, Vec::new());
    for report in evidence.reports.iter().filter(|report| bears_on_bans(report)) {
        let agent = if report.role.is_news() { &report.doer } else { &evidence.sent.from };
        let mut ends = End::matching(agent);
        ends.extend(End::matching(&evidence.sent.to).into_iter().filter(|_| !report.role.is_news()));
        let folders = report.paths.iter().flat_map(|file| with_folders(&file.path)).map(Lemma::of);
        for name in report.terms.lemmas().chain(folders) {
            keys.extend(ends.iter().map(|&end| Key::Name(end, name)));
        }
    }
    keys.extend(news.pull_refs().into_iter().map(Key::Pull));
    keys
}

fn bears_on_bans(report: &Report) -> bool {
    use Role::{Consent, Done, Edit, Replacement, Request, Withdrawal};
    matches!(report.role, Done | Edit | Request | Consent | Withdrawal | Replacement)
}

/// The words of a prohibition, and those after a "before" or "until" that ends it.
fn divided(clause: &Clause) -> (&[Word], Option<&[Word]>) {
    let is_end =
        |word: &Word| word.has(Sense::Deadline) && (word.has(Sense::Timing) || word.has(Sense::Condition));
    match clause.words.iter().position(|word| is_end(word) && !word.atom.bracketed) {
        Some(at) => (&clause.words[..at], Some(&clause.words[at + 1..])),
        None => (&clause.words, None),
    }
}

/// The files that a prohibition keeps from being changed, if that is all that it says.
pub fn banned_files(model: &Model<'_>, act: &Act) -> Vec<Mention> {
    let Some(clause) = model.clauses_of(act).first() else { return Vec::new() };
    let own = Clause { words: divided(clause).0.to_vec(), ..clause.clone() };
    let says_more = |word: &Word| {
        let is_content = word.atom.kind == AtomKind::Word && word.entry.class.is_none();
        // `NO regenerating or editing x`.
        let is_edit =
            word.has(Sense::Edit) || (clause.has(Sense::Edit) && word.entry.is_in_tense(Tense::Gerund));
        is_content && !word.atom.bracketed && !is_edit && !model.written(word.span()).contains('/')
    };
    if own.words.iter().any(says_more) { Vec::new() } else { paths(model, &own) }
}

impl Ban {
    /// None for one with a condition or an exception, which a breach could not be told from.
    fn of(act: &Act, news: News<'_>, conditions: &mut Conditions) -> Option<Self> {
        let (model, sent) = (news.model, &news.evidence.sent);
        let (own, end) = divided(model.clauses_of(act).first()?);
        let words: Vec<Word> = own.iter().filter(|word| !word.atom.bracketed).copied().collect();
        // What follows a comma may say what to do in its place.
        let forbidden = words.split(|word| word.is(',')).next().unwrap_or_default();
        let is_qualified = words.iter().any(|word| word.has(Sense::Exception) || word.has(Sense::Timing));
        if is_qualified || !model.conditions_of(act).take(2).all(|found| found.is(Keyword::Until)) {
            return None;
        }
        let until =
            end.map(|end| Awaited::of_words(end, None, news)).or_else(|| Awaited::of(act, None, news));
        Some(Self {
            place: sent.place(act.span),
            written: cut(model.written(act.span), 80).into_owned(),
            by: sent.from.clone(),
            on: sent.party(model, act.actor),
            terms: model.terms_of(forbidden),
            files: banned_files(model, act),
            until: until.map(Arc::new).map(|until| (Arc::clone(&until), conditions.watch(&until, news))),
            is_lifted: false,
            breach: None,
        })
    }

    fn is_in_force(&self, conditions: &Conditions) -> bool {
        !self.is_lifted && self.until.as_ref().is_none_or(|&(_, id)| conditions.met(id).is_none())
    }

    fn keys(&self, news: News<'_>) -> Vec<Key> {
        let mut names = news.frequencies.rarest(&self.terms, WATCHED_THINGS);
        names.extend(self.files.iter().map(|file| Lemma::of(&file.path)));
        let ends = End::filing(&self.on).into_iter().chain(End::filing(&self.by));
        let by_name = ends.flat_map(|end| names.iter().map(move |&name| Key::Name(end, name)));
        by_name.chain(self.terms.pull_requests().map(|number| Key::Pull(PullRef::Number(number)))).collect()
    }

    /// The reports that may name what it forbids.
    fn reports<'n>(&self, news: News<'n>) -> Vec<&'n Report> {
        if self.files.is_empty() {
            return news.evidence.touching(&self.terms).collect();
        }
        self.files.iter().flat_map(|file| news.evidence.under(&file.path)).collect()
    }

    fn is_lifted_by(&self, news: News<'_>) -> bool {
        let sent = &news.evidence.sent;
        if withdrawn(&self.terms, &self.by, true, news.evidence).is_some() {
            return true;
        }
        let permits = |report: &Report| {
            // To have a change reverted is not to allow it.
            let undoes = report.terms.deed() == Some(Deed::Remove) && !self.files.is_empty();
            matches!(report.role, Role::Consent | Role::Request) && !report.is_denied() && !undoes
        };
        let is_to_them = sent.from.may_be(&self.by) && sent.to.may_be(&self.on);
        is_to_them
            && self
                .reports(news)
                .into_iter()
                .any(|report| permits(report) && is_change(report, self) && self.is_named_by(report))
    }

    fn is_named_by(&self, report: &Report) -> bool {
        if !self.files.is_empty() {
            return report.paths.iter().any(|path| self.files.iter().any(|file| file.covers(path)));
        }
        let has_verb = self.terms.verb.is_none_or(|verb| report.terms.names(verb));
        let (shared, all) = (self.terms.shared_with(&report.terms), self.terms.things.len());
        let is_same_reference = self.terms.targets.is_empty() || self.terms.shares_target_with(&report.terms);
        has_verb && is_same_reference && shared * 4 >= all * 3 && (all > 0 || self.terms.verb.is_some())
    }

    /// The statement that goes against it, when that happened, and how.
    fn broken_by(&self, news: News<'_>) -> Option<(Place, Moment, String)> {
        let sent = &news.evidence.sent;
        let by_report = self.reports(news).into_iter().find_map(|report| {
            Some((
                sent.place(report.span),
                Moment { message: sent.index, at: sent.at },
                self.offence(report, news)?,
            ))
        });
        by_report.or_else(|| self.broken_by_merge(news))
    }

    /// Whether it forbids a pull request's merge, and not merging the base into it.
    fn is_on_merge(&self) -> bool {
        self.terms.cues.has(Sense::Merge) && !self.terms.cues.has(Sense::Base)
    }

    /// `NO merge of #8 before #7` is broken by that merge, whoever makes it.
    fn broken_by_merge(&self, news: News<'_>) -> Option<(Place, Moment, String)> {
        if !self.is_on_merge() || self.until.is_none() {
            return None;
        }
        let (number, update) = self.terms.pull_requests().find_map(|number| {
            Some((number, news.updates.get(&number).filter(|update| update.has_landed)?))
        })?;
        let moment = Moment { message: news.evidence.sent.index, at: news.pulls.get(number)?.merged_at };
        Some((news.evidence.place(update.span), moment, format!("#{number} was merged before that")))
    }

    fn offence(&self, report: &Report, news: News<'_>) -> Option<String> {
        let (sent, on) = (&news.evidence.sent, self.on.or("the recipient"));
        if !is_change(report, self)
            || report.is_denied()
            || report.has(Sense::Unchanged)
            || !self.is_named_by(report)
        {
            return None;
        }
        match report.role {
            Role::Done if report.doer.is(&self.on) => {
                Some(format!("{} reports doing it", report.doer.or(on)))
            }
            Role::Edit if report.doer.is(&self.on) && !self.files.is_empty() => {
                Some(format!("{} lists it among its files", report.doer.or(on)))
            }
            Role::Request | Role::Consent if sent.to.is(&self.on) && !sent.from.may_be(&self.by) => {
                Some(format!("{on} is told to by {}", sent.from.or("another")))
            }
            _ => None,
        }
    }

    fn conflict(&self, pulls: &Pulls) -> Option<Conflict> {
        let (place, moment, how) = self.breach.as_ref()?;
        // The merge that ends it may have come first, and been reported later.
        let merges = self.until.as_ref().map_or(&[][..], |(until, _)| until.merges());
        if !merges.is_empty() && !merges.iter().any(|&pull| pulls.was_live_at(pull, *moment)) {
            return None;
        }
        let message = format!("{} said {}, and {how}.", self.by.or("Someone"), code(&self.written));
        Some(Conflict::new(ConflictKind::Prohibition, message, [self.place, *place]))
    }
}

/// To read or test a file that must not be changed breaks nothing.
fn is_change(report: &Report, ban: &Ban) -> bool {
    ban.files.is_empty() || report.terms.may_be_change()
}
