//! A phrase in English: the writer's words in their order, with the language's own notation spelled out among them.

use super::aliases::alias;
use super::authority::source_between;
use super::facts::facts;
use super::people::possessive;
use super::writer::{Mood, Writer};
use crate::dictionary::Definition;
use crate::model::{Act, ActKind, Actor, Atom, AtomKind, Lines, Model, Phrase, Qualifier, Ref, RefKind};
use crate::text::{Span, is_digits, is_space};
use crate::vocabulary::{Key, Keyword, READY_RULE, Sense, Status, Verb, WordClass};

impl Writer<'_> {
    /// A phrase that states something, without a capital or a full stop.
    pub fn statement(&self, text: Phrase) -> String {
        phrase(self, text, Mood::Statement)
    }

    /// The English of a piece of a definition's text.
    pub(super) fn inside(&self, definition: &Definition, text: &str) -> String {
        let model = Model::of_phrase(text, self.model.dictionary).sharing(&self.model.budget);
        let writer =
            Writer { defining: Some(&definition.name.key), glossary: self.glossary, ..Writer::new(&model) };
        let is_about_request = definition.name.key == READY_RULE;
        phrase(&writer, Span::whole(text), if is_about_request { Mood::Readiness } else { Mood::Thing })
    }
}

pub(super) fn thing(writer: &Writer<'_>, text: Phrase) -> String {
    phrase(writer, text, Mood::Thing)
}

pub(super) fn phrase(writer: &Writer<'_>, text: Phrase, mood: Mood) -> String {
    let atoms = writer.model.atoms_with_asides(text);
    let last_verb = atoms.iter().rposition(|atom| matches!(atom.kind, AtomKind::Verb(_)));
    let (mut english, mut index) = (String::new(), 0);
    while index < atoms.len() {
        let (before, rest) = atoms.split_at(index);
        let gap = match before.last() {
            None => "",
            Some(last) if starts_field(last, rest) => ", ",
            Some(last) => gap(writer.model, last, &rest[0]),
        };
        if let Some(source) = before.last().and_then(|last| source_between(writer, last, &rest[0])) {
            english.push_str(&format!(" ({source})"));
        }
        if index > 0
            && last_verb == Some(index)
            && let Some(words) = writer.inner_statement(rest)
        {
            english.extend([gap, &words]);
            break;
        }
        let run = rest.iter().take_while(|atom| atom.is_fact()).count();
        let words = match run {
            0 => word(writer, &atoms, index, mood),
            _ => facts(writer, before, &rest[..run], rest.get(run), mood),
        };
        let whose =
            if names_corrected(writer.model, before, &rest[0]) { "the earlier statement was " } else { "" };
        english.extend([gap, whose, &words]);
        index += run.max(1);
    }
    english
}

/// Whether `atom` opens the `(mine)` or `(coord's)` of a `FIX`.
fn names_corrected(model: &Model<'_>, before: &[Atom], atom: &Atom) -> bool {
    let start = atom.span.start;
    let is_pair = matches!(atom.kind, AtomKind::Pair { .. });
    if is_pair || !before.last().is_some_and(|last| last.is('(')) || !model.is_slot_word(start) {
        return false;
    }
    model.act_at(start).is_some_and(|act| matches!(act.kind, ActKind::Fix { whose: Some(_), .. }))
}

/// Whether `rest` starts with a pair that would run together with the value before it, once either is spelled out.
fn starts_field(last: &Atom, rest: &[Atom]) -> bool {
    let is_fact_pair = |atom: &Atom| atom.is_fact() && matches!(atom.kind, AtomKind::Pair { .. });
    match rest {
        [first, ..] if is_fact_pair(first) => {
            last.is(')') || is_file(last) || matches!(last.kind, AtomKind::Time | AtomKind::Actor(_))
        }
        [key, equals, ..] if equals.kind == AtomKind::Equals && key.meets(equals) => is_fact_pair(last),
        _ => false,
    }
}

/// What goes between two atoms. Where a word such as `by=owner` went into a slot, its neighbours must not run together.
fn gap(model: &Model<'_>, left: &Atom, right: &Atom) -> &'static str {
    let span = Span::new(left.span.end, right.span.start);
    let between = model.written(span);
    if between.trim_matches(is_space).is_empty() {
        return match left.kind {
            AtomKind::About if is_amount(model, right) => " ",
            _ if is_file(left) && model.edit_in(right).is_some() => ": ",
            AtomKind::Lines(_) if model.edit_in(right).is_some() => ": ",
            // In `#4 DRAFT ck.lint pass`, the check is no draft.
            AtomKind::Status(Status::Draft | Status::Open | Status::Closed)
                if matches!(right.kind, AtomKind::Alias(_)) =>
            {
                ", "
            }
            AtomKind::Diffstat { .. } if right.is_fact() => ", ",
            _ if left.is_fact() && matches!(right.kind, AtomKind::Diffstat { .. }) => ", ",
            _ if between.is_empty() => "",
            _ => " ",
        };
    }
    match (left.kind, right.kind) {
        (AtomKind::Punct('('), _) | (_, AtomKind::Punct(',' | ':' | ';' | ')' | '.' | '?')) => "",
        (AtomKind::Punct(',' | ':') | AtomKind::Arrow, _) | (_, AtomKind::Punct('(') | AtomKind::Arrow) => {
            " "
        }
        _ if model.notation_in(span).is_empty() => " ",
        _ => ", ",
    }
}

/// After `~`, a version such as `1.2.3` is a range and no estimate.
fn is_amount(model: &Model<'_>, atom: &Atom) -> bool {
    model.written(atom.span).matches('.').count() < 2
}

fn word(writer: &Writer<'_>, atoms: &[Atom], index: usize, mood: Mood) -> String {
    let (model, atom) = (writer.model, &atoms[index]);
    let (previous, next, written) = (atoms[..index].last(), atoms.get(index + 1), model.written(atom.span));
    let is_attached =
        previous.is_some_and(|before| before.meets(atom) && !matches!(before.kind, AtomKind::Punct(_)));
    let is_two_way = model.text()[..atom.span.start].ends_with('<');
    let spelled = match atom.kind {
        AtomKind::Alias(_) => Some(alias(writer, atoms, index, mood)),
        AtomKind::Ref(found) => Some(reference(found, written)),
        // `pkg@1a2b3c` names nobody, and `node->next` is code.
        AtomKind::Actor(actor) if !is_attached => actor_in_phrase(writer, actor, previous),
        AtomKind::Arrow if written == "->" && !is_attached && !is_two_way => Some("→".to_owned()),
        AtomKind::Pair { key: Key::By, value, .. } if !value.is_empty() => {
            Some(format!("by {}", writer.object(model.actor_in(value))))
        }
        AtomKind::Lines(lines) if previous.is_some_and(|file| is_attached && is_file(file)) => {
            place(model, lines)
        }
        AtomKind::Time if !written.contains('T') && writer.defining.is_none() => {
            Some(format!("{} UTC", written.trim_end_matches('Z').replace("Z-", "-")))
        }
        AtomKind::About if next.is_some_and(|next| is_amount(model, next)) => Some("about".to_owned()),
        AtomKind::Quote => {
            model.edit_in(atom).map(|(old, new)| edit(&old, &new, model.act_at(atom.span.start)))
        }
        AtomKind::Verb(verb) => verb_in_phrase(model, verb, atom.span, previous, next),
        AtomKind::Keyword(Keyword::Else) => Some("otherwise".to_owned()),
        AtomKind::Qualifier(Qualifier::Only) if mood == Mood::Owned || follows_own(model, atom) => {
            Some(if atom.bracketed { "exclusively" } else { "(exclusively)" }.to_owned())
        }
        AtomKind::Keyword(_) | AtomKind::Qualifier(_) => Some(written.to_lowercase()),
        AtomKind::Word if mood == Mood::Statement && assigns_entry(model, atoms, index) => {
            Some("written by".to_owned())
        }
        AtomKind::Word => {
            pronoun(writer, atom).or_else(|| blank(model, atoms, index).filter(|_| mood == Mood::Wanted))
        }
        _ => None,
    };
    spelled.unwrap_or_else(|| written.to_owned())
}

/// Whether an `OWN` stands shortly before, in the middle of the line.
fn follows_own(model: &Model<'_>, atom: &Atom) -> bool {
    const REACH: usize = 48;
    let Some(line) = model.message.line_at(atom.span.start) else { return false };
    let before = model.message.tokens_in(Span::new(line.span.start, atom.span.start));
    let verbs = before.iter().rev().take(REACH).filter_map(|token| Verb::parse(model.written(token.span)));
    verbs.take(1).eq([Verb::Own])
}

/// The edited text stands where the quote did, so that the words before it still fit.
fn edit(old: &str, new: &str, act: Option<&Act>) -> String {
    let [inserted, deleted] = match act.map(|act| &act.kind) {
        Some(ActKind::Done(_)) => ["inserted", "deleted"],
        Some(ActKind::Request(_) | ActKind::Promise(_)) => ["to be inserted", "to be deleted"],
        _ => ["insertion", "deletion"],
    };
    match (old, new) {
        ("", _) => format!("«{new}» ({inserted})"),
        (_, "") => format!("«{old}» ({deleted})"),
        _ => format!("«{new}» (in place of «{old}»)"),
    }
}

/// Whether the atom at `index` is the `in` of an `entry 7 in #4` that stands by itself.
fn assigns_entry(model: &Model<'_>, atoms: &[Atom], index: usize) -> bool {
    let [link, Atom { kind: AtomKind::Ref(found), .. }, rest @ ..] = &atoms[index..] else { return false };
    let is_whole = rest.first().is_none_or(|next| next.is(',') || next.is('('));
    if model.written(link.span) != "in" || found.kind != RefKind::PullRequest || !is_whole {
        return false;
    }
    let start = atoms[..index].iter().rposition(|atom| atom.is(',')).map_or(0, |comma| comma + 1);
    let entry = model.written(Span::new(atoms[start].span.start, link.span.start));
    entry.strip_prefix("entry ").is_some_and(|number| is_digits(number.trim_end()))
}

fn is_file(atom: &Atom) -> bool {
    matches!(atom.kind, AtomKind::Path | AtomKind::Alias(_))
}

fn reference(found: Ref, written: &str) -> String {
    let written = written.trim_start_matches(|c| c != '#');
    let kind = if found.kind == RefKind::Unstated { "issue or pull request " } else { "" };
    match written.split_once(['-', '–']) {
        Some((first, last)) => format!("{kind}{first} through #{}", last.trim_start_matches('#')),
        None => format!("{kind}{written}"),
    }
}

/// `owner` gets no article, since it may be any owner. `table owner` and `x coord` name nobody, and `@Test` may be code.
fn actor_in_phrase(writer: &Writer<'_>, actor: Actor, previous: Option<&Atom>) -> Option<String> {
    let model = writer.model;
    let is_introduced = previous.is_some_and(|before| model.has(before, Sense::Session));
    let is_compound =
        previous.is_some_and(|before| model.is_content_word(before) && model.action_of(before).is_none());
    match actor {
        Actor::SessionId(_) | Actor::SessionTitle(_) if !is_introduced => Some(writer.object(actor)),
        Actor::Owner(_) | Actor::Coordinator(_) if !is_compound => {
            Some(writer.object(actor).replacen("the ", "", 1))
        }
        _ => None,
    }
}

/// None for `a.rs:14`, which every reader knows and can click.
fn place(model: &Model<'_>, lines: Lines) -> Option<String> {
    let line = model.written(lines.line);
    match lines.column {
        _ if !lines.is_of_file => None,
        Some(column) => Some(format!(" at line {line}, column {}", model.written(column))),
        None if lines.is_approximate && is_digits(line) => Some(format!(" near line {line}")),
        None if lines.is_approximate => Some(format!(" near lines {line}")),
        None => None,
    }
}

/// A verb that opens no statement. Most read as the English word that they are, or may be a log level or a month.
fn verb_in_phrase(
    model: &Model<'_>,
    verb: Verb,
    span: Span,
    previous: Option<&Atom>,
    next: Option<&Atom>,
) -> Option<String> {
    let written = model.written(span);
    let is_in_report = model.act_at(span.start).is_some_and(|act| {
        matches!(
            act.kind,
            ActKind::Claim(_) | ActKind::Answer { .. } | ActKind::Done(_) | ActKind::Fix { .. }
        )
    });
    let is_noun = previous.is_some_and(|before| {
        before.kind == AtomKind::Possessive
            || model.has(before, Sense::Sender)
            || model.has(before, Sense::Recipient)
    });
    let is_joint = |atom: &Atom| atom.is('.') || model.has(atom, Sense::Mark) || model.has(atom, Sense::And);
    let opens = previous.is_none_or(is_joint) && next.is_some_and(|next| !model.has(next, Sense::Mark));
    let number = written.trim_start_matches(char::is_alphabetic);
    Some(match verb {
        Verb::Answer if is_noun => format!("answer to question {number}"),
        Verb::Ask if !number.is_empty() => format!("question {number}"),
        Verb::Dec if is_noun => "decision".to_owned(),
        Verb::Dec if opens && previous.is_some() => "decided:".to_owned(),
        Verb::Chk if opens && is_in_report => "checked:".to_owned(),
        Verb::Chk if opens => "check:".to_owned(),
        Verb::Chk => "check".to_owned(),
        Verb::Done if opens && is_in_report => "done:".to_owned(),
        Verb::Go if opens && is_in_report => "go-ahead:".to_owned(),
        Verb::Why if opens => "because".to_owned(),
        Verb::Reply if opens => "reply:".to_owned(),
        Verb::Will | Verb::Tell => written.to_lowercase(),
        Verb::Do | Verb::No | Verb::Ask | Verb::Hold if opens => written.to_lowercase(),
        _ => return None,
    })
}

/// Where the parties have names, the writer's own "me" and "your" are followed by them.
fn pronoun(writer: &Writer<'_>, atom: &Atom) -> Option<String> {
    let model = writer.model;
    let (actor, name) = match (writer.names.sender, writer.names.recipient) {
        (Some(name), _) if model.has(atom, Sense::Sender) => (Actor::Sender, name),
        (_, Some(name)) if model.has(atom, Sense::Recipient) => (Actor::Recipient, name),
        _ => return None,
    };
    let is_possessive = model.class_of(atom) == Some(WordClass::Determiner);
    let name = if is_possessive { possessive(writer, actor) } else { name.to_owned() };
    Some(format!("{} ({name})", model.written(atom.span)))
}

/// The `head` and `#N` that a `REPLY` asks for, which mean nothing to a newcomer.
fn blank(model: &Model<'_>, atoms: &[Atom], index: usize) -> Option<String> {
    let is_noun = |atom: Option<&Atom>| atom.is_some_and(|atom| model.is_content_word(atom));
    match model.written(atoms[index].span) {
        "#N" if is_noun(atoms[..index].last()) => Some("number".to_owned()),
        "#N" if atoms.get(index + 1).is_some_and(|next| model.has(next, Sense::Of)) => {
            Some("the number".to_owned())
        }
        "#N" => Some("the PR number".to_owned()),
        word if Key::parse(word) == Some(Key::Head) && !is_noun(atoms.get(index + 1)) => {
            Some("head commit".to_owned())
        }
        _ => None,
    }
}
