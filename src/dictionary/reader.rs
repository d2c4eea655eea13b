//! Finds the definitions in one plain line, and splits each into its expansion and notes.

use super::decoration::Plain;
use super::definition::Definition;
use super::life::{Life, Mark};
use super::name::{Kind, Name};
use super::period::Period;
use crate::text::{Span, Token, TokenKind, cut, is_space, nfc, scan};
use crate::vocabulary::{Key, is_notation_word};
use std::sync::Arc;

/// Where a definition starts.
struct Head {
    /// Before the label, if it has one.
    start: usize,
    name: Span,
    /// What stands in brackets between the name and the `=`.
    aside: Option<Span>,
    equals: Span,
    is_rule: bool,
}

/// A definition, and where its expansion and notes stand in the plain line.
pub struct Found {
    pub definition: Definition,
    pub body: Span,
}

pub fn holds_definition(line: &Plain) -> bool {
    line.text.contains('=') && !heads(line, &scan(&line.text)).is_empty()
}

pub fn starts_with_definition(line: &Plain) -> bool {
    line.text.contains('=') && heads(line, &scan(&line.text)).first().is_some_and(|head| head.start == 0)
}

/// The definitions in what follows a `DEF`, with spans in the message. Each comes with its body.
pub fn read_def(message: &str, text: Span) -> Vec<(Definition, Span)> {
    let mut line = Plain::default();
    line.copy(message, text);
    let found = if starts_with_definition(&line) { read(&line, &[]) } else { Vec::new() };
    found.into_iter().map(|found| (found.definition, line.to_source(found.body))).collect()
}

/// The definitions of `line`, with spans in its source. The caller sets their file and line.
pub(super) fn read(line: &Plain, marks: &[Mark]) -> Vec<Found> {
    let text = line.text.as_str();
    let tokens = scan(text);
    let heads = heads(line, &tokens);
    let ends = heads.iter().skip(1).map(|next| next.start).chain([text.len()]);
    let mut found: Vec<Found> = Vec::new();
    for (head, end) in heads.iter().zip(ends) {
        let body = without_final_stop(text, Span::new(head.equals.end, end));
        let Some(mut definition) = definition(text, head, body, &tokens) else { continue };
        definition.expansion_span = match definition.expansion_span {
            empty if empty.is_empty() => Span::at(line.to_source(head.equals).end),
            expansion => line.to_source_decorated(expansion),
        };
        definition.name_span = line.to_source(head.name);
        definition.span = line.to_source(head.name.to(if body.is_empty() { head.equals } else { body }));
        for mark in Span::new(head.start, end).select(marks, |mark| mark.span) {
            definition.life.add(mark);
            definition.span.end = definition.span.end.max(line.to_source(mark.span).end);
        }
        if is_notation_word(&definition.name.key) {
            definition.requires = found.first().map(|first| first.definition.name.key.clone());
        }
        definition.antecedent = antecedent(&definition, &found);
        // After `END = its last section`, a note is as likely to be about the file.
        let is_form =
            definition.antecedent.as_ref().is_some_and(|plain| plain.name.key == definition.name.key);
        if found.is_empty() || is_form {
            definition.own_note_count = definition.notes.len();
        }
        found.push(Found { definition, body });
    }
    share_members(&mut found);
    found
}

/// What "its" or "their" refers to: the plain form of the same name, or the value that the line defined last.
fn antecedent(definition: &Definition, earlier: &[Found]) -> Option<Arc<Definition>> {
    if !["its ", "their "].iter().any(|word| definition.expansion.starts_with(word)) {
        return None;
    }
    let previous = &earlier.last()?.definition;
    let is_meant =
        previous.name.key == definition.name.key || (previous.is_value && previous.kind() == Kind::Plain);
    if is_meant {
        Some(Arc::new(Definition { antecedent: None, ..previous.clone() }))
    } else {
        previous.antecedent.clone()
    }
}

fn heads(line: &Plain, tokens: &[Token]) -> Vec<Head> {
    let text = line.text.as_str();
    let mut heads: Vec<Head> = Vec::new();
    // Where a definition could start, and where its name would; none once that chance is used.
    let mut candidate = Some((0, 0));
    for (index, token) in tokens.iter().enumerate() {
        let is_spaced = text[token.span.end..].chars().next().is_none_or(is_space);
        match token.kind {
            TokenKind::Punct(';' | '.')
                if !token.bracketed && is_spaced && !ends_abbreviation(text, token) =>
            {
                candidate = Some((token.span.end, token.span.end));
            }
            TokenKind::Punct(':') if !token.bracketed && is_spaced => {
                candidate = candidate.map(|(start, _)| (start, token.span.end));
            }
            // `a/ = x/, b/ = y/`: a comma straight after a value separates too.
            TokenKind::Punct(',') if !token.bracketed && is_spaced && candidate.is_none() => {
                let value =
                    heads.last().map(|head| Span::new(head.equals.end, token.span.start).trimmed(text));
                let is_value = value.is_some_and(|value| {
                    value.len() < 400
                        && value
                            .select(tokens, |token| token.span)
                            .windows(2)
                            .all(|pair| pair[0].meets(&pair[1]))
                });
                candidate = is_value.then_some((token.span.end, token.span.end));
            }
            TokenKind::Punct('=') if index > 0 && !text[token.span.end..].starts_with(['=', '>']) => {
                let is_loose = is_spaced && !tokens[index - 1].meets(token);
                let opens_line = index == 1 && Key::parse(tokens[0].span.of(text)).is_none();
                let here = candidate.filter(|_| !token.bracketed);
                let head = (is_loose || opens_line)
                    .then(|| head_before(line, &tokens[..=index], here, heads.last()))
                    .flatten();
                if head.is_some() || !token.bracketed {
                    candidate = None;
                }
                heads.extend(head);
            }
            _ => {}
        }
    }
    heads
}

/// The head that ends in the last of `tokens`, an `=`. `here` is where one could start unmarked.
fn head_before(
    line: &Plain,
    tokens: &[Token],
    here: Option<(usize, usize)>,
    previous: Option<&Head>,
) -> Option<Head> {
    let text = line.text.as_str();
    let (equals, before) = tokens.split_last()?;
    let (before, aside) = without_aside(before);
    let last = before.last()?;
    let in_rule = previous.is_some_and(|head| head.is_rule);
    let following = cut(&text[equals.span.end..], 400);
    let starts = [here, marked_before(line, last), in_rule.then_some((last.span.start, last.span.start))];
    starts.into_iter().flatten().find_map(|(start, name)| {
        let span = Span::new(name, last.span.end).trimmed(text);
        let name = Name::parse(span.of(text), &following)?;
        let is_rule = name.kind == Kind::Rule;
        // `land N = …; N = the number` explains a parameter, and `Remember E = mc2` is a sentence.
        let is_parameter = previous
            .and_then(|head| Name::parse(head.name.of(text), head.name.of(text)))
            .is_some_and(|head| {
                head.written.split([' ', '/', '.']).skip(1).any(|part| part.len() == 1 && part == name.key)
                    || head.placeholders().any(|found| found.written() == name.key)
            });
        let is_sentence = name.kind == Kind::Command
            && name.key.starts_with(char::is_uppercase)
            && name.key.ends_with(char::is_lowercase)
            && name.is_ordinary();
        ((is_rule || !in_rule) && !is_parameter && !is_sentence).then_some(Head {
            start,
            name: span,
            aside,
            equals: equals.span,
            is_rule,
        })
    })
}

/// Splits `R.freeze (until 2031-01-04)` into the name's tokens and what the brackets hold.
fn without_aside(tokens: &[Token]) -> (&[Token], Option<Span>) {
    let [inside @ .., close] = tokens else { return (tokens, None) };
    let open = (close.is(')') && !close.bracketed)
        .then(|| inside.iter().rposition(|token| !token.bracketed))
        .flatten();
    match open.filter(|&open| open > 0 && tokens[open].is('(') && !tokens[open - 1].meets(&tokens[open])) {
        Some(open) => (&tokens[..open], Some(Span::new(tokens[open].span.end, close.span.start))),
        None => (tokens, None),
    }
}

/// The start of a name in backticks or bold that ends with `last`.
fn marked_before(line: &Plain, last: &Token) -> Option<(usize, usize)> {
    let index = line.marked.partition_point(|marked| marked.end < last.span.end);
    line.marked
        .get(index)
        .filter(|marked| marked.end == last.span.end)
        .map(|marked| (marked.start, marked.start))
}

fn ends_abbreviation(text: &str, stop: &Token) -> bool {
    ["e.g.", "i.e.", " vs.", " cf."].iter().any(|short| text[..stop.span.end].ends_with(short))
}

/// Drops the punctuation that only separates a definition from what follows.
fn without_final_stop(text: &str, span: Span) -> Span {
    let span = span.trimmed(text);
    let kept = span.of(text).trim_end_matches(|c| matches!(c, ';' | ',' | '(') || is_space(c));
    let kept =
        kept.strip_suffix('.').filter(|rest| !rest.ends_with(['.', ' ']) && !rest.is_empty()).unwrap_or(kept);
    Span::whole(kept).shifted(span.start)
}

fn definition(text: &str, head: &Head, body: Span, tokens: &[Token]) -> Option<Definition> {
    let tokens = body.select(tokens, |token| token.span);
    let mut parts = parts(text, body, tokens).into_iter();
    let (expansion, is_value, own_note, notes) = if head.is_rule {
        (body, false, None, Vec::new())
    } else {
        let first = parts.next().unwrap_or(body);
        let (expansion, is_value, note) = split_value(text, first);
        (expansion, is_value, note, note.into_iter().chain(parts).filter(|note| !note.is_empty()).collect())
    };
    let (expansion_span, expansion) = (expansion, expansion.of(text).to_owned());
    let name = Name::parse(head.name.of(text), &expansion)?;
    let notes: Vec<String> = head.aside.iter().chain(&notes).map(|note| note.of(text).to_owned()).collect();
    let (period, steps) = if head.is_rule { rule_parts(&expansion) } else { (None, Vec::new()) };
    let period = period.or_else(|| Some(Period::parse(head.aside.filter(|_| head.is_rule)?.of(text))?.0));
    let members = if name.kind == Kind::Pattern { members(&name, body.of(text), &notes) } else { Vec::new() };
    let (requires, source, line, name_span, span) = (None, None, 0, head.name, body);
    Some(Definition {
        has_places: name.has_places_in(&expansion),
        name,
        expansion,
        is_value,
        own_note_count: head.aside.iter().chain(&own_note).count(),
        notes,
        members,
        steps,
        period,
        life: Life::default(),
        requires,
        antecedent: None,
        source,
        line,
        name_span,
        expansion_span,
        span,
    })
}

/// `span`, split at each `;` outside brackets and opaque spans.
fn parts(text: &str, span: Span, tokens: &[Token]) -> Vec<Span> {
    let mut start = span.start;
    let ends =
        tokens.iter().filter(|token| token.is_outer(';')).map(|token| token.span).chain([Span::at(span.end)]);
    ends.map(|end| Span::new(std::mem::replace(&mut start, end.end), end.start).trimmed(text)).collect()
}

fn rule_parts(text: &str) -> (Option<Period>, Vec<Span>) {
    let (period, length) = Period::parse(text).unzip();
    let rest = Span::whole(text).skip(length.unwrap_or(0));
    let mut steps = parts(text, rest, rest.select(&scan(text), |token| token.span));
    steps.retain(|step| !step.is_empty());
    (period, steps)
}

/// Splits `docs/log.md (newest last)` into a value and a note. Anything else is a description.
fn split_value(text: &str, part: Span) -> (Span, bool, Option<Span>) {
    let written = part.of(text);
    let tokens = scan(written);
    let Some(lead) = leading_value(written, &tokens) else { return (part, false, None) };
    let (value, rest) = (lead.shifted(part.start), Span::whole(written).skip(lead.end).trimmed(written));
    let rest_tokens = rest.select(&tokens, |token| token.span);
    let is_distinctive = |span: Span| span.of(written).contains(['/', '.', '`', '«', '"', '“']);
    let note = match rest_tokens {
        [] => return (value, true, None),
        [open, inside @ .., close]
            if open.is('(') && close.is(')') && inside.iter().all(|token| token.bracketed) =>
        {
            Span::new(open.span.end, close.span.start)
        }
        [open, ..] if open.is('(') && is_distinctive(lead) => rest,
        [mark, following @ ..]
            if is_distinctive(lead) && [',', '.', '—', '–', '-'].iter().any(|&c| mark.is(c)) =>
        {
            let is_list = mark.is(',') && leading_value(written, following).is_some_and(is_distinctive);
            if is_list {
                return (part, false, None);
            }
            rest.skip(mark.span.len())
        }
        _ => return (part, false, None),
    };
    (value, true, Some(note.trimmed(written).shifted(part.start)))
}

/// The first run of tokens with no space between them, less a comma or full stop that ends it.
fn leading_value(text: &str, tokens: &[Token]) -> Option<Span> {
    let run = 1 + tokens.windows(2).take_while(|pair| pair[0].meets(&pair[1])).count();
    let value = tokens.first()?.span.to(tokens[run - 1].span);
    let ends_in_stop = run > 1 && (tokens[run - 1].is(',') || tokens[run - 1].is('.'));
    Some(Span::new(value.start, value.end - usize::from(ends_in_stop)).trimmed(text))
}

/// Members written in full (`P.Cart`), or else as a bare list (`apps: billing, growers`).
fn members(name: &Name, body: &str, notes: &[String]) -> Vec<String> {
    let tokens = scan(body);
    let words = tokens.iter().filter(|token| token.is_word()).map(|token| nfc(token.span.of(body)));
    let mut members: Vec<String> =
        words.filter_map(|word| word.strip_prefix(&name.key).map(str::to_owned)).collect();
    members.retain(|member| {
        name.placeholders().all(|placeholder| !member.contains(placeholder.written()) || member.len() > 1)
    });
    if members.is_empty() {
        members = notes.first().map(|note| bare_list(note)).unwrap_or_default();
    }
    members.retain(|member| !member.is_empty());
    members.sort_unstable();
    members.dedup();
    members
}

fn bare_list(note: &str) -> Vec<String> {
    let list = note.rsplit([':', '=']).next().unwrap_or(note).trim().trim_start_matches("e.g.");
    let items: Vec<&str> =
        list.split(',').map(str::trim).filter(|item| !matches!(*item, "…" | "...")).collect();
    let is_word = |item: &&str| matches!(scan(item).as_slice(), [only] if only.is_word());
    let is_list = items.len() > 1 && items.iter().all(is_word);
    items.iter().filter(|_| is_list).map(|item| nfc(item).into_owned()).collect()
}

/// A labelled list after a line's last pattern names the members of the patterns before it too.
fn share_members(found: &mut [Found]) {
    const MAX_SHARING: usize = 16;
    let Some((last, earlier)) = found.split_last_mut() else { return };
    let last = &last.definition;
    if last.notes.first().is_some_and(|note| note.contains(':') && !note.contains(&last.name.key)) {
        for Found { definition, .. } in earlier.iter_mut().rev().take(MAX_SHARING) {
            if definition.kind() == Kind::Pattern && definition.members.is_empty() {
                definition.members.clone_from(&last.members);
            }
        }
    }
}
