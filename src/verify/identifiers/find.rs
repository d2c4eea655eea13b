//! Finds the identifiers in prose.

use super::shapes::{is_commit, is_host, is_id, path_kind, reference_in};
use super::{Identifier, pattern};
use crate::dictionary::Dictionary;
use crate::message::Margin;
use crate::text::{FencedBlock, Span, Token, TokenKind, fenced_blocks, is_digits, lines, scan_into};
use crate::verify::language::is_other_script;
use crate::verify::loss::IdentifierKind as Kind;
use crate::verify::paragraphs::{closed_pieces, paragraphs};
use crate::vocabulary::{is_session_id, is_sha};

struct Finder<'a> {
    text: &'a str,
    dictionary: &'a Dictionary,
    small_numbers: bool,
    found: Vec<Identifier>,
    /// Where the last number or line number ends, which may be past the word that it starts in.
    read_to: usize,
}

pub fn find(text: &str, dictionary: &Dictionary, small_numbers: bool) -> Vec<Identifier> {
    let mut finder = Finder { text, dictionary, small_numbers, found: Vec::new(), read_to: 0 };
    let mut tokens = Vec::new();
    for piece in paragraphs(text).into_iter().flat_map(|paragraph| closed_pieces(text, paragraph)) {
        scan_into(text, piece, &mut tokens);
    }
    finder.tokens(&tokens);
    fenced_blocks(text).iter().for_each(|block| finder.block(block));
    finder.found
}

/// The names in a word, without italics and without what another language has joined to them, as in `a.rsの` and
/// `a.rs-Datei`.
fn names_in(word: Span, text: &str) -> Vec<Span> {
    let mut written = word.of(text);
    let mut start = word.start;
    if let Some(inner) = written
        .strip_prefix('_')
        .and_then(|rest| rest.strip_suffix('_'))
        .filter(|inner| !inner.starts_with('_'))
    {
        (written, start) = (inner, start + 1);
    }
    if written.contains(['.', '/', '#']) {
        let ending = pattern!("(?:-[A-ZÄÖÜ][a-zäöüß]+|['’][a-z]+)$").find(written);
        written = ending.map_or(written, |ending| &written[..ending.start()]);
    }
    let mut names = Vec::new();
    for piece in written.split_inclusive(is_other_script) {
        let name = piece.trim_end_matches(is_other_script).trim_end_matches(['-', '.']);
        if !name.is_empty() {
            names.push(Span::whole(name).shifted(start));
        }
        start += piece.len();
    }
    names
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

    /// Only commands count. Any other block is code or output, which a draft sums up.
    fn block(&mut self, block: &FencedBlock) {
        let (text, margin) = (self.text, Margin { quote_depth: block.quote_depth, indent: 0 });
        let own = |line: Span| margin.unquoted(line.shifted(block.content.start), text).trimmed(text);
        let own_lines: Vec<Span> =
            lines(block.content.of(text)).map(own).filter(|line| !line.is_empty()).collect();
        let commands: Vec<&[Span]> =
            own_lines.split_inclusive(|line| !line.of(text).ends_with(" \\")).collect();
        let has_prompts = own_lines.iter().any(|line| line.of(text).starts_with("$ "));
        let is_script =
            commands.len() == 1 || matches!(block.language.as_str(), "sh" | "bash" | "shell" | "zsh");
        for continued in commands {
            let command = continued[0].to(continued[continued.len() - 1]);
            if command.of(text).starts_with("$ ") {
                self.add(Kind::Command, command.skip(2));
            } else if is_script && !has_prompts && !command.of(text).starts_with('#') {
                self.add(Kind::Command, command);
            }
        }
    }

    fn tokens(&mut self, tokens: &[Token]) {
        for token in tokens {
            let inner = token.inner(self.text).trimmed(self.text);
            match token.kind {
                TokenKind::Quote { .. } => {
                    self.add_with_core(
                        Kind::Quote,
                        inner,
                        inner.trimmed_of(self.text, |c| c == ',' || c == '.'),
                    );
                }
                TokenKind::Code { .. } => self.code(inner),
                TokenKind::Url => self.link(token.span),
                TokenKind::Word => {
                    names_in(token.span, self.text).into_iter().for_each(|name| self.word(name))
                }
                _ => {}
            }
        }
    }

    /// Backticks round one path, commit or number are decoration.
    fn code(&mut self, inner: Span) {
        let (mut tokens, before) = (Vec::new(), self.found.len());
        scan_into(self.text, inner, &mut tokens);
        let written = inner.of(self.text);
        let is_part =
            |token: &Token| token.is_word() || token.is(':') || token.is('~') || token.kind == TokenKind::Url;
        if tokens.iter().all(is_part) && !written.contains(' ') && !written.starts_with('@') {
            self.tokens(&tokens);
        }
        if self.found.len() == before {
            let name = written.strip_suffix("()").unwrap_or(written);
            self.add_with_core(Kind::Command, inner, Span::whole(name).shifted(inner.start));
        }
    }

    /// In a script without spaces, a link's token takes in the words on both sides.
    fn link(&mut self, token: Span) {
        let link = pattern!("[A-Za-z][A-Za-z0-9+.-]*://[^\u{2e80}-\u{ffef}]*").find(token.of(self.text));
        let Some(link) = link.map(|link| Span::new(link.start(), link.end()).shifted(token.start)) else {
            return;
        };
        names_in(Span::new(token.start, link.start), self.text).into_iter().for_each(|name| self.word(name));
        self.url(link);
    }

    fn url(&mut self, span: Span) {
        let url = span.of(self.text);
        if let Some(number) = reference_in(url) {
            return self.add_with_core(Kind::Ref, span, number.shifted(span.start));
        }
        let start = url.find("://").map_or(0, |scheme| scheme + 3);
        self.add_with_core(
            Kind::Url,
            span,
            Span::new(start, url.trim_end_matches('/').len()).shifted(span.start),
        );
    }

    fn word(&mut self, span: Span) {
        let (word, before) = (span.of(self.text), &self.text[..span.start]);
        let previous = before
            .trim_end_matches(['`', ' '])
            .rsplit(|c: char| !c.is_ascii_alphabetic())
            .next()
            .unwrap_or("");
        let follows = |label: &str| previous.eq_ignore_ascii_case(label);
        let is_link = word.split_once('/').is_some_and(|(host, _)| is_host(host));
        let is_short_flag = word.strip_prefix('-').is_some_and(|flag| flag.starts_with(char::is_alphabetic));
        if is_id(word) {
            self.add(Kind::Id, span);
        } else if let Some(number) = word.strip_prefix('#') {
            let number = number.trim_end_matches('/');
            if number.split('-').all(is_digits) && !number.starts_with('0') && !before.ends_with('&') {
                self.add_with_core(Kind::Ref, span, Span::whole(number).shifted(span.start + 1));
            }
        } else if word.starts_with('@')
            && !before.ends_with(|c: char| c.is_ascii_alphanumeric())
            && !word.contains('/')
        {
            self.add_with_core(Kind::Actor, span, span.skip(1));
        } else if is_link && reference_in(word).is_some() {
            self.url(span);
        } else if is_session_id(word) || (follows("session") && word.len() == 6 && is_sha(word)) {
            self.add(Kind::Actor, span);
        } else if (word.starts_with("--") || is_short_flag) && before.ends_with([' ', '`', '(', '\n']) {
            self.add(Kind::Command, span);
        } else if let Some(kind) = path_kind(word, follows("branch"), self.dictionary) {
            self.path(kind, span);
        } else if (follows("line") || follows("lines"))
            && word.split('-').all(is_digits)
            && before.ends_with(' ')
        {
            self.add(Kind::Line, span);
        } else {
            self.parts(span);
            if word.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic)) {
                self.line_after(span);
            }
        }
    }

    fn path(&mut self, kind: Kind, span: Span) {
        let word = span.of(self.text);
        let lead =
            ["./", "origin/"].iter().find(|lead| word.starts_with(**lead)).map_or(0, |lead| lead.len());
        self.add_with_core(kind, span, Span::new(lead, word.trim_end_matches('/').len()).shifted(span.start));
        self.line_after(span);
    }

    /// The `:12` after a file's name. After a host it is a port.
    fn line_after(&mut self, file: Span) {
        let Some(found) = pattern!(r"^:~?[0-9]+(?:-[0-9]+)?").find(&self.text[file.end..]) else { return };
        if !is_host(file.of(self.text)) {
            self.read_to = file.end + found.end();
            self.add_with_core(
                Kind::Line,
                Span::new(file.start, self.read_to),
                Span::new(file.end, self.read_to),
            );
        }
    }

    /// The commits and numbers in a word such as `12/3fa4c9e`.
    fn parts(&mut self, span: Span) {
        let mut start = span.start;
        for part in span.of(self.text).split('/') {
            let own = Span::whole(part).shifted(start);
            if is_commit(part) {
                self.add(Kind::Sha, own)
            } else {
                self.numbers(own)
            }
            start = own.end + 1;
        }
    }

    fn numbers(&mut self, word: Span) {
        let time = pattern!(r"^[0-2]?[0-9]:[0-5][0-9](?::[0-5][0-9])?");
        let number = pattern!(concat!(
            r"^(?:20[0-9]{2}[-/][0-9]{1,2}[-/][0-9]{1,2}|[0-9]{1,2}/[0-9]{1,2}/20[0-9]{2}|[01][0-9]-[0-3][0-9]\b",
            r"|[0-9]+(?:[.,][0-9]+|['’_ \u{a0}\u{202f}][0-9]{3}\b)*)"
        ));
        for (offset, _) in word.of(self.text).match_indices(|c: char| c.is_ascii_digit()) {
            let (start, lead) = (word.start + offset, &word.of(self.text)[..offset]);
            if start < self.read_to {
                continue;
            }
            let rest = &self.text[start..];
            let (kind, found) =
                time.find(rest).map_or((Kind::Number, number.find(rest)), |found| (Kind::Time, Some(found)));
            let span = Span::new(start, start + found.map_or(1, |found| found.end()));
            self.read_to = span.end;
            if self.is_required(kind, span, lead) {
                self.add(kind, span);
            }
        }
    }

    /// Digits after a letter are part of a name, as in `p99`, and those that open a line may number a list.
    fn is_required(&self, kind: Kind, number: Span, lead: &str) -> bool {
        let (before, after) = (&self.text[..number.start], &self.text[number.end..]);
        if kind == Kind::Time {
            // The `+02:00` of a zone is no time.
            return !before.ends_with('+');
        }
        let is_named =
            lead.contains(|c: char| c.is_alphabetic() && c != 'x') && !lead.ends_with('-') && lead != "v";
        let opens_line =
            before.trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|last| last == '\n');
        let is_marker = opens_line && (after.starts_with(". ") || after.starts_with(") "));
        (number.len() > 1 || self.small_numbers) && !is_named && !is_marker
    }
}
