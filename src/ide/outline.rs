//! A document's symbols and folds.

use super::snapshot::Snapshot;
use crate::dictionary::{Definition, Kind};
use crate::limits::{SYMBOLS, cut_symbols};
use crate::message::{Line, Marker};
use crate::text::{Span, cut};

const MAX_LABEL_LENGTH: usize = 120;

/// A message, or a definition.
#[derive(Debug)]
pub struct Heading {
    pub name: String,
    pub detail: String,
    /// None for a message.
    pub kind: Option<Kind>,
    pub span: Span,
    pub name_span: Span,
    pub children: Vec<Heading>,
}

impl Heading {
    fn of(definition: &Definition, offset: usize) -> Self {
        Self {
            name: definition.name.written.clone(),
            detail: cut(&definition.expansion, MAX_LABEL_LENGTH).into_owned(),
            kind: Some(definition.kind()),
            span: definition.span.shifted(offset),
            name_span: definition.name_span.shifted(offset),
            children: Vec::new(),
        }
    }
}

fn with_notice(mut headings: Vec<Heading>, first_left_out: Heading) -> Vec<Heading> {
    let name = cut_symbols();
    headings.push(Heading { name, detail: String::new(), children: Vec::new(), ..first_left_out });
    headings
}

impl Snapshot {
    /// The headings that are `wanted`, up to the limit. One more then says that the list is cut.
    pub fn outline(&self, wanted: impl Fn(&Heading) -> bool) -> Vec<Heading> {
        let definitions = self.environment.dictionary_file().into_iter().flat_map(|file| &file.definitions);
        let messages = self.models(|_| true).filter_map(|(model, start)| {
            let (message, headline) = (&model.message, model.message.headline()?.span);
            let parties: Vec<&str> =
                ["from", "to"].iter().filter_map(|key| message.envelope.get(key)).collect();
            Some(Heading {
                name: cut(headline.of(message.text), MAX_LABEL_LENGTH).into_owned(),
                detail: parties.join(" → "),
                kind: None,
                span: headline.to(message.lines.last()?.whole).shifted(start),
                name_span: headline.shifted(start),
                children: model.defs.iter().take(SYMBOLS).map(|def| Heading::of(def, start)).collect(),
            })
        });
        let all = definitions.map(|definition| Heading::of(definition, 0)).chain(messages);
        let (mut headings, mut count) = (Vec::new(), 0);
        for mut heading in all.filter(wanted) {
            let room = SYMBOLS - count;
            let first_left_out = match room.checked_sub(1) {
                Some(children) => heading.children.drain(children.min(heading.children.len())..).next(),
                None => return with_notice(headings, heading),
            };
            count += 1 + heading.children.len();
            headings.push(heading);
            if let Some(child) = first_left_out {
                return with_notice(headings, child);
            }
        }
        headings
    }

    /// Each definition, each message under its headline, and each line with the `- ` lines under it.
    pub fn folds(&self) -> impl Iterator<Item = Span> {
        let definitions = self.environment.dictionary_file().into_iter().flat_map(|file| &file.definitions);
        let in_messages = self.models(|_| true).flat_map(|(model, start)| {
            let lines = model.message.lines.as_slice();
            let groups = lines.get(1..).unwrap_or_default().chunk_by(|_, next| next.marker == Marker::Dash);
            let fold = |group: &[Line]| Some(group.first()?.span.to(group.last()?.span).shifted(start));
            [lines].into_iter().chain(groups).filter_map(fold).collect::<Vec<_>>()
        });
        let all = definitions.map(|definition| definition.span).chain(in_messages);
        all.filter(|fold| fold.of(&self.text).contains(['\n', '\r']))
    }
}
