//! Ways to mend a finding.

use crate::dictionary::{Definition, Version};
use crate::message::Message;
use crate::model::Checked;
use crate::text::{Edit, Span, code, cut, line_end};

/// Stands in for what only the writer knows.
const MEANING_BLANK: &str = "<write its meaning>";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    /// Whether it cannot change meaning. `check --fix` applies no other.
    pub is_safe: bool,
    /// In the finding's own document.
    pub edits: Vec<Edit>,
    pub addition: Option<Addition>,
}

/// A change to one of the project's other files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Addition {
    /// A line for the shared dictionary.
    Definition(String),
    /// A token for `words` in the settings.
    Word(String),
}

impl Fix {
    pub fn new(title: impl Into<String>, edit: Edit) -> Self {
        Self::of(title, vec![edit])
    }

    pub fn of(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { title: title.into(), is_safe: false, edits, addition: None }
    }

    pub fn adding(title: String, addition: Addition) -> Self {
        Self { title, is_safe: false, edits: Vec::new(), addition: Some(addition) }
    }

    pub fn change_to(span: Span, meant: &str) -> Self {
        Self::new(format!("Change to {}", code(meant)), Edit::replace(span, meant))
    }

    /// Writes the true value of a claim whose message starts at `offset`. It changes the meaning, so it is never safe.
    pub(super) fn for_claim(claim: &Checked, offset: usize) -> Option<Self> {
        let remedy = claim.remedy.clone()?;
        Some(Self::new(remedy.title, remedy.edit).shifted(offset))
    }

    pub fn define_in_dictionary(name: &str) -> Self {
        Self::adding(
            format!("Define {} in DICT.md", code(name)),
            Addition::Definition(blank_definition(name)),
        )
    }

    pub fn list_as_content(word: &str) -> Self {
        Self::adding(
            format!("Mark {} as content everywhere, in lsp.toml", code(word)),
            Addition::Word(word.to_owned()),
        )
    }

    /// Brings a definition from another version of the dictionary into this one.
    pub fn copy_definition(version: &Version, definition: &Definition) -> Self {
        Self::adding(
            format!("Define {} in DICT.md, as in {}", code(&definition.name.written), version.place),
            Addition::Definition(definition.as_line(&definition.name.key)),
        )
    }

    /// The ways to say that the `word` at `span` is no alias.
    pub fn as_content(word: &str, span: Span) -> [Self; 2] {
        let title = format!("Mark {} as content, with backticks", code(word));
        [Self::new(title, Edit::replace(span, format!("`{word}`"))), Self::list_as_content(word)]
    }

    /// The ways to make the unknown word at `span` known, or plainly content.
    pub fn for_unknown_word(message: &Message<'_>, span: Span) -> Vec<Self> {
        Self::for_unknown_name(message, span, span.of(message.text))
    }

    /// The same for a word that the prefix or pattern `name` would define.
    pub fn for_unknown_name(message: &Message<'_>, span: Span, name: &str) -> Vec<Self> {
        let title = format!("Define {} with DEF", code(name));
        let mut fixes = vec![Self::define_in_dictionary(name)];
        fixes.extend(Self::add_def(message, span, title, &blank_definition(name)));
        fixes.extend(Self::as_content(span.of(message.text), span));
        fixes
    }

    /// Puts `DEF definition` under the headline, if that is before the use.
    pub fn add_def(message: &Message<'_>, used_at: Span, title: String, definition: &str) -> Option<Self> {
        let headline = message.headline().filter(|line| line.whole.end < used_at.start)?;
        let indent = cut(Span::new(headline.whole.start, headline.span.start).of(message.text), 80);
        let indent = if indent.chars().all(|c| matches!(c, ' ' | '\t' | '>')) { &indent } else { "" };
        Some(Self::new(
            title,
            Edit::insert(
                headline.whole.end,
                format!("{}{indent}DEF {definition}", line_end(&message.text[headline.whole.end..])),
            ),
        ))
    }

    pub fn shifted(self, offset: usize) -> Self {
        Self { edits: self.edits.into_iter().map(|edit| edit.shifted(offset)).collect(), ..self }
    }
}

/// `H.X` is a pattern only if its meaning has a place for the `X`.
fn blank_definition(name: &str) -> String {
    let member = if name.ends_with(".X") { "/X" } else { "" };
    format!("{name} = {MEANING_BLANK}{member}")
}

/// Removes the statement at `span`: with its line if it is alone there, else with one `;`.
pub fn removal(message: &Message<'_>, span: Span) -> Option<Edit> {
    let line = message
        .line_at(span.start)
        .filter(|line| Some(line.span) != message.headline().map(|headline| headline.span))?;
    let on_line = message.statements_in(line.span);
    let index = on_line.binary_search_by_key(&span.start, |statement| statement.span.start).ok()?;
    let removed = match (index.checked_sub(1).map(|before| &on_line[before]), on_line.get(index + 1)) {
        (_, Some(next)) => Span::new(span.start, next.span.start),
        (Some(previous), None) => Span::new(previous.span.end, span.end),
        (None, None) => {
            let above = &message.text[..line.whole.start];
            Span::new(
                above.strip_suffix("\r\n").map_or(above.len().saturating_sub(1), str::len),
                line.whole.end,
            )
        }
    };
    // A branch of an IF cannot go without leaving the IF empty.
    (on_line[index].scope.is_none()).then(|| Edit::replace(removed, ""))
}
