//! The typed pieces of a phrase.

use super::Model;
use super::actor::Actor;
use crate::dictionary::Use;
use crate::text::{QUESTION_MARKS, Shape, Span, Token, TokenKind, is_digits, is_space};
use crate::vocabulary::{Key, Keyword, Status, Verb, is_commit_id, is_path, is_role};

/// A stretch of a message, which [`Model::atoms`] reads.
pub type Phrase = Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atom {
    pub span: Span,
    pub kind: AtomKind,
    /// Whether it stands between a matched pair of brackets.
    pub bracketed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomKind {
    Word,
    /// Starts with a digit, as counts, dates, versions and `512mb` do.
    Number,
    /// `3x`.
    Times,
    Sha,
    /// A file, folder or branch.
    Path,
    Quote,
    Code,
    Url,
    /// The index of its use.
    Alias(usize),
    Ref(Ref),
    Actor(Actor),
    Status(Status),
    /// `key=value`, for a key of the language.
    Pair {
        key: Key,
        name: Span,
        value: Span,
    },
    /// `+3/-4`.
    Diffstat {
        added: Span,
        removed: Span,
    },
    Lines(Lines),
    /// Digits and colons that end in `Z`, whether or not they are a real time.
    Time,
    /// A verb or clause word inside a phrase, where it opens no statement.
    Verb(Verb),
    Keyword(Keyword),
    Qualifier(Qualifier),
    Arrow,
    /// `~` before a value.
    About,
    Compare(Comparison),
    Equals,
    /// `+` or `&` between two things.
    Plus,
    Possessive,
    Punct(char),
}

/// A word in capitals that means what it does in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    Only,
    Not,
    Withdrawn,
}

impl Qualifier {
    fn parse(word: &str) -> Option<Self> {
        match word {
            "ONLY" => Some(Self::Only),
            "NOT" => Some(Self::Not),
            "WITHDRAWN" => Some(Self::Withdrawn),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Unequal,
}

/// `#12`, or the inclusive range `#12-#14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ref {
    pub kind: RefKind,
    pub first: u64,
    pub last: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RefKind {
    PullRequest,
    Issue,
    /// `ref #12`.
    Unstated,
}

impl RefKind {
    /// `ref #12` may be either kind.
    pub fn may_be(self, other: Self) -> bool {
        self == other || [self, other].contains(&Self::Unstated)
    }
}

impl Ref {
    pub fn numbers(self) -> std::ops::RangeInclusive<u64> {
        self.first..=self.last
    }

    /// Whether it may name the first thing that `other` does.
    pub fn may_name(self, other: Self) -> bool {
        self.kind.may_be(other.kind) && self.numbers().contains(&other.first)
    }

    pub fn count(self) -> u64 {
        (self.last - self.first).saturating_add(1)
    }
}

/// `:14`, `:14-20`, `:~14` or `(14,3)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lines {
    /// One number or a range.
    pub line: Span,
    pub column: Option<Span>,
    pub is_approximate: bool,
    /// False after a word that is no file, as in `localhost:8080`.
    pub is_of_file: bool,
}

impl Atom {
    pub fn is(&self, punctuation: char) -> bool {
        self.kind == AtomKind::Punct(punctuation)
    }

    pub fn is_question_mark(&self) -> bool {
        QUESTION_MARKS.into_iter().any(|mark| self.is(mark))
    }

    /// Whether `next` follows with no space between.
    pub fn meets(&self, next: &Atom) -> bool {
        self.span.end == next.span.start
    }

    /// Whether it names one particular thing.
    pub fn is_identifier(&self) -> bool {
        use AtomKind::{Actor, Alias, Code, Path, Quote, Ref, Sha, Url};
        matches!(self.kind, Sha | Path | Quote | Code | Url | Alias(_) | Ref(_) | Actor(_))
    }

    /// Whether it is a status, or a pair that states something of a pull request.
    pub fn is_fact(&self) -> bool {
        match self.kind {
            AtomKind::Pair { key, value, .. } => key != Key::By && !value.is_empty(),
            kind => matches!(kind, AtomKind::Status(_)),
        }
    }
}

impl<'a> Model<'a> {
    /// The atoms of `phrase`, less the words that lowering took into a slot, such as `by=owner`.
    pub fn atoms(&self, phrase: Phrase) -> Vec<Atom> {
        self.atoms_where(phrase, |token| !self.is_slot_word(token.span.start))
    }

    /// The same, but an aside such as `(mine, last week)` stays whole. Only one that is all a `by=` is left out.
    pub fn atoms_with_asides(&self, phrase: Phrase) -> Vec<Atom> {
        self.atoms_where(phrase, |token| {
            let Some(slot) = self.slot_word_at(token.span.start) else { return true };
            let is_in_aside = token.bracketed || token.is('(') || token.is(')');
            is_in_aside && !self.written(slot).starts_with("(by=")
        })
    }

    fn atoms_where(&self, phrase: Phrase, is_kept: impl Fn(&Token) -> bool) -> Vec<Atom> {
        let tokens = self.message.tokens_in(phrase);
        let (mut atoms, mut done) = (Vec::with_capacity(tokens.len()), 0);
        for (index, token) in tokens.iter().enumerate() {
            if token.span.start >= done && is_kept(token) {
                let atom = self.atom(&tokens[index..], phrase.end);
                done = atom.span.end;
                atoms.push(atom);
            }
        }
        atoms
    }

    pub fn written(&self, span: Span) -> &'a str {
        span.of(self.text())
    }

    pub fn alias_of(&self, atom: &Atom) -> Option<&Use> {
        if let AtomKind::Alias(index) = atom.kind { self.uses.get(index) } else { None }
    }

    /// What a quote holds, without its marks.
    pub fn quoted(&self, atom: &Atom) -> Option<Span> {
        let token = self.message.tokens_in(atom.span).first().filter(|_| atom.kind == AtomKind::Quote)?;
        Some(token.inner(self.text()))
    }

    /// The text before and after the edits that a quote marks, if it marks any.
    pub fn edit_in(&self, atom: &Atom) -> Option<(String, String)> {
        crate::message::edit_markup(self.written(self.quoted(atom)?))
    }

    /// The atom at `offset`, even if it went into a slot.
    pub fn atom_at(&self, offset: usize) -> Option<Atom> {
        let tokens =
            &self.message.tokens[self.message.tokens.partition_point(|token| token.span.end <= offset)..];
        let own = || {
            tokens
                .first()
                .filter(|token| token.span.contains(offset))
                .map(|token| self.atom(&tokens[..1], token.span.end))
        };
        self.notation_at(offset).copied().or_else(own)
    }

    /// The references in `span`, those that are an alias's argument too.
    pub fn refs_in(&self, span: Span) -> impl Iterator<Item = Ref> {
        let as_ref = |atom: &Atom| if let AtomKind::Ref(found) = atom.kind { Some(found) } else { None };
        self.notation_in(span).iter().filter_map(as_ref)
    }

    /// The atom that starts `tokens`, and ends by `end`.
    fn atom(&self, tokens: &[Token], end: usize) -> Atom {
        let (token, start) = (&tokens[0], tokens[0].span.start);
        let fits = |span: Span| span.start == start && span.end <= end;
        if let Some(notation) = self.notation_at(start).filter(|found| fits(found.span)) {
            return *notation;
        }
        let atom = |kind, span| Atom { span, kind, bracketed: token.bracketed };
        let index = self.uses.partition_point(|used| used.span.start < start);
        if let Some(used) =
            self.uses.get(index).filter(|used| fits(used.span) && !is_role(&used.definition.name.key))
        {
            return atom(AtomKind::Alias(index), used.span);
        }
        let next = tokens.get(1);
        match token.kind {
            TokenKind::Word => match next.and_then(|next| self.notation_at(next.span.start)) {
                Some(found @ Atom { kind: AtomKind::Ref(Ref { kind: RefKind::Unstated, .. }), .. }) => {
                    atom(found.kind, token.span.to(found.span))
                }
                _ => match (self.word_kind(token, next), next) {
                    (AtomKind::Number, Some(sign)) if sign.is('%') && token.meets(sign) => {
                        atom(AtomKind::Number, token.span.to(sign.span))
                    }
                    (kind, _) => atom(kind, token.span),
                },
            },
            TokenKind::Quote { .. } => atom(AtomKind::Quote, token.span),
            TokenKind::Code { .. } => atom(AtomKind::Code, token.span),
            TokenKind::Url => atom(AtomKind::Url, token.span),
            TokenKind::Arrow => atom(AtomKind::Arrow, token.span),
            TokenKind::Possessive => atom(AtomKind::Possessive, token.span),
            TokenKind::Punct(mark) => match sign(self.text(), start) {
                Some((kind, length)) => atom(kind, Span::new(start, start + length)),
                None => atom(AtomKind::Punct(mark), token.span),
            },
        }
    }

    fn word_kind(&self, token: &Token, next: Option<&Token>) -> AtomKind {
        let (text, word) = (self.text(), self.written(token.span));
        let is_code =
            || super::is_in_code(text, token.span) || text[..token.span.start].ends_with(['=', '[', '<']);
        let starts_with_digit = word.starts_with(|c: char| c.is_ascii_digit());
        if matches!(word, "owner" | "coord") && !is_code() {
            return AtomKind::Actor(Actor::read(text, std::slice::from_ref(token)));
        }
        if is_commit_id(word) && !is_digits(word) {
            return AtomKind::Sha;
        }
        if word.starts_with('@') && next.is_some_and(|next| next.kind == TokenKind::Possessive) {
            return AtomKind::Actor(Actor::read(text, std::slice::from_ref(token)));
        }
        let leads_sql = || {
            next.is_some_and(|next| {
                is_sql(self.written(next.span)) || text[next.span.start..].starts_with("NOT EXISTS")
            })
        };
        if token.shape == Shape::Capitals && !is_code() && !leads_sql() {
            let qualifier = || Qualifier::parse(word).map(AtomKind::Qualifier);
            let known =
                Keyword::parse(word).map(AtomKind::Keyword).or_else(|| Verb::parse(word).map(AtomKind::Verb));
            if let Some(kind) = known.or_else(qualifier) {
                return kind;
            }
        }
        match word.strip_suffix('x') {
            Some(count) if starts_with_digit && count.split(['.', ',', '-']).all(is_digits) => {
                AtomKind::Times
            }
            _ if token.is_mixed() && is_path(word) => AtomKind::Path,
            _ if starts_with_digit => AtomKind::Number,
            _ => AtomKind::Word,
        }
    }
}

/// Whether `word` shows the one before it to be SQL, as in `NOT NULL` and `DO NOTHING`.
fn is_sql(word: &str) -> bool {
    matches!(word, "BY" | "NULL" | "EXISTS" | "NOTHING" | "UPDATE" | "ACTION" | "IN")
}

/// The sign at `start` and its length. One that touches code on both sides, like `a<b`, is none.
fn sign(text: &str, start: usize) -> Option<(AtomKind, usize)> {
    let (before, rest) = text.split_at(start);
    let signs = [
        ("<=", AtomKind::Compare(Comparison::AtMost)),
        (">=", AtomKind::Compare(Comparison::AtLeast)),
        ("!=", AtomKind::Compare(Comparison::Unequal)),
        ("≤", AtomKind::Compare(Comparison::AtMost)),
        ("≥", AtomKind::Compare(Comparison::AtLeast)),
        ("≠", AtomKind::Compare(Comparison::Unequal)),
        ("<", AtomKind::Compare(Comparison::Less)),
        (">", AtomKind::Compare(Comparison::Greater)),
        ("==", AtomKind::Equals),
        ("=>", AtomKind::Arrow),
        ("=", AtomKind::Equals),
        ("~", AtomKind::About),
        ("≈", AtomKind::About),
        ("+", AtomKind::Plus),
        ("&", AtomKind::Plus),
    ];
    let (written, kind) = signs.into_iter().find(|(written, _)| rest.starts_with(written))?;
    let after = &rest[written.len()..];
    let is_spaced = before.ends_with(is_space) && after.starts_with(is_space);
    let precedes_value = after
        .trim_start_matches(' ')
        .trim_start_matches(['~', '$', '€', '£', '+', '-'])
        .starts_with(|c: char| c.is_ascii_digit());
    let opens_word =
        before.is_empty() || before.ends_with(|c: char| is_space(c) || matches!(c, '(' | '=' | '<' | '>'));
    let is_sign = match kind {
        AtomKind::About => precedes_value && opens_word,
        AtomKind::Compare(_) => is_spaced || (precedes_value && opens_word),
        AtomKind::Equals => is_spaced || written == "=",
        _ => is_spaced,
    };
    is_sign.then_some((kind, written.len()))
}
