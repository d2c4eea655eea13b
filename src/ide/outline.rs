//! A document's symbols and folds.

use super::document::Document;
use super::environment::Environment;
use super::items::Heading;
use crate::dictionary::Definition;
use crate::limits::{SYMBOLS, cut_symbols};
use crate::message::{Line, Marker};
use crate::model::Model;
use crate::text::{Span, cut};

const MAX_LABEL_LENGTH: usize = 120;

impl Heading {
    fn of(definition: &Definition) -> Self {
        Self {
            name: definition.name.written.clone(),
            detail: cut(&definition.expansion, MAX_LABEL_LENGTH).into_owned(),
            kind: Some(definition.kind()),
            span: definition.span,
            name_span: definition.name_span,
            children: Vec::new(),
        }
    }

    fn shifted(&self, by: usize) -> Self {
        Self {
            name: self.name.clone(),
            detail: self.detail.clone(),
            kind: self.kind,
            span: self.span.shifted(by),
            name_span: self.name_span.shifted(by),
            children: self.children.iter().map(|child| child.shifted(by)).collect(),
        }
    }
}

fn with_notice(mut headings: Vec<Heading>, first_left_out: Heading) -> Vec<Heading> {
    let name = cut_symbols();
    headings.push(Heading { name, detail: String::new(), children: Vec::new(), ..first_left_out });
    headings
}

/// Up to the limit. One more heading then says that the list is cut.
fn limited(all: impl Iterator<Item = Heading>) -> Vec<Heading> {
    let (mut headings, mut count) = (Vec::new(), 0);
    for mut heading in all {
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

fn heading_of(model: &Model<'_>) -> Option<Heading> {
    let (message, headline) = (&model.message, model.message.headline()?.span);
    let parties: Vec<&str> = ["from", "to"].iter().filter_map(|key| message.envelope.get(key)).collect();
    Some(Heading {
        name: cut(headline.of(message.text), MAX_LABEL_LENGTH).into_owned(),
        detail: parties.join(" → "),
        kind: None,
        span: headline.to(message.lines.last()?.whole),
        name_span: headline,
        children: model.defs.iter().take(SYMBOLS).map(|def| Heading::of(def)).collect(),
    })
}

/// The message under its headline, and each line with the `- ` lines under it.
fn folds_of(model: &Model<'_>) -> Vec<Span> {
    let lines = model.message.lines.as_slice();
    let groups = lines.get(1..).unwrap_or_default().chunk_by(|_, next| next.marker == Marker::Dash);
    let fold = |group: &[Line]| Some(group.first()?.span.to(group.last()?.span));
    [lines]
        .into_iter()
        .chain(groups)
        .filter_map(fold)
        .filter(|fold| has_lines(fold.of(model.text())))
        .collect()
}

fn has_lines(text: &str) -> bool {
    text.contains(['\n', '\r'])
}

impl Environment {
    /// The definitions that are `wanted`, if the document is a dictionary.
    pub fn definition_headings(&self, wanted: impl Fn(&Heading) -> bool) -> Vec<Heading> {
        let definitions = self.dictionary_file().into_iter().flat_map(|file| &file.definitions);
        limited(definitions.map(|definition| Heading::of(definition)).filter(wanted))
    }
}

impl Document {
    pub fn outline(&self) -> Vec<Heading> {
        if self.environment().dictionary_file().is_some() {
            return self.environment().definition_headings(|_| true);
        }
        let all =
            self.kept(self.whole(), |memo| &memo.heading, |model| heading_of(model).into_iter().collect());
        limited(all.filter_map(|(start, heading)| Some(heading.first()?.shifted(start))))
    }

    pub fn folds(&self) -> impl Iterator<Item = Span> {
        let definitions = self.environment().dictionary_file().into_iter().flat_map(|file| {
            file.definitions
                .iter()
                .map(|definition| definition.span)
                .filter(|span| has_lines(span.of(&file.text)))
        });
        let in_messages = self.kept(self.whole(), |memo| &memo.folds, folds_of);
        definitions.chain(
            in_messages
                .flat_map(|(start, folds)| (0..folds.len()).map(move |index| folds[index].shifted(start))),
        )
    }
}
