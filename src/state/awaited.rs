//! The condition of a hold, a prohibition or a request, and whether it has come true.

use super::evidence::{Evidence, Report, Role};
use super::party::Sent;
use super::pulls::{Pulls, Updates};
use super::settlement::{Rule, Settlement};
use crate::model::{Act, Atom, AtomKind, Match, Model, Terms, Thing, Word, compare};
use crate::text::{Span, cut};
use crate::vocabulary::{Ci, Keyword, Sense, Status};
use jiff::{SignedDuration, Timestamp, civil::Time, tz::TimeZone};

/// Conditions round an act, and words of one, that are read. Many acts can share one long condition.
const MAX_DEPTH: usize = 12;
const MAX_WORDS: usize = 48;

pub struct Awaited {
    pub written: String,
    pub terms: Terms,
    /// What it needs of the pull requests in `numbers`.
    pub need: Option<Need>,
    pub numbers: Vec<u64>,
    /// Whether it asks for more than that.
    has_more: bool,
    time: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Green,
    Ready,
    Merge,
}

/// The news of one message, with what is known after it.
#[derive(Clone, Copy)]
pub struct News<'n> {
    pub evidence: &'n Evidence,
    pub updates: &'n Updates,
    pub pulls: &'n Pulls,
}

impl Awaited {
    /// The innermost `UNTIL` or `WHEN` of an act. `subject` is the pull request that it is about, if it names none.
    pub fn of(model: &Model<'_>, act: &Act, sent: &Sent, subject: Option<u64>) -> Option<Self> {
        let mut conditions = model.conditions_of(act).take(MAX_DEPTH);
        let condition = conditions.find(|found| found.is(Keyword::Until) || found.is(Keyword::When))?;
        let clause = model.condition_clause(condition);
        let all = clause.map_or(&[][..], |clause| &clause.words);
        let words = &all[..all.len().min(MAX_WORDS)];
        let mut terms = model.terms_of(words);
        terms.is_denied = clause.is_some_and(|clause| clause.is_denied());
        let others: Vec<Word> = words
            .iter()
            .filter(|word| Need::of(word).is_none() && !word.has(Sense::Checks))
            .copied()
            .collect();
        let has_more = words.len() < all.len() || !model.terms_of(&others).things.is_empty();
        let mut numbers: Vec<u64> = terms.pull_requests().collect();
        let need = words.iter().filter_map(Need::of).max().filter(|_| !has_more || !numbers.is_empty());
        numbers.extend(subject.filter(|_| numbers.is_empty() && need.is_some()));
        let written = label(model, condition.text);
        Some(Self { written, terms, need, numbers, has_more, time: deadline(model, words, sent) })
    }

    /// The pull requests whose merge it waits for.
    pub fn merges(&self) -> &[u64] {
        if self.need == Some(Need::Merge) { &self.numbers } else { &[] }
    }

    /// Whether it waits for the thing that `held` names.
    pub fn names(&self, held: &Terms) -> bool {
        let shared = held.shared_with(&self.terms);
        self.need != Some(Need::Green)
            && shared > 0
            && shared * 10 >= held.things.len() * 6
            && (shared > 1 || held.things.len() == 1)
    }

    /// Whether what is known of pull requests shows that it has not come true.
    pub fn is_unmet(&self, news: News<'_>) -> bool {
        self.need.is_some_and(|need| match &self.numbers[..] {
            [] => !news.updates.keys().take(MAX_WORDS).any(|&number| need.holds(number, news)),
            numbers => !numbers.iter().all(|&number| need.holds(number, news)),
        })
    }

    /// What shows, in this message, that it has come true.
    pub fn met_by(&self, news: News<'_>) -> Option<Settlement> {
        let evidence = news.evidence;
        if let Some(time) = self.time {
            return (evidence.sent.at? >= time)
                .then(|| Rule::ConditionMet.certainly(evidence.place(evidence.first_line)));
        }
        if self.need.is_some() && !self.numbers.is_empty() {
            let update = self.numbers.iter().find_map(|number| news.updates.get(number))?;
            let by = evidence.place(update.span);
            return (!self.is_unmet(news)).then_some(Rule::ConditionMet.settles(by, !self.has_more));
        }
        let is_against = |report: &Report| {
            report.role == Role::Pending
                || (report.role.is_news() && report.has(Sense::Failure))
                || compare(&self.terms, &report.terms) == Match::Opposed
        };
        let is_for = |report: &Report| {
            (report.role.is_news() || report.role == Role::Consent)
                && !is_against(report)
                && !report.has(Sense::Unchanged)
        };
        let mut found = evidence.overlap(&self.terms, is_for);
        let against = evidence.overlap(&self.terms, is_against);
        let is_named = |thing: &&Thing| evidence.sender.is_some_and(|name| thing.is_known_as(name));
        found.matched += usize::from(found.matched > 0) * self.terms.things.iter().filter(is_named).count();
        let is_met = found.is_strong() && found.covers(60) && against.matched * 2 <= found.matched.min(2);
        found.best.filter(|_| is_met).map(|report| Rule::ConditionMet.probably(evidence.place(report.span)))
    }
}

/// A phrase as a graph or a conflict shows it.
pub fn label(model: &Model<'_>, phrase: Span) -> String {
    cut(model.written(phrase), 60).into_owned()
}

impl Need {
    fn of(word: &Word) -> Option<Self> {
        let needs = [(Sense::Merges, Self::Merge), (Sense::Ready, Self::Ready), (Sense::Green, Self::Green)];
        let (_, need) = needs.into_iter().find(|&(sense, _)| word.has(sense) && !word.is_negated)?;
        Some(need)
    }

    fn holds(self, number: u64, news: News<'_>) -> bool {
        let is_green =
            || matches!(news.pulls.get(number).and_then(|pull| pull.ci()), Some(Ci::Green | Ci::None));
        news.pulls.is(number, Status::Merged)
            || match self {
                Self::Green => is_green(),
                Self::Ready => news.updates.get(&number).is_some_and(|update| update.is_ready),
                Self::Merge => false,
            }
    }
}

/// The next time after the message at which the clock shows `UNTIL 10:00Z`.
fn deadline(model: &Model<'_>, words: &[Word], sent: &Sent) -> Option<Timestamp> {
    let [Word { atom: Atom { kind: AtomKind::Time, span, .. }, .. }] = words else { return None };
    let time: Time = format!("{:0>5}", model.written(*span).trim_end_matches('Z')).parse().ok()?;
    let same_day =
        TimeZone::UTC.to_timestamp(TimeZone::UTC.to_datetime(sent.at?).date().to_datetime(time)).ok()?;
    if Some(same_day) > sent.at {
        Some(same_day)
    } else {
        same_day.checked_add(SignedDuration::from_hours(24)).ok()
    }
}
