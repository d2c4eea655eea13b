//! The condition of a hold, a prohibition or a request, and whether it has come true.

use super::evidence::{Evidence, Report, Role, Settlement};
use super::party::Sent;
use super::pulls::{Pulls, Updates};
use super::terms::{Lexicon, Terms};
use crate::model::{Act, Atom, AtomKind, Model};
use crate::text::{Span, cut};
use crate::vocabulary::{Ci, Keyword, Status};
use jiff::{SignedDuration, Timestamp, civil::Time, tz::TimeZone};

/// Conditions round an act, and tokens of one, that are read. Many acts can share one long condition.
const MAX_DEPTH: usize = 12;
const MAX_TOKENS: usize = 48;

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
    pub fn of(
        model: &Model<'_>,
        act: &Act,
        sent: &Sent,
        subject: Option<u64>,
        lexicon: &mut Lexicon,
    ) -> Option<Self> {
        let mut conditions = model.conditions_of(act).take(MAX_DEPTH);
        let text = conditions.find(|found| found.is(Keyword::Until) || found.is(Keyword::When))?.text;
        let end = model.message.tokens_in(text).get(MAX_TOKENS).map_or(text.end, |token| token.span.start);
        let atoms = model.atoms(Span::new(text.start, end));
        let rest: Vec<Atom> = atoms.iter().filter(|atom| need(model, atom).is_none()).copied().collect();
        let (terms, others) = (lexicon.terms(model, &atoms), lexicon.terms(model, &rest));
        let mut numbers: Vec<u64> = terms.pull_requests().collect();
        let is_about_ci = |atom: &Atom| matches!(model.word(atom), "ci" | "CI" | "checks");
        let has_more = others.things.len() > rest.iter().filter(|atom| is_about_ci(atom)).count();
        let need = atoms
            .iter()
            .filter_map(|atom| need(model, atom))
            .max()
            .filter(|_| !has_more || !numbers.is_empty());
        numbers.extend(subject.filter(|_| numbers.is_empty() && need.is_some()));
        let written = label(model, text);
        Some(Self { written, terms, need, numbers, has_more, time: deadline(model, &atoms, sent) })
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
            [] => !news.updates.keys().take(MAX_TOKENS).any(|&number| need.holds(number, news)),
            numbers => !numbers.iter().all(|&number| need.holds(number, news)),
        })
    }

    /// What shows, in this message, that it has come true.
    pub fn met_by(&self, news: News<'_>) -> Option<Settlement> {
        let evidence = news.evidence;
        if let Some(time) = self.time {
            return (evidence.sent.at? >= time)
                .then(|| Settlement::certain(evidence.place(evidence.first_line)));
        }
        if self.need.is_some() && !self.numbers.is_empty() {
            let update = self.numbers.iter().find_map(|number| news.updates.get(number))?;
            let by = evidence.place(update.span);
            return (!self.is_unmet(news)).then_some(Settlement { by, is_certain: !self.has_more });
        }
        let is_against = |report: &Report| {
            report.role == Role::Pending
                || (report.role.is_news() && (report.is_negative || report.is_failure))
        };
        let is_for = |report: &Report| {
            (report.role.is_news() || report.role == Role::Consent)
                && !is_against(report)
                && !report.is_unchanged
        };
        let mut found = evidence.overlap(&self.terms, is_for);
        let against = evidence.overlap(&self.terms, is_against);
        let is_named = |thing: &&Vec<_>| evidence.sender.is_some_and(|key| thing.contains(&key));
        found.matched += usize::from(found.matched > 0) * self.terms.things.iter().filter(is_named).count();
        let is_met = found.is_strong() && found.covers(60) && against.matched * 2 <= found.matched.min(2);
        found.best.filter(|_| is_met).map(|report| Settlement::likely(evidence.place(report.span)))
    }
}

/// A phrase as a graph or a conflict shows it.
pub fn label(model: &Model<'_>, phrase: Span) -> String {
    cut(model.written(phrase), 60).into_owned()
}

impl Need {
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

fn need(model: &Model<'_>, atom: &Atom) -> Option<Need> {
    match (model.written(atom.span), model.word(atom)) {
        ("MERGED", _) | (_, "merged" | "merges" | "lands" | "landed" | "land") => Some(Need::Merge),
        (_, "ready") => Some(Need::Ready),
        ("ci=green", _) | (_, "green") => Some(Need::Green),
        _ => None,
    }
}

/// The next time after the message at which the clock shows `UNTIL 10:00Z`.
fn deadline(model: &Model<'_>, atoms: &[Atom], sent: &Sent) -> Option<Timestamp> {
    let [Atom { kind: AtomKind::Time, span, .. }] = atoms else { return None };
    let time: Time = format!("{:0>5}", model.written(*span).trim_end_matches('Z')).parse().ok()?;
    let same_day =
        TimeZone::UTC.to_timestamp(TimeZone::UTC.to_datetime(sent.at?).date().to_datetime(time)).ok()?;
    if Some(same_day) > sent.at {
        Some(same_day)
    } else {
        same_day.checked_add(SignedDuration::from_hours(24)).ok()
    }
}
