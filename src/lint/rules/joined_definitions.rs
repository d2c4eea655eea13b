//! A value that runs into the next definition, as when the line end between them was lost.

use super::*;
use crate::dictionary::{Kind, Name};
use crate::lint::ReadEntry;
use crate::text::{Edit, Span, Token, TokenKind, line_end};
use crate::vocabulary::is_file_extension;

pub const RULE: Rule = Rule {
    code: "joined-definitions",
    severity: Some(Severity::Warning),
    summary: "A value runs into another definition",
    reason: "Two definitions with nothing between them are read as one, so the first gets a wrong meaning and the \
        second is not defined at all.",
    example: Example::dictionary("CLI = src/cli.rsDB = src/db.rs", "CLI = src/cli.rs\nDB = src/db.rs"),
    dictionary: Some(check),
    ..Rule::BLANK
};

fn check(check: &DictionaryCheck<'_>, report: &mut Reporter<'_>) {
    for read in &check.entries {
        let Some((second, start)) = second_definition(read) else { continue };
        let message = format!(
            "The meaning of {} runs into another definition. Put that on a line of its own.",
            code(&read.entry.definition.name.written)
        );
        let split = start.map(|start| split_at(&check.file.text, read, start));
        report.add(read.entry.to_source(second), message).fixes(split);
    }
}

/// The word before a second ` = ` with that sign, and where the second name starts if that is certain.
fn second_definition(read: &ReadEntry<'_>) -> Option<(Span, Option<usize>)> {
    let (text, tokens) = (read.entry.text(), read.tokens.as_slice());
    let is_loose_equals = |index: &usize| {
        let sign = &tokens[*index];
        sign.is_outer('=') && text[..sign.span.start].ends_with(' ') && text[sign.span.end..].starts_with(' ')
    };
    (1..tokens.len()).filter(is_loose_equals).find_map(|equals| {
        let last = &tokens[equals - 1];
        let span = last.span.to(tokens[equals].span);
        let value_length = leading_value(read).filter(|length| equals - length.min(&equals) <= 2);
        match value_length {
            Some(length) if length >= equals => Some((span, glued_name(text, &tokens[..equals]))),
            Some(length) => {
                let name = tokens[length].span.to(last.span);
                let is_name = Name::parse(name.of(text), &text[span.end..]).is_some();
                // `a.mdland N = …` has its name's first word in the value.
                let ending = tokens[length - 1].span.of(text).rsplit('.').next().unwrap_or_default();
                let is_whole = last.span.len() > 1 || equals - length == 2 || is_file_extension(ending);
                is_name.then_some((span, is_whole.then_some(name.start)))
            }
            None => Some((span, Some(last.span.start + capitals_start(last.span.of(text))?))),
        }
    })
}

/// How many tokens the path, branch, command or quote has with which the meaning starts.
fn leading_value(read: &ReadEntry<'_>) -> Option<usize> {
    let (text, tokens) = (read.entry.text(), &read.tokens);
    let length = 1 + tokens.windows(2).take_while(|pair| pair[0].meets(&pair[1])).count();
    let (first, last) = (tokens.first()?, &tokens[length - 1]);
    let is_distinctive = first.is_opaque() || first.span.to(last.span).of(text).contains(['/', '.']);
    let is_followed_by_sign = tokens.get(length).is_some_and(|next| next.is('='));
    let is_separated = matches!(last.kind, TokenKind::Punct(_));
    let is_value = read.entry.definition.kind() != Kind::Rule && (is_distinctive || is_followed_by_sign);
    (is_value && !is_separated).then_some(length)
}

/// Where a name starts in a run of tokens that holds a value and that name.
fn glued_name(text: &str, run: &[Token]) -> Option<usize> {
    let (last, before) = run.split_last()?;
    if before.last().is_some_and(Token::is_opaque) {
        return Some(last.span.start);
    }
    let word = last.span.of(text);
    Some(last.span.start + capitals_start(word).or_else(|| extension_end(word))?)
}

/// Where a rule's name or two capitals follow a small letter or a `/`, as in `a.mdLOG` and `tagR.ship`.
fn capitals_start(word: &str) -> Option<usize> {
    let bytes = word.as_bytes();
    (1..bytes.len()).rfind(|&index| {
        let rest = &word.as_bytes()[index..];
        let is_capitals = rest.iter().all(|byte| byte.is_ascii_uppercase() || b"./".contains(byte));
        let follows_extension = word.get(..index).is_some_and(|value| value.contains('.'));
        let is_name = rest.starts_with(b"R.") || (is_capitals && (rest.len() > 1 || follows_extension));
        is_name
            && rest[0].is_ascii_uppercase()
            && (bytes[index - 1].is_ascii_lowercase() || bytes[index - 1] == b'/')
    })
}

/// Where the file type ends in `a.mdlint`, if only one type fits.
fn extension_end(word: &str) -> Option<usize> {
    let dot = word.rfind('.')? + 1;
    let mut ends = (dot + 1..word.len()).filter(|&end| word.get(dot..end).is_some_and(is_file_extension));
    let end = ends.next()?;
    ends.next().is_none().then_some(end)
}

/// A new line in the style of this one. In a table's row or after other text, a `;` parts them instead.
fn split_at(source: &str, read: &ReadEntry<'_>, start: usize) -> Fix {
    let name = read.entry.definition.name_span.start;
    let line_start = source[..name].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let marker = source[line_start..name].trim_start_matches('\u{feff}');
    let separator =
        if marker.chars().all(|c| matches!(c, ' ' | '\t' | '-' | '*' | '+')) && !marker.ends_with('*') {
            format!("{}{marker}", line_end(source))
        } else {
            "; ".to_owned()
        };
    let at = read.entry.to_source(Span::new(start, start + 1)).start;
    let gap = Span::new(source[..at].trim_end_matches(' ').len(), at);
    Fix::new("Split the two definitions", Edit::replace(gap, separator))
}
