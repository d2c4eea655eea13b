//! What a statement says that could settle an earlier one.

use crate::message::{NotationKind, Statement, is_reference};
use crate::model::Model;
use crate::text::{Span, Token, TokenKind};
use crate::vocabulary::Verb;

/// Pull requests that one range stands for.
const MAX_RANGE: usize = 100;

/// The pull requests in `span`, with those inside a range such as `#12-#14`.
pub fn references<'r>(model: &'r Model<'_>, span: Span) -> impl Iterator<Item = u64> + 'r {
    let text = model.text();
    let written = model.notation_in(span).iter().filter(|found| found.kind == NotationKind::Reference);
    let numbered =
        written.filter_map(move |found| Some((found.span, found.span.skip(1).of(text).parse().ok()?)));
    let mut previous: Option<(Span, u64)> = None;
    numbered.flat_map(move |(span, number)| {
        let first = previous
            .replace((span, number))
            .filter(|(first, _)| Span::new(first.end, span.start).of(text) == "-");
        first
            .map_or(number..number, |(_, first)| first.saturating_add(1)..number)
            .take(MAX_RANGE)
            .chain([number])
    })
}

/// What a `DONE`, `READY` or `MERGED` is about: its own text, up to an aside or a "not".
pub fn subject(model: &Model<'_>, statement: &Statement) -> Span {
    let message = &model.message;
    let is_aside = |token: &&Token| {
        token.is('(') || token.is('=') || ["not", "but", "except"].contains(&message.word(token))
    };
    let end = message
        .tokens_in(statement.body)
        .iter()
        .find(is_aside)
        .map_or(statement.body.end, |aside| aside.span.start);
    // In `DONE rebase; #12 still red`, the second part is a remark.
    let is_remark = statement.inherits_from.is_some()
        && statement.verb == Some(Verb::Done)
        && statement.body.of(message.text).starts_with('#');
    Span::new(statement.body.start, if is_remark { statement.body.start } else { end })
}

/// How `FIX … -> WITHDRAWN` points at what it takes back.
pub struct Withdrawal<'t> {
    /// Its quote, or else all of its text. None if that is too little to go by.
    named: Option<&'t str>,
    pub references: Vec<u64>,
    /// In lower case.
    words: Vec<String>,
}

impl<'t> Withdrawal<'t> {
    pub fn read(model: &Model<'t>, statement: &Statement) -> Option<Self> {
        let (text, tokens) = (model.text(), model.message.tokens_in(statement.body));
        let is_withdrawal =
            |pair: &[Token]| pair[0].kind == TokenKind::Arrow && pair[1].span.of(text) == "WITHDRAWN";
        let old = &tokens[..tokens.windows(2).position(is_withdrawal)?];
        let last = old.iter().position(|token| token.is('(')).unwrap_or(old.len()).saturating_sub(1);
        let whole = old.first()?.span.to(old[last].span);
        let quote = old.iter().find(|token| matches!(token.kind, TokenKind::Quote { .. }));
        let named = quote
            .map_or(whole, |quote| quote.inner(text))
            .of(text)
            .trim_matches(['…', ' '])
            .trim_start_matches("my ");
        let references: Vec<u64> = references(model, whole).collect();
        let is_only_reference = reference_in(named).is_some_and(|number| references.contains(&number));
        let words = whole.of(text).split(|c: char| !c.is_alphabetic());
        let words =
            words.filter(|word| word.len() > 2 && !["request", "the"].contains(word)).map(str::to_lowercase);
        Some(Self {
            named: (named.len() > 2 && !is_only_reference).then_some(named),
            references,
            words: words.collect(),
        })
    }

    pub fn names(&self, item: &str) -> bool {
        let ends_whole =
            |(start, found): (usize, &str)| !item[start + found.len()..].starts_with(char::is_alphanumeric);
        self.named.is_some_and(|named| named.len() <= item.len() && item.match_indices(named).any(ends_whole))
    }

    /// `FIX #12 is red -> WITHDRAWN` takes back a claim, and not a request to merge #12.
    pub fn describes(&self, item: &str) -> bool {
        let item = item.to_lowercase();
        self.words.is_empty() || self.words.iter().any(|word| item.contains(word))
    }

    /// The bytes that [`Withdrawal::describes`] reads.
    pub fn cost_of_describing(&self, item: &str) -> usize {
        (self.words.len() + 1).saturating_mul(item.len())
    }
}

/// The number, if `text` is just `#12`.
pub fn reference_in(text: &str) -> Option<u64> {
    is_reference(text).then(|| text[1..].parse().ok())?
}
