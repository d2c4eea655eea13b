//! The messages of a thread as records, with what copying did to them undone.

use super::record::{Lines, Log, Record, Source};
use crate::message::{Envelope, Message, MessagePlace, messages_of};
use crate::paste::{Cleaned, PasteReport, clean};
use crate::text::{LineCounter, lines};
use std::path::Path;
use std::sync::Arc;

impl Log {
    /// The messages at `places` of a document. The warnings say what was undone in a paste.
    pub fn of_thread(document: &str, places: &[MessagePlace], path: &Path) -> Self {
        let (path, mut counter) = (Arc::<Path>::from(path), LineCounter::new(document));
        let (mut records, mut pasting) = (Vec::new(), PasteReport::default());
        for place in places {
            let first_line = counter.line_of(place.span.start);
            let cleaned = clean(&Message::parse(place.span.of(document), place.margin));
            if let Some(cleaned) = &cleaned {
                pasting.merge(&cleaned.report, first_line - 1);
            }
            match cleaned.filter(|cleaned| cleaned.report.has_undone()) {
                Some(cleaned) => records.extend(pasted_records(&cleaned, first_line, &path)),
                None => records.extend(record_at(document, place, &mut counter, &path)),
            }
        }
        Self { records, warnings: pasting.note().into_iter().collect(), ..Self::default() }
    }
}

/// The messages of a paste that starts on `first_line` of its file.
fn pasted_records(cleaned: &Cleaned, first_line: usize, path: &Arc<Path>) -> Vec<Record> {
    let (mut records, mut counter) = (Vec::new(), LineCounter::new(&cleaned.text));
    for place in messages_of(&cleaned.text) {
        let Some(mut record) = record_at(&cleaned.text, &place, &mut counter, path) else { continue };
        let origins = cleaned.origins.iter().skip(record.source.line - 1).take(lines(&record.text).count());
        let in_file: Box<[usize]> = origins.map(|origin| first_line + origin).collect();
        record.source.line = in_file.first().copied().unwrap_or(first_line);
        record.source.lines = Lines::Pasted(in_file);
        records.push(record);
    }
    records
}

fn record_at(
    document: &str,
    place: &MessagePlace,
    counter: &mut LineCounter<'_>,
    path: &Arc<Path>,
) -> Option<Record> {
    let whole = place.span.of(document);
    let (envelope, body) = Envelope::read(whole, place.margin);
    let [from, to] = ["from", "to"].map(|key| envelope.get(key).map(str::to_owned));
    let body = body.trimmed(whole);
    let text = place.margin.removed_from(body.of(whole));
    if text.is_empty() {
        return None;
    }
    let line = counter.line_of(place.span.start + body.start);
    Some(Record {
        from,
        to,
        at: envelope.get("at").and_then(|at| at.parse().ok()),
        text,
        is_prose: envelope.is_prose(),
        arm: None,
        source: Source { path: Arc::clone(path), line, lines: Lines::Consecutive },
    })
}
