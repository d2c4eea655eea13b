//! What an act says that could settle an earlier one.

use crate::model::{Act, ActKind, Atom, AtomKind, Model, Phrase, Ref, RefKind, Stage};
use crate::text::Span;
use crate::vocabulary::{Keyword, Status};

/// Numbers that one range stands for.
const MAX_RANGE: usize = 100;

/// One pull request or issue.
pub type Target = (RefKind, u64);

pub fn targets(found: Ref) -> impl Iterator<Item = Target> {
    (found.first..found.last).take(MAX_RANGE).chain([found.last]).map(move |number| (found.kind, number))
}

/// What the act reports as done, ready or merged.
pub fn finished(model: &Model<'_>, act: &Act) -> Vec<Ref> {
    match &act.kind {
        ActKind::Done(_) | ActKind::Tell { stage: Stage::Done, .. } => {
            // What follows an aside or a "not" was not done.
            let is_aside = |atom: &&Atom| {
                atom.is('(')
                    || atom.is_fact()
                    || atom.kind == AtomKind::Equals
                    || matches!(model.word(atom), "not" | "but" | "except")
            };
            let end =
                model.atoms(act.text).iter().find(is_aside).map_or(act.text.end, |aside| aside.span.start);
            model.refs_in(Span::new(act.text.start, end)).collect()
        }
        ActKind::Ready { requests, except: None, .. } => requests.filled().cloned().unwrap_or_default(),
        ActKind::Merged { request, .. } => request.filled().copied().into_iter().collect(),
        _ => Vec::new(),
    }
}

/// The pull request of `UNTIL #12 MERGED`.
pub fn merge_awaited(model: &Model<'_>, act: &Act) -> Option<Target> {
    let mut own =
        model.conditions_of(act).take_while(|found| model.is_own(found, act) || found.is(Keyword::Until));
    let until = own.find(|found| found.is(Keyword::Until))?;
    match model.notation_in(until.text) {
        [
            Atom { kind: AtomKind::Ref(found), span, .. },
            status @ Atom { kind: AtomKind::Status(Status::Merged), .. },
        ] if found.count() == 1
            && span.to(status.span) == until.text
            && status.span.start - span.end == 1 =>
        {
            Some((found.kind, found.first))
        }
        _ => None,
    }
}

/// How `FIX … -> WITHDRAWN` points at what it takes back.
pub struct Withdrawal<'t> {
    /// Its quote, or else all of its text. None if that is too little to go by.
    named: Option<&'t str>,
    pub targets: Vec<Target>,
    /// In lower case.
    words: Vec<String>,
}

impl<'t> Withdrawal<'t> {
    pub fn of(model: &Model<'t>, old: Phrase) -> Self {
        let atoms = model.atoms(old);
        let main = &atoms[..atoms.iter().position(|atom| atom.is('(')).unwrap_or(atoms.len())];
        let whole = main
            .first()
            .zip(main.last())
            .map_or(Span::at(old.start), |(first, last)| first.span.to(last.span));
        let quote = atoms.iter().find_map(|atom| model.quoted(atom));
        let named = model.written(quote.unwrap_or(whole)).trim_matches(['…', ' ']).trim_start_matches("my ");
        let is_only_reference = matches!(main, [Atom { kind: AtomKind::Ref(_), .. }]);
        let words = model.written(whole).split(|c: char| !c.is_alphabetic());
        let words =
            words.filter(|word| word.len() > 2 && !["request", "the"].contains(word)).map(str::to_lowercase);
        Self {
            named: (named.len() > 2 && !is_only_reference).then_some(named),
            targets: model.refs_in(whole).flat_map(targets).collect(),
            words: words.collect(),
        }
    }

    pub fn names(&self, item: &str) -> bool {
        let ends_whole =
            |(start, found): (usize, &str)| !item[start + found.len()..].starts_with(char::is_alphanumeric);
        self.named.is_some_and(|named| named.len() <= item.len() && item.match_indices(named).any(ends_whole))
    }

    /// `FIX #12 is red -> WITHDRAWN` takes back a claim, and not a request to merge #12.
    pub fn describes(&self, item: &str) -> bool {
        let item = item.to_lowercase();
        self.words.is_empty() || self.words.iter().any(|word| item.contains(word))
    }

    /// The bytes that [`Withdrawal::describes`] reads.
    pub fn cost_of_describing(&self, item: &str) -> usize {
        (self.words.len() + 1).saturating_mul(item.len())
    }
}
