//! Finds the identifiers in prose.

use super::pattern;
use crate::dictionary::Dictionary;
use crate::message::Margin;
use crate::text::{Span, Token, TokenKind, fenced_blocks, is_digits, lines, scan_into};
use crate::vocabulary::{is_file_extension, is_ordinary, is_sha};

const BRANCH_FOLDERS: [&str; 14] = [
    "fix", "feat", "feature", "bugfix", "hotfix", "release", "chore", "refactor", "wip", "exp", "spike",
    "perf", "origin", "upstream",
];
const SOURCE_FOLDERS: [&str; 12] = [
    "src", "lib", "docs", "apps", "packages", "crates", "services", "tests", "scripts", "config", "internal",
    "cmd",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Sha,
    Ref,
    Line,
    Number,
    Quote,
    Path,
    Branch,
    Command,
    Url,
    Actor,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sha => "sha",
            Self::Ref => "ref",
            Self::Line => "line",
            Self::Number => "number",
            Self::Quote => "quote",
            Self::Path => "path",
            Self::Branch => "branch",
            Self::Command => "command",
            Self::Url => "url",
            Self::Actor => "actor",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Identifier {
    pub kind: Kind,
    /// What is shown.
    pub span: Span,
    /// The part that must be kept, such as the digits of a `#12`.
    pub core: Span,
}

/// Runs of digits, with their decimal points and thousands separators.
pub fn numbers_in(text: &str) -> impl Iterator<Item = Span> {
    let number = pattern!(r"[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?\b|[0-9]+(?:\.[0-9]+)*");
    number.find_iter(text).map(|found| Span::new(found.start(), found.end()))
}

struct Finder<'a> {
    text: &'a str,
    dictionary: &'a Dictionary,
    small_numbers: bool,
    found: Vec<Identifier>,
}

pub fn find(text: &str, dictionary: &Dictionary, small_numbers: bool) -> Vec<Identifier> {
    let mut finder = Finder { text, dictionary, small_numbers, found: Vec::new() };
    let mut done = 0;
    for block in fenced_blocks(text) {
        finder.prose(Span::new(done, block.span.start));
        let margin = Margin { quote_depth: block.quote_depth, indent: 0 };
        for line in lines(block.content.of(text)) {
            let command = margin.unquoted(line.shifted(block.content.start), text).trimmed(text);
            finder.add(Kind::Command, command.skip(if command.of(text).starts_with("$ ") { 2 } else { 0 }));
        }
        done = block.span.end;
    }
    finder.prose(Span::new(done, text.len()));
    finder.found
}

impl Finder<'_> {
    fn add(&mut self, kind: Kind, span: Span) {
        self.add_with_core(kind, span, span);
    }

    fn add_with_core(&mut self, kind: Kind, span: Span, core: Span) {
        if !core.is_empty() {
            self.found.push(Identifier { kind, span, core });
        }
    }

    /// Reads a paragraph at a time, since a quote may be wrapped.
    fn prose(&mut self, span: Span) {
        let trimmed = |line: Span| line.shifted(span.start).trimmed(self.text);
        let lines: Vec<Span> = lines(span.of(self.text)).map(trimmed).collect();
        for paragraph in lines.split(|line| line.is_empty()) {
            if let Some((first, last)) = paragraph.first().zip(paragraph.last()) {
                self.paragraph(first.to(*last));
            }
        }
    }

    fn paragraph(&mut self, mut rest: Span) {
        let mut tokens = Vec::new();
        // After a mark that nothing closes, the rest is still prose.
        for _ in 0..16 {
            scan_into(self.text, rest, &mut tokens);
            let Some(unclosed) = tokens.pop_if(|token| token.is_unclosed()) else { break };
            rest = Span::new(unclosed.inner(self.text).start.max(unclosed.span.start + 1), rest.end);
        }
        self.tokens(&tokens);
    }

    fn tokens(&mut self, tokens: &[Token]) {
        for token in tokens {
            let inner = token.inner(self.text).trimmed(self.text);
            match token.kind {
                TokenKind::Quote { .. } => self.add_with_core(
                    Kind::Quote,
                    inner,
                    inner.trimmed_of(self.text, |c| c == ',' || c == '.'),
                ),
                TokenKind::Code { .. } => self.code(inner),
                TokenKind::Url => self.url(token.span),
                TokenKind::Word => self.word(token.span),
                _ => {}
            }
        }
    }

    /// Backticks round one path, commit or number are decoration.
    fn code(&mut self, inner: Span) {
        let (mut tokens, before) = (Vec::new(), self.found.len());
        scan_into(self.text, inner, &mut tokens);
        if tokens
            .iter()
            .all(|token| token.is_word() || token.is(':') || token.is('~') || token.kind == TokenKind::Url)
            && !inner.of(self.text).contains(' ')
        {
            self.tokens(&tokens);
        }
        if self.found.len() == before {
            let is_call = inner.of(self.text).ends_with("()");
            self.add_with_core(
                Kind::Command,
                inner,
                Span::new(inner.start, inner.end - if is_call { 2 } else { 0 }),
            );
        }
    }

    fn url(&mut self, span: Span) {
        match pattern!(r"/(?:pull|pulls|issues|merge_requests)/([0-9]+)")
            .captures(span.of(self.text))
            .and_then(|found| found.get(1))
        {
            Some(number) => self.add_with_core(
                Kind::Ref,
                span,
                Span::new(number.start(), number.end()).shifted(span.start),
            ),
            None => self.add(Kind::Url, span),
        }
    }

    fn word(&mut self, span: Span) {
        let (word, before) = (span.of(self.text), &self.text[..span.start]);
        let previous = before
            .trim_end_matches(['`', ' '])
            .rsplit(|c: char| !c.is_alphabetic())
            .next()
            .unwrap_or("")
            .to_lowercase();
        let is_id = is_sha(word) && !is_digits(word) && word.contains(|c: char| c.is_ascii_digit());
        if let Some(number) = word.strip_prefix('#') {
            let number = number.trim_end_matches('/');
            if is_digits(number) && !number.starts_with('0') && !before.ends_with('&') {
                self.add_with_core(Kind::Ref, span, Span::whole(number).shifted(span.start + 1));
            }
        } else if word.starts_with('@') && !before.ends_with(char::is_alphanumeric) && !word.contains('/') {
            self.add_with_core(Kind::Actor, span, span.skip(1));
        } else if is_id && (7..=40).contains(&word.len()) {
            self.add(Kind::Sha, span);
        } else if word.len() == 6
            && is_sha(word)
            && (is_id && !pattern!(r"^[0-9]+[a-z]{1,2}$").is_match(word) || previous == "session")
        {
            self.add(Kind::Actor, span);
        } else if word.starts_with("--")
            || (before.ends_with(' ')
                && word.strip_prefix('-').is_some_and(|flag| flag.starts_with(char::is_alphabetic)))
        {
            self.add(Kind::Command, span);
        } else if let Some(kind) = self.path_kind(word, &previous) {
            self.path(kind, span);
        } else if matches!(previous.as_str(), "line" | "lines")
            && word.split('-').all(is_digits)
            && before.ends_with(' ')
        {
            self.add(Kind::Line, span);
        } else if !self
            .found
            .last()
            .is_some_and(|last| last.kind == Kind::Line && last.span.contains(span.start))
        {
            self.numbers(span);
        }
    }

    /// `and/or` and `read/write` are words, so a slash alone is no evidence.
    fn path_kind(&self, word: &str, previous: &str) -> Option<Kind> {
        let has_extension = word.rsplit_once('.').is_some_and(|(name, extension)| {
            let is_product = extension == "js" && name.starts_with(char::is_uppercase);
            !is_product
                && (is_file_extension(extension)
                    || (name.contains('/') && extension.starts_with(char::is_alphabetic)))
        });
        let Some((first, rest)) = word.split_once('/').filter(|_| word.contains(char::is_alphabetic)) else {
            return has_extension.then_some(Kind::Path);
        };
        if !has_extension && (previous == "branch" || BRANCH_FOLDERS.contains(&first)) {
            return Some(Kind::Branch);
        }
        let is_known = |definition: &std::sync::Arc<crate::dictionary::Definition>| {
            definition.is_value
                && definition.expansion.strip_prefix(first).is_some_and(|rest| rest.starts_with('/'))
        };
        let is_rooted = matches!(first, "" | "." | ".." | "~")
            || first.starts_with('.')
            || word.ends_with('/')
            || SOURCE_FOLDERS.contains(&first);
        let is_elaborate = rest.matches(['-', '_']).count() > 1
            || (rest.contains('/') && !word.split('/').all(|part| is_ordinary(part) || is_digits(part)));
        let is_rate = first.starts_with(|c: char| c.is_ascii_digit());
        let is_path = has_extension
            || is_rooted
            || is_elaborate
            || self.dictionary.table.definitions().iter().take(2000).any(is_known);
        (is_path && !is_rate).then_some(if has_extension || is_rooted || rest.contains('/') {
            Kind::Path
        } else {
            Kind::Branch
        })
    }

    fn path(&mut self, kind: Kind, span: Span) {
        let word = span.of(self.text);
        let lead =
            ["./", "origin/"].iter().find(|lead| word.starts_with(**lead)).map_or(0, |lead| lead.len());
        self.add_with_core(
            kind,
            span,
            Span::new(span.start + lead, span.start + word.trim_end_matches('/').len()),
        );
        let is_host = !word.contains('/')
            && [".com", ".org", ".net", ".io"].iter().any(|ending| word.ends_with(ending));
        if let Some(found) =
            pattern!(r"^:~?[0-9]+(?:-[0-9]+)?").find(&self.text[span.end..]).filter(|_| !is_host)
        {
            self.add_with_core(
                Kind::Line,
                Span::new(span.start, span.end + found.end()),
                Span::new(span.end, span.end + found.end()),
            );
        }
    }

    /// Digits after a letter are part of a name (`p99`), and the minutes of a time are left to review.
    fn numbers(&mut self, span: Span) {
        let word = span.of(self.text);
        for found in numbers_in(word) {
            let (before, digits) =
                (&word[..found.start], found.of(word).bytes().filter(u8::is_ascii_digit).count());
            let is_named = before.ends_with(|c: char| c.is_alphabetic() || c == '_')
                && !before.ends_with(['T', 'x'])
                && before != "v";
            let is_time = word[found.end..].starts_with(':');
            if !is_named && !before.ends_with(':') && (digits > 1 || self.small_numbers || is_time) {
                self.add(Kind::Number, found.shifted(span.start));
            }
        }
    }
}
