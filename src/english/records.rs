//! The English for acts that record something in slots: corrections, checks, files and owners.

use super::rewrite::{Mood, Rewrite};
use super::said::{Said, joined};
use super::writer::Writer;
use crate::model::{Act, ActKind, Actor, Atom, AtomKind, Correction, FileChange, Opening, Phrase, Qualifier};
use crate::vocabulary::{Tense, inflect, is_inspection};

impl Writer<'_> {
    pub(super) fn correction(
        &self,
        act: &Act,
        old: Phrase,
        whose: Option<Actor>,
        new: Option<Correction>,
    ) -> Said {
        let atoms = self.model.atoms(old);
        atoms.iter().for_each(|atom| self.list_quoted_terms(atom));
        let is_quote = matches!(atoms.as_slice(), [Atom { kind: AtomKind::Quote, .. }, ..]);
        // Words that cannot follow "my earlier" are given as what was said.
        let is_name = !self.model.has_finite_verb(&atoms)
            && !atoms.iter().any(|atom| atom.kind == AtomKind::Possessive)
            && atoms.first().is_none_or(|first| {
                self.model.class_of(first).is_none() && !matches!(first.kind, AtomKind::Verb(_))
            });
        let earlier = || match (whose.map(|whose| self.possessive(whose)), is_quote) {
            (Some(whose), true) => format!("{whose} earlier statement {}", self.thing(old)),
            (Some(whose), false) => format!("{whose} earlier {}", self.thing(old).trim_start_matches("the ")),
            (None, true) => format!("the earlier statement {}", self.thing(old)),
            (None, false) => self.thing(old),
        };
        let recalled = |sequel: String| {
            let source = whose
                .map_or("an earlier message".to_owned(), |whose| format!("earlier, {}", self.subject(whose)));
            Said { sequel: Some(sequel), ..Said::closed(format!("{source} said: {}", self.statement(old))) }
        };
        let (corrects, withdraws) = (self.does(act.actor, "correct"), self.does(act.actor, "withdraw"));
        match new {
            None => {
                let what = whose.map_or("this".to_owned(), |whose| {
                    format!("{} earlier statement", self.possessive(whose))
                });
                Said::closed(format!("{corrects} {what}: {}", self.thing(act.text)))
            }
            Some(Correction::Withdrawn(rest))
                if is_name || whose.is_none() && !self.model.has_finite_verb(&atoms) =>
            {
                Said::closed(joined(format!("{withdraws} {}", earlier()), &self.thing(rest)))
            }
            Some(Correction::Withdrawn(rest)) => {
                recalled(joined(format!("{withdraws} that"), &self.thing(rest)))
            }
            Some(Correction::Replaced(new)) => {
                let atoms = self.model.atoms(new);
                let is_value = atoms.first().is_some_and(|first| {
                    !self.model.is_content_word(first)
                        && self.model.class_of(first).is_none()
                        && !matches!(first.kind, AtomKind::Verb(_))
                });
                // "My earlier affected meters 6940" would not be English.
                let is_short =
                    self.model.atoms(old).iter().take_while(|atom| self.model.is_content_word(atom)).count()
                        < 2;
                match is_name && is_short && (is_value || atoms.len() == 1) && !self.model.is_clause(&atoms) {
                    true => {
                        Said::closed(format!("{corrects} {}: it should be {}", earlier(), self.thing(new)))
                    }
                    false => recalled(format!("{corrects} that to: {}", self.statement(new))),
                }
            }
        }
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
        let verb = match self.model.opening(&atoms) {
            Opening::Command(0) => {
                self.write_command(&mut subject, 0);
                "ran".to_owned()
            }
            Opening::Verb { at: 0, is_certain: true, .. }
                if is_inspection(self.model.word(&atoms[0])) && atoms[0].kind == AtomKind::Word =>
            {
                subject.replace(0, "");
                inflect(self.model.word(&atoms[0]), Tense::Past)
            }
            _ if matches!(atoms.as_slice(), [act, of, _, ..] if act.kind == AtomKind::Word && is_inspection(self.model.word(act)) && self.model.word(of) == "of") =>
            {
                subject.replace_all(0..2, String::new());
                inflect(self.model.word(&atoms[0]), Tense::Past)
            }
            _ if atoms
                .first()
                .and_then(|first| self.model.alias_of(first))
                .is_some_and(|used| used.definition.expansion.contains("check")) =>
            {
                "looked at".to_owned()
            }
            _ => "checked".to_owned(),
        };
        Said::open(format!(
            "{} {verb} {}: {outcome}",
            self.subject(act.actor),
            self.render(subject, Mood::Thing)
        ))
    }

    /// A list of things, with "and" before the last, and whether it has several.
    pub(super) fn items(&self, phrase: Phrase) -> (String, bool) {
        let atoms = self.model.atoms(phrase);
        let mut rewrite = Rewrite::new(&atoms);
        let is_ref = |atom: &Atom| matches!(atom.kind, AtomKind::Ref(_));
        let is_name = |atom: &Atom| is_ref(atom) || self.is_file(atom);
        let starts_item = |&index: &usize| {
            let (before, atom) = (&atoms[index - 1], &atoms[index]);
            let ends_item = is_name(before) || before.is(')') || matches!(before.kind, AtomKind::Lines(_));
            let is_zone = self.model.alias_of(atom).is_some_and(|used| !used.definition.is_value)
                && index > 2
                && self.is_file(&atoms[index - 3])
                && !is_name(&atoms[index - 2]);
            !atom.bracketed
                && ((before.is(',') && atom.is_identifier() && !is_zone) || (ends_item && is_name(atom)))
        };
        for index in
            (0..atoms.len()).filter(|&index| atoms[index].kind == AtomKind::Qualifier(Qualifier::Only))
        {
            rewrite.replace(index, "exclusively");
        }
        let starts: Vec<usize> = (1..atoms.len()).filter(starts_item).collect();
        for &index in &starts {
            // "The styles in a.rs and b.rs" would give the zone to both files.
            let follows_zone = || atoms[..index].iter().rev().take(3).any(|atom| self.is_description(atom));
            let and = || if follows_zone() { ", and also" } else { "and" };
            match (Some(&index) == starts.last(), atoms[index - 1].is(',')) {
                (true, true) => rewrite.spell(index - 1, and()),
                (true, false) => rewrite.insert(index, and()),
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
            let (files, is_several) = self.items(files);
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
                format!("in {}, {} changes{}", self.log_header(), self.field(*field), self.values(*old, new))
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
        let (what, _) = self.items(what);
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
}
