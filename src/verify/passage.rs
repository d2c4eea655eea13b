//! The sentences of a source and the statements of a draft in one form: the model's clauses, and what they are about.

use super::paragraphs::{closed_pieces, paragraphs};
use crate::dictionary::{Dictionary, Expander, Kind, Use};
use crate::model::{Act, ActKind, Actor, AtomKind, Clause, Force, Model, Order, Slot, Word, Words};
use crate::text::Span;
use crate::vocabulary::{Lemma, Sense, Senses, Side, Tense, WordClass, denied_by, is_ordinary, look_up};
use rustc_hash::FxHashSet;

pub type Topics = FxHashSet<Lemma>;

/// A sentence of prose, or a statement with its conditions.
#[derive(Default)]
pub struct Passage {
    pub span: Span,
    pub points: Vec<Point>,
    pub topics: Topics,
    /// The topics that its aliases and rules spell out.
    pub implied: Topics,
    /// The senses of its words, with those that its verbs stand for: `NO` is as [`Sense::Forbidding`] as "do not".
    pub cues: Senses,
    pub sides: FxHashSet<Side>,
    pub cites_rule: bool,
    pub has_reference: bool,
    /// It says who decided or reported it, by a `by=` or an `@name:`.
    pub has_author: bool,
    /// Who has something, by an `OWN`.
    pub holder: Option<Actor>,
    /// The pull requests of an `ORDER`, each with its place.
    pub ranks: Vec<(u64, usize)>,
}

/// One clause. Only `span` counts from the start of the whole text.
pub struct Point {
    pub clause: Clause,
    pub span: Span,
    pub topics: Topics,
    /// Its topics that are words, and no numbers, units or identifiers.
    pub wording: Topics,
    /// Its first topic, which in a request is the verb.
    pub head: Option<Lemma>,
    /// The first topic after each negation.
    pub denied: Topics,
    /// The senses of its words, its signs and its force.
    pub cues: Senses,
    /// The places of the words that look like a person's name.
    pub names: Vec<usize>,
    pub sides: FxHashSet<Side>,
}

pub fn sentences(source: &str) -> Vec<Passage> {
    let (dictionary, mut found) = (Dictionary::default(), Vec::new());
    for piece in paragraphs(source).into_iter().flat_map(|paragraph| closed_pieces(source, paragraph)) {
        found.extend(prose(&Model::of_phrase(piece.of(source), &dictionary), piece.start));
    }
    found
}

/// Each message comes with its offset in the draft.
pub fn statements(messages: &[(Model<'_>, usize)]) -> Vec<Passage> {
    let mut found = Vec::new();
    for &(ref model, offset) in messages {
        found.extend(prose(model, offset));
        found.extend(model.acts.iter().map(|act| statement(model, act, offset)));
    }
    found
}

fn prose(model: &Model<'_>, offset: usize) -> Vec<Passage> {
    let mut found: Vec<Passage> = Vec::new();
    for clause in model.prose_clauses() {
        let span = clause.sentence.shifted(offset);
        let mut passage =
            found.pop_if(|last| last.span == span).unwrap_or(Passage { span, ..Passage::default() });
        passage.add(model, clause, offset);
        found.push(passage);
    }
    found
}

fn statement(model: &Model<'_>, act: &Act, offset: usize) -> Passage {
    let mut passage = Passage { span: act.span.shifted(offset), ..Passage::default() };
    for clause in model.clauses_of(act) {
        passage.add(model, clause, offset);
    }
    if let Some(condition) = model.conditions_of(act).next() {
        passage.cues.add(Sense::Condition);
        model.condition_clause(condition).into_iter().for_each(|clause| passage.add(model, clause, offset));
    }
    for used in model.uses_in(act.span).iter().chain(model.ready_citation(act)) {
        passage.spell_out(model, used);
    }
    if act.step.is_some() || act.is_next {
        passage.cues.add(Sense::Earlier);
    }
    // A label such as "not tested:" holds for the lines under it.
    let label = act.continues.and_then(|index| model.acts.get(index));
    for clause in label
        .filter(|label| model.written(label.span).ends_with(':'))
        .into_iter()
        .flat_map(|label| model.clauses_of(label))
    {
        passage.cues = passage.cues.union(clause.cues);
    }
    passage.add_slots(model, &act.kind);
    passage.has_author = act.authority.is_some() || act.reported_by.is_some();
    let parties = [Some(act.actor), act.reported_by, act.authority.map(|by| by.who), passage.holder];
    for party in parties.into_iter().flatten().flat_map(|party| model.members(party)).filter_map(Actor::span)
    {
        let name = look_up(&model.written(party).trim_start_matches('@').to_lowercase()).as_name();
        passage.cues = passage.cues.union(name.senses);
        passage.topics.extend(name.lemma);
    }
    passage
}

impl Passage {
    pub fn has(&self, sense: Sense) -> bool {
        self.cues.has(sense)
    }

    pub fn names(&self, topic: &Lemma) -> bool {
        self.topics.contains(topic) || self.implied.contains(topic)
    }

    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.points.iter().flat_map(|point| &point.clause.words)
    }

    pub fn directs(&self) -> bool {
        self.points.iter().any(|point| point.clause.force.is_directive())
    }

    /// Whether it asks the reader to do something.
    pub fn asks(&self) -> bool {
        self.points.iter().any(|point| point.clause.force == Force::Request)
    }

    /// Whether it says "this PR" or "my pull request", and gives no number.
    pub fn leaves_request_unnamed(&self) -> bool {
        let is_unnamed =
            |pair: &[Word]| pair[0].is_class(WordClass::Determiner) && pair[1].has(Sense::PullRequest);
        !self.has_reference && self.points.iter().any(|point| point.clause.words.windows(2).any(is_unnamed))
    }

    fn add(&mut self, model: &Model<'_>, clause: &Clause, offset: usize) {
        let point = Point::new(model, clause, offset);
        self.topics.extend(&point.topics);
        self.sides.extend(&point.sides);
        self.cues = self.cues.union(point.cues);
        self.has_reference |= clause.words.iter().any(|word| matches!(word.atom.kind, AtomKind::Ref(_)));
        self.points.push(point);
    }

    /// What lowering took out of an act's words.
    fn add_slots(&mut self, model: &Model<'_>, kind: &ActKind) {
        if let ActKind::Files { is_exclusive: true, .. } | ActKind::Own { is_exclusive: true, .. } = kind {
            self.cues.add(Sense::Only);
        }
        match kind {
            ActKind::Own { who, .. } => self.holder = who.filled().copied(),
            // A hold may come from "wait until" as well as from "do not".
            ActKind::Hold { .. } => {
                self.cues.remove(Sense::Forbidding);
                self.cues = self.cues.union(Senses::of(&[Sense::Without, Sense::Need]));
            }
            ActKind::Unclear(_) => {
                self.cues = self.cues.union(Senses::of(&[Sense::Requesting, Sense::Forbidding]))
            }
            ActKind::Reply(Some(_)) => self.cues.add(Sense::Replying),
            ActKind::Merged { .. } => _ = self.sides.insert(Side::MERGED),
            ActKind::Order(Slot::Filled(Order::Sequence(items))) => {
                self.cues.add(Sense::Earlier);
                for (place, &item) in items.iter().enumerate() {
                    self.ranks.extend(model.refs_in(item).next().map(|found| (found.first, place)));
                }
            }
            _ => {}
        }
    }

    fn spell_out(&mut self, model: &Model<'_>, used: &Use) {
        self.cites_rule |= used.definition.kind() == Kind::Rule;
        let meaning = Expander::read_briefly(model.scope(), model.text(), used);
        // The words inside a command say little of what it is for.
        if used.definition.expansion.starts_with('`') && used.definition.expansion.contains(' ') {
            self.implied.insert(Lemma::of(meaning.trim_matches('`')));
            return;
        }
        let dictionary = Dictionary::default();
        let inner = Model::of_phrase(&meaning, &dictionary);
        for word in inner.words(Span::whole(&meaning)) {
            self.implied.extend(topics_of(&inner, &word));
        }
    }
}

impl Point {
    fn new(model: &Model<'_>, clause: &Clause, offset: usize) -> Self {
        let (mut topics, mut denied, mut sides) =
            (Topics::default(), Topics::default(), FxHashSet::default());
        let (mut head, mut follows_negated, mut is_unplaced) = (None, false, false);
        let mut wording = Topics::default();
        let is_forbidden = matches!(clause.force, Force::Prohibition | Force::Abstention);
        for word in clause.content() {
            let own = topics_of(model, word);
            head = head.or(own.first().copied());
            if (is_unplaced || (word.is_negated && !follows_negated)) && !word.atom.is_identifier() {
                denied.extend(own.first());
            }
            // In "I haven't seen it in Safari", the negation passes over a verb that is no topic.
            is_unplaced |= word.is_negated && word.has(Sense::Vague) && word.entry.is_in_tense(Tense::Past);
            is_unplaced &= own.is_empty();
            follows_negated = word.is_negated && (follows_negated || !own.is_empty());
            if !word.atom.is_identifier() && !word.has(Sense::Number) && !word.has(Sense::Unit) {
                wording.extend(&own);
            }
            topics.extend(own);
            sides.extend(word.side());
            // "Do not delete" and "keep" may stand for each other, so a prohibition has both sides.
            sides.extend(word.side().filter(|_| is_forbidden).and_then(Side::denied));
        }
        let names = (0..clause.words.len()).filter(|&index| is_name(model, &clause.words[index])).collect();
        let (span, cues) = (clause.span.shifted(offset), cues_of(model, clause));
        Self { clause: clause.clone(), span, topics, wording, head, denied, cues, names, sides }
    }

    /// Whether one of its own words has this sense. The words that lead into it do not count.
    pub fn says(&self, sense: Sense) -> bool {
        self.clause.content().senses().has(sense)
    }
}

fn is_name(model: &Model<'_>, word: &Word) -> bool {
    let written = model.written(word.span());
    let stem = written.split(['\'', '’']).next().unwrap_or(written);
    let is_capitalised = stem.starts_with(char::is_uppercase) && stem.chars().skip(1).all(char::is_lowercase);
    is_capitalised && word.is_content() && !is_ordinary(&stem.to_lowercase())
}

fn cues_of(model: &Model<'_>, clause: &Clause) -> Senses {
    let mut cues = clause.cues;
    sense_of(clause.force).into_iter().for_each(|sense| cues.add(sense));
    for word in &clause.words {
        sense_of_sign(model, word).into_iter().for_each(|sense| cues.add(sense));
        // What is to be passed on stands in a quote, with its conditions and negations.
        if let Some(quote) = model.quoted(&word.atom).map(|quote| model.written(quote)) {
            let inner = Model::of_phrase(quote, model.dictionary);
            cues = cues.union(inner.words(Span::whole(quote)).senses());
        }
    }
    cues
}

fn topics_of(model: &Model<'_>, word: &Word) -> Vec<Lemma> {
    let mut topics = Vec::new();
    match word.atom.kind {
        AtomKind::Ref(found) => topics.push(Lemma::of(&format!("#{}", found.first))),
        AtomKind::Alias(_) => {
            model.each_thing(word, |thing| topics.push(thing.lemma));
            topics.extend(word.entry.lemma);
        }
        AtomKind::Status(_) => topics.extend(word.entry.lemma),
        AtomKind::Pair { name, value, .. } => {
            for inner in model.words(name).iter().chain(&model.words(value)) {
                model.each_thing(inner, |thing| topics.push(thing.lemma));
            }
        }
        _ if word.has(Sense::Vague) || word.has(Sense::Caution) => {}
        _ => model.each_thing(word, |thing| topics.extend(thing.lemmas())),
    }
    topics.extend(denied_by(model.word(&word.atom)));
    topics
}

/// The sense of the words that would give a clause of prose this force.
fn sense_of(force: Force) -> Option<Sense> {
    match force {
        Force::Request => Some(Sense::Requesting),
        Force::Permission => Some(Sense::Permitting),
        Force::Prohibition => Some(Sense::Forbidding),
        Force::Reply => Some(Sense::Replying),
        Force::Question => Some(Sense::Wondering),
        Force::Commitment => Some(Sense::Promising),
        Force::Abstention => Some(Sense::WillNot),
        Force::Warning => Some(Sense::Caution),
        Force::Condition => Some(Sense::Condition),
        Force::Timing => Some(Sense::Timing),
        Force::Withdrawn | Force::Replaced => Some(Sense::Correction),
        Force::Claim
        | Force::Done
        | Force::Check
        | Force::Edit
        | Force::Reason
        | Force::Decision
        | Force::Ownership
        | Force::Arrangement
        | Force::Acceptance => None,
    }
}

/// What a terse draft writes in place of a word: `?`, `->`, `0` or `untested`.
fn sense_of_sign(model: &Model<'_>, word: &Word) -> Option<Sense> {
    match word.atom.kind {
        AtomKind::Punct('?') => Some(Sense::Wondering),
        AtomKind::Punct('~') => Some(Sense::About),
        AtomKind::Lines(lines) if lines.is_approximate => Some(Sense::About),
        AtomKind::Word => denied_by(model.written(word.span())).map(|_| Sense::Without),
        AtomKind::Arrow => Some(Sense::Timing),
        AtomKind::Number if model.written(word.span()).split('/').any(|count| count.parse() == Ok(0)) => {
            Some(Sense::Without)
        }
        _ => None,
    }
}
