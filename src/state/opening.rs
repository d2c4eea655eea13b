//! Makes an item of each thing that a message asks for, with all that later evidence is compared with.

use super::authors::PullRef;
use super::awaited::{Awaited, label};
use super::clock::deadline;
use super::conditions::Conditions;
use super::debts::{Asked, Source};
use super::figures::Threshold;
use super::item::{Debt, Item, Open, Timing};
use super::news::News;
use super::owner::is_hand_in;
use super::party::Party;
use super::paths::{Mention, paths};
use super::replies::wants_number;
use super::report::{Report, Role};
use super::rules::wants_base;
use crate::limits::CLAUSE_THINGS;
use crate::model::{Actor, Atom, AtomKind, Clause, Force, Model, RefKind, Terms, Word, Words};
use crate::vocabulary::{Ci, Sense};
use jiff::Timestamp;
use std::sync::Arc;

/// Clauses of a headline that can restate an item.
const MAX_PARAPHRASES: usize = 8;

/// What all the items of a message share.
pub struct Opener<'n> {
    news: News<'n>,
    context: Arc<[u64]>,
    /// The one live pull request that the message reports on, or else that its headline names.
    topic: Option<u64>,
    /// It hands out work that is to get a pull request of its own.
    starts_work: bool,
    has_one_question: bool,
}

impl<'n> Opener<'n> {
    pub fn new(asked: &[Asked<'_>], news: News<'n>) -> Self {
        let mut context: Vec<u64> = news.evidence.numbers().collect();
        context.sort_unstable();
        let wants_number = |asked: &Asked<'_>| {
            asked.kind == Debt::Reply && asked.clause.is_some_and(|clause| wants_number(clause.cues))
        };
        Self {
            news,
            context: context.into(),
            topic: topic(news),
            starts_work: asked.iter().any(wants_number),
            has_one_question: asked.iter().filter(|asked| is_question(asked)).count() == 1,
        }
    }

    /// Each agent that owes it.
    pub fn debtors(&self, asked: &Asked<'_>) -> Party {
        let (model, sent) = (self.news.model, &self.news.evidence.sent);
        let held = asked.clause.filter(|_| asked.kind == Debt::Hold && asked.actor.span().is_none());
        let held = held.and_then(|clause| self.news.pulls.authors.named(model, &clause.words, sent));
        // Whoever holds back their own pull request is the one who waits.
        let is_own = match held {
            Some(PullRef::Number(number)) => {
                self.news.pulls.get(number).is_some_and(|pull| pull.author.is(&sent.from))
            }
            Some(PullRef::Next(agent, _)) => sent.from.key() == Some(agent),
            None => false,
        };
        if is_own { sent.from.clone() } else { sent.party(model, asked.actor) }
    }

    pub fn item(&self, asked: &Asked<'_>, owed_by: &Party) -> Item {
        let named = self.news.model.refs_in(asked.span).filter(|found| found.kind != RefKind::Issue);
        Item {
            place: self.news.evidence.place(asked.span),
            kind: asked.kind,
            owed_by: owed_by.clone(),
            numbers: named.flat_map(|found| found.numbers()).take(CLAUSE_THINGS).collect(),
            for_owner: false,
            timing: Timing::AtOnce,
            deadline: asked.clause.and_then(|clause| self.deadline(&clause.words)),
            needed_by: Vec::new(),
            settled: None,
            candidate: None,
        }
    }

    /// `request` is the last one before it that the same agent owes, with its number.
    pub fn open(
        &self,
        asked: &Asked<'_>,
        owed_by: &Party,
        request: Option<(usize, &Open)>,
        conditions: &mut Conditions,
    ) -> Open {
        let News { model, pulls, evidence, .. } = self.news;
        let (sent, words) = (&evidence.sent, asked.clause.map_or(&[][..], |clause| &clause.words));
        let mut targets = asked.clause.map(|clause| targets(model, clause, asked.kind)).unwrap_or_default();
        targets.retain(|&number| !pulls.is_over(number));
        let inherited =
            request.filter(|_| asked.kind == Debt::Reply).and_then(|(_, request)| request.targets.first());
        let work = inherited.copied().map(PullRef::Number).or_else(|| self.work(asked, owed_by));
        let is_held = asked.kind == Debt::Hold && targets.is_empty();
        let future_target = pulls.authors.named_by_agent(model, words, sent).filter(|_| is_held);
        let subject = targets.first().copied().map(PullRef::Number).or(future_target).or(work);
        let awaited = self.awaited(asked, subject).map(Arc::new);
        let awaited = awaited.map(|awaited| (Arc::clone(&awaited), conditions.watch(&awaited, self.news)));
        let terms = asked.clause.map(|clause| model.terms(clause)).unwrap_or_default();
        let pull = subject.and_then(|subject| pulls.get(pulls.resolve(subject)?));
        let written = asked.clause.map_or(asked.span, |clause| clause.span);
        let mut open = Open {
            kind: asked.kind,
            sent: sent.clone(),
            owed_by: owed_by.clone(),
            owed_to: if owed_by.is(&sent.from) { sent.to.clone() } else { sent.from.clone() },
            addressee: addressee(words).map(|agent| sent.party(model, agent)).unwrap_or_default(),
            written: label(model, written),
            paraphrase: None,
            paths: asked.clause.map(|clause| files_to_change(model, clause)).unwrap_or_default(),
            threshold: Threshold::of(model, words),
            context: Arc::clone(&self.context),
            is_due: awaited
                .as_ref()
                .is_none_or(|(awaited, id)| awaited.is_end || conditions.met(*id).is_some()),
            siblings: 0..0,
            follows: request.filter(|_| asked.kind == Debt::Reply).map(|(id, _)| id),
            branch: asked.branch(model),
            is_main: if is_question(asked) { self.has_one_question } else { request.is_none() },
            brings_base_in: wants_base(&terms) || self.news.purposes.cited_in(model, written).brings_base_in,
            was_red: pull.is_some_and(|pull| pull.ci() == Some(Ci::Red)),
            is_disclaimed: false,
            is_hand_in: is_hand_in(asked),
            lacks_files: false,
            has_trace: false,
            passed_on_in: None,
            replies_seen: 0,
            terms,
            targets,
            future_target,
            work,
            awaited,
        };
        open.bind(pulls);
        open
    }

    /// `by 10:00Z`, `before 03-04 10:00Z`.
    fn deadline(&self, words: &[Word]) -> Option<Timestamp> {
        let at =
            words.windows(2).position(|pair| pair[0].has(Sense::Deadline) && pair[1].has(Sense::Number))?;
        let atoms: Vec<Atom> = words[at + 1..].iter().take(2).map(|word| word.atom).collect();
        deadline(self.news.model, &atoms, self.news.evidence.sent.at?)
    }

    /// The pull request that an item belongs to, if it names none.
    fn work(&self, asked: &Asked<'_>, owed_by: &Party) -> Option<PullRef> {
        let authors = &self.news.pulls.authors;
        let topic = self.topic.map(PullRef::Number);
        let is_senders =
            self.topic.is_some_and(|number| authors.works_on(&self.news.evidence.sent.from, number));
        let is_for_it = is_senders && (asked.kind == Debt::Reply || is_hand_in(asked));
        if matches!(asked.kind, Debt::Hold | Debt::Question(_)) || owed_by.key().is_none() || is_for_it {
            return topic;
        }
        if self.starts_work || asked.clause.is_some_and(|clause| clause.has(Sense::FollowUp)) {
            return authors.next(owed_by);
        }
        // A pull request that has another author is only mentioned.
        let may_be_own = |&number: &u64| {
            authors.works_on(owed_by, number)
                || self.news.pulls.get(number).is_none_or(|pull| pull.head.is_none())
        };
        self.topic.filter(may_be_own).map(PullRef::Number).or_else(|| authors.current(owed_by))
    }

    fn awaited(&self, asked: &Asked<'_>, subject: Option<PullRef>) -> Option<Awaited> {
        match asked.source {
            Source::Statement(act) => Awaited::of(act, subject, self.news),
            Source::Prose(condition) => {
                let is_awaited =
                    |clause: &&Clause| clause.force == Force::Timing && !clause.has(Sense::Deadline);
                let words = condition.filter(is_awaited)?.content();
                let rest = &words[words.phrase(Sense::Timing)?..];
                Some(Awaited::of_words(rest, subject, self.news))
            }
        }
    }
}

/// A branch has the shape of a folder, so a folder counts only with its slash.
fn files_to_change(model: &Model<'_>, clause: &Clause) -> Vec<Mention> {
    let is_file = |file: &Mention| {
        file.path.ends_with('/') || file.path.rsplit('/').next().is_some_and(|name| name.contains('.'))
    };
    paths(model, clause).into_iter().filter(is_file).collect()
}

/// `brief @x`, `hand the file over to @x`.
fn addressee(words: &[Word]) -> Option<Actor> {
    let main = words.iter().take_while(|word| !word.is(',')).collect::<Vec<_>>();
    (1..main.len()).find_map(|at| {
        let AtomKind::Actor(agent) = main[at].atom.kind else { return None };
        let is_possessor = main.get(at + 1).is_some_and(|next| next.atom.kind == AtomKind::Possessive);
        let receives = at == 1 || main[at - 1].has(Sense::To);
        (agent.span().is_some() && receives && !is_possessor).then_some(agent)
    })
}

fn is_question(asked: &Asked<'_>) -> bool {
    matches!(asked.kind, Debt::Question(_))
}

fn topic(news: News<'_>) -> Option<u64> {
    let sole = |numbers: &mut dyn Iterator<Item = u64>| {
        let mut live = numbers.filter(|&number| !news.pulls.is_over(number));
        let first = live.next()?;
        live.all(|other| other == first).then_some(first)
    };
    let named =
        news.model.refs_in(news.evidence.first_line).filter(|found| found.kind == RefKind::PullRequest);
    sole(&mut news.updates.keys().copied()).or_else(|| sole(&mut named.map(|found| found.first)))
}

/// The pull requests that a phrase acts on. In "the flag from #5" and "the #5 alarm", #5 only says which thing.
fn targets(model: &Model<'_>, clause: &Clause, kind: Debt) -> Vec<u64> {
    if clause.has(Sense::FollowUp) {
        return Vec::new();
    }
    let (words, mut found) = (clause.content(), Vec::new());
    for (at, word) in words.iter().enumerate().filter(|(_, word)| !word.atom.bracketed) {
        let AtomKind::Ref(reference) = word.atom.kind else { continue };
        let is_aside = words[..at].last().is_some_and(|before| before.has(Sense::Aside));
        let precedes_noun = words.get(at + 1).is_some_and(|next| model.is_content_word(&next.atom));
        let describes = precedes_noun && at > 1 && kind != Debt::Reply;
        if reference.kind != RefKind::Issue && !is_aside && !describes {
            found.extend(reference.numbers().take(CLAUSE_THINGS - found.len()));
        }
    }
    found
}

/// Gives each clause of the headline to the item that it is most like, or else to the first request or question.
pub fn add_paraphrases(opened: &mut [&mut Open], news: News<'_>) {
    if news.model.acts.iter().all(|act| act.verb.is_none()) {
        return;
    }
    let is_headline = |report: &&Report| report.is_prose;
    for clause in news.evidence.within(news.evidence.first_line).filter(is_headline).take(MAX_PARAPHRASES) {
        let likeness = |open: &Open| open.terms.shared_with(&clause.terms);
        let can_be_restated = |open: &Open| {
            let asks = matches!(clause.role, Role::Request | Role::Pending);
            matches!(open.kind, Debt::Request | Debt::Question(_)) && (asks || likeness(open) > 0)
        };
        let candidates = opened.iter_mut().filter(|open| can_be_restated(open));
        if let Some(open) = candidates.rev().max_by_key(|open| likeness(open)) {
            open.paraphrase.get_or_insert_with(Terms::default).extend(&clause.terms);
        }
    }
}
