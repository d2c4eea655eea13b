//! What a message means. Each statement is lowered once to a typed act, and every feature reads that.

mod act;
mod actor;
mod aliases;
mod atom;
mod citation;
mod claims;
mod clause;
mod entries;
mod fact;
mod grammar;
mod graph;
mod lower;
mod names;
mod narration;
mod notation;
mod parts;
mod scope;
mod slots;
mod standing;
mod unknown;

pub use act::{
    Act, ActKind, Authority, Correction, Doubt, FileChange, Numbering, Order, Question, Sequel, Slot,
    SlotKind, Stage,
};
pub use actor::Actor;
pub use atom::{Atom, AtomKind, Comparison, Lines, Phrase, Qualifier, Ref, RefKind};
pub use citation::Citation;
pub use claims::{
    Checked, Claim, ClaimKind, Commit, FileList, HeadState, Landing, Missing, NamedFile, Remedy, Verdict,
    Verdicts, claims_of,
};
pub use clause::{Clause, Force, Match, Mode, Terms, Thing, Word, Words, compare};
pub use entries::WrittenEntry;
pub use fact::Fact;
pub use grammar::Opening;
pub use graph::loops;
pub use names::{NameRole, PlacedName};
pub use notation::{find_notation, is_reference};
pub use slots::COMMIT_BLANK;
pub use standing::{Standing, Stated};
pub use unknown::{is_code_like, is_in_code};

pub use crate::message::{Condition, ConditionKind, Lead};

use crate::dictionary::{Budget, Definition, Dictionary, Table, Use};
use crate::message::{Margin, Message};
use crate::text::Span;
use lower::Lowering;
use std::rc::Rc;
use std::sync::Arc;

/// One message, understood. All spans are offsets in its own text.
#[derive(Debug)]
pub struct Model<'a> {
    pub message: Message<'a>,
    pub dictionary: &'a Dictionary,
    /// One for each statement, in order.
    pub acts: Vec<Act>,
    /// Every `DEF`, in order, whether or not it took effect.
    pub defs: Vec<Arc<Definition>>,
    local: Table,
    /// In order. Those in a plain headline are here too, since each is a mistake or a plain word.
    pub uses: Vec<Use>,
    /// The citations of `R.ready` that `READY` makes, in order.
    pub ready_citations: Vec<Use>,
    /// The references, actors, statuses, pairs, line numbers, times and arrows, in order.
    pub notation: Vec<Atom>,
    /// The words that lowering took into a slot, such as `ONLY` and `(mine)`, in order.
    slot_words: Vec<Span>,
    clauses: clause::Clauses,
    pub budget: Rc<Budget>,
}

impl<'a> Model<'a> {
    pub fn new(text: &'a str, margin: Margin, dictionary: &'a Dictionary) -> Self {
        Self::of(Message::parse(text, margin), dictionary)
    }

    /// For a line that is no part of a message, such as a rule's step. It has no acts.
    pub fn of_phrase(text: &'a str, dictionary: &'a Dictionary) -> Self {
        Self::of(Message::of_prose(text), dictionary)
    }

    /// One side of a `FIX`, read as the statement that it repeats or quotes. Without a verb it has no act.
    pub fn of_side(&self, side: Phrase) -> Model<'a> {
        let quoted = self.atoms(side).iter().find_map(|atom| self.quoted(atom));
        Self::new(self.written(quoted.unwrap_or(side)), Margin::default(), self.dictionary)
            .sharing(&self.budget)
    }

    fn of(message: Message<'a>, dictionary: &'a Dictionary) -> Self {
        let mut model = Self {
            message,
            dictionary,
            acts: Vec::new(),
            defs: Vec::new(),
            local: Table::default(),
            uses: Vec::new(),
            ready_citations: Vec::new(),
            notation: Vec::new(),
            slot_words: Vec::new(),
            clauses: clause::Clauses::default(),
            budget: Rc::default(),
        };
        model.resolve_aliases();
        model.notation = model.read_notation();
        (model.acts, model.slot_words) = Lowering::new(&model).run();
        model.mark_doubts();
        model
    }

    /// Bounds the expanding of several messages together.
    pub fn sharing(self, budget: &Rc<Budget>) -> Self {
        Self { budget: Rc::clone(budget), ..self }
    }

    pub fn text(&self) -> &'a str {
        self.message.text
    }

    pub fn act_at(&self, offset: usize) -> Option<&Act> {
        Span::find(offset, &self.acts, |act| act.span)
    }

    pub fn acts_in(&self, span: Span) -> &[Act] {
        span.select(&self.acts, |act| act.span)
    }

    /// The conditions that govern an act, innermost first.
    pub fn conditions_of(&self, act: &Act) -> impl Iterator<Item = &Condition> + use<'_> {
        let conditions = &self.message.conditions;
        std::iter::successors(act.condition.map(|index| &conditions[index]), |found| {
            found.parent.map(|index| &conditions[index])
        })
    }

    /// Whether `act` wrote the condition, and did not inherit it.
    pub fn is_own(&self, condition: &Condition, act: &Act) -> bool {
        self.acts.get(condition.owner).is_some_and(|owner| owner.span == act.span)
    }

    /// Whether the next act shares this one's verb, or a clause on a later line completes it.
    pub fn is_continued(&self, act: &Act) -> bool {
        let index = self.acts.partition_point(|earlier| earlier.span.start <= act.span.start);
        self.acts.get(index).is_some_and(|next| next.continues == index.checked_sub(1))
            || self.conditions_of(act).next().is_some_and(|found| found.keyword.start >= act.span.end)
    }

    /// Whether the act after this one continues it, or stands inside its innermost condition.
    pub fn governs_next(&self, act: &Act) -> bool {
        let index = self.acts.partition_point(|earlier| earlier.span.start <= act.span.start);
        let is_inside = |next: &Act| {
            let own = self.conditions_of(act).next().map(|found| found.keyword);
            // The next act's own clauses come first in its chain.
            let mut inherited = self
                .conditions_of(next)
                .skip_while(|found| found.owner >= index && Some(found.keyword) != own);
            own.is_some() && inherited.next().map(|found| found.keyword) == own
        };
        self.acts.get(index).is_some_and(|next| next.continues == index.checked_sub(1) || is_inside(next))
    }

    pub fn notation_at(&self, offset: usize) -> Option<&Atom> {
        Span::find(offset, &self.notation, |found| found.span)
    }

    pub fn notation_in(&self, span: Span) -> &[Atom] {
        span.select(&self.notation, |found| found.span)
    }

    /// Whether the word at `offset` belongs to the form of its verb, as `ONLY` does after `FILES`.
    pub fn is_slot_word(&self, offset: usize) -> bool {
        self.slot_word_at(offset).is_some()
    }

    fn slot_word_at(&self, offset: usize) -> Option<Span> {
        let after = self.slot_words.partition_point(|word| word.start <= offset);
        self.slot_words[..after].last().copied().filter(|word| word.contains(offset))
    }
}
