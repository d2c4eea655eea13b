//! What the rest of a thread says of a pull request, or of a request, a question or a hold.

use super::document::Document;
use super::hover::Hover;
use super::snapshot::Snapshot;
use crate::model::{AtomKind, Model, Ref, RefKind};
use crate::page::Page;
use crate::state::{Conversation, Debt, Item, KeptState, Place, State};
use crate::text::{Span, code, counted, cut};

/// Characters of a statement that a hover quotes, and open items that it lists.
const MAX_QUOTED: usize = 200;
const MAX_LISTED: usize = 5;

/// What the cursor is on, where that has a state.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    span: Span,
    /// For a single `#N`.
    pub reference: Option<Ref>,
    /// The statement that opens an item, if the cursor is on its verb.
    statement: Option<Span>,
}

/// The state of all the messages of a document.
#[derive(Debug)]
pub struct Standing {
    text: String,
    state: State,
    /// The offset of each message.
    starts: Vec<usize>,
}

impl Document {
    pub fn subject_at(&self, offset: usize) -> Option<Subject> {
        self.at(offset, |model, start| {
            let atom = model.atom_at(offset - start)?;
            let span = atom.span.shifted(start);
            if let AtomKind::Ref(found) = atom.kind {
                return (found.count() == 1).then_some(Subject {
                    span,
                    reference: Some(found),
                    statement: None,
                });
            }
            let act = model.act_at(offset - start).filter(|act| Debt::of(act).is_some())?;
            // A statement that inherits its verb is known by its first word.
            let is_on_verb = act
                .verb_span
                .filter(|verb| act.span.contains(verb.start))
                .map_or(atom.span.start == act.text.start, |verb| verb.touches(offset - start));
            is_on_verb.then(|| Subject { span, reference: None, statement: Some(act.span.shifted(start)) })
        })
    }
}

impl Snapshot {
    /// Each place that names this pull request or issue, alone or in a range.
    pub fn mentions_of(&self, wanted: Ref) -> Vec<Span> {
        let in_message = |(model, start): (Model<'_>, usize)| -> Vec<Span> {
            let is_it = |kind| matches!(kind, AtomKind::Ref(found) if found.may_name(wanted));
            model
                .notation
                .iter()
                .filter(|atom| is_it(atom.kind))
                .map(|atom| atom.span.shifted(start))
                .collect()
        };
        self.models(|text| text.contains('#')).flat_map(in_message).collect()
    }
}

impl Standing {
    pub fn of(snapshot: Snapshot, kept: &mut KeptState) -> Self {
        let places = snapshot.environment.messages(&snapshot.text);
        let messages: Vec<_> =
            places.iter().map(|place| (place.span.of(&snapshot.text), place.margin)).collect();
        let dictionary = &snapshot.environment.config.dictionary;
        let state = kept.of(Conversation::new(&messages, dictionary));
        Self { text: snapshot.text, state, starts: places.iter().map(|place| place.span.start).collect() }
    }

    /// The statement that settled the subject.
    pub fn settlement(&self, subject: Subject) -> Option<Span> {
        Some(self.span(self.item(subject)?.settled?.by))
    }

    /// The subject's hover, with its state first. A single message has no state to add.
    pub fn added_to(&self, hover: Option<Hover>, subject: Subject) -> Option<Hover> {
        let page = match subject.reference {
            Some(found) => self.pull_request(found),
            None => self.item(subject).map(|item| self.debt(item)),
        };
        let Some(mut page) = page.filter(|_| self.starts.len() > 1) else { return hover };
        let span = hover.as_ref().map_or(subject.span, |hover| hover.span);
        if let Some(hover) = hover {
            page.divider().append(hover.page);
        }
        Some(Hover { span, page })
    }

    fn item(&self, subject: Subject) -> Option<&Item> {
        let statement = subject.statement?;
        let own = self.state.items.iter().filter(|item| self.span(item.place).contains(statement.start));
        // Several agents may owe it, and it is open while one of them does.
        own.min_by_key(|item| item.settled.is_some())
    }

    fn debt(&self, item: &Item) -> Page {
        let mut page = Page::default();
        page.paragraph(match item.settled {
            None => format!(
                "Open: {} owes this {}, and no later message settles it.",
                item.debtor(),
                item.kind.name()
            ),
            Some(settled) => {
                format!(
                    "{} by {}",
                    if settled.is_certain { "Settled" } else { "Likely settled" },
                    self.cited(settled.by)
                )
            }
        });
        if let Some(candidate) = item.candidate {
            page.paragraph(format!("It may be settled by {}", self.cited(candidate)));
        }
        page
    }

    fn pull_request(&self, wanted: Ref) -> Option<Page> {
        let (mut page, number) = (Page::default(), wanted.first);
        if wanted.kind == RefKind::Issue {
            return None;
        }
        let pull = self.state.pull_request(number);
        if let Some(pull) = pull {
            page.paragraph(format!("As last reported, #{number} is {}.", pull.summary()));
            page.item(0, self.cited(pull.place));
        }
        let mut open =
            self.state.items.iter().filter(|item| item.settled.is_none() && item.numbers.contains(&number));
        let listed: Vec<&Item> = open.by_ref().take(MAX_LISTED).collect();
        if !listed.is_empty() {
            page.paragraph("Still open:");
        }
        for item in &listed {
            page.item(0, self.cited(item.place));
        }
        if let more @ 1.. = open.count() {
            page.item(0, format!("and {}", counted(more, "more item")));
        }
        (pull.is_some() || !listed.is_empty()).then_some(page)
    }

    /// A statement, with who made it and when.
    fn cited(&self, place: Place) -> String {
        let sent = &self.state.messages[place.message];
        let when = sent.at.map(|at| at.strftime(" at %Y-%m-%d %H:%MZ").to_string()).unwrap_or_default();
        let who = sent.from.name().map_or_else(|| format!("message {}", place.message + 1), str::to_owned);
        format!("{who}{when}: {}", code(&cut(self.span(place).of(&self.text), MAX_QUOTED)))
    }

    fn span(&self, place: Place) -> Span {
        place.span.shifted(self.starts[place.message])
    }
}
