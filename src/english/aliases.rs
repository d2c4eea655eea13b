//! Writes an alias out. Its meaning takes its place where that is safe, and otherwise follows it as a gloss,
//! so that a wrong sense never destroys the writer's word.

use super::rewrite::Mood;
use super::writer::Writer;
use crate::dictionary::{Definition, Expander, Kind, Use};
use crate::model::{Atom, AtomKind, Model, Phrase};
use crate::text::{Span, cut, is_digits, listed};
use crate::vocabulary::{BASE, Tense, WordClass, action, is_role, word_class};
use std::sync::Arc;

/// Characters of a description that can take its name's place, and that a page gives as a gloss.
const SHORT_MEANING: usize = 70;
/// Characters of a gloss in a sentence that stands alone.
const LONG_MEANING: usize = 400;
/// Descriptions inside descriptions that are spelled out.
const MAX_DEPTH: usize = 2;

impl Writer<'_> {
    pub(super) fn alias(&self, atoms: &[Atom], index: usize) -> String {
        let (atom, written) = (&atoms[index], self.model.written(atoms[index].span));
        let Some(used) = self.model.alias_of(atom) else { return written.to_owned() };
        let (definition, previous, next) =
            (&used.definition, index.checked_sub(1).map(|before| &atoms[before]), atoms.get(index + 1));
        if definition.kind() == Kind::Rule {
            return format!(
                "{}{written}",
                if previous.is_some_and(|before| self.model.word(before) == "rule") { "" } else { "rule " }
            );
        }
        // The values in a definition's text are in place already.
        let is_literal = !self.defining.is_empty() && Expander::replaces(self.model.text(), used);
        // In "health checks", a noun before a common word shows that it is no alias.
        let is_common = definition.is_ordinary_word()
            && !definition.name.key.starts_with(char::is_uppercase)
            && used.arguments.is_empty();
        let follows_noun = previous.is_some_and(|before| {
            self.model.is_content_word(before) && self.model.action_of(before).is_none()
        });
        if is_common
            && follows_noun
            && (definition.is_value || self.model.is_command(atom) || !self.defining.is_empty())
        {
            self.list_notes(definition, self.defining.is_empty().then_some(definition.name.written.as_str()));
            return written.to_owned();
        }
        if is_literal
            || self.defining.len() >= MAX_DEPTH
            || self.defining.contains(&definition.name.key.as_str())
        {
            return written.to_owned();
        }
        if let Some(counts) = self.counts(definition, &self.arguments(used), true) {
            return counts;
        }
        // In `sync failed`, the second word is no argument.
        let is_outcome = |word: &&str| {
            word_class(word).is_some() || action(word).is_some_and(|found| found.tense == Tense::Past)
        };
        let meaning = self.meaning(used);
        if meaning.is_empty()
            || (definition.kind() == Kind::Command
                && self.arguments(used).iter().any(is_outcome)
                && !self.arguments(used).contains(&"a"))
        {
            return written.to_owned();
        }
        if self.can_replace(used, &meaning, previous, next) {
            let meaning = self.fitted(meaning, definition, atom, previous);
            self.list_notes(definition, None);
            self.keep_case(if definition.is_value { &meaning } else { "" });
            return meaning;
        }
        self.glossed(used, atom, &meaning, next)
    }

    /// What `used` means, in English.
    pub fn meaning(&self, used: &Use) -> String {
        self.described(&used.definition, Expander::read_briefly(self.model.scope(), self.model.text(), used))
    }

    /// What a definition means with its placeholders left open.
    pub fn meaning_of(&self, definition: &Arc<Definition>) -> String {
        self.described(definition, Expander::read_definition_briefly(self.model.scope(), definition, &[]))
    }

    /// `text` is the definition's own, with its values in place.
    fn described(&self, definition: &Definition, text: String) -> String {
        if definition.is_value || self.model.budget.is_spent() {
            return text;
        }
        let described = self.inside(definition, &text, Mood::Thing);
        match (&definition.antecedent, described.split_once(' ')) {
            (Some(owner), Some((_, rest))) => {
                format!("the {rest} of {}", Expander::read_definition_briefly(self.model.scope(), owner, &[]))
            }
            (None, Some(("its" | "their", rest))) => format!("the {rest}"),
            _ => described,
        }
    }

    /// The English of a piece of a definition's text.
    pub(super) fn inside(&self, definition: &Definition, text: &str, mood: Mood) -> String {
        let model = Model::of_phrase(text, self.model.dictionary).sharing(&self.model.budget);
        let defining = self.defining.iter().copied().chain([definition.name.key.as_str()]).collect();
        Writer { defining, glossary: self.glossary, ..Writer::new(&model) }.phrase(Span::whole(text), mood)
    }

    fn arguments(&self, used: &Use) -> Vec<&str> {
        used.arguments.iter().map(|&argument| self.model.written(argument)).collect()
    }

    /// `gates 0/7`, where the dictionary says that these are "their error counts".
    fn counts(&self, definition: &Definition, numbers: &[&str], names_source: bool) -> Option<String> {
        let are_counts = definition.kind() == Kind::Command && !definition.is_value && !definition.has_places;
        (are_counts && numbers.len() > 1 && numbers.iter().all(|number| is_digits(number))).then_some(())?;
        let what = cut(&definition.expansion, LONG_MEANING);
        let what =
            ["their ", "its ", "the "].iter().find_map(|word| what.strip_prefix(word)).unwrap_or(&what);
        let source = match &definition.antecedent {
            _ if !names_source => String::new(),
            Some(source) => {
                format!(" for {}", Expander::read_definition_briefly(self.model.scope(), source, &[]))
            }
            None => format!(" for {}", definition.name.key),
        };
        self.list_notes(definition, None);
        Some(format!("{what} {}{source}", listed(numbers, "and")))
    }

    /// The `0/7` of `CHK gates: 0/7`, which counts what `gates a/b` does.
    pub(super) fn counts_of(&self, checked: Phrase, result: &Atom) -> Option<String> {
        let numbers: Vec<&str> = self.model.written(result.span).split('/').collect();
        let key = &self.model.uses_in(checked).first()?.definition.name.key;
        let mut forms = self.model.scope().with_key(key, checked.start);
        forms
            .find(|form| form.name.placeholders().count() == numbers.len())
            .and_then(|form| self.counts(form, &numbers, false))
    }

    fn can_replace(&self, used: &Use, meaning: &str, previous: Option<&Atom>, next: Option<&Atom>) -> bool {
        let (definition, text) = (&used.definition, self.model.text());
        let is_capitals = |word: &str| word.len() > 1 && !word.contains(char::is_lowercase);
        // Beside other capitals, as in `LOCK TABLE`, it may be code.
        let is_in_code = [previous, next].into_iter().flatten().any(|atom| {
            atom.kind == AtomKind::Word
                && is_capitals(self.model.word(atom))
                && !matches!(self.model.word(atom), "PR" | "CI")
        });
        let is_word = definition.is_ordinary_word() && (!is_capitals(&definition.name.key) || is_in_code);
        let qualifies_noun = next.is_some_and(|next| {
            self.model.is_content_word(next)
                && !matches!(self.model.word(next), "pass" | "fail")
                && !self.model.is_finite(next, None)
                && self.model.action_of(next).is_none_or(|found| found.tense != Tense::Past)
        });
        let is_numbered = next.is_some_and(|next| next.kind == AtomKind::Number);
        if self.model.budget.is_spent()
            || used.is_unlisted_dotted_member(text) && !definition.members.is_empty()
        {
            return false;
        }
        if definition.is_value {
            let is_run = meaning.starts_with('`')
                && previous.is_some_and(|before| {
                    matches!(self.model.word(before), "run" | "rerun" | "re-run" | "ran" | "skip")
                });
            let is_unbound = used.arguments.is_empty() && definition.kind() == Kind::Command;
            let has_number = self.arguments(used).first().is_some_and(|argument| is_digits(argument));
            let is_base = definition.name.key == BASE
                && !qualifies_noun
                && previous.is_none_or(|before| self.model.class_of(before) != Some(WordClass::Determiner));
            return Expander::replaces(text, used)
                || is_base
                || (!is_unbound
                    && (is_run
                        || has_number
                        || (!is_word && used.arguments.is_empty())
                        || definition.kind() == Kind::Pattern));
        }
        let is_list_of_commands = meaning.starts_with('`') && meaning.ends_with('`');
        let is_short = meaning.chars().count() <= SHORT_MEANING && !meaning.contains(", ");
        if !is_word
            && meaning.split(' ').count() <= 4
            && !meaning.starts_with("the ")
            && !meaning.contains([',', '('])
        {
            return true;
        }
        (!is_word || (is_list_of_commands && !qualifies_noun))
            && !qualifies_noun
            && ((is_short && !is_numbered) || is_list_of_commands || self.is_in_aside(used.span, previous))
    }

    fn is_in_aside(&self, span: Span, previous: Option<&Atom>) -> bool {
        previous.is_some_and(|before| before.is('(')) && self.model.text()[span.end..].starts_with(')')
    }

    /// A description with the article and brackets that its place calls for.
    fn fitted(
        &self,
        meaning: String,
        definition: &Definition,
        atom: &Atom,
        previous: Option<&Atom>,
    ) -> String {
        if definition.is_value {
            return meaning;
        }
        let meaning = if atom.bracketed { flattened(&meaning) } else { meaning };
        let is_qualified = previous.is_some_and(|before| {
            self.model.class_of(before) == Some(WordClass::Determiner) || before.kind == AtomKind::Possessive
        });
        // A zone may follow its file without brackets.
        let follows_file = previous.is_some_and(|before| {
            matches!(before.kind, AtomKind::Path | AtomKind::Lines(_))
                || self
                    .model
                    .alias_of(before)
                    .is_some_and(|used| used.definition.is_value && !self.model.is_command(before))
        });
        match meaning.split_once(' ') {
            _ if follows_file && !atom.bracketed => format!("({})", flattened(&meaning)),
            Some(("the" | "a" | "an", rest)) if is_qualified => rest.to_owned(),
            Some(("CI", _)) if !is_qualified => format!("the {meaning}"),
            _ => meaning,
        }
    }

    /// The name, with its meaning in brackets if those would be flat and, on a page, short and new.
    fn glossed(&self, used: &Use, atom: &Atom, meaning: &str, next: Option<&Atom>) -> String {
        let (definition, written) = (&used.definition, self.model.written(used.span));
        // `entry 7` needs no gloss, and one before `:14` or `'s` would split it from its name.
        let is_plain = (definition.is_ordinary_word()
            && definition.has_places
            && !definition.is_value
            && !used.arguments.is_empty())
            || next.is_some_and(|next| {
                atom.meets(next) && matches!(next.kind, AtomKind::Lines(_) | AtomKind::Possessive)
            });
        self.keep_case(if definition.is_value && action(written).is_none() { written } else { "" });
        let fits = !is_plain && !atom.bracketed && self.defining.len() < 2;
        let is_glossed = match self.glossary {
            // The page shows the `DEF` itself.
            Some(_) if definition.source.is_none() && definition.is_ordinary_word() => {
                return written.to_owned();
            }
            Some(glossary) if fits && meaning.chars().count() <= SHORT_MEANING => {
                self.list_notes(definition, None);
                glossary.is_new(written)
            }
            Some(_) => {
                self.list_notes(definition, Some(&definition.name.written));
                false
            }
            None if atom.bracketed && !is_plain => {
                return format!("{written}, meaning {}", flattened(&cut(meaning, LONG_MEANING)));
            }
            None => fits,
        };
        if is_glossed {
            format!("{written} ({})", flattened(&cut(meaning, LONG_MEANING)))
        } else {
            written.to_owned()
        }
    }

    /// Lists the definition among a page's terms: under `term` with its meaning, or else only if it has notes.
    pub(super) fn list_notes(&self, definition: &Definition, term: Option<&str>) {
        let is_wanted = || term.is_some() || definition.remarks().next().is_some();
        let Some(glossary) = self.glossary.filter(|_| is_wanted()) else { return };
        let Some(definition) = self
            .model
            .scope()
            .with_key(&definition.name.key, usize::MAX)
            .find(|known| known.name.collides_with(&definition.name))
        else {
            return;
        };
        glossary.list(&definition.identity(), || self.term(definition, term));
    }

    fn term(&self, definition: &Arc<Definition>, term: Option<&str>) -> (String, String) {
        let alone = Writer { defining: self.defining.clone(), ..Writer::new(self.model) };
        let meaning = alone.meaning_of(definition);
        let notes =
            definition.short_notes().into_iter().map(|note| alone.inside(definition, &note, Mood::Thing));
        let name = term.or((definition.is_ordinary_word() && !definition.is_value)
            .then_some(definition.name.written.as_str()));
        match name {
            Some(name) if definition.antecedent.is_none() || term.is_some() => {
                (name.to_owned(), [meaning].into_iter().chain(notes).collect::<Vec<_>>().join("; "))
            }
            _ => (meaning, notes.collect::<Vec<_>>().join("; ")),
        }
    }

    /// The words for `owner` or `coord`. A page lists who the dictionary says that is.
    pub(super) fn role(&self, span: Span, words: &str) -> String {
        let key = self.model.written(span).trim_start_matches('@');
        if let Some(definition) =
            self.model.scope().with_key(key, span.start).next().filter(|_| self.defining.is_empty())
        {
            self.list_notes(definition, Some(words));
        }
        words.to_owned()
    }

    /// Lists the aliases of a plain headline among a page's terms, since the headline is shown as written.
    pub fn list_headline_terms(&self) {
        let uses = self.model.meant_uses().take_while(|used| self.model.is_in_plain_headline(used.span));
        for used in uses.filter(|used| !is_role(&used.definition.name.key)) {
            let written = self.model.written(used.span);
            self.glossary.inspect(|glossary| {
                glossary.list(written, || (written.to_owned(), Writer::new(self.model).meaning(used)))
            });
        }
    }
}

/// `text` with its own round brackets turned into commas, so that it can stand in a pair.
fn flattened(text: &str) -> String {
    let (mut flat, mut done) = (String::new(), 0);
    let tokens = crate::text::scan(text);
    let is_aside =
        |token: &&crate::text::Token| token.is_outer('(') && text[..token.span.start].ends_with(' ');
    for open in tokens.iter().filter(is_aside) {
        let rest = Span::new(open.span.end, text.len()).select(&tokens, |token| token.span);
        if let Some(close) = rest.iter().find(|token| !token.bracketed).filter(|close| close.is(')')) {
            flat.extend([
                text[done..open.span.start].trim_end(),
                ", ",
                &text[open.span.end..close.span.start],
            ]);
            done = close.span.end;
        }
    }
    flat + &text[done..]
}
