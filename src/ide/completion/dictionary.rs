//! Completion in a dictionary.

use super::{Completions, Item, ItemKind, Matching, Menu, opaque_at};
use crate::dictionary::{Dictionary, DictionaryFile, Kind};
use crate::lint::Checkout;
use crate::text::{Span, TokenKind, is_space, scan};
use std::sync::Arc;

/// A label, its form, and what a client without snippets inserts.
const TEMPLATES: [(&str, &str, &str); 5] = [
    ("alias", "<NAME> = <meaning>", "NAME = meaning"),
    ("prefix", "<name>/ = <path>/", "name/ = path/"),
    ("pattern", "<P>.X = <path/X.ext>", "P.X = path/X.ext"),
    ("command", "<name> N = `<command N>`", "name N = `command N`"),
    ("R.rule", "R.<name> = <first step>; <second step>", "R.name = first step; second step"),
];

pub fn in_dictionary(
    file: &DictionaryFile,
    dictionary: &Dictionary,
    checkout: &Checkout,
    offset: usize,
) -> Completions {
    let mut menu = Menu::at(&file.text, offset);
    let before = Span::new(0, menu.completions.span.start).of(&file.text);
    let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let (lead, typed_line) = (&before[line_start..], Span::new(line_start, offset).of(&file.text));
    let tokens = scan(typed_line);
    // Backticks round one word are decoration, so aliases count in them.
    let is_decoration = |kind, text: &str| matches!(kind, TokenKind::Code { .. }) && !text.contains(is_space);
    if opaque_at(&tokens, typed_line.len())
        .is_some_and(|token| !is_decoration(token.kind, token.span.of(typed_line)))
    {
        return menu.completions;
    }
    let entry = file.entry_before(offset).map(|entry| entry.definition);
    let is_after_name = |name: Span| name.end < before.len() && name.start >= line_start;
    let own = entry.filter(|own| {
        is_after_name(own.name_span) || (own.name_span.end < line_start && offset <= own.span.end)
    });
    if let Some(own) = own {
        let is_first_word =
            menu.completions.span.start <= own.expansion_span.start + 1 || own.expansion.is_empty();
        // An expansion mostly starts with a path or a name, so a first letter is enough.
        if is_first_word && menu.matching == Matching::Nothing && menu.typed.len() == 1 {
            menu.matching = Matching::Exact;
        }
        let is_allowed = |kind| kind != Kind::Rule || own.kind() != Kind::Rule;
        for other in dictionary
            .table
            .definitions()
            .iter()
            .filter(|other| !Arc::ptr_eq(other, own) && is_allowed(other.kind()))
        {
            menu.add_definition(other, dictionary.scope());
        }
        if is_first_word || menu.typed.contains('/') {
            menu.add_paths(checkout, dictionary.scope());
        }
    } else if is_blank(lead)
        && is_blank(file.text[menu.completions.span.end..].split(['\n', '\r']).next().unwrap_or(""))
    {
        for (label, form, plain) in TEMPLATES {
            menu.add(label, || Item::new(label, ItemKind::Template, plain).with_form(form).inserting(plain));
        }
    }
    menu.finish()
}

fn is_blank(text: &str) -> bool {
    matches!(text.trim_matches(is_space), "" | "-" | "*")
}
