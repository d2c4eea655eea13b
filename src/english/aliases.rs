//! Writes an alias out. A value takes its name's place, and a description follows it as a gloss or, on a
//! page, goes among the terms. A name that may be an ordinary word where it stands stays as it is, so that a wrong
//! sense never destroys the writer's word.

use super::meanings::{LONG_MEANING, counted, flattened};
use super::writer::{Mood, Writer};
use crate::dictionary::{Definition, Expander, Kind, Use};
use crate::model::{Atom, AtomKind, Model, Opening, Phrase};
use crate::text::{cut, is_digits};
use crate::vocabulary::{BASE, Sense, WordClass, is_ordinary};

/// Characters of a description that may take its name's place.
const SHORT_MEANING: usize = 70;
/// Atoms that show whether a name opens a command.
const COMMAND_WINDOW: usize = 3;

/// One use of an alias among the atoms of its phrase.
struct Site<'s> {
    used: &'s Use,
    before: &'s [Atom],
    /// Starts with the alias itself.
    rest: &'s [Atom],
    mood: Mood,
}

impl Site<'_> {
    fn previous(&self) -> Option<&Atom> {
        self.before.last()
    }

    fn next(&self) -> Option<&Atom> {
        self.rest.get(1)
    }
}

/// The text with its aliases written out and nothing else changed.
pub(super) fn with_aliases(writer: &Writer<'_>, phrase: Phrase) -> String {
    let (model, atoms) = (writer.model, writer.model.atoms(phrase));
    let (mut text, mut done) = (String::new(), phrase.start);
    for (index, atom) in atoms.iter().enumerate().filter(|(_, atom)| model.alias_of(atom).is_some()) {
        text.extend([&model.text()[done..atom.span.start], &alias(writer, &atoms, index, Mood::Thing)]);
        done = atom.span.end;
    }
    text + &model.text()[done..phrase.end]
}

pub(super) fn alias(writer: &Writer<'_>, atoms: &[Atom], index: usize, mood: Mood) -> String {
    let (model, written) = (writer.model, writer.model.written(atoms[index].span));
    let Some(used) = model.alias_of(&atoms[index]) else { return written.to_owned() };
    let (definition, (before, rest)) = (&used.definition, atoms.split_at(index));
    let site = Site { used, before, rest, mood };
    if definition.kind() == Kind::Rule {
        let is_named = site.previous().is_some_and(|before| model.has(before, Sense::Rule));
        return format!("{}{written}", if is_named { "" } else { "rule " });
    }
    // The values in a definition's text are in place already.
    if writer
        .defining
        .is_some_and(|name| name == definition.name.key || Expander::replaces(model.text(), used))
    {
        return written.to_owned();
    }
    if definition.is_withheld() {
        return writer.keep_case(writer.meaning(used));
    }
    if let Some(what) = counted(model, definition).filter(|_| has_numbers(model, used)) {
        definition.antecedent.iter().for_each(|source| writer.list_term(source, &source.name.written));
        return with_counts(writer, &site, &what);
    }
    if !is_meant(model, &site) {
        return kept(writer, &site);
    }
    let meaning = writer.meaning(used);
    if meaning.is_empty() {
        return written.to_owned();
    }
    if can_replace(model, &site, &meaning) && !model.budget.is_spent() {
        // A note on a command may say who alone runs it.
        if model.is_command(&rest[0]) && definition.own_notes().next().is_some() {
            writer.list_term(definition, &definition.name.written);
        }
        return if definition.is_value { writer.keep_case(meaning) } else { meaning };
    }
    // `entry 7` says as much as its meaning does.
    if definition.kind() == Kind::Command && definition.has_places && !definition.is_value {
        return kept(writer, &site);
    }
    glossed(writer, &site, &meaning)
}

fn has_numbers(model: &Model<'_>, used: &Use) -> bool {
    !used.arguments.is_empty() && used.arguments.iter().all(|&argument| is_digits(model.written(argument)))
}

/// Whether the name is surely the alias here, with all that its definition needs.
fn is_meant(model: &Model<'_>, site: &Site<'_>) -> bool {
    let (used, definition) = (site.used, &site.used.definition);
    match definition.kind() {
        // `T.objects` may be code, where the dictionary lists other members.
        Kind::Pattern => definition.members.is_empty() || !used.is_unlisted_dotted_member(model.text()),
        Kind::Prefix | Kind::Rule => true,
        Kind::Command => has_arguments(model, site),
        Kind::Plain if !definition.is_ordinary_word() => true,
        Kind::Plain if is_capitals(&definition.name.key) => !is_among_capitals(model, site),
        Kind::Plain if definition.expansion.starts_with('`') => is_run(model, site),
        Kind::Plain => stands_alone(model, site),
    }
}

/// In `sync failed` the second word may be no argument, and after a common word only a number surely is one.
fn has_arguments(model: &Model<'_>, site: &Site<'_>) -> bool {
    let (used, name) = (site.used, &site.used.definition.name);
    let Some(first) = used.arguments.first().map(|&first| model.written(first)) else { return false };
    // Two common words may be one noun, even where a command is run: `rerun dry run`.
    let may_be_noun = used.definition.is_ordinary_word() && is_ordinary(first);
    if name.placeholders().any(|blank| blank.written() == first) || (follows_run(model, site) && !may_be_noun)
    {
        return true;
    }
    if used.definition.is_ordinary_word() {
        let is_date = used.arguments.len() == 1 && first.contains('-') && first.split('-').all(is_digits);
        return (is_date || has_numbers(model, used)) && !is_noun(model, site.next());
    }
    !is_ordinary(first) || (site.before.is_empty() && site.mood == Mood::Action)
}

fn is_capitals(word: &str) -> bool {
    word.len() > 1 && !word.contains(char::is_lowercase)
}

/// `LOCK TABLE`.
fn is_among_capitals(model: &Model<'_>, site: &Site<'_>) -> bool {
    let mut words = site.previous().into_iter().chain(site.next()).filter(|atom| atom.kind == AtomKind::Word);
    words.any(|word| is_capitals(model.word(word)) && !model.has(word, Sense::PullRequest))
}

fn is_noun(model: &Model<'_>, atom: Option<&Atom>) -> bool {
    atom.is_some_and(|atom| model.is_content_word(atom))
}

/// `into base`, and not `base image`, `code base`, `its base`, `is base` or the verb of `DO base on #7`.
fn stands_alone(model: &Model<'_>, site: &Site<'_>) -> bool {
    if is_verb(model, site) {
        return false;
    }
    let is_described = site.previous().is_some_and(|before| {
        let is_name = model.is_content_word(before) && model.action_of(before).is_none();
        let is_small = matches!(model.class_of(before), Some(WordClass::Determiner | WordClass::Auxiliary));
        is_name || is_small || before.kind == AtomKind::Possessive
    });
    // In `base fix/a`, `base 16` and `base of the pole`, the word labels what follows it.
    let is_label = site.next().is_some_and(|next| {
        matches!(next.kind, AtomKind::Path | AtomKind::Alias(_) | AtomKind::Number | AtomKind::About)
            || model.has(next, Sense::Of)
    });
    !is_described && !is_label && !is_noun(model, site.next())
}

fn is_verb(model: &Model<'_>, site: &Site<'_>) -> bool {
    let opens_order = site.before.is_empty() && site.mood == Mood::Action;
    let takes_object = site.next().is_some_and(|next| {
        matches!(model.class_of(next), Some(WordClass::Preposition | WordClass::Determiner))
    });
    opens_order && takes_object
}

fn follows_run(model: &Model<'_>, site: &Site<'_>) -> bool {
    site.previous().is_some_and(|verb| model.has(verb, Sense::Run))
}

/// Whether a command stands where one is run: `DO lint`, `rerun lint`, `DO build + lint`.
fn is_run(model: &Model<'_>, site: &Site<'_>) -> bool {
    let is_in_place = match site.before {
        [] => site.mood == Mood::Action,
        [.., command, link] if model.has(link, Sense::And) => model.is_command(command),
        _ => follows_run(model, site),
    };
    is_in_place && model.opening(&site.rest[..site.rest.len().min(COMMAND_WINDOW)]) == Opening::Command(0)
}

/// A value fits wherever its name does. So does a description that ends in one, as `CI check «lint»` does, and any
/// short one that is an item of an aside.
fn can_replace(model: &Model<'_>, site: &Site<'_>, meaning: &str) -> bool {
    let definition = &site.used.definition;
    if !site.used.arguments.is_empty() {
        // In `replay 04-14, 04-18`, the second day would dangle outside the command.
        if matches!(site.rest, [_, comma, more, ..] if comma.is(',') && is_like_argument(model, site, more)) {
            return false;
        }
        return definition.is_value && (definition.has_places || definition.kind() == Kind::Pattern);
    }
    if is_only_likely(model, site) {
        return false;
    }
    if definition.is_value || model.is_command(&site.rest[0]) {
        return true;
    }
    let is_short = definition.expansion.chars().count() <= SHORT_MEANING;
    let is_item = site.rest[0].bracketed
        && site.previous().is_some_and(|before| before.is('(') || before.is(','))
        && site.next().is_some_and(|next| next.is(')') || next.is(','));
    is_short && (is_item || definition.antecedent.is_some() || meaning.ends_with('»'))
}

/// Whether `atom` has its digits where the last argument does.
fn is_like_argument(model: &Model<'_>, site: &Site<'_>, atom: &Atom) -> bool {
    let shape = |span| model.written(span).replace(|c: char| c.is_ascii_digit(), "0");
    let is_command = site.used.definition.kind() == Kind::Command;
    is_command && site.used.arguments.last().is_some_and(|&last| shape(last) == shape(atom.span))
}

/// A common word that stands alone is glossed, unless the language, its own message or a line number vouches for it.
fn is_only_likely(model: &Model<'_>, site: &Site<'_>) -> bool {
    let definition = &site.used.definition;
    let has_line = site.next().is_some_and(|next| matches!(next.kind, AtomKind::Lines(_)));
    if has_line || definition.name.key == BASE || definition.source.is_none() {
        return false;
    }
    let is_word = definition.kind() == Kind::Plain && definition.is_ordinary_word();
    is_word && !is_capitals(&definition.name.key) && !model.is_command(&site.rest[0])
}

/// The name as it is. A page lists its meaning, unless it is a command's name and part of a compound: `full refund`.
fn kept(writer: &Writer<'_>, site: &Site<'_>) -> String {
    let (model, definition) = (writer.model, &site.used.definition);
    let is_used_as_verb = definition.is_value && !model.is_command(&site.rest[0]) && is_verb(model, site);
    let is_other_word = is_used_as_verb || (starts_with_value(definition) && is_noun(model, site.next()));
    let is_in_capitals = is_capitals(&definition.name.key) && is_among_capitals(model, site);
    if !is_other_word && !is_in_capitals && definition.source.is_some() {
        writer.list_term(definition, &definition.name.written);
    }
    let written = model.written(site.used.span).to_owned();
    if is_other_word { written } else { writer.keep_case(written) }
}

fn starts_with_value(definition: &Definition) -> bool {
    definition.is_value || definition.expansion.starts_with('`')
}

/// `unit 12/0 (passed/failed)`. A page says once what the numbers count.
fn with_counts(writer: &Writer<'_>, site: &Site<'_>, what: &str) -> String {
    let is_in_the_way = site.rest[0].bracketed || what.chars().count() > SHORT_MEANING;
    let Some(glossary) = writer.glossary.filter(|_| !is_in_the_way) else {
        return glossed(writer, site, what);
    };
    let written = writer.model.written(site.used.span);
    if !glossary.insert(&site.used.definition.identity()) {
        return written.to_owned();
    }
    format!("{written} ({})", flattened(what))
}

/// The name with its meaning in brackets. A page has the meaning among its terms, or in the `DEF` that it shows.
fn glossed(writer: &Writer<'_>, site: &Site<'_>, meaning: &str) -> String {
    let definition = &site.used.definition;
    let written = writer.keep_case(writer.model.written(site.used.span).to_owned());
    if definition.source.is_some() {
        writer.list_term(definition, &definition.name.written);
    }
    // A gloss would part the name from its `:14` or `'s`.
    let is_attached =
        site.next().is_some_and(|next| matches!(next.kind, AtomKind::Lines(_) | AtomKind::Possessive));
    if writer.is_on_page() || is_attached {
        return written;
    }
    format!("{written} ({})", flattened(&cut(meaning, LONG_MEANING)))
}
