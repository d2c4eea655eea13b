//! Writes an alias out. Its meaning takes its place where that is safe, and otherwise follows it as a gloss,
//! so that a wrong sense never destroys the writer's word.

use super::meanings::{LONG_MEANING, flattened};
use super::writer::Writer;
use crate::dictionary::{Definition, Expander, Kind, Use};
use crate::model::{Atom, AtomKind};
use crate::text::{Token, cut, is_digits, scan};
use crate::vocabulary::{BASE, Tense, Usage, WordClass, action, word_class};

/// Characters of a description that can take its name's place, and that a page gives as a gloss.
pub(super) const SHORT_MEANING: usize = 70;
/// Words of a description that can stand before a noun.
const MODIFIER_WORDS: usize = 4;
/// Descriptions inside descriptions that are spelled out.
const MAX_DEPTH: usize = 2;

/// One use of an alias, with the atoms on each side of it.
struct Place<'p> {
    used: &'p Use,
    atom: &'p Atom,
    previous: Option<&'p Atom>,
    next: Option<&'p Atom>,
}

impl Writer<'_> {
    pub(super) fn alias(&self, atoms: &[Atom], index: usize) -> String {
        let (atom, written) = (&atoms[index], self.model.written(atoms[index].span));
        let Some(used) = self.model.alias_of(atom) else { return written.to_owned() };
        let (definition, previous) = (&used.definition, index.checked_sub(1).map(|before| &atoms[before]));
        let place = Place { used, atom, previous, next: atoms.get(index + 1) };
        if definition.kind() == Kind::Rule {
            let is_named = previous.is_some_and(|before| self.model.word(before) == "rule");
            let is_tacked_on = previous.is_some_and(|before| before.is(','))
                && place.next.is_none_or(|next| {
                    !self.model.is_content_word(next) && !self.model.is_finite(next, None)
                });
            let is_listed = index > 1
                && self
                    .model
                    .alias_of(&atoms[index - 2])
                    .is_some_and(|other| other.definition.kind() == Kind::Rule);
            return format!(
                "{}{written}",
                if is_named {
                    ""
                } else if is_tacked_on && !is_listed {
                    "per rule "
                } else {
                    "rule "
                }
            );
        }
        // The values in a definition's text are in place already.
        let is_literal = !self.defining.is_empty() && Expander::replaces(self.model.text(), used);
        if is_literal
            || self.defining.len() >= MAX_DEPTH
            || self.defining.contains(&definition.name.key.as_str())
        {
            return written.to_owned();
        }
        if self.is_likely_a_word(&place) {
            self.defining.is_empty().then(|| self.list_term(definition, &definition.name.written));
            return written.to_owned();
        }
        if let Some(counts) = self.counts(definition, &self.arguments(used), true) {
            return counts;
        }
        let meaning = self.meaning(used);
        let can_replace = if definition.is_value {
            self.value_fits(&place)
        } else {
            self.description_fits(&place, &meaning)
        };
        // `T.objects` may be code, where the dictionary lists other members.
        let is_doubtful = used.is_unlisted_dotted_member(self.model.text()) && !definition.members.is_empty();
        if definition.is_withheld() {
            self.keep_case(meaning)
        } else if meaning.is_empty() {
            written.to_owned()
        } else if can_replace && !is_doubtful && !self.model.budget.is_spent() {
            self.list_notes(definition);
            if definition.is_value { self.keep_case(meaning) } else { self.fitted(&place, meaning) }
        } else if let Some((name, aside)) = self.name_with_aside(&place, &meaning).filter(|_| !is_doubtful) {
            self.list_aside(definition, name, aside);
            self.fitted(&place, name.to_owned())
        } else {
            self.glossed(&place, &meaning)
        }
    }

    /// A page can show `cold start (the first request after a deploy)` by its name, and list the rest.
    fn name_with_aside<'t>(&self, place: &Place<'_>, meaning: &'t str) -> Option<(&'t str, &'t str)> {
        let definition = &place.used.definition;
        let is_listed = self.glossary.is_some() && definition.source.is_some() && !definition.is_value;
        let (name, aside) = meaning.strip_suffix(')')?.split_once(" (")?;
        let is_fixed =
            definition.kind() == Kind::Plain && !aside.contains(['(', ')']) && !name.contains(['`', '«']);
        (is_listed && is_fixed && self.description_fits(place, name)).then_some((name, aside))
    }

    fn arguments(&self, used: &Use) -> Vec<&str> {
        used.arguments.iter().map(|&argument| self.model.written(argument)).collect()
    }

    /// In "health checks" a noun before a common word shows that it is no alias, and in "sync failed" a verb after it.
    fn is_likely_a_word(&self, &Place { used, atom, previous, .. }: &Place<'_>) -> bool {
        let definition = &used.definition;
        let is_outcome = |word: &&str| {
            word.len() > 1
                && (word_class(word).is_some()
                    || action(word).is_some_and(|found| found.tense == Tense::Past))
        };
        let is_common = definition.source.is_some()
            && definition.is_ordinary_word()
            && !is_capitals(&definition.name.key)
            && used.arguments.is_empty();
        let follows_noun = previous.is_some_and(|before| {
            self.model.is_content_word(before) && self.model.action_of(before).is_none()
        });
        (is_common
            && follows_noun
            && (definition.is_value || self.model.is_command(atom) || !self.defining.is_empty()))
            || (definition.kind() == Kind::Command && self.arguments(used).iter().any(is_outcome))
    }

    /// Whether the name is a common word, or stands beside other capitals as in `LOCK TABLE`.
    fn may_be_a_word(&self, place: &Place<'_>) -> bool {
        let is_code = |atom: &Atom| {
            atom.kind == AtomKind::Word
                && is_capitals(self.model.word(atom))
                && !matches!(self.model.word(atom), "PR" | "CI")
        };
        let definition = &place.used.definition;
        // A name that this very message defines, or that has a line number, is meant.
        let is_meant = definition.source.is_none()
            || place.next.is_some_and(|next| matches!(next.kind, AtomKind::Lines(_)));
        let is_verb = self.model.action_of(place.atom).is_some()
            && place.next.is_some_and(|next| next.is_identifier() || next.kind == AtomKind::Number);
        definition.is_ordinary_word()
            && (!is_meant || is_verb)
            && (!is_capitals(&definition.name.key)
                || [place.previous, place.next].into_iter().flatten().any(is_code))
    }

    fn precedes_noun(&self, place: &Place<'_>) -> bool {
        place.next.is_some_and(|next| {
            let is_verb = matches!(self.model.word(next), "pass" | "fail")
                || self.model.is_finite(next, None)
                || self.model.action_of(next).is_some_and(|found| found.tense == Tense::Past);
            self.model.is_content_word(next) && !is_verb
        })
    }

    fn value_fits(&self, place: &Place<'_>) -> bool {
        let (used, definition) = (place.used, &place.used.definition);
        let before = place.previous.map_or("", |before| self.model.word(before));
        let is_run = self.model.is_command(place.atom)
            && matches!(before, "run" | "rerun" | "re-run" | "ran" | "skip");
        let is_branch = definition.name.key == BASE
            && !self.precedes_noun(place)
            && word_class(before) != Some(WordClass::Determiner);
        let is_sure = match (definition.kind(), self.arguments(used).first()) {
            (Kind::Command, None) => false,
            (Kind::Command, Some(first)) => {
                is_run
                    || is_digits(first)
                    || definition.name.placeholders().any(|blank| blank.written() == *first)
            }
            (Kind::Pattern, _) => true,
            _ => is_run || is_branch || !self.may_be_a_word(place),
        };
        is_sure || Expander::replaces(self.model.text(), used)
    }

    fn description_fits(&self, place: &Place<'_>, meaning: &str) -> bool {
        let is_list_of_commands = meaning.starts_with('`') && meaning.ends_with('`');
        let is_numbered = place.next.is_some_and(|next| next.kind == AtomKind::Number);
        let is_alone_in_aside = place.previous.is_some_and(|before| before.is('('))
            && place.next.is_some_and(|next| next.is(')'));
        let words = meaning.split(' ').filter(|word| *word != "the" && !word.starts_with('('));
        let is_modifier = words.clone().count() <= MODIFIER_WORDS
            && words.clone().all(|word| word_class(word).is_none() && !is_digits(word))
            && !meaning.contains(',');
        match (self.may_be_a_word(place), self.precedes_noun(place)) {
            (true, precedes_noun) => is_list_of_commands && !precedes_noun,
            (false, true) => is_modifier,
            (false, false) if is_numbered => {
                is_list_of_commands
                    || (is_modifier && !place.previous.is_some_and(|before| self.is_description(before)))
            }
            (false, false) => {
                is_list_of_commands
                    || is_alone_in_aside
                    || (meaning.chars().count() <= SHORT_MEANING
                        && is_plain_name(meaning, place.used.definition.antecedent.is_some()))
            }
        }
    }

    /// A description with the article and brackets that its place calls for.
    fn fitted(&self, place: &Place<'_>, meaning: String) -> String {
        let &Place { atom, previous, .. } = place;
        let meaning = if atom.bracketed { flattened(&meaning) } else { meaning };
        let is_qualified = previous.is_some_and(|before| {
            let is_noun = self.model.is_content_word(before)
                && self
                    .model
                    .action_of(before)
                    .is_none_or(|found| found.usage == Usage::OftenNoun && found.tense == Tense::Base)
                && !self.model.word(before).ends_with('s');
            is_noun
                || self.model.class_of(before) == Some(WordClass::Determiner)
                || matches!(before.kind, AtomKind::Possessive | AtomKind::Number)
                || (matches!(self.model.word(before), "next" | "first" | "last") && self.precedes_noun(place))
                || self.is_description(before)
                || self.model.text()[..before.span.end].ends_with("s'")
                || (self.model.class_of(before) == Some(WordClass::Conjunction) && self.precedes_noun(place))
        });
        let is_first_word = self.model.act_at(atom.span.start).zip(previous).is_some_and(|(act, before)| {
            before.span.start == act.text.start && self.model.action_of(before).is_some()
        });
        match meaning.split_once(' ') {
            _ if previous
                .is_some_and(|before| self.is_file(before) || matches!(before.kind, AtomKind::Lines(_)))
                && !atom.bracketed =>
            {
                format!("({})", flattened(&meaning))
            }
            Some(("the" | "a" | "an", rest)) if is_qualified && !is_first_word => rest.to_owned(),
            Some(("CI", _)) if !is_qualified || is_first_word => format!("the {meaning}"),
            _ => meaning,
        }
    }

    pub(super) fn is_file(&self, atom: &Atom) -> bool {
        let is_path = |definition: &Definition| {
            definition.is_value
                && definition.expansion.contains(['/', '.'])
                && !definition.expansion.starts_with('`')
        };
        atom.kind == AtomKind::Path || self.model.alias_of(atom).is_some_and(|used| is_path(&used.definition))
    }

    pub(super) fn is_description(&self, atom: &Atom) -> bool {
        self.model.alias_of(atom).is_some_and(|used| {
            !used.definition.is_value && used.definition.kind() == Kind::Plain && !self.model.is_command(atom)
        })
    }

    /// The name, with its meaning in brackets if those would be flat and, on a page, short and new.
    fn glossed(&self, place: &Place<'_>, meaning: &str) -> String {
        let &Place { used, atom, previous, next } = place;
        let (definition, written) = (&used.definition, self.model.written(used.span));
        let written = if definition.is_value && action(written).is_none() {
            self.keep_case(written.to_owned())
        } else {
            written.to_owned()
        };
        // `entry 7` needs no gloss, and one before `:14` or `'s` would split that from its name.
        let is_bare = (definition.is_ordinary_word()
            && definition.has_places
            && !definition.is_value
            && used.arguments.len() == 1)
            || next.is_some_and(|next| {
                atom.meets(next) && matches!(next.kind, AtomKind::Lines(_) | AtomKind::Possessive)
            });
        // After "not", a bare gloss would read as what is so.
        let is_negated = previous
            .is_some_and(|before| matches!(self.model.word(before), "not" | "no" | "never"))
            && definition.is_ordinary_word();
        let gloss = format!(
            "{}{}",
            if is_negated { "which would mean: " } else { "" },
            flattened(&cut(meaning, LONG_MEANING))
        );
        let is_bare = is_bare
            || (self.glossary.is_some() && definition.is_ordinary_word() && self.precedes_noun(place));
        match self.glossary {
            // The page shows the `DEF` itself.
            Some(_) if definition.source.is_none() => format!("“{written}”"),
            Some(_) if is_bare || atom.bracketed || meaning.chars().count() > SHORT_MEANING => {
                self.list_term(definition, &definition.name.written);
                written
            }
            Some(glossary) if !glossary.is_new(&written) => written,
            None if is_bare => written,
            None if atom.bracketed => format!("{written}, meaning {gloss}"),
            _ => {
                self.list_notes(definition);
                format!("{written} ({gloss})")
            }
        }
    }
}

fn is_capitals(word: &str) -> bool {
    word.len() > 1 && !word.contains(char::is_lowercase)
}

/// Whether a description only names a thing, as "the staging site" does. One that counts, joins or explains,
/// as "all other meters" does, would not fit every sentence that its name fits.
pub(super) fn is_plain_name(meaning: &str, names_whole: bool) -> bool {
    let tokens = scan(meaning);
    let is_plain = |(index, token): (usize, &Token)| match token.span.of(meaning) {
        _ if token.is_opaque() => true,
        "the" | "a" | "an" if index == 0 => true,
        "of" => names_whole,
        word => {
            word_class(word).is_none_or(|class| class == WordClass::State) && !is_digits(word) && word != ","
        }
    };
    tokens.iter().enumerate().all(is_plain)
}
