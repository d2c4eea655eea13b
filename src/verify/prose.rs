//! Splits English prose into sentences and clauses.

use crate::text::{Span, lines, scan_into};

/// In bytes. Each cue is judged by the rest of its sentence, so an endless one would be quadratic.
const MAX_SENTENCE: usize = 1500;

/// Prose whose quotes, code and URLs are blanked out, so that no cue is found inside one. Every
/// offset is the same as in the original.
pub fn masked(text: &str) -> String {
    let mut tokens = Vec::new();
    lines(text).for_each(|line| scan_into(text, line, &mut tokens));
    let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
    for token in tokens.iter().filter(|token| token.is_opaque() && !token.is_unclosed()) {
        // A quote that ends its sentence takes the full stop with it.
        let ends_sentence = token.inner(text).of(text).ends_with(['.', '!', '?'])
            && text[token.span.end..].trim_start().starts_with(char::is_uppercase);
        masked.extend([
            &text[done..token.span.start],
            &"_".repeat(token.span.len() - 1),
            if ends_sentence { "." } else { "_" },
        ]);
        done = token.span.end;
    }
    masked.push_str(&text[done..]);
    // Three apostrophes keep the length of a curly one.
    masked.replace('’', "'''").to_ascii_lowercase()
}

/// A blank line or a list item also starts a sentence.
pub fn sentences(masked: &str) -> Vec<Span> {
    let ends = super::pattern!(r"[.!?]+[)*]*(?:\s+|$)|\r?\n\s*(?:\r?\n|[-*] |[0-9]+[.)] )");
    let (mut found, mut start) = (Vec::new(), 0);
    for end in ends.find_iter(masked) {
        let written = &masked[start..end.start()];
        if !["e.g", "i.e", " vs", "approx"].iter().any(|short| written.ends_with(short)) {
            let stop = if end.as_str().starts_with(['.', '!', '?']) { end.end() } else { end.start() };
            found.push(Span::new(start, stop).trimmed(masked));
            start = end.end();
        }
    }
    found.push(Span::new(start, masked.len()).trimmed(masked));
    found.into_iter().flat_map(|sentence| pieces(masked, sentence)).collect()
}

/// `sentence`, cut at spaces into parts of at most the longest length.
fn pieces(masked: &str, mut sentence: Span) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let text = Some(sentence.of(masked)).filter(|text| !text.is_empty())?;
        let limit = (0..=MAX_SENTENCE.min(text.len())).rfind(|&end| text.is_char_boundary(end))?;
        let length = text[..limit].rfind(' ').filter(|_| limit < text.len()).unwrap_or(limit);
        let piece = Span::new(sentence.start, sentence.start + length);
        sentence = sentence.skip(length).trimmed(masked);
        Some(piece.trimmed(masked))
    })
}

/// From `start` to the end of its clause in `sentence`.
pub fn clause_from(masked: &str, start: usize, sentence: Span) -> Span {
    let rest = Span::new(start, sentence.end);
    let end = super::pattern!(r"[,;:] | ?— ?| – |[.!?]+$| (?:because|since|so that|so i|so we|so it|but) ")
        .find(rest.of(masked));
    Span::new(start, end.map_or(rest.end, |end| start + end.start())).trimmed(masked)
}
