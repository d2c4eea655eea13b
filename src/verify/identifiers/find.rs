//! Finds the identifiers in prose.

use super::pattern;
use crate::dictionary::Dictionary;
use crate::message::Margin;
use crate::text::{Span, Token, TokenKind, fenced_blocks, is_digits, lines, scan_into};
use crate::verify::paragraphs::{closed_pieces, paragraphs};
use crate::vocabulary::{is_file_extension, is_ordinary, is_session_id, is_sha};

/// The digits of a commit that a draft must keep.
pub const KEPT_SHA_DIGITS: usize = 9;
/// Numbers that one range or `NUM` stands for.
pub const MAX_RANGE: u64 = 100;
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
    let number = pattern!(r"([0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?)(?:[^0-9]|$)|[0-9]+(?:\.[0-9]+)*");
    let spans = number.captures_iter(text).filter_map(|found| found.get(1).or(found.get(0)));
    spans.map(|found| Span::new(found.start(), found.end()))
}

/// The numbers that the `12` or `7-9` of a reference stands for.
pub fn numbers_of(reference: &str) -> Vec<String> {
    let ends = reference
        .split_once('-')
        .and_then(|(first, last)| first.parse::<u64>().ok().zip(last.parse::<u64>().ok()));
    match ends.filter(|&(first, last)| first < last && last - first < MAX_RANGE) {
        Some((first, last)) => (first..=last).map(|number| number.to_string()).collect(),
        None => reference.split('-').map(str::to_owned).collect(),
    }
}

/// Hexadecimal digits that are neither a number nor a word.
fn is_id(word: &str) -> bool {
    is_sha(word) && !is_digits(word) && word.contains(|c: char| c.is_ascii_digit())
}

fn without_italics(word: Span, text: &str) -> Span {
    let inner = word.of(text).strip_prefix('_').and_then(|rest| rest.strip_suffix('_'));
    inner
        .filter(|inner| !inner.is_empty() && !inner.starts_with('_'))
        .map_or(word, |_| Span::new(word.start + 1, word.end - 1))
}

fn is_host(word: &str) -> bool {
    let is_domain = |ending| {
        ["com", "org", "net", "io", "dev", "app", "test", "local", "internal", "example"].contains(&ending)
    };
    !word.contains('/')
        && !word.starts_with('.')
        && word.rsplit_once('.').is_some_and(|(_, ending)| is_domain(ending))
}

/// The number in a link to a pull request or an issue.
fn reference_in(link: &str) -> Option<Span> {
    let number = pattern!(r"/(?:pull|pulls|issues|merge_requests)/([0-9]+)").captures(link)?.get(1)?;
    Some(Span::new(number.start(), number.end()))
}

struct Finder<'a> {
    text: &'a str,
    dictionary: &'a Dictionary,
    small_numbers: bool,
    found: Vec<Identifier>,
}

pub fn find(text: &str, dictionary: &Dictionary, small_numbers: bool) -> Vec<Identifier> {
    let mut finder = Finder { text, dictionary, small_numbers, found: Vec::new() };
    let mut tokens = Vec::new();
    for piece in paragraphs(text).into_iter().flat_map(|paragraph| closed_pieces(text, paragraph)) {
        scan_into(text, piece, &mut tokens);
    }
    finder.tokens(&tokens);
    for block in fenced_blocks(text) {
        let margin = Margin { quote_depth: block.quote_depth, indent: 0 };
        let own = |line: Span| margin.unquoted(line.shifted(block.content.start), text).trimmed(text);
        let own_lines: Vec<Span> = lines(block.content.of(text)).map(own).collect();
        for continued in own_lines.split_inclusive(|line| !line.of(text).ends_with(" \\")) {
            let command = continued[0].to(continued[continued.len() - 1]);
            finder.add(Kind::Command, command.skip(if command.of(text).starts_with("$ ") { 2 } else { 0 }));
        }
    }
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
                TokenKind::Word => self.word(without_italics(token.span, self.text)),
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
        match reference_in(span.of(self.text)) {
            Some(number) => self.add_with_core(Kind::Ref, span, number.shifted(span.start)),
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
        let is_id = is_id(word);
        let is_link = word.split_once('/').is_some_and(|(host, _)| is_host(host));
        if let Some(number) = word.strip_prefix('#') {
            let number = number.trim_end_matches('/');
            if number.split('-').all(is_digits) && !number.starts_with('0') && !before.ends_with('&') {
                self.add_with_core(Kind::Ref, span, Span::whole(number).shifted(span.start + 1));
            }
        } else if word.starts_with('@') && !before.ends_with(char::is_alphanumeric) && !word.contains('/') {
            self.add_with_core(Kind::Actor, span, span.skip(1));
        } else if is_link && reference_in(word).is_some() {
            self.url(span);
        } else if is_id && (7..=40).contains(&word.len()) {
            self.add(Kind::Sha, span);
        } else if is_session_id(word) || (previous == "session" && word.len() == 6 && is_sha(word)) {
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
            self.parts(span);
            if word.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic)) {
                self.line_after(span);
            }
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
        self.line_after(span);
    }

    /// The `:12` after a file's name. After a host it is a port.
    fn line_after(&mut self, span: Span) {
        if let Some(found) = pattern!(r"^:~?[0-9]+(?:-[0-9]+)?")
            .find(&self.text[span.end..])
            .filter(|_| !is_host(span.of(self.text)))
        {
            self.add_with_core(
                Kind::Line,
                Span::new(span.start, span.end + found.end()),
                Span::new(span.end, span.end + found.end()),
            );
        }
    }

    /// The commits and numbers in a word such as `12/3fa4c9e`.
    fn parts(&mut self, span: Span) {
        let mut start = span.start;
        for part in span.of(self.text).split('/') {
            let own = Span::whole(part).shifted(start);
            if is_id(part) && (7..=40).contains(&part.len()) {
                self.add(Kind::Sha, own)
            } else {
                self.numbers(own)
            }
            start = own.end + 1;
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
