//! The condition of a hold, a prohibition or a request, and whether it has come true.

use super::authors::PullRef;
use super::clock::deadline;
use super::figures::Threshold;
use super::news::News;
use super::report::{Report, Role};
use super::settlement::{Rule, Settlement};
use crate::limits::CLAUSE_THINGS;
use crate::model::{Act, Atom, AtomKind, Clause, Match, Model, Terms, Thing, Word, Words, compare};
use crate::text::{Span, cut};
use crate::vocabulary::{Ci, Keyword, Lemma, READY_RULE, Sense, Status};
use jiff::Timestamp;

/// Conditions round an act that are searched. Many acts can share one long chain.
pub const MAX_DEPTH: usize = 12;

pub struct Awaited {
    pub written: String,
    pub terms: Terms,
    /// What it needs of `pulls`.
    pub need: Option<Need>,
    pub pulls: Vec<PullRef>,
    /// Whether it asks for more than that.
    has_more: bool,
    /// It names checks, which may be reported to pass while others do not.
    names_checks: bool,
    pub time: Option<Timestamp>,
    pub threshold: Option<Threshold>,
    /// It is only the answer to a question of its message.
    pub is_answer: bool,
    /// After `UNTIL`, its coming true ends something. After `WHEN`, it starts something.
    pub is_end: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Green,
    Ready,
    Merge,
}

impl Awaited {
    /// The innermost `UNTIL` or `WHEN` of an act. `subject` is the pull request that it is about, if it names none.
    pub fn of(act: &Act, subject: Option<PullRef>, news: News<'_>) -> Option<Self> {
        let mut conditions = news.model.conditions_of(act).take(MAX_DEPTH);
        let condition = conditions.find(|found| found.is(Keyword::Until) || found.is(Keyword::When))?;
        let clause = news.model.condition_clause(condition);
        let mut awaited = Self::of_words(clause.map_or(&[], |clause| &clause.words), subject, news);
        awaited.terms.is_denied = clause.is_some_and(Clause::is_denied);
        awaited.is_end = condition.is(Keyword::Until);
        Some(awaited)
    }

    pub fn of_words(all: &[Word], subject: Option<PullRef>, news: News<'_>) -> Self {
        let (model, sent) = (news.model, &news.evidence.sent);
        let words = &all[..all.len().min(CLAUSE_THINGS)];
        let terms = model.terms_of(words);
        let mut pulls: Vec<PullRef> = terms.pull_requests().map(PullRef::Number).collect();
        let by_agent = news.pulls.authors.named_by_agent(model, words, sent).filter(|_| pulls.is_empty());
        pulls.extend(by_agent);
        let names_checks = is_check_passing(words);
        let says_more = |word: &&Word| {
            let is_agent = word.has(Sense::Work) || matches!(word.atom.kind, AtomKind::Actor(_));
            let names_pull = by_agent.is_some() && is_agent;
            let is_merger = word.has(Sense::Owner) && terms.cues.has(Sense::Merge);
            let is_need = Need::of(model, word).is_some() || word.has(Sense::Checks);
            !(is_need || is_merger || names_pull)
        };
        let others: Vec<Word> = words.iter().filter(says_more).copied().collect();
        let has_more =
            words.len() < all.len() || (!names_checks && model.terms_of(&others).lemmas().next().is_some());
        let need = match words.iter().filter_map(|word| Need::of(model, word)).max() {
            _ if names_checks => Some(Need::Green),
            // `UNTIL #7` waits for its merge.
            None if !has_more && !pulls.is_empty() && !words.iter().any(|word| word.atom.is_fact()) => {
                Some(Need::Merge)
            }
            need => need.filter(|_| !has_more || !pulls.is_empty()),
        };
        if pulls.is_empty() && need.is_some() {
            pulls.extend(subject);
        }
        Self {
            written: words.extent().map_or(String::new(), |extent| label(model, extent)),
            threshold: Threshold::of(model, words),
            time: sent.at.filter(|_| is_time(words)).and_then(|at| deadline(model, &atoms(words), at)),
            is_answer: is_answer(words),
            is_end: false,
            terms,
            need,
            pulls,
            has_more,
            names_checks,
        }
    }

    /// The pull requests whose merge it waits for.
    pub fn merges(&self) -> &[PullRef] {
        if self.need == Some(Need::Merge) { &self.pulls } else { &[] }
    }

    /// Whether it is the answer to this question, or to all.
    pub fn may_be_answer_to(&self, question: u32) -> bool {
        let is_numbered = self.terms.cues.has(Sense::Number);
        self.is_answer && (!is_numbered || self.terms.names(Lemma::of(&question.to_string())))
    }

    /// Whether only words can show that it has come true.
    pub fn is_worded(&self) -> bool {
        self.time.is_none() && (self.need.is_none() || self.names_checks)
    }

    /// Whether it waits for the thing that `held` names.
    pub fn names(&self, held: &Terms) -> bool {
        let shared = held.shared_with(&self.terms);
        self.need != Some(Need::Green)
            && shared > 0
            && shared * 10 >= held.things.len() * 6
            && (shared > 1 || held.things.len() == 1)
    }

    /// Whether what is known shows that it has not come true.
    pub fn is_unmet(&self, news: News<'_>) -> bool {
        if self.said_to_be_met(news).is_some() {
            return false;
        }
        match self.need {
            Some(need) => !self.holds(need, news),
            None => {
                self.threshold.is_some()
                    || news.evidence.overlap(&self.terms, |report| self.is_against(report)).is_strong()
            }
        }
    }

    fn holds(&self, need: Need, news: News<'_>) -> bool {
        if self.pulls.is_empty() {
            return news.updates.keys().take(CLAUSE_THINGS).any(|&number| need.holds(number, news));
        }
        self.pulls.iter().all(|&pull| news.pulls.resolve(pull).is_some_and(|number| need.holds(number, news)))
    }

    /// What shows, in this message, that it has come true.
    pub fn met_by(&self, news: News<'_>) -> Option<Settlement> {
        let evidence = news.evidence;
        if let Some(time) = self.time {
            let has_come = evidence.sent.at? >= time;
            return has_come.then(|| Rule::ConditionMet.certainly(evidence.place(evidence.first_line)));
        }
        let update = self.pulls.iter().find_map(|&pull| news.updates.get(&news.pulls.resolve(pull)?));
        if let Some((update, _)) = update.zip(self.need).filter(|&(_, need)| self.holds(need, news)) {
            return Some(Rule::ConditionMet.settles(evidence.place(update.span), !self.has_more));
        }
        self.said_to_be_met(news)
    }

    /// The merge that had met it before it was set.
    pub fn already_met(&self, news: News<'_>) -> Option<Settlement> {
        let pull = news.pulls.get(news.pulls.resolve(*self.merges().first()?)?)?;
        self.holds(Need::Merge, news).then(|| Rule::ConditionMet.settles(pull.place, !self.has_more))
    }

    fn said_to_be_met(&self, news: News<'_>) -> Option<Settlement> {
        if !self.is_worded() {
            return None;
        }
        let evidence = news.evidence;
        let is_for = |report: &Report| {
            let tells = report.role.is_news() || report.role == Role::Consent;
            tells && !report.is_partial && !self.is_against(report) && !report.has(Sense::Unchanged)
        };
        let mut found = evidence.overlap(&self.terms, is_for);
        let by = found.best?.span;
        let is_named = |thing: &&Thing| evidence.sender.is_some_and(|name| thing.is_known_as(name));
        found.matched += self.terms.things.iter().filter(is_named).count();
        let against = evidence.overlap(&self.terms, |report| self.is_against(report));
        let is_met = match self.threshold {
            // The bound itself is one of its things, and a result need not repeat it.
            Some(threshold) => {
                (found.matched + 1) * 3 >= found.total * 2 && threshold.is_met_by(evidence.figures(by))
            }
            None => {
                found.is_strong()
                    && found.covers(60)
                    && (found.has_reference || self.terms.targets.is_empty())
            }
        };
        let is_disputed = against.matched * 2 > found.matched.min(2);
        (is_met && !is_disputed).then(|| Rule::ConditionMet.probably(evidence.place(by)))
    }

    /// Whether the message speaks of it as come true, or as not. None if it does not speak of it.
    pub fn is_hinted_at(&self, news: News<'_>) -> Option<bool> {
        let mentions = news.evidence.overlap(&self.terms, |report| report.role != Role::Direction);
        mentions.best.filter(|_| mentions.matched > 0).map(|report| !self.is_against(report))
    }

    fn is_against(&self, report: &Report) -> bool {
        report.role == Role::Pending
            || (report.role.is_news() && report.has(Sense::Failure))
            || compare(&self.terms, &report.terms) == Match::Opposed
    }
}

/// A phrase as a graph or a conflict shows it.
pub fn label(model: &Model<'_>, phrase: Span) -> String {
    cut(model.written(phrase), 60).into_owned()
}

fn atoms(words: &[Word]) -> Vec<Atom> {
    words.iter().map(|word| word.atom).collect()
}

/// `10:00Z` or `03-04 10:00Z`.
fn is_time(words: &[Word]) -> bool {
    words.last().is_some_and(|last| last.atom.kind == AtomKind::Time)
        && words.iter().all(|word| word.has(Sense::Number))
}

/// `answer 2`, `both answered`.
fn is_answer(words: &[Word]) -> bool {
    let is_bare =
        |word: &Word| word.has(Sense::Answer) || word.has(Sense::Number) || word.entry.lemma.is_none();
    words.senses().has(Sense::Answer) && words.iter().all(is_bare)
}

/// `ck.test pass`.
fn is_check_passing(words: &[Word]) -> bool {
    let is_alias = |word: &Word| matches!(word.atom.kind, AtomKind::Alias(_));
    let is_bare = |word: &Word| is_alias(word) || word.has(Sense::Pass) || word.entry.lemma.is_none();
    let senses = words.senses();
    senses.has(Sense::Pass)
        && !senses.has(Sense::Negation)
        && words.iter().any(is_alias)
        && words.iter().all(is_bare)
}

impl Need {
    fn of(model: &Model<'_>, word: &Word) -> Option<Self> {
        if model.alias_of(&word.atom).is_some_and(|used| used.definition.name.written == READY_RULE) {
            return Some(Self::Ready);
        }
        let needs = [(Sense::Merges, Self::Merge), (Sense::Ready, Self::Ready), (Sense::Green, Self::Green)];
        let (_, need) = needs.into_iter().find(|&(sense, _)| word.has(sense) && !word.is_negated)?;
        Some(need)
    }

    fn holds(self, number: u64, news: News<'_>) -> bool {
        if news.pulls.is(number, Status::Merged) {
            return true;
        }
        match self {
            Self::Green => {
                matches!(news.pulls.get(number).and_then(|pull| pull.ci()), Some(Ci::Green | Ci::None))
            }
            Self::Ready => news.updates.get(&number).is_some_and(|update| update.is_ready),
            Self::Merge => false,
        }
    }
}
