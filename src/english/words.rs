//! The words for each atom that no rule about its neighbours has replaced.

use super::writer::Writer;
use crate::model::{Actor, Atom, AtomKind, Lines, Ref, RefKind};
use crate::text::is_digits;
use crate::vocabulary::{
    Key, Keyword, Tense, Usage, Verb, WordClass, action, base_form, is_change, is_ordinary, word_class,
};

impl Writer<'_> {
    /// The words for an atom that no rule has replaced.
    pub(super) fn atom(&self, atoms: &[Atom], index: usize) -> String {
        let (atom, previous) = (&atoms[index], index.checked_sub(1).map(|before| &atoms[before]));
        let written = self.model.written(atom.span);
        let is_attached = previous.is_some_and(|before| {
            before.meets(atom) && !matches!(before.kind, AtomKind::Punct(_) | AtomKind::Equals)
        });
        match atom.kind {
            AtomKind::Alias(_) => self.alias(atoms, index),
            AtomKind::Ref(found) => {
                reference(found, written, previous.map_or("", |before| self.model.word(before)))
            }
            // `pkg@next` and `@scope/pkg` name nobody.
            AtomKind::Actor(_) if is_attached || written.contains('/') => written.to_owned(),
            AtomKind::Actor(actor) => self.actor_in_phrase(actor, previous, atoms.get(index + 1)),
            AtomKind::Pair { key: Key::By, value, .. } if !value.is_empty() => {
                format!("by {}", self.object(self.model.actor_in(value)))
            }
            AtomKind::Diffstat { added, removed } => {
                let follows_word = previous.is_some_and(|before| {
                    !matches!(before.kind, AtomKind::Punct(_)) && self.model.class_of(before).is_none()
                });
                let lead = match previous.map_or("", |before| self.model.word(before)) {
                    "diffstat" | "diff" | "size" => ": ",
                    _ if follows_word => "with ",
                    _ => "",
                };
                format!("{lead}{}", self.diffstat(added, removed))
            }
            AtomKind::Lines(lines) if lines.is_of_file => self.lines(lines, written, is_attached),
            AtomKind::Time if self.defining.is_empty() => {
                // A time straight after a thing or a past event is when it happens.
                let follows_thing = previous.is_some_and(|before| {
                    (self.model.is_content_word(before)
                        && self.model.action_of(before).is_none_or(|found| found.tense == Tense::Past)
                        || self.is_description(before))
                        && !before.meets(atom)
                });
                let ends_phrase =
                    atoms.get(index + 1).is_none_or(|next| matches!(next.kind, AtomKind::Punct(_)));
                let lead = match follows_thing {
                    true if written.contains("Z-") => "from ",
                    true if ends_phrase && !written.contains('-') => "at ",
                    _ => "",
                };
                format!("{lead}{} UTC", written.trim_end_matches('Z').replace("Z-", " to "))
            }
            AtomKind::Times if written == "1x" => "1 time".to_owned(),
            AtomKind::Times => format!("{} times", written.trim_end_matches('x')),
            AtomKind::Quote => self.quote(atoms, index),
            AtomKind::Verb(verb) => self.verb_in_phrase(verb, written, previous, atoms.get(index + 1)),
            AtomKind::Keyword(Keyword::Else) => "otherwise".to_owned(),
            AtomKind::Keyword(_) | AtomKind::Qualifier(_) => written.to_lowercase(),
            AtomKind::Word => match written {
                "#N" if atoms.get(index + 1).is_some_and(|next| self.model.word(next) == "of") => {
                    "the number".to_owned()
                }
                "of" if previous.is_some_and(|before| self.model.word(before) == "#N") => {
                    let names_request =
                        atoms[index..].iter().take(6).any(|atom| self.model.word(atom) == "PR");
                    if names_request { "of" } else { "of the pull request for" }.to_owned()
                }
                "#N" => "the pull request's number".to_owned(),
                "with" if atoms.get(index + 1).is_some_and(|next| self.model.word(next) == "Closes") => {
                    "that".to_owned()
                }
                "head" if atoms.get(index + 1).is_none_or(|next| !self.model.is_content_word(next)) => {
                    match previous.map_or("", |before| self.model.word(before)) {
                        "send" | "report" | "me" | "you" => "the head commit".to_owned(),
                        "new" => "head commit".to_owned(),
                        _ => written.to_owned(),
                    }
                }
                "Closes" => "closes".to_owned(),
                _ => written.to_owned(),
            },
            _ => written.to_owned(),
        }
    }

    /// `the owner` loses its article after another, and takes `'s` before a noun: "the owner's approval".
    fn actor_in_phrase(&self, actor: Actor, previous: Option<&Atom>, next: Option<&Atom>) -> String {
        let name = self.object(actor);
        let before = previous.map_or("", |before| self.model.word(before));
        let is_noun = |next: &Atom| {
            let word = self.model.word(next);
            self.model.is_content_word(next)
                && is_ordinary(word)
                && !word.ends_with('s')
                && !word.ends_with("ly")
                && action(word)
                    .is_none_or(|found| found.tense == Tense::Base && found.usage < Usage::OnlyVerb)
        };
        match name.split_once(' ') {
            Some(("the", rest)) if word_class(before) == Some(WordClass::Determiner) => rest.to_owned(),
            Some(("session", id)) if before == "session" => id.to_owned(),
            // In "hand owner command", the next word is a second object.
            _ if base_form(before)
                .is_some_and(|verb| matches!(&*verb, "send" | "hand" | "give" | "show" | "tell"))
                && next.is_some_and(is_noun) =>
            {
                format!("{name} the")
            }
            _ if matches!(actor, Actor::Owner(_) | Actor::Coordinator(_))
                && action(before).is_none()
                && next.is_some_and(is_noun) =>
            {
                format!("{name}'s")
            }
            _ => name,
        }
    }

    /// `a.rs:14` is known to every reader and can be clicked, so it stays.
    fn lines(&self, lines: Lines, written: &str, is_attached: bool) -> String {
        let (line, lead) = (self.model.written(lines.line), if is_attached { " " } else { "" });
        let noun = if is_digits(line) { "line" } else { "lines" };
        match lines.column {
            Some(column) => format!("{lead}at line {line}, column {}", self.model.written(column)),
            None if lines.is_approximate => format!("{lead}near {noun} {line}"),
            None if is_attached => written.to_owned(),
            None => format!("{noun} {line}"),
        }
    }

    fn quote(&self, atoms: &[Atom], index: usize) -> String {
        let Some((old, new)) = self.model.edit_in(&atoms[index]) else {
            return self.model.written(atoms[index].span).to_owned();
        };
        let previous = index.checked_sub(1).map(|before| &atoms[before]);
        let edits = |atom: &Atom| {
            base_form(self.model.word(atom))
                .is_some_and(|verb| is_change(&verb) || matches!(&*verb, "edit" | "fix" | "correct"))
        };
        match previous.map_or("", |before| self.model.word(before)) {
            "replace" => format!("«{old}» with «{new}»"),
            "to" | "with" | "as" => format!("«{new}», in place of «{old}»"),
            _ if previous.is_none_or(|before| before.is(':') || before.is(',')) => {
                format!("«{old}» becomes «{new}»")
            }
            _ if atoms[..index].iter().rev().take(24).any(edits) => edit(&old, &new),
            _ => format!(": «{old}» becomes «{new}»"),
        }
    }

    /// After "my" or "your" a verb names an earlier statement. Elsewhere, one that is a common word reads as that.
    fn verb_in_phrase(
        &self,
        verb: Verb,
        written: &str,
        previous: Option<&Atom>,
        next: Option<&Atom>,
    ) -> String {
        let before = previous.map_or("", |atom| self.model.word(atom));
        let is_noun = matches!(
            before,
            "my" | "your" | "earlier" | "that" | "this" | "the" | "per" | "see" | "previous" | "last"
        ) || previous.is_some_and(|atom| atom.kind == AtomKind::Possessive);
        let opens = next.is_some_and(|next| !matches!(next.kind, AtomKind::Punct(_)))
            && previous.is_none_or(|atom| {
                matches!(
                    atom.kind,
                    AtomKind::Punct(_) | AtomKind::Keyword(_) | AtomKind::Arrow | AtomKind::Actor(_)
                )
            });
        let number = written.trim_start_matches(char::is_alphabetic);
        let words = match verb {
            Verb::Answer if is_noun => return format!("answer to question {number}"),
            Verb::Ask if is_noun || !number.is_empty() => {
                return format!("question {number}").trim_end().to_owned();
            }
            Verb::Do if is_noun => "request",
            Verb::No if is_noun => "prohibition",
            Verb::Will if is_noun => "commitment",
            Verb::Warn if is_noun => "warning",
            Verb::Fix if is_noun => "correction",
            Verb::Dec => "decision",
            Verb::Chk => "check",
            Verb::Hdr => "header",
            Verb::Num => "numbering",
            Verb::Ack => {
                if is_noun {
                    "acceptance"
                } else {
                    "accept"
                }
            }
            Verb::Go if opens && !is_noun => "go-ahead for",
            Verb::Go => "go-ahead",
            Verb::Order => "merge order",
            Verb::Do if opens => "",
            Verb::Reply if opens && !is_noun => "reply with",
            Verb::Why if opens => "because",
            Verb::Warn if opens => "warning:",
            // A log level, a paper size or an abbreviation.
            Verb::Warn | Verb::Answer | Verb::Def => written,
            _ => return written.to_lowercase(),
        };
        words.to_owned()
    }
}

/// `before` is the word before it, which may already say what kind it is.
fn reference(found: Ref, written: &str, before: &str) -> String {
    let written = written.trim_start_matches(|c| c != '#');
    let kind = match found.kind {
        RefKind::Issue if before.eq_ignore_ascii_case("closes") => "issue ",
        RefKind::Unstated => "issue or pull request ",
        RefKind::Issue | RefKind::PullRequest => "",
    };
    match written.split_once(['-', '–']) {
        Some((first, last)) => format!("{kind}{first} through #{}", last.trim_start_matches('#')),
        None => format!("{kind}{written}"),
    }
}

/// What follows "change" and the name of what is changed.
pub(super) fn edit(old: &str, new: &str) -> String {
    match (old, new) {
        ("", _) => format!("by adding «{new}»"),
        (_, "") => format!("by removing «{old}»"),
        _ => format!("from «{old}» to «{new}»"),
    }
}
