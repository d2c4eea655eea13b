//! `.brevity/lsp.toml`. A mistake in it is reported, and the rest of the file still applies.

use super::{RULES, Rule, Severity};
use crate::text::{Edit, Span, code, line_end};
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

#[derive(Debug, Default)]
pub struct Settings {
    /// None if the project has no settings file.
    pub path: Option<PathBuf>,
    pub text: String,
    /// Tokens that are content.
    pub words: Vec<String>,
    /// `git = false`: no claim is checked.
    pub is_git_off: bool,
    pub problems: Vec<(Span, String)>,
    levels: FxHashMap<&'static str, Option<Severity>>,
    /// Just inside the bracket of `words = [`.
    words_start: Option<usize>,
}

fn span_of<T>(spanned: &Spanned<T>) -> Span {
    Span::new(spanned.span().start, spanned.span().end)
}

impl Settings {
    pub fn parse(path: PathBuf, text: &str) -> Self {
        let mut settings = Self { path: Some(path), text: text.to_owned(), ..Self::default() };
        match DeTable::parse(text) {
            Ok(table) => settings.read(table.get_ref()),
            Err(error) => {
                let span = error.span().map_or(Span::at(0), |range| Span::new(range.start, range.end));
                settings.problems.push((span, format!("this is not valid TOML: {}", error.message())));
            }
        }
        settings.problems.sort();
        settings
    }

    pub fn unreadable(path: PathBuf, cause: &str) -> Self {
        Self {
            path: Some(path),
            problems: vec![(Span::at(0), format!("cannot be read: {cause}"))],
            ..Self::default()
        }
    }

    fn read(&mut self, table: &DeTable<'_>) {
        for (key, value) in table {
            match (key.get_ref().as_ref(), value.get_ref()) {
                ("words", _) => self.read_words(value),
                ("git", _) => self.read_git(value),
                ("rules", DeValue::Table(rules)) => {
                    rules.iter().for_each(|(code, level)| match code.get_ref().as_ref() {
                        // TOML puts a key that follows `[rules]` inside that table.
                        "words" => self.read_words(level),
                        "git" => self.read_git(level),
                        name => self.read_level(name, span_of(code), level),
                    })
                }
                ("rules", _) => self
                    .problems
                    .push((span_of(value), "`rules` must be a table, written `[rules]`".to_owned())),
                (other, _) => {
                    let message = format!(
                        "there is no setting {}. The settings are `words`, `git` and `[rules]`",
                        code(other)
                    );
                    self.problems.push((span_of(key), message));
                }
            }
        }
    }

    fn read_git(&mut self, value: &Spanned<DeValue<'_>>) {
        match value.get_ref().as_bool() {
            Some(is_on) => self.is_git_off = !is_on,
            None => self.problems.push((span_of(value), "`git` must be `true` or `false`".to_owned())),
        }
    }

    fn read_words(&mut self, value: &Spanned<DeValue<'_>>) {
        const EXPECTED: &str = "`words` must be a list of strings, such as `[\"JLN\"]`";
        let Some(items) = value.get_ref().as_array() else {
            return self.problems.push((span_of(value), EXPECTED.to_owned()));
        };
        self.words_start = Some(value.span().start + 1);
        for item in items.iter() {
            match item.get_ref().as_str() {
                Some(word) => self.words.push(word.to_owned()),
                None => self.problems.push((span_of(item), EXPECTED.to_owned())),
            }
        }
    }

    fn read_level(&mut self, name: &str, name_span: Span, value: &Spanned<DeValue<'_>>) {
        let written = value.get_ref().as_str();
        let level = Severity::ALL.into_iter().find(|severity| Some(severity.name()) == written);
        match Rule::named(name) {
            Err(message) => self.problems.push((name_span, message)),
            Ok(rule) if level.is_some() || written == Some("off") => _ = self.levels.insert(rule.code, level),
            Ok(_) => {
                let shown = code(span_of(value).of(&self.text));
                let message = format!(
                    "{shown} is not a level for `{name}`. Write \"off\", \"hint\", \"info\", \"warning\" or \"error\""
                );
                self.problems.push((span_of(value), message));
            }
        }
    }

    /// None if the rule is off.
    pub fn severity(&self, rule: &Rule) -> Option<Severity> {
        self.levels.get(rule.code).copied().unwrap_or(rule.severity)
    }

    /// These levels, with each rule below `least` off. Those with a code in `notes` stay on as notes too.
    pub fn at_least(&self, least: Severity, notes: &[&str]) -> Self {
        let level = |rule: &&Rule| {
            let least = if notes.contains(&rule.code) { Severity::Info } else { least };
            (rule.code, self.severity(rule).filter(|&severity| severity >= least))
        };
        Self { levels: RULES.iter().map(level).collect(), ..Self::default() }
    }

    /// The insertion that lists `word` as content.
    pub fn add_word(&self, word: &str) -> Edit {
        let quoted = format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""));
        match self.words_start {
            Some(start) if self.words.is_empty() => Edit::insert(start, quoted),
            Some(start) => Edit::insert(start, format!("{quoted}, ")),
            None => Edit::insert(0, format!("words = [{quoted}]{}", line_end(&self.text))),
        }
    }
}
