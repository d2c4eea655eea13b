//! Divides prose into sentences, and a sentence or a statement into clauses.

use super::force::own_deed;
use super::manner::{DOUBTS, Frame, is_topic};
use super::types::{Clause, Force, Mode};
use super::word::{Word, Words};
use crate::model::{Actor, Atom, AtomKind, Model};
use crate::text::Span;
use crate::vocabulary::{Sense, Senses, Tense, WordClass};
use std::ops::Range;

/// The senses by which the second half of "tests added, docs still missing" differs from the first.
const TURNS: Senses = Senses::of(&[Sense::Failure, Sense::Unchanged, Sense::Without]);
/// Words of a fragment that are searched for what it opens with.
const MAX_OPENING: usize = 12;

/// A stretch of a sentence that will be one clause.
struct Part {
    force: Force,
    actor: Actor,
    words: Range<usize>,
    lead: usize,
    /// Where an afterthought starts that ends it.
    afterthought: Option<usize>,
    /// The senses of its words so far.
    senses: Senses,
    /// It has a label that casts doubt on all that follows, as in "not tested: a, b".
    is_under_label: bool,
}

impl Model<'_> {
    pub(super) fn read_prose(&self, line: Span) -> Vec<Clause> {
        let words = self.words(line);
        let (mut clauses, mut start) = (Vec::new(), 0);
        for end in 1..=words.len() {
            if end < words.len() && !self.ends_sentence(&words, end) {
                continue;
            }
            let sentence = &words[std::mem::replace(&mut start, end)..end];
            let Some(extent) = sentence.extent() else { continue };
            let span = extent.to(words[end - 1].span());
            let frame = Frame { force: Force::Claim, actor: Actor::Unstated, sentence: span, is_prose: true };
            clauses.extend(self.read_sentence(sentence, frame));
        }
        clauses
    }

    /// Whether a sentence ends before the word with index `next`.
    fn ends_sentence(&self, words: &[Word], next: usize) -> bool {
        let last = &words[next - 1];
        if let Some(quote) = self.quoted(&last.atom) {
            let is_capitalised = self.written(words[next].span()).starts_with(char::is_uppercase);
            return is_capitalised && self.written(quote).ends_with(['.', '!', '?']);
        }
        let is_stop = ['.', '!', '?', '。', '？'].iter().any(|&mark| last.is(mark));
        (is_stop && !words[..next - 1].ends_with_sense(Sense::Abbreviation))
            || self.opens_item(&words[next..])
    }

    /// Whether the marker of a list starts here, in a paragraph of several lines.
    fn opens_item(&self, words: &[Word]) -> bool {
        let is_number =
            words[0].has(Sense::Number) && words.get(1).is_some_and(|next| next.is('.') || next.is(')'));
        (is_number || words[0].is('-'))
            && self.text()[..words[0].span().start].trim_end_matches([' ', '\t']).ends_with(['\n', '\r'])
    }

    /// The clauses of a sentence in prose, or of a statement that asserts something.
    pub(super) fn read_sentence(&self, words: &[Word], frame: Frame) -> Vec<Clause> {
        let mut parts: Vec<Part> = Vec::new();
        for range in fragments(words, frame.is_prose) {
            let fragment = &words[range.clone()];
            let part = self.read_fragment(fragment, range.clone(), &parts, frame);
            match (part, parts.last_mut()) {
                (Some(part), _) => parts.push(part),
                (None, Some(last)) => last.extend(fragment),
                (None, None) => {}
            }
        }
        if frame.is_prose {
            mark_question(words, &mut parts);
        }
        let mut clauses: Vec<Clause> = parts.iter().map(|part| part.clause(words, frame)).collect();
        mark_conditional(&mut clauses);
        clauses
    }

    /// None if it only goes on with the clause before it.
    fn read_fragment(
        &self,
        words: &[Word],
        range: Range<usize>,
        earlier: &[Part],
        frame: Frame,
    ) -> Option<Part> {
        let rest = words.after_fillers();
        let lead = words.len() - rest.len();
        let part = |force, actor, lead| Some(Part::new(force, actor, words, range.clone(), lead));
        let previous = earlier.last();
        if previous.is_some_and(|last| last.is_under_label || rest.is_empty() || is_afterthought(words)) {
            return None;
        }
        let directive = if frame.is_prose { self.directive(words) } else { None };
        let from_only = words[..lead].iter().position(|word| word.has(Sense::Only)).unwrap_or(lead);
        if let Some(force) = condition_at(&words[from_only..]).filter(|_| directive.is_none()) {
            return part(force, Actor::Unstated, from_only);
        }
        let Some(directive) = directive else {
            if previous.is_some_and(|last| self.goes_on(last, words)) {
                return None;
            }
            return match own_deed(rest).filter(|_| frame.is_prose) {
                Some(verb) => part(Force::Done, Actor::Sender, lead + verb),
                None => part(frame.force, frame.actor, lead),
            };
        };
        let is_joined = words[..lead].senses().has(Sense::And);
        let is_listed = lead > 0 && words[..lead].iter().all(|word| word.is(','));
        let main = earlier.iter().rev().take(MAX_OPENING).find(|part| !part.force.is_conditional());
        let follows_condition = previous.is_some_and(|last| last.force.is_conditional());
        match main.filter(|_| directive.is_bare && (is_joined || is_listed)) {
            // In "I will fix it and set the flag", the second verb asks nothing.
            Some(main) if matches!(main.force, Force::Commitment | Force::Permission) => {
                part(main.force, main.actor, directive.lead)
            }
            Some(main) if main.force == Force::Prohibition && lead == 1 && is_joined => None,
            Some(main) if main.force.is_assertion() && lead == 1 && !follows_condition => None,
            _ => part(directive.force, directive.actor, directive.lead),
        }
    }

    /// Whether a fragment only adds to the list that `previous` ends with, as in `DONE rebase #1, #2`.
    fn goes_on(&self, previous: &Part, words: &[Word]) -> bool {
        let rest = words.after_fillers();
        let lead = &words[..words.len() - rest.len()];
        let is_listed =
            lead.iter().all(|word| word.has(Sense::And) || [',', '(', ')'].iter().any(|&mark| word.is(mark)));
        if previous.force.is_conditional() {
            return matches!(lead, [only] if only.has(Sense::And));
        }
        let senses = words.senses();
        let has_doubt = previous.senses.has_any(DOUBTS);
        let states_fact = words.iter().any(|word| word.atom.is_fact() || word.has(Sense::Merged));
        let is_own = senses.has_any(DOUBTS) || senses.has_any(TURNS) || (states_fact && has_doubt);
        is_listed && !is_own && !self.has_own_verb(rest)
    }

    fn has_own_verb(&self, words: &[Word]) -> bool {
        let atoms: Vec<Atom> = words.iter().map(|word| word.atom).collect();
        let opens_with_verb = words.first().is_some_and(|first| {
            let takes_object = words.get(1).is_some_and(|next| !next.is_mark());
            first.entry.is_in_tense(Tense::Past) || (first.entry.is_in_tense(Tense::Base) && takes_object)
        });
        opens_with_verb || self.is_clause(&atoms)
    }
}

impl Part {
    fn new(force: Force, actor: Actor, words: &[Word], range: Range<usize>, lead: usize) -> Self {
        let colon = words.iter().skip(1).position(|word| word.is(':'));
        let label = colon.map_or(&[][..], |colon| &words[..=colon]);
        let is_under_label =
            label.senses().has_any(DOUBTS) && label.iter().filter(|word| is_topic(word)).count() < 2;
        Self { force, actor, words: range, lead, afterthought: None, senses: words.senses(), is_under_label }
    }

    fn extend(&mut self, fragment: &[Word]) {
        if is_afterthought(fragment) {
            self.afterthought = self.afterthought.or(Some(self.words.end));
        }
        self.words.end += fragment.len();
        self.senses = self.senses.union(fragment.senses());
    }

    fn clause(&self, sentence: &[Word], frame: Frame) -> Clause {
        let end = self.afterthought.unwrap_or(self.words.end);
        let frame = Frame { force: self.force, actor: self.actor, ..frame };
        let mut clause = Clause::new(&sentence[self.words.start..end], self.lead, frame);
        clause.qualify(&sentence[end..self.words.end]);
        clause
    }
}

/// "I think", "probably" or "not yet", with no topic of its own.
fn is_afterthought(words: &[Word]) -> bool {
    let is_of_checking =
        |word: &Word| word.is_negated && word.has(Sense::Inspect) && word.entry.is_in_tense(Tense::Past);
    words.senses().has_any(DOUBTS) && words.iter().all(|word| !is_topic(word) || is_of_checking(word))
}

fn condition_at(words: &[Word]) -> Option<Force> {
    let first = words.first().filter(|first| !first.has(Sense::IdleCondition))?;
    if first.has(Sense::Condition) {
        return Some(Force::Condition);
    }
    first.has(Sense::Timing).then_some(Force::Timing)
}

/// The stretches between the places at which a clause may start. Each has more than fillers.
fn fragments(words: &[Word], is_prose: bool) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    let (mut own_start, mut has_fact, mut has_doubt) =
        (words.len() - words.after_fillers().len(), false, false);
    for (index, word) in words.iter().enumerate() {
        let (before, rest) = words.split_at(index);
        let is_doubt = word.entry.senses.has_any(DOUBTS);
        let opens_condition = condition_at(rest).is_some() && !before.ends_with_sense(Sense::Indirect);
        // `ci=green no conflicts` and `not reviewed ci=green` are two clauses each, even without a comma.
        let leaves_fact = has_fact && is_doubt;
        let leaves_doubt = has_doubt && is_pair(word) && before.last().is_some_and(ends_topic);
        // "Once it is green I'll merge" has no comma.
        let promises = is_prose
            && word.has(Sense::Promising)
            && words[own_start.min(index)..].starts_with_sense(Sense::Timing);
        let may_start =
            is_joint(word, before, is_prose) || opens_condition || leaves_fact || leaves_doubt || promises;
        if may_start && index > own_start && !is_only_formula(&words[own_start..index], word) {
            found.push(start..index);
            (start, own_start) = (index, words.len() - rest.after_fillers().len());
            (has_fact, has_doubt) = (false, false);
        }
        has_fact |= word.atom.is_fact();
        has_doubt |= is_doubt;
    }
    found.push(start..words.len());
    found
}

fn is_pair(word: &Word) -> bool {
    matches!(word.atom.kind, AtomKind::Pair { .. })
}

/// Whether a doubt before this word is about it, and so reaches no further.
fn ends_topic(word: &Word) -> bool {
    let takes_object = word.entry.is_in_tense(Tense::Base) || word.entry.is_in_tense(Tense::Present);
    matches!(word.atom.kind, AtomKind::Word | AtomKind::Actor(_))
        && is_topic(word)
        && !takes_object
        && !word.has(Sense::Checks)
}

/// In a statement a colon ends a label, which is part of its clause.
fn is_joint(word: &Word, before: &[Word], is_prose: bool) -> bool {
    let is_spaced = before.last().is_some_and(|last| !last.atom.meets(&word.atom));
    let follows_doubt = || before.last().is_some_and(|last| last.entry.senses.has_any(DOUBTS));
    match word.atom.kind {
        AtomKind::Punct(',' | ';' | '(' | ')' | '.' | '—' | '–') => true,
        AtomKind::Punct('-') => is_spaced,
        AtomKind::Punct(':') => is_prose && !follows_doubt(),
        _ => word.has(Sense::Joint),
    }
}

/// "Could you | please push" is one clause.
fn is_only_formula(own: &[Word], next: &Word) -> bool {
    let kinds = [Sense::Requesting, Sense::Permitting, Sense::Promising];
    !next.is_mark() && kinds.into_iter().any(|sense| own.phrase(sense) == Some(own.len()))
}

/// A question takes the rest of its sentence, unless it is a polite request.
fn mark_question(words: &[Word], parts: &mut Vec<Part>) {
    let is_polite_request = |part: &Part| {
        let lead = words[part.words.start..part.words.start + part.lead].senses();
        let asks = matches!(part.force, Force::Request | Force::Reply | Force::Prohibition);
        asks && (lead.has(Sense::Requesting) || lead.has(Sense::Please) || lead.has(Sense::Forbidding))
    };
    let is_marked = words.last().is_some_and(|last| last.is_question_mark());
    let senses = words.senses();
    let is_question = (is_marked && !senses.has(Sense::Rhetoric)) || senses.has(Sense::Wondering);
    if !is_question || parts.iter().any(is_polite_request) {
        return;
    }
    let opens = |part: &Part| {
        let first = words[part.words.clone()].after_fillers().first();
        let asks = |word: &Word| {
            word.has(Sense::Interrogative)
                || word.has(Sense::Wondering)
                || word.is_class(WordClass::Auxiliary)
        };
        first.is_some_and(asks) && !part.force.is_conditional()
    };
    let first = parts.iter().position(opens).unwrap_or(0);
    let Some(start) = parts.get(first).map(|part| part.words.start) else { return };
    let lead = words.len() - start - words[start..].after_fillers().len();
    parts.truncate(first);
    parts.push(Part::new(Force::Question, Actor::Recipient, &words[start..], start..words.len(), lead));
}

/// A condition governs the clause before it. One that opens its sentence or follows a mark governs those after it too.
fn mark_conditional(clauses: &mut [Clause]) {
    let mut is_governed = false;
    for index in 0..clauses.len() {
        let clause = &clauses[index];
        let is_unmet = clause.force == Force::Condition
            || (clause.force == Force::Timing && clause.content().starts_with_sense(Sense::Future));
        let leads = index == 0 || clause.lead > 0 && !clause.words[0].has(Sense::Only);
        let governs_previous = is_unmet && (!leads || index + 1 == clauses.len());
        if is_governed && clause.mode == Mode::Asserted {
            clauses[index].mode = Mode::Conditional;
        }
        is_governed |= is_unmet && leads;
        if governs_previous && index > 0 && clauses[index - 1].mode == Mode::Asserted {
            clauses[index - 1].mode = Mode::Conditional;
        }
    }
}
