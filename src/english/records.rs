//! The English for acts that record something in slots: corrections, checks, files, owners, order and merges.

use super::acts::Said;
use super::rewrite::{Mood, Rewrite};
use super::writer::Writer;
use crate::model::{
    Act, ActKind, Actor, Atom, AtomKind, Correction, FileChange, Numbering, Opening, Order, Phrase, Ref,
};
use crate::text::{Span, listed};
use crate::vocabulary::READY_RULE;

/// A longer range of entries is given by its ends.
const MAX_LISTED_ENTRIES: u64 = 8;

impl Writer<'_> {
    pub(super) fn correction(
        &self,
        act: &Act,
        old: Phrase,
        whose: Option<Actor>,
        new: Option<Correction>,
    ) -> Said {
        let atoms = self.model.atoms(old);
        let is_statement = matches!(atoms.first(), Some(Atom { kind: AtomKind::Quote, .. }))
            || self.model.has_finite_verb(&atoms);
        let thing = self.thing(old);
        let earlier = match whose.map(|whose| self.possessive(whose)) {
            Some(whose) if is_statement => format!("{whose} earlier statement {thing}"),
            Some(whose) => format!("{whose} earlier {}", thing.trim_start_matches("the ")),
            None if is_statement => format!("the earlier statement {thing}"),
            None => thing,
        };
        let corrects = self.does(act.actor, "correct");
        Said::closed(match new {
            None => format!("{corrects} this: {}", self.thing(act.text)),
            Some(Correction::Withdrawn(rest)) => {
                joined(format!("{} {earlier}", self.does(act.actor, "withdraw")), &self.thing(rest))
            }
            Some(Correction::Replaced(new)) => {
                let atoms = self.model.atoms(new);
                let is_value = atoms.first().is_some_and(|first| {
                    !self.model.is_content_word(first)
                        && self.model.class_of(first).is_none()
                        && !matches!(first.kind, AtomKind::Verb(_))
                });
                match (is_value || atoms.len() == 1) && !self.model.is_clause(&atoms) {
                    true => format!("{corrects} {earlier}: it should be {}", self.thing(new)),
                    false => format!("{corrects} {earlier} to this: {}", self.statement(new)),
                }
            }
        })
    }

    pub(super) fn check(&self, act: &Act, what: Phrase, result: Option<Phrase>) -> Said {
        let Some(result) = result else {
            return Said::open(format!(
                "from {} check: {}",
                self.possessive(act.actor),
                self.statement(what)
            ));
        };
        let checked =
            act.continues.filter(|_| what.is_empty()).map_or(what, |source| self.model.acts[source].text);
        let atoms = self.model.atoms(result);
        let mut outcome = Rewrite::new(&atoms);
        if let Some(counts) =
            atoms.first().filter(|_| !what.is_empty()).and_then(|first| self.counts_of(checked, first))
        {
            outcome.replace(0, counts);
        }
        let outcome = self.render(outcome, Mood::Statement);
        if what.is_empty() {
            return Said { lead: Some("from the same check:"), ..Said::open(outcome) };
        }
        let atoms = self.model.atoms(what);
        let mut subject = Rewrite::new(&atoms);
        let is_run = self.model.opening(&atoms) == Opening::Command(0);
        if is_run {
            self.write_command(&mut subject, 0);
        }
        Said::open(format!(
            "{} {} {}: {outcome}",
            self.subject(act.actor),
            if is_run { "ran" } else { "checked" },
            self.render(subject, Mood::Thing)
        ))
    }

    /// A list of things, with "and" before the last, and whether it has several.
    fn list(&self, phrase: Phrase) -> (String, bool) {
        let atoms = self.model.atoms(phrase);
        let mut rewrite = Rewrite::new(&atoms);
        let is_ref = |atom: &Atom| matches!(atom.kind, AtomKind::Ref(_));
        let starts_item = |&index: &usize| {
            !atoms[index].bracketed
                && ((atoms[index - 1].is(',') && atoms[index].is_identifier())
                    || (is_ref(&atoms[index]) && (is_ref(&atoms[index - 1]) || atoms[index - 1].is(')'))))
        };
        for index in (0..atoms.len()).filter(|&index| {
            atoms[index].kind == AtomKind::Qualifier && self.model.written(atoms[index].span) == "ONLY"
        }) {
            rewrite.replace(index, "exclusively");
        }
        let starts: Vec<usize> = (1..atoms.len()).filter(starts_item).collect();
        for &index in &starts {
            match (Some(&index) == starts.last(), atoms[index - 1].is(',')) {
                (true, true) => rewrite.spell(index - 1, "and"),
                (true, false) => rewrite.insert(index, "and"),
                (false, true) => {}
                (false, false) => rewrite.insert(index, ","),
            }
        }
        (self.render(rewrite, Mood::Thing), !starts.is_empty())
    }

    pub(super) fn files(&self, actor: Actor, groups: &[(FileChange, Phrase)], is_exclusive: bool) -> Said {
        let is_one_list = groups
            .iter()
            .filter(|(change, _)| *change != FileChange::Untouched)
            .map(|(change, _)| *change)
            .eq([FileChange::Touched]);
        let group = |&(change, files): &(FileChange, Phrase)| {
            let (files, is_several) = self.list(files);
            let verb = |verb| self.agreeing(actor, verb);
            match change {
                FileChange::Touched => format!(
                    "{} {}{files}",
                    verb("touch"),
                    if is_exclusive && is_one_list { "only " } else { "" }
                ),
                FileChange::New => {
                    format!("{} the new file{} {files}", verb("add"), if is_several { "s" } else { "" })
                }
                FileChange::Deleted => format!("{} {files}", verb("delete")),
                FileChange::Untouched => format!("{} {files} alone", verb("leave")),
            }
        };
        let rest = (is_exclusive && !is_one_list)
            .then(|| format!("{} no other file", self.agreeing(actor, "touch")));
        let mut parts =
            groups.iter().map(group).chain(rest).map(|part| format!("{} {part}", self.subject(actor)));
        let first = parts.next().unwrap_or_else(|| format!("{} these files:", self.does(actor, "touch")));
        let later: Vec<String> = parts.map(|part| self.finished(&part)).collect();
        Said { sequel: (!later.is_empty()).then(|| later.join(" ")), ..Said::open(first) }
    }

    /// A statement that can also stand inside another. As a thing, it is one that a correction names.
    pub(super) fn inner_statement(&self, kind: &ActKind, text: Phrase, mood: Mood) -> String {
        let filled = match kind {
            ActKind::Own { who, what, is_exclusive } => {
                who.filled().map(|&who| self.ownership(who, *what, *is_exclusive))
            }
            ActKind::Order(order) => order.filled().map(|order| self.order(order, mood)),
            ActKind::Number(numbering) => numbering.as_ref().map(|numbering| self.numbering(numbering)),
            ActKind::Header { field, old, new } => new.filled().map(|&new| {
                format!("in the log's header, {} changes{}", self.thing(*field), self.values(*old, new))
            }),
            _ => None,
        };
        filled.unwrap_or_else(|| {
            let topic = match kind {
                ActKind::Own { .. } => "ownership",
                ActKind::Order(_) => "merge order",
                ActKind::Number(_) => "entry numbers",
                _ => "the log's header",
            };
            format!("{topic}: {}", self.statement(text))
        })
    }

    fn ownership(&self, who: Actor, what: Phrase, is_exclusive: bool) -> String {
        let (what, _) = self.list(what);
        match who {
            Actor::Unstated => {
                format!("{} not know who owns or is editing {what}", self.does(Actor::Sender, "do"))
            }
            _ => format!(
                "{}{} {} {what}",
                self.subject(who),
                if is_exclusive { " alone" } else { "" },
                self.agreeing(who, "own")
            ),
        }
    }

    fn order(&self, order: &Order, mood: Mood) -> String {
        match order {
            Order::Sequence(items) => {
                let mut items = items.iter().map(|&item| self.list(item));
                let (first, is_several) = items.next().unwrap_or_default();
                let lead = match (mood, is_several) {
                    (Mood::Thing, _) => format!("the merge order of {first}"),
                    (_, true) => format!("{first} merge"),
                    (_, false) => format!("{first} merges"),
                };
                items.fold(format!("{lead} first"), |text, (item, _)| format!("{text}, then {item}"))
            }
            Order::Any(items) => format!(
                "{} can merge in any order: the first that is ready lands, and any later one brings the base in",
                self.list(*items).0
            ),
        }
    }

    fn numbering(&self, numbering: &Numbering) -> String {
        let written = self.model.written(numbering.first_span);
        let number = |value: u64| format!("{value:0width$}", width = written.len());
        let range = |item: Ref| {
            if item.count() == 1 {
                format!("#{}", item.first)
            } else {
                format!("#{} to #{}", item.first, item.last)
            }
        };
        if numbering.is_pool {
            let items = listed(
                numbering.items.iter().map(|&(item, detail)| joined(range(item), &self.thing(detail))),
                "and",
            );
            return format!(
                "the entries from {written} on go to {items}, in the order in which they merge, and no number is fixed ahead"
            );
        }
        let (mut entries, mut next) = (Vec::new(), numbering.first);
        for &(item, detail) in &numbering.items {
            let last = next.saturating_add(item.count() - 1);
            let mut own: Vec<String> = match item.count() <= MAX_LISTED_ENTRIES {
                true => item
                    .numbers()
                    .zip(next..=last)
                    .map(|(request, entry)| format!("entry {} records #{request}", number(entry)))
                    .collect(),
                false => vec![format!("entries {} to {} record {}", number(next), number(last), range(item))],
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
        format!("{verb} {} in the log's header{}", self.thing(field), self.values(old, new))
    }

    fn values(&self, old: Option<Phrase>, new: Phrase) -> String {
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
                self.list(Span::new(act.text.start, facts.start)).0,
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
                "{source}{subject} {is} not fully ready: {meets} rule {READY_RULE}, except: {}",
                self.statement(except)
            ),
        };
        Said { sequel: Some(facts).filter(|facts| !facts.is_empty()), ..Said::closed(text) }
    }
}

/// `text`, followed by `rest` if there is any.
fn joined(text: String, rest: &str) -> String {
    if rest.is_empty() { text } else { format!("{text} {rest}") }
}
