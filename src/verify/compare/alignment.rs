//! Which sentences of the source each statement of the draft may come from.

use super::Difference;
use crate::verify::loss::MeaningKind;
use crate::verify::passage::{Passage, Point, Topics};
use crate::vocabulary::{Lemma, Sense, Senses, Side};
use rustc_hash::{FxHashMap, FxHashSet};

/// A sentence is an origin of a statement if it fits at least this well, next to the one that fits best.
const ORIGIN_SHARE: f32 = 0.6;

/// The fit of a statement that shares more than one word with a sentence and with no other.
const ANCHORING_FIT: f32 = 1.5;

pub struct Alignment<'a> {
    source: &'a [Passage],
    draft: Vec<Drafted<'a>>,
    /// The sentences that have each topic.
    sentences: FxHashMap<Lemma, Vec<usize>>,
    drafted_topics: Topics,
    given_sides: FxHashSet<Side>,
    drafted_sides: FxHashSet<Side>,
}

/// A statement, with what is known of where it comes from.
pub struct Drafted<'a> {
    pub passage: &'a Passage,
    origins: Vec<usize>,
    /// One for each of its clauses.
    echoes: Vec<Echo>,
    pub origin_cues: Senses,
    pub origin_sides: FxHashSet<Side>,
    /// It has a word that the source lacks, and so may be a paraphrase.
    pub is_reworded: bool,
    /// It shares too little with any sentence for its origins to be sure.
    is_adrift: bool,
}

/// The clauses of the source that have the most topics of a drafted clause, if that is half of them or more.
#[derive(Default)]
struct Echo {
    shared: usize,
    cues: Senses,
}

/// A clause of the source, and the questions that checks ask about it.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    alignment: &'a Alignment<'a>,
    index: usize,
    pub sentence: &'a Passage,
    pub point: &'a Point,
}

impl<'a> Alignment<'a> {
    pub fn new(source: &'a [Passage], draft: &'a [Passage]) -> Self {
        let mut sentences: FxHashMap<Lemma, Vec<usize>> = FxHashMap::default();
        for (index, sentence) in source.iter().enumerate() {
            sentence.topics.iter().for_each(|&topic| sentences.entry(topic).or_default().push(index));
        }
        let drafted_topics = draft.iter().flat_map(|one| one.topics.union(&one.implied)).copied().collect();
        let sides = |text: &[Passage]| text.iter().flat_map(|one| &one.sides).copied().collect();
        let (given_sides, drafted_sides) = (sides(source), sides(draft));
        let mut alignment =
            Self { source, draft: Vec::new(), sentences, drafted_topics, given_sides, drafted_sides };
        alignment.draft = draft.iter().map(|passage| alignment.trace(passage)).collect();
        alignment
    }

    pub fn clauses_of(&self, index: usize) -> impl Iterator<Item = Given<'_>> {
        let sentence = &self.source[index];
        sentence.points.iter().map(move |point| Given { alignment: self, index, sentence, point })
    }

    fn echo(&self, drafted: &Point) -> Echo {
        let mut echo = Echo::default();
        for point in self.source.iter().flat_map(|sentence| &sentence.points) {
            let shared = point.topics.intersection(&drafted.topics).count();
            if shared > echo.shared {
                echo = Echo { shared, cues: point.cues };
            } else if shared == echo.shared {
                echo.cues = echo.cues.union(point.cues);
            }
        }
        if echo.shared == 0 || echo.shared * 2 < drafted.topics.len() {
            return Echo::default();
        }
        echo
    }

    /// The sentence that has all the topics of a clause, if no other has any.
    fn sole_origin(&self, drafted: &Point) -> Option<usize> {
        let mut found = drafted.topics.iter().map(|topic| self.sentences.get(topic));
        let first = found.next()??;
        (first.len() == 1 && found.all(|other| other == Some(first))).then(|| first[0])
    }

    /// A shared topic counts for less the more sentences have it.
    fn trace(&self, passage: &'a Passage) -> Drafted<'a> {
        let mut fits = vec![0.0; self.source.len()];
        for sentences in passage.topics.union(&passage.implied).filter_map(|topic| self.sentences.get(topic))
        {
            sentences.iter().for_each(|&index| fits[index] += 1.0 / sentences.len() as f32);
        }
        let best = fits.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        // A statement may join a short sentence to a long one.
        passage
            .points
            .iter()
            .filter_map(|point| self.sole_origin(point))
            .for_each(|index| fits[index] = best);
        let origins: Vec<usize> =
            (0..fits.len()).filter(|&index| fits[index] >= best * ORIGIN_SHARE).collect();
        let sentences = origins.iter().map(|&index| &self.source[index]);
        Drafted {
            passage,
            origin_cues: sentences.clone().fold(Senses::default(), |all, one| all.union(one.cues)),
            origin_sides: sentences.flat_map(|one| &one.sides).copied().collect(),
            origins,
            echoes: passage.points.iter().map(|point| self.echo(point)).collect(),
            is_adrift: best < ANCHORING_FIT,
            is_reworded: !passage.cites_rule
                && passage.topics.iter().any(|topic| !self.sentences.contains_key(topic)),
        }
    }
}

impl<'a> Given<'a> {
    pub fn source_takes(self, side: Side) -> bool {
        self.alignment.given_sides.contains(&side)
    }

    pub fn draft_takes(self, side: Side) -> bool {
        self.alignment.drafted_sides.contains(&side)
    }

    pub fn draft(self) -> impl Iterator<Item = &'a Drafted<'a>> {
        self.alignment.draft.iter()
    }

    pub fn differs(self, kind: MeaningKind, near: Option<&Passage>) -> Difference {
        Difference { kind, span: self.point.span, near: near.map(|near| near.span) }
    }

    /// Itself, with up to so many clauses of its sentence before and after it.
    pub fn with_neighbours(self, before: usize, after: usize) -> impl Iterator<Item = Self> {
        let points = &self.sentence.points;
        let index = points.partition_point(|point| point.span.start < self.point.span.start);
        let near = points.iter().take(index + 1 + after).skip(index.saturating_sub(before));
        near.map(move |point| Self { point, ..self })
    }

    /// Whether the source has all its words, so that none of them can stand for one that is gone.
    pub fn explains(self, point: &Point) -> bool {
        point.wording.iter().all(|topic| self.alignment.sentences.contains_key(topic))
    }

    pub fn is_origin_of(self, drafted: &Drafted<'_>) -> bool {
        drafted.origins.binary_search(&self.index).is_ok()
    }

    /// The statements that plainly repeat it, rightly or not. A finding about a change needs one.
    pub fn repetitions(self) -> impl Iterator<Item = &'a Drafted<'a>> {
        let repeats = move |drafted: &&Drafted<'_>| {
            let shorter = self.point.topics.len().min(drafted.passage.topics.len());
            let shared = self.shared_with(drafted.passage);
            if !self.is_origin_of(drafted) {
                return shared >= 2 && shared * 3 >= self.point.topics.len() * 2;
            }
            shared > 0 && shared >= shorter.min(2) && shared * 2 >= shorter
        };
        self.draft().filter(repeats)
    }

    /// The statements from its sentence that have all its topics but one.
    pub fn variations(self) -> impl Iterator<Item = &'a Drafted<'a>> {
        let others = self.point.topics.len().saturating_sub(1).max(1);
        self.draft().filter(move |one| self.is_origin_of(one) && self.shared_with(one.passage) == others)
    }

    /// Every statement that might say some of it. Any one of them can silence a finding.
    pub fn renderings(self) -> impl Iterator<Item = &'a Passage> {
        self.drafted_renderings().map(|drafted| drafted.passage)
    }

    pub fn drafted_renderings(self) -> impl Iterator<Item = &'a Drafted<'a>> {
        let renders = move |drafted: &&Drafted<'_>| {
            let (shared, count) = (self.shared_with(drafted.passage), self.point.topics.len());
            if self.is_origin_of(drafted) {
                // With one topic, the rest is a pronoun for something else in the sentence.
                return shared > 0 || count <= 1 || drafted.is_reworded;
            }
            shared > 0 && shared * 2 > count
        };
        self.draft().filter(renders)
    }

    /// Whether a rendering has one of these senses. A rule may have any.
    pub fn is_rendered_with(self, senses: &[Sense]) -> bool {
        let senses = Senses::of(senses);
        self.drafted_renderings().any(|drafted| {
            let is_close = self.is_origin_of(drafted) || self.shared_with(drafted.passage) > 1;
            (drafted.passage.cites_rule && is_close) || self.may_give(drafted, senses)
        })
    }

    /// Whether a statement has one of these senses, and not just in what it repeats of other clauses.
    pub fn may_give(self, drafted: &Drafted<'_>, senses: Senses) -> bool {
        if !drafted.passage.cues.has_any(senses) {
            return false;
        }
        let clauses = drafted.passage.points.iter().zip(&drafted.echoes);
        let mut bearers = clauses.filter(|(point, _)| point.cues.has_any(senses)).peekable();
        bearers.peek().is_none()
            || bearers.any(|(point, echo)| {
                let shared = point.topics.intersection(&self.point.topics).count();
                let is_elsewhere = echo.cues.has_any(senses) || (shared == 0 && echo.shared >= 2);
                !is_elsewhere || shared * 2 >= echo.shared
            })
    }

    /// Whether a statement has this sense where its origins do not, and may have got it from here.
    pub fn has_spare(self, sense: Sense) -> bool {
        let mut causes = Senses::of(&[sense]);
        // `WHEN` is a condition too, and may come from "once".
        if sense == Sense::Condition {
            causes.add(Sense::Timing);
        }
        let mut spares =
            self.draft().filter(|one| one.passage.has(sense) && !one.origin_cues.has_any(causes));
        let beside = self.index.saturating_sub(1)..=self.index + 1;
        spares.any(|spare| {
            spare.is_adrift || beside.clone().any(|index| spare.origins.binary_search(&index).is_ok())
        })
    }

    /// Whether nothing is left of what only its sentence speaks of, which is at least `least` topics.
    pub fn is_gone(self, least: usize) -> bool {
        let is_own = |topic: &&Lemma| self.alignment.sentences.get(topic).is_some_and(|all| all.len() == 1);
        let own: Vec<&Lemma> = self.point.topics.iter().filter(is_own).collect();
        let kept = own.iter().filter(|topic| self.alignment.drafted_topics.contains(topic)).count();
        // One word in five may be there by chance.
        own.len() >= least && kept * 5 <= own.len() && self.repetitions().next().is_none()
    }

    pub fn shared_with(self, passage: &Passage) -> usize {
        let topics = &self.point.topics;
        if topics.len() < passage.topics.len() + passage.implied.len() {
            return topics.iter().filter(|topic| passage.names(topic)).count();
        }
        passage.topics.union(&passage.implied).filter(|topic| topics.contains(topic)).count()
    }
}
