//! Divides a phrase into the stretches that the rules of English work on.

use super::rewrite::Mood;
use super::writer::Writer;
use crate::model::{Atom, AtomKind};
use crate::vocabulary::Keyword;
use std::ops::Range;

/// The atoms between two commas, colons, brackets, arrows or clause words.
#[derive(Clone, Debug)]
pub struct Segment {
    pub range: Range<usize>,
    pub mood: Mood,
    /// The subject that an aside has parted from it: the `#7` of `#7 (docs) CLEAN`.
    pub subject: Option<Range<usize>>,
    /// Whether a comma joins it to a bare name, so that the two may be one list.
    pub follows_item: bool,
}

impl Writer<'_> {
    pub(super) fn segments(&self, atoms: &[Atom], mood: Mood) -> Vec<Segment> {
        let mut segments = Vec::new();
        let mut current = Segment { range: 0..0, mood, subject: None, follows_item: false };
        // The mood after a comma outside brackets, and the segment before the aside in hand.
        let (mut outer, mut before_aside) = (if mood == Mood::Action { Mood::Thing } else { mood }, None);
        for (index, atom) in atoms.iter().enumerate() {
            let Some(mood) = self.mood_after(atoms, index, outer) else { continue };
            current.range.end = index;
            let follows_item = atom.is(',') && current.range.len() == 1;
            let mut next = Segment { range: index + 1..index + 1, mood, subject: None, follows_item };
            match atom.kind {
                _ if atom.bracketed => {}
                AtomKind::Punct('(') => before_aside = Some(current.clone()),
                AtomKind::Punct(')') => {
                    if let Some(before) = before_aside.take().filter(|before| {
                        before.mood.is_clause() && self.is_subject(&atoms[before.range.clone()])
                    }) {
                        (next.mood, next.subject) = (before.mood, Some(before.range));
                    }
                }
                _ if outer == Mood::Question => {}
                _ => outer = mood,
            }
            segments.push(std::mem::replace(&mut current, next));
        }
        current.range.end = atoms.len();
        segments.push(current);
        segments
    }

    /// None unless the atom at `index` ends a segment.
    fn mood_after(&self, atoms: &[Atom], index: usize, outer: Mood) -> Option<Mood> {
        let (atom, sides) =
            (&atoms[index], index.checked_sub(1).map(|before| &atoms[before]).zip(atoms.get(index + 1)));
        let is_ref = |atom: &Atom| matches!(atom.kind, AtomKind::Ref(_));
        Some(match atom.kind {
            AtomKind::Punct(',')
                if sides.is_some_and(|(a, b)| (is_ref(a) && is_ref(b)) || (a.is_fact() && b.is_fact())) =>
            {
                return None;
            }
            AtomKind::Punct(':' | '(') if sides.is_some_and(|(a, b)| a.meets(atom) && atom.meets(b)) => {
                return None;
            }
            AtomKind::Punct('(' | ')') => Mood::Thing,
            AtomKind::Punct(',' | ';') if atom.bracketed || outer == Mood::Question => Mood::Thing,
            AtomKind::Punct(',' | ';') => outer,
            AtomKind::Punct(':') | AtomKind::Arrow | AtomKind::Keyword(Keyword::Then | Keyword::Else) => {
                Mood::Statement
            }
            AtomKind::Keyword(_) => Mood::Condition,
            _ if matches!(
                self.model.word(atom),
                "if" | "when" | "until" | "unless" | "once" | "whether" | "while"
            ) =>
            {
                Mood::Condition
            }
            _ => return None,
        })
    }
}
