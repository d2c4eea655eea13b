//! Spells aliases out, recursively and within bounds.

use super::budget::Budget;
use super::definition::Definition;
use super::name::Kind;
use super::table::Scope;
use super::uses::{Use, find_uses};
use crate::text::{Span, cut, scan};
use crate::vocabulary::{is_ordinary, is_role};
use std::borrow::Cow;
use std::sync::Arc;

/// Aliases inside aliases that are followed.
const MAX_DEPTH: usize = 32;
/// Bytes that one expansion may read, which is what stops names that double at each level.
const MAX_WORK: usize = 64 << 10;
/// What following an alias costs, besides its text.
const WORK_PER_ALIAS: usize = 48;
/// Characters in one expansion or step.
const MAX_LENGTH: usize = 4000;
const SPENT_NOTICE: &str = "[cut: too much to spell out]";
const CUT_NOTICE: &str = " [cut: too long or too deeply nested to spell out]";

/// What one use of an alias means.
#[derive(Debug, Default)]
pub struct Reading {
    /// The full expansion; for a rule, its steps joined.
    pub means: String,
    /// A rule's steps, spelled out.
    pub steps: Vec<String>,
    /// The other definitions that were followed, in order.
    pub via: Vec<Arc<Definition>>,
    /// Whether the definition is private, or is built on one that is.
    pub is_private: bool,
}

/// Expands one use.
pub struct Expander<'a> {
    scope: Scope<'a>,
    /// The definitions being expanded. A name inside its own expansion is literal.
    open: Vec<Arc<Definition>>,
    via: Vec<Arc<Definition>>,
    work: usize,
    is_cut: bool,
    is_private: bool,
}

impl<'a> Expander<'a> {
    /// What `used` means, with the descriptive aliases inside it glossed.
    pub fn read(scope: Scope<'a>, text: &str, used: &Use) -> Reading {
        Self::new(scope).reading(&used.definition, &arguments(text, used), suffix(text, used), true)
    }

    /// What `used` means, short enough to stand in a sentence: nothing inside it is glossed.
    pub fn read_briefly(scope: Scope<'a>, text: &str, used: &Use) -> String {
        let (definition, word) = (&used.definition, used.span.of(text));
        if definition.is_withheld() {
            scope.budget.inspect(|budget| budget.note_if_private(definition));
            return word.to_owned();
        }
        // A `DEF` ends with its message, but a dictionary's path is the same wherever it is written alike.
        let is_shared = definition.source.is_some()
            && matches!(definition.kind(), Kind::Prefix | Kind::Pattern)
            && !scope.budget.is_some_and(Budget::is_spent);
        let cache = is_shared.then_some(&scope.shared.paths);
        if let Some(path) = cache.and_then(|cache| cache.get(word, definition)) {
            scope.budget.inspect(|budget| budget.spend(0, path.len()));
            return path;
        }
        let reading = Self::new(scope).reading(definition, &arguments(text, used), suffix(text, used), false);
        // A private path is read each time, so that the budget hears of it.
        if let Some(cache) = cache.filter(|_| !reading.is_private) {
            cache.add(word, definition, &reading.means);
        }
        reading.means
    }

    /// What a definition means with its placeholders left open, or filled by `arguments`.
    pub fn read_definition(scope: Scope<'a>, definition: &Arc<Definition>, arguments: &[String]) -> Reading {
        Self::new(scope).reading(definition, arguments, "", true)
    }

    pub fn read_definition_briefly(
        scope: Scope<'a>,
        definition: &Arc<Definition>,
        arguments: &[String],
    ) -> String {
        Self::new(scope).reading(definition, arguments, "", false).means
    }

    /// A rule's steps with their values in place, for the pull request with this number.
    pub fn read_steps(scope: Scope<'a>, rule: &Arc<Definition>, number: Option<&str>) -> Vec<String> {
        Self::new(scope).reading(rule, number.map(str::to_owned).as_slice(), "", false).steps
    }

    /// Whether the expansion can stand in for the name. If the name could be an ordinary word or
    /// code, it is kept and glossed, so that a wrong sense never destroys the writer's words.
    pub fn replaces(text: &str, used: &Use) -> bool {
        let definition = &used.definition;
        let is_unbound = used.arguments.is_empty() && definition.kind() == Kind::Command;
        // In `sync failed`, the second word may be no argument.
        let is_word = |argument: &Span| definition.kind() == Kind::Command && is_ordinary(argument.of(text));
        definition.is_value
            && !used.arguments.iter().any(is_word)
            && !is_unbound
            && !definition.is_ordinary_word()
            && !used.is_unlisted_dotted_member(text)
    }

    fn new(scope: Scope<'a>) -> Self {
        Self { scope, open: Vec::new(), via: Vec::new(), work: 0, is_cut: false, is_private: false }
    }

    fn reading(
        mut self,
        definition: &Arc<Definition>,
        arguments: &[String],
        suffix: &str,
        glosses: bool,
    ) -> Reading {
        let mut steps: Vec<String> = Vec::new();
        self.note(definition);
        if self.scope.budget.is_some_and(Budget::is_spent) {
            return Reading {
                means: SPENT_NOTICE.to_owned(),
                steps: vec![SPENT_NOTICE.to_owned()],
                via: Vec::new(),
                is_private: self.is_private,
            };
        }
        for step in &definition.steps {
            if self.work > MAX_WORK {
                self.is_cut = true;
                break;
            }
            steps.push(self.expand(definition, step.of(&definition.expansion), arguments, glosses));
        }
        let mut means = match definition.kind() {
            Kind::Rule => steps.join("; "),
            _ => self.expand(definition, &definition.expansion, arguments, glosses) + suffix,
        };
        if self.is_cut {
            steps.last_mut().into_iter().chain([&mut means]).for_each(|text| text.push_str(CUT_NOTICE));
        }
        self.scope.budget.inspect(|budget| budget.spend(self.work, means.len()));
        Reading { means, steps, via: self.via, is_private: self.is_private }
    }

    /// `part` of the definition's expansion, with the aliases in it replaced or glossed.
    fn expand(
        &mut self,
        definition: &Arc<Definition>,
        part: &str,
        arguments: &[String],
        glosses: bool,
    ) -> String {
        let text = self.bounded(definition.bind(&cut(part, MAX_LENGTH + 1), arguments, MAX_LENGTH * 4));
        self.work += WORK_PER_ALIAS + text.len();
        self.open.push(Arc::clone(definition));
        let (mut spelled, mut done) = (String::new(), 0);
        for used in find_uses(&text, &scan(&text), self.scope.inside(definition)) {
            let is_whole = used.span == Span::whole(&text) && used.definition.kind() != Kind::Rule;
            let replaces = is_whole || Self::replaces(&text, &used);
            let is_glossed = glosses && !is_role(&used.definition.name.key);
            // What the writer put into a placeholder is theirs, not another alias.
            let is_argument = arguments.iter().any(|argument| argument == used.span.of(&text));
            if is_argument || self.is_open(&used.definition) {
                continue;
            }
            self.note(&used.definition);
            if !(replaces || is_glossed) || used.definition.is_withheld() || !self.enter(&used.definition) {
                continue;
            }
            let inner = &used.definition;
            let meaning =
                self.expand(inner, &inner.expansion, &self::arguments(&text, &used), glosses && is_whole);
            spelled.push_str(&text[done..if replaces { used.span.start } else { used.span.end }]);
            let meaning = meaning + suffix(&text, &used);
            spelled.push_str(&if replaces { meaning } else { format!(" ({meaning})") });
            done = used.span.end;
        }
        self.open.pop();
        self.bounded(spelled + &text[done..])
    }

    fn note(&mut self, definition: &Definition) {
        self.is_private |= definition.is_private();
        self.scope.budget.inspect(|budget| budget.note_if_private(definition));
    }

    fn is_open(&self, definition: &Definition) -> bool {
        self.open.iter().any(|open| open.name.collides_with(&definition.name))
    }

    /// Whether the limits let `definition` be followed from here.
    fn enter(&mut self, definition: &Arc<Definition>) -> bool {
        if self.open.len() >= MAX_DEPTH || self.work > MAX_WORK {
            self.is_cut = true;
            return false;
        }
        if !self.via.iter().any(|known| Arc::ptr_eq(known, definition)) {
            self.via.push(Arc::clone(definition));
        }
        true
    }

    fn bounded(&mut self, text: String) -> String {
        let Cow::Owned(kept) = cut(&text, MAX_LENGTH) else { return text };
        self.is_cut |= kept != text;
        kept
    }
}

fn arguments(text: &str, used: &Use) -> Vec<String> {
    used.arguments.iter().map(|argument| argument.of(text).to_owned()).collect()
}

/// The rest of a path after its prefix.
fn suffix<'t>(text: &'t str, used: &Use) -> &'t str {
    if used.definition.kind() == Kind::Prefix { used.rest().of(text) } else { "" }
}
