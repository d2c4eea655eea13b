//! The messages to decode. Each is read when its turn comes, so memory follows the largest.

use crate::dictionary::Dictionary;
use crate::limits::MESSAGE_BYTES;
use crate::message::{Message, MessagePlace, messages_of};
use crate::model::{Claim, Model, Verdicts};
use crate::paste::{Cleaned, PasteReport, clean};
use crate::text::{LineCounter, counted};
use crate::vocabulary::READY_RULE;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// Serializes as what `decode --format json` prints.
pub struct Thread<'a> {
    text: &'a str,
    parts: Vec<Part>,
    pub(super) dictionary: &'a Dictionary,
    pasting: PasteReport,
    /// In the order of [`Thread::models`].
    pub(super) verdicts: Verdicts,
}

/// A message of the text.
struct Part {
    place: MessagePlace,
    /// Counted from 0.
    line: usize,
    cleaned: Option<Box<Cleaned>>,
}

/// Where the lines of a message stand in the text.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    first_line: usize,
    /// None unless the message was cleaned.
    origins: Option<&'a [usize]>,
}

impl Source<'_> {
    /// Both lines are counted from 1.
    pub(super) fn line(self, in_message: usize) -> usize {
        let origin = self.origins.and_then(|origins| origins.get(in_message - 1));
        self.first_line + origin.map_or(in_message, |origin| origin + 1)
    }
}

impl<'a> Thread<'a> {
    pub fn new(text: &'a str, places: Vec<MessagePlace>, dictionary: &'a Dictionary) -> Self {
        let (mut lines, mut pasting) = (LineCounter::new(text), PasteReport::default());
        let part = |place: MessagePlace| {
            let line = lines.line_of(place.span.start) - 1;
            let cleaned = clean(&Message::parse(place.span.of(text), place.margin));
            cleaned.iter().for_each(|cleaned| pasting.merge(&cleaned.report, line));
            Part { place, line, cleaned: cleaned.filter(|cleaned| cleaned.report.has_undone()).map(Box::new) }
        };
        let parts = places.into_iter().map(part).collect();
        Self { text, parts, dictionary, pasting, verdicts: Verdicts::default() }
    }

    /// What each message claims of git. `whole` has the private meanings, which the page may lack.
    pub fn claims(&self, whole: &Dictionary) -> Vec<Vec<Claim>> {
        let of_git = |model: Model<'_>| model.claims().into_iter().filter(Claim::needs_git).collect();
        self.read_with(whole).map(|(model, _)| of_git(model)).collect()
    }

    /// Takes the verdicts on [`Thread::claims`].
    pub fn with_verdicts(self, verdicts: Verdicts) -> Self {
        Self { verdicts, ..self }
    }

    /// Says what was undone in a paste, and that some messages are shown as written.
    pub fn notices(&self) -> impl Iterator<Item = String> + use<> {
        let count = self.parts.iter().filter(|part| part.place.span.len() > MESSAGE_BYTES).count();
        let too_large = (count > 0).then(|| {
            format!(
                "too-large: {} larger than the limit of {} MiB, shown as written.",
                counted(count, "message"),
                MESSAGE_BYTES >> 20
            )
        });
        self.pasting.note().into_iter().chain(too_large)
    }

    /// Each message that holds anything.
    pub fn models(&self) -> impl Iterator<Item = (Model<'_>, Source<'_>)> {
        self.read_with(self.dictionary)
    }

    fn read_with<'s>(&'s self, dictionary: &'s Dictionary) -> impl Iterator<Item = (Model<'s>, Source<'s>)> {
        let budget = Rc::default();
        let messages = self.parts.iter().flat_map(|part| {
            let cleaned = part.cleaned.as_deref();
            let text = cleaned.map_or(self.text, |cleaned| &cleaned.text);
            let mut lines = LineCounter::new(text);
            cleaned.map_or_else(|| vec![part.place], |_| messages_of(text)).into_iter().map(move |place| {
                let origins =
                    cleaned.and_then(|cleaned| cleaned.origins.get(lines.line_of(place.span.start) - 1..));
                (place.span.of(text), place.margin, Source { first_line: part.line, origins })
            })
        });
        messages
            .map(move |(text, margin, source)| {
                (Model::new(text, margin, dictionary).sharing(&budget), source)
            })
            .filter(|(model, _)| model.message.headline().is_some())
    }
}

/// The codes that no dictionary defines, each once.
pub(super) fn unknown_codes<'m>(model: &'m Model<'_>) -> Vec<&'m str> {
    let tokens = model.unknown_codes(crate::text::Span::whole(model.text()));
    // `VARCHAR(8)` is code.
    let names = tokens.filter(|token| !model.text()[token.span.end..].starts_with('('));
    let codes = names.map(|token| model.written(token.span));
    let ready = model.undefined_ready_citations().next().map(|_| READY_RULE);
    let mut seen = FxHashSet::default();
    codes.chain(ready).filter(|code| seen.insert(*code)).collect()
}
