//! One dictionary file, read.

use super::decoration::{Columns, Plain};
use super::definition::{Definition, Source};
use super::entries::plain_lines;
use super::life::take_marks;
use super::reader::read;
use super::table::Scope;
use super::uses::{Use, find_uses};
use crate::text::{Edit, Encoding, LineIndex, Span, Token, lines, scan_into};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Debug)]
pub struct DictionaryFile {
    pub source: Arc<Source>,
    pub text: String,
    pub encoding: Encoding,
    /// In the order written, repeated names included.
    pub definitions: Vec<Arc<Definition>>,
    /// For each definition, its logical line and where its body stands in that.
    bodies: Vec<(Arc<Plain>, Span)>,
}

/// A definition with the text on its right side, in which other aliases may be used.
#[derive(Clone, Copy)]
pub struct Entry<'f> {
    pub definition: &'f Arc<Definition>,
    line: &'f Plain,
    body: Span,
}

impl DictionaryFile {
    pub fn read(path: PathBuf, text: String, encoding: Encoding) -> Self {
        let source = Arc::new(Source::new(path));
        let index = LineIndex::new(&text);
        let (mut definitions, mut bodies) = (Vec::new(), Vec::new());
        for mut line in plain_lines(&text).into_iter().filter(|line| line.text.contains('=')) {
            let (marks, line) = (take_marks(&mut line), Arc::new(line));
            for mut found in read(&line, &marks) {
                found.definition.source = Some(Arc::clone(&source));
                found.definition.line = index.line_of(found.definition.name_span.start) + 1;
                definitions.push(Arc::new(found.definition));
                bodies.push((Arc::clone(&line), found.body));
            }
        }
        Self { source, text, encoding, definitions, bodies }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        (0..self.definitions.len()).map(|index| self.entry(index))
    }

    /// The last definition that starts at or before `offset`.
    pub fn entry_before(&self, offset: usize) -> Option<Entry<'_>> {
        let after = self.definitions.partition_point(|definition| definition.span.start <= offset);
        after.checked_sub(1).map(|index| self.entry(index))
    }

    /// Takes a definition out: with its line if it is alone there, else with the `;` before it.
    pub fn removal(&self, definition: &Definition) -> Option<Edit> {
        let index =
            self.definitions.binary_search_by_key(&definition.span.start, |found| found.span.start).ok()?;
        let shares_line = |other: usize| {
            self.bodies.get(other).is_some_and(|(line, _)| Arc::ptr_eq(line, &self.bodies[index].0))
        };
        let span = match index.checked_sub(1).filter(|&before| shares_line(before)) {
            Some(before) => Span::new(self.definitions[before].end(), definition.end()),
            None if shares_line(index + 1) => return None,
            None => {
                let start = self.text[..definition.span.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
                let next = lines(&self.text[definition.end()..]).nth(1);
                Span::new(start, next.map_or(self.text.len(), |next| definition.end() + next.start))
            }
        };
        Some(Edit::replace(span, ""))
    }

    fn entry(&self, index: usize) -> Entry<'_> {
        let (line, body) = &self.bodies[index];
        Entry { definition: &self.definitions[index], line, body: *body }
    }
}

impl<'f> Entry<'f> {
    /// The line without its decoration. Tokens and uses have their spans in this.
    pub fn text(&self) -> &'f str {
        &self.line.text
    }

    pub fn tokens(&self) -> Vec<Token> {
        let mut tokens = Vec::new();
        scan_into(self.text(), self.body, &mut tokens);
        tokens
    }

    /// The aliases used among `tokens`. A name inside its own expansion is literal.
    pub fn uses(&self, tokens: &[Token], scope: Scope<'_>) -> Vec<Use> {
        let mut uses = find_uses(self.text(), tokens, scope);
        uses.retain(|used| {
            !used.definition.name.collides_with(&self.definition.name) || used.is_listed(self.text())
        });
        uses
    }

    pub fn to_source(self, span: Span) -> Span {
        self.line.to_source(span)
    }

    /// As [`Entry::to_source`], with any backticks or bold round the span.
    pub fn to_source_decorated(self, span: Span) -> Span {
        self.line.to_source_decorated(span)
    }

    /// Whether `span` is all of a stretch in backticks or bold.
    pub fn is_marked(&self, span: Span) -> bool {
        // They are in the order of their ends.
        let later = &self.line.marked[self.line.marked.partition_point(|marked| marked.end < span.end)..];
        later.iter().take_while(|marked| marked.end == span.end).any(|marked| *marked == span)
    }

    /// The logical line in the source, which may hold other definitions too.
    pub(super) fn line_span(&self) -> Span {
        self.to_source(Span::whole(self.text()))
    }

    pub(super) fn columns(&self) -> Option<Columns> {
        self.line.columns
    }

    pub fn offset_of(&self, source_offset: usize) -> Option<usize> {
        self.line.offset_of(source_offset)
    }
}
