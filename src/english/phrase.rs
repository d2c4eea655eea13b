//! Turns a phrase into English: splits it into segments, lets each rule rewrite them, and joins the result.

use super::rewrite::{Mood, Rewrite};
use super::writer::Writer;
use crate::model::{Actor, Atom, AtomKind, Lines, Phrase, Ref, RefKind};
use crate::text::{Span, is_digits, is_space};
use crate::vocabulary::{Key, Keyword, Tense, Verb, WordClass, inflect};

/// Statements inside statements that are spelled out.
const MAX_NESTING: usize = 3;

impl Writer<'_> {
    /// A phrase that states something, without a capital or a full stop.
    pub fn statement(&self, phrase: Phrase) -> String {
        self.phrase(phrase, Mood::Statement)
    }

    pub(super) fn phrase(&self, phrase: Phrase, mood: Mood) -> String {
        let atoms = self.model.atoms(phrase);
        self.nested(&atoms, phrase, mood).unwrap_or_else(|| self.render(Rewrite::new(&atoms), mood))
    }

    /// A phrase that is itself a statement, as in `DEC ORDER #1 > #2`.
    fn nested(&self, atoms: &[Atom], phrase: Phrase, mood: Mood) -> Option<String> {
        let &Atom { kind: AtomKind::Verb(verb), span, .. } = atoms.first()? else { return None };
        let body = Span::new(span.end, phrase.end).trimmed(self.model.text());
        let kind = (self.nesting.get() < MAX_NESTING).then(|| self.model.nested(verb, body))??;
        self.nesting.set(self.nesting.get() + 1);
        let text = self.inner_statement(&kind, body, mood);
        self.nesting.set(self.nesting.get() - 1);
        Some(text)
    }

    pub(super) fn render(&self, mut rewrite: Rewrite<'_>, mood: Mood) -> String {
        let segments = self.segments(rewrite.atoms, mood);
        self.link_arrows(&mut rewrite, &segments);
        for segment in &segments {
            self.state_facts(&mut rewrite, segment);
            self.spell_signs(&mut rewrite, segment);
            self.add_verb(&mut rewrite, segment);
        }
        self.use_names(&mut rewrite);
        self.join(&rewrite)
    }

    /// Where the parties have names, the writer's own "me" and "your" become them too.
    fn use_names(&self, rewrite: &mut Rewrite<'_>) {
        if self.names.sender.is_none() && self.names.recipient.is_none() {
            return;
        }
        let atoms = rewrite.atoms;
        for (index, atom) in atoms.iter().enumerate() {
            let word = self.model.word(atom);
            let actor = match word {
                "I" | "me" | "my" | "mine" if self.names.sender.is_some() => Actor::Sender,
                "you" | "your" | "yours" if self.names.recipient.is_some() => Actor::Recipient,
                _ => continue,
            };
            rewrite.replace(
                index,
                if matches!(word, "I" | "me" | "you") { self.subject(actor) } else { self.possessive(actor) },
            );
            let is_subject = word == "I"
                || (word == "you"
                    && (index == 0
                        || self.model.class_of(&atoms[index - 1]) == Some(WordClass::Subordinator)));
            if let Some(verb) = atoms.get(index + 1).filter(|_| is_subject) {
                match self.model.word(verb) {
                    "am" | "are" => rewrite.replace(index + 1, "is"),
                    "have" => rewrite.replace(index + 1, "has"),
                    base if self.model.action_of(verb).is_some_and(|found| found.tense == Tense::Base) => {
                        rewrite.replace(index + 1, inflect(base, Tense::Present));
                    }
                    _ => {}
                }
            }
        }
    }

    fn join(&self, rewrite: &Rewrite<'_>) -> String {
        let (mut joined, mut wants_space) = (String::new(), false);
        for (index, atom) in rewrite.atoms.iter().enumerate() {
            let change = rewrite.change(index);
            let words = change.instead.clone().unwrap_or_else(|| self.atom(rewrite.atoms, index));
            let words = change
                .before
                .iter()
                .chain([&words])
                .filter(|part| !part.is_empty())
                .cloned()
                .collect::<Vec<_>>()
                .join(" ");
            wants_space |= change.is_spaced
                || (index > 0
                    && self
                        .model
                        .written(Span::new(rewrite.atoms[index - 1].span.end, atom.span.start))
                        .contains(is_space));
            if words.is_empty() {
                continue;
            }
            let is_ours = change.before.is_some() || change.instead.is_some();
            let attaches = words.starts_with([',', ':', ';']) && (is_ours || atom.is(','));
            let is_repeated = attaches && (joined.is_empty() || joined.ends_with([',', '(', ':', ';']));
            let words = if is_repeated { words.trim_start_matches([',', ' ']) } else { &words };
            if wants_space
                && (!attaches || is_repeated)
                && !joined.is_empty()
                && !joined.ends_with('(')
                && !words.is_empty()
            {
                joined.push(' ');
            }
            joined.push_str(words);
            wants_space = change.is_spaced;
        }
        joined
    }

    /// The words for an atom that no rule has replaced.
    fn atom(&self, atoms: &[Atom], index: usize) -> String {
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
            AtomKind::Actor(actor) => {
                let name = self.object(actor);
                let is_qualified =
                    previous.is_some_and(|before| self.model.class_of(before) == Some(WordClass::Determiner));
                let name = name.strip_prefix("the ").filter(|_| is_qualified).unwrap_or(&name);
                name.strip_prefix("session ")
                    .filter(|_| previous.is_some_and(|before| self.model.word(before) == "session"))
                    .unwrap_or(name)
                    .to_owned()
            }
            AtomKind::Pair { key: Key::By, value, .. } if !value.is_empty() => {
                format!("by {}", self.object(self.model.actor_in(value)))
            }
            AtomKind::Diffstat { added, removed } => {
                let follows_word = previous.is_some_and(|before| {
                    !matches!(before.kind, AtomKind::Punct(_)) && self.model.class_of(before).is_none()
                });
                format!("{}{}", if follows_word { "with " } else { "" }, self.diffstat(added, removed))
            }
            AtomKind::Lines(lines) if lines.is_of_file => self.lines(lines, written, is_attached),
            AtomKind::Time if self.defining.is_empty() => {
                format!("{} UTC", written.trim_end_matches('Z').replace("Z-", " to "))
            }
            AtomKind::Times if written == "1x" => "1 time".to_owned(),
            AtomKind::Times => format!("{} times", written.trim_end_matches('x')),
            AtomKind::Quote => self.quote(atoms, index),
            AtomKind::Verb(verb) => self.verb_in_phrase(verb, written, previous, atoms.get(index + 1)),
            AtomKind::Keyword(Keyword::Else) => "otherwise".to_owned(),
            AtomKind::Keyword(_) | AtomKind::Qualifier => written.to_lowercase(),
            AtomKind::Word => match written {
                "#N" => "the pull request's number".to_owned(),
                "Closes" => "closes".to_owned(),
                _ => written.to_owned(),
            },
            _ => written.to_owned(),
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
        match previous.map_or("", |before| self.model.word(before)) {
            "replace" => format!("«{old}» with «{new}»"),
            "to" | "with" | "as" => format!("«{new}», in place of «{old}»"),
            _ if previous.is_none() => format!("«{old}» becomes «{new}»"),
            _ if old.is_empty() => format!("by adding «{new}»"),
            _ if new.is_empty() => format!("by removing «{old}»"),
            _ => format!("from «{old}» to «{new}»"),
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
        Some((first, last)) => format!("{kind}{first} to #{}", last.trim_start_matches('#')),
        None => format!("{kind}{written}"),
    }
}
