//! The messages to decode. Each is read when its turn comes, so memory follows the largest.

use crate::dictionary::Dictionary;
use crate::limits::MESSAGE_BYTES;
use crate::message::MessagePlace;
use crate::model::Model;
use crate::text::counted;
use crate::vocabulary::READY_RULE;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// Serializes as what `decode --format json` prints.
pub struct Thread<'a> {
    pub text: &'a str,
    pub places: Vec<MessagePlace>,
    pub dictionary: &'a Dictionary,
}

impl Thread<'_> {
    /// Says that some messages are shown as written, if any is.
    pub fn notice(&self) -> Option<String> {
        let count = self.places.iter().filter(|place| place.span.len() > MESSAGE_BYTES).count();
        (count > 0).then(|| {
            format!(
                "too-large: {} larger than the limit of {} MiB, shown as written.",
                counted(count, "message"),
                MESSAGE_BYTES >> 20
            )
        })
    }

    /// Each message that holds anything, with its offset.
    pub(super) fn models(&self) -> impl Iterator<Item = (Model<'_>, usize)> {
        let budget = Rc::default();
        let read = move |place: &MessagePlace| {
            (
                Model::new(place.span.of(self.text), place.margin, self.dictionary).sharing(&budget),
                place.span.start,
            )
        };
        self.places.iter().map(read).filter(|(model, _)| model.message.headline().is_some())
    }
}

/// The codes that no dictionary defines, each once.
pub(super) fn unknown_codes<'m>(model: &'m Model<'_>) -> Vec<&'m str> {
    let codes =
        model.unknown_codes(crate::text::Span::whole(model.text())).map(|token| model.written(token.span));
    let ready = model.undefined_ready_citations().next().map(|_| READY_RULE);
    let mut seen = FxHashSet::default();
    codes.chain(ready).filter(|code| seen.insert(*code)).collect()
}
