//! Where a new definition goes, and how it is written there.

use super::decoration::Columns;
use super::definition::Definition;
use super::entries::{append_at_end, without_markers};
use super::file::{DictionaryFile, Entry};
use super::name::Kind;
use super::reader::read_def;
use crate::text::{Edit, Span, line_end, lines};
use std::path::PathBuf;

/// As [`DictionaryFile::addition`], for a text that has not been read.
pub fn append_definition(source: &str, line: &str) -> Edit {
    DictionaryFile::read(PathBuf::new(), source.to_owned(), Default::default()).addition(line)
}

impl DictionaryFile {
    /// Adds the definition `line` under the last of those that are most like it, in that one's style.
    pub fn addition(&self, line: &str) -> Edit {
        let neighbour =
            parsed(line).and_then(|new| self.entries().max_by_key(|entry| likeness(entry.definition, &new)));
        self.addition_under(neighbour, line)
    }

    /// Adds the definition `line` under `neighbour`, or else at the end.
    pub fn addition_under(&self, neighbour: Option<Entry<'_>>, line: &str) -> Edit {
        let styled = neighbour.and_then(|neighbour| self.in_style_of(neighbour, line));
        styled.unwrap_or_else(|| append_at_end(&self.text, line))
    }

    fn in_style_of(&self, neighbour: Entry<'_>, line: &str) -> Option<Edit> {
        let new = parsed(line)?;
        let (name, rest) = (new.name_span.of(line), &line[new.name_span.end..]);
        let name = self.decorated(name, neighbour);
        let written = match neighbour.columns() {
            Some(columns) => table_row(columns, &name, rest.strip_prefix(" = ")?),
            None => format!("{}{name}{rest}", self.next_marker(neighbour)),
        };
        self.line_after(neighbour, &written)
    }

    /// `name` in the backticks or bold that the neighbour's name has.
    fn decorated(&self, name: &str, neighbour: Entry<'_>) -> String {
        let span = neighbour.definition.name_span;
        let (before, after) = (&self.text[..span.start], &self.text[span.end..]);
        let opening = &before[before.trim_end_matches(['`', '*']).len()..];
        let closing: String = opening.chars().rev().collect();
        if after.starts_with(&closing) { format!("{opening}{name}{closing}") } else { name.to_owned() }
    }

    /// The neighbour's indent and bullet, or the number after its own.
    fn next_marker(&self, neighbour: Entry<'_>) -> String {
        let first = neighbour.line_span().start;
        let start = self.text[..first].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let line = lines(&self.text[start..]).next().unwrap_or_default().shifted(start);
        let (content, _) = without_markers(&self.text, line);
        let marker = Span::new(start, content.start).of(&self.text);
        let digits = marker.trim_matches(|c: char| !c.is_ascii_digit());
        match digits.parse::<u32>() {
            Ok(number) => marker.replace(digits, &(u64::from(number) + 1).to_string()),
            Err(_) => marker.to_owned(),
        }
    }

    /// None if a comment that starts on the neighbour's line would hide the new one.
    fn line_after(&self, neighbour: Entry<'_>, written: &str) -> Option<Edit> {
        let (last, end) = (neighbour.line_span().end, line_end(&self.text));
        let tail = &self.text[last..];
        let length = tail.find(['\n', '\r']).unwrap_or(tail.len());
        if tail[..length].rsplit_once("<!--").is_some_and(|(_, comment)| !comment.contains("-->")) {
            return None;
        }
        let closer = if length == tail.len() { end } else { "" };
        Some(Edit::insert(last + length, format!("{end}{written}{closer}")))
    }
}

fn parsed(line: &str) -> Option<Definition> {
    read_def(line, Span::whole(line)).into_iter().next().map(|(definition, _)| definition)
}

/// What the two have in common, with the weightiest first.
fn likeness(old: &Definition, new: &Definition) -> [bool; 6] {
    let (old_key, new_key) = (old.name.key.as_str(), new.name.key.as_str());
    let is_rule = |definition: &Definition| definition.kind() == Kind::Rule;
    let is_capitals = |key: &str| !key.contains(char::is_lowercase);
    [
        is_rule(old) == is_rule(new),
        old.kind() == new.kind(),
        without_number(old_key) == without_number(new_key),
        family(old_key) == family(new_key),
        old.expansion.chars().next().zip(new.expansion.chars().next()) == Some(('`', '`'))
            || (is_path(old) && is_path(new)),
        is_capitals(old_key) == is_capitals(new_key),
    ]
}

/// The `R.land` of `R.land2`.
fn without_number(key: &str) -> &str {
    key.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '/')
}

/// The `ck` of `ck.ui`.
fn family(key: &str) -> Option<&str> {
    key.trim_end_matches('.').split_once('.').map(|(family, _)| family)
}

fn is_path(definition: &Definition) -> bool {
    definition.is_value && !definition.expansion.starts_with('`') && definition.expansion.contains(['/', '.'])
}

fn table_row(columns: Columns, name: &str, meaning: &str) -> String {
    let mut cells = vec![String::new(); columns.name];
    cells.extend([name.to_owned(), meaning.replace('|', "\\|")]);
    cells.resize(columns.count.max(cells.len()), String::new());
    format!("| {} |", cells.join(" | "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::apply;

    /// `marked` has a `+` at the start of the line that adding `line` must give.
    fn check(line: &str, marked: &str) {
        let before: String = marked.split_inclusive('\n').filter(|line| !line.starts_with('+')).collect();
        let after = apply(&before, vec![append_definition(&before, line)]);
        assert_eq!(after, marked.replace("\n+", "\n"));
        let read = |text: &str| {
            let file = DictionaryFile::read(PathBuf::new(), text.to_owned(), Default::default());
            let mut all: Vec<_> =
                file.definitions.iter().map(|found| found.as_line(&found.name.key)).collect();
            all.sort();
            all
        };
        assert_eq!(read(&after), read(&format!("{line}\n\n{before}")));
    }

    #[test]
    fn a_line_goes_beside_its_kind() {
        check("b/ = y/", "a/ = x/\n+b/ = y/\nLOG = a.md\nR.a = one\n");
        check("ck.api = a check", "ck.ui = a check\n+ck.api = a check\nquay = a site\n");
        check("NEW = b.md", "LOG = a.md\n+NEW = b.md\nitest = `make it`\nR.a = one\n");
        check("V.X = v/X.rs", "LOG = a.md\n+V.X = v/X.rs\n\n## Rules\nR.a = one\n");
        check("R.a2 = three", "R.a = one\n+R.a2 = three\nR.b = two\n");
        check("R.b = three", "- R.a =\n  - one\n  - two\n+- R.b = three\n\nLOG = a.md\n");
    }

    #[test]
    fn a_line_has_the_style_of_its_list() {
        check("R.b = two", "* **R.a** = one\r\n+* **R.b** = two\r\n\r\nThe end.\r\n");
        check("go N = `go N`", "  9. `land N` = `merge N`\n+  10. `go N` = `go N`\n");
        check("B = b.md", "> - `A = a.md`\n+> - B = b.md\n");
        check("B = b.md", "```\nA = a.md\n+B = b.md\n```\n");
        check(
            "B = `a | b`",
            "| Kind | Alias | Means | Note |\n|-|-|-|-|\n| x | `A` | a | |\n+|  | `B` | `a \\| b` |  |\n",
        );
    }

    #[test]
    fn a_line_is_never_hidden() {
        check("B = b.md", "A = a.md <!-- an old\nnote -->\n+B = b.md\n");
        check("B = b.md", "A = a.md <!-- a note -->\n+B = b.md\n```sh\nmake\n");
    }
}
