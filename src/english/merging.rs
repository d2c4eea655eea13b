//! The English for acts about merging: its order, the log's entries and header, and what is merged or ready.

use super::rewrite::Mood;
use super::said::{Said, joined};
use super::writer::Writer;
use crate::model::{Act, Actor, AtomKind, Numbering, Order, Phrase, Ref};
use crate::text::{Span, listed};
use crate::vocabulary::READY_RULE;

/// A longer range of entries is given by its ends.
const MAX_LISTED_ENTRIES: u64 = 8;

impl Writer<'_> {
    pub(super) fn order(&self, order: &Order, mood: Mood) -> String {
        match order {
            Order::Sequence(items) => {
                let mut items = items.iter().map(|&item| self.items(item));
                let (first, is_several) = items.next().unwrap_or_default();
                let lead = match (mood, is_several) {
                    (Mood::Thing, _) => format!("the merge order {first}"),
                    (_, true) => format!("{first} merge"),
                    (_, false) => format!("{first} merges"),
                };
                items.fold(format!("{lead} first"), |text, (item, _)| format!("{text}, then {item}"))
            }
            Order::Any(items) => format!(
                "{} can merge in any order: the first that is ready lands, and any later one brings {} in",
                self.items(*items).0,
                self.base()
            ),
        }
    }

    pub(super) fn numbering(&self, numbering: &Numbering) -> String {
        let written = self.model.written(numbering.first_span);
        let number = |value: u64| format!("{value:0width$}", width = written.len());
        let range = |item: Ref| {
            if item.count() == 1 {
                format!("#{}", item.first)
            } else {
                format!("#{} through #{}", item.first, item.last)
            }
        };
        let Some(mut next) = numbering.first.filter(|_| !numbering.is_pool) else {
            let items = listed(
                numbering.items.iter().map(|&(item, detail)| joined(range(item), &self.thing(detail))),
                "and",
            );
            let entries =
                numbering.first.map_or("next entries".to_owned(), |_| format!("entries from {written} on"));
            return format!(
                "the {entries} go to {items}, in the order in which they merge, and no number is fixed ahead"
            );
        };
        let mut entries = Vec::new();
        for &(item, detail) in &numbering.items {
            let last = next.saturating_add(item.count() - 1);
            let mut own: Vec<String> = match item.count() <= MAX_LISTED_ENTRIES {
                true => item
                    .numbers()
                    .zip(next..=last)
                    .map(|(request, entry)| format!("entry {} records #{request}", number(entry)))
                    .collect(),
                false => {
                    vec![format!("entries {} through {} record {}", number(next), number(last), range(item))]
                }
            };
            let with_detail = own.pop().map(|entry| joined(entry, &self.thing(detail)));
            entries.extend(own.into_iter().chain(with_detail));
            next = last.saturating_add(1);
        }
        listed(entries, "and")
    }

    pub(super) fn header_change(
        &self,
        verb: &str,
        field: Phrase,
        old: Option<Phrase>,
        new: Phrase,
    ) -> String {
        format!("{verb} {} in {}{}", self.field(field), self.log_header(), self.values(old, new))
    }

    /// In quotes, since a name such as `updated` would read as a verb.
    pub(super) fn field(&self, name: Phrase) -> String {
        let name = self.thing(name);
        if name.starts_with(['«', '`', '"']) {
            format!("the field {name}")
        } else {
            format!("the field “{name}”")
        }
    }

    pub(super) fn values(&self, old: Option<Phrase>, new: Phrase) -> String {
        format!(
            "{} to {}",
            old.map_or(String::new(), |old| format!(" from {}", self.thing(old))),
            self.thing(new)
        )
    }

    pub(super) fn merge(&self, act: &Act, has_request: bool, commit: Option<Span>, rest: Phrase) -> Said {
        let by = if act.actor == Actor::Sender {
            String::new()
        } else {
            format!(" by {}", self.object(act.actor))
        };
        let (true, Some(commit)) = (has_request, commit) else {
            return Said::open(format!("merged{by}: {}", self.thing(act.text)));
        };
        let request = self.thing(Span::new(act.text.start, commit.start));
        let link = match self.model.atoms(rest).first() {
            Some(first)
                if first.kind == AtomKind::Time
                    || (first.kind == AtomKind::Number && self.model.written(first.span).contains(':')) =>
            {
                " at"
            }
            Some(first) if first.kind == AtomKind::Number && self.model.written(first.span).contains('-') => {
                " on"
            }
            _ => "",
        };
        Said::open(joined(
            format!("{request} was merged{by} as commit {}{link}", self.thing(commit)),
            &self.thing(rest),
        ))
    }

    pub(super) fn readiness(
        &self,
        act: &Act,
        requests: Option<&[Ref]>,
        facts: Phrase,
        except: Option<Phrase>,
    ) -> Said {
        let is_several = requests
            .is_some_and(|requests| requests.len() > 1 || requests.iter().any(|request| request.count() > 1));
        let (is, meets) = if is_several { ("are", "they meet") } else { ("is", "it meets") };
        let (subject, facts) = match requests {
            Some(_) => (
                self.items(Span::new(act.text.start, facts.start)).0,
                self.statement(facts.trimmed_of(self.model.text(), |c| {
                    matches!(c, ' ' | ',' | ':' | '(') && except.is_some() || matches!(c, ' ' | ',' | ':')
                })),
            ),
            None => ("this".to_owned(), self.statement(facts)),
        };
        let source = if act.actor == Actor::Sender {
            String::new()
        } else {
            format!("according to {}, ", self.object(act.actor))
        };
        let text = match except {
            None => format!("{source}{subject} {is} ready: {meets} every part of rule {READY_RULE}"),
            Some(except) => format!(
                "{source}{subject} {is} not fully ready: {meets} rule {READY_RULE}, with this exception: {}",
                self.statement(except)
            ),
        };
        Said { sequel: Some(facts).filter(|facts| !facts.is_empty()), ..Said::closed(text) }
    }
}
