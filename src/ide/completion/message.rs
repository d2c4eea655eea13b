//! Completion in a message.

use super::{Completions, Item, ItemKind, Matching, Menu, opaque_at};
use crate::ide::items::{Refs, Tip};
use crate::lint::Checkout;
use crate::message::{LineKind, Statement, actor_length};
use crate::model::Model;
use crate::text::Token;
use crate::vocabulary::{BASE, CHECK_RESULTS, CI_STATES, Key, Keyword, STATUSES, Verb, is_sha};
use rustc_hash::FxHashSet;

/// Mentions offered before their `#` or `@` is typed, and how far back they are looked for.
const UNPROMPTED: (usize, usize) = (12, 100);
const PROMPTED: (usize, usize) = (40, usize::MAX);

/// `mentions` are the pull requests, actors and commits of the thread, nearest first.
pub fn in_message<'m>(
    model: &Model<'_>,
    checkout: &Checkout,
    refs: &Refs,
    offset: usize,
    mentions: impl Iterator<Item = &'m str>,
) -> Completions {
    let message = &model.message;
    let mut menu = Menu::at(message.text, offset);
    let line = message.line_at(offset);
    let tokens = line.map_or(&[][..], |line| message.tokens_of(line));
    if opaque_at(tokens, offset).is_some() || message.is_in_fence(offset) || offset < message.body.start {
        return menu.completions;
    }
    let start = menu.completions.span.start;
    let before = &tokens[..tokens.partition_point(|token| token.span.start < start)];
    let is_reference = |mention: &str| mention.starts_with(['#', '@']);
    if message.headline().is_none_or(|headline| offset <= headline.whole.end) {
        if !menu.typed.is_empty() {
            add_mentions(&mut menu, mentions, is_reference);
        }
    } else if let Some((key, name, has_check)) = key_before(model, before, start) {
        menu.matching = Matching::AnyCase;
        add_tip(&mut menu, key, model.message.word(name), refs);
        add_values(&mut menu, key, has_check, mentions);
    } else {
        let is_prose = line.is_some_and(|line| line.kind == LineKind::Prose);
        if !is_prose {
            add_grammar(&mut menu, model, before);
        }
        add_aliases(&mut menu, model, start);
        if menu.typed.contains(['/', '.']) {
            menu.add_paths(checkout, model.scope());
        }
        add_branches(&mut menu, refs);
        add_mentions(&mut menu, mentions, is_reference);
        if !is_prose {
            add_notation(&mut menu, model, refs);
        }
    }
    menu.finish()
}

/// Whether `offset` is in the value of `head=` or `contains-`.
pub fn is_at_commit(model: &Model<'_>, offset: usize) -> bool {
    let start = Menu::at(model.text(), offset).completions.span.start;
    let tokens = &model.message.tokens;
    let before = &tokens[..tokens.partition_point(|token| token.span.start < start)];
    matches!(key_before(model, before, start), Some((Key::Head | Key::Contains, ..)))
}

/// The key whose value starts at `start`, its token, and whether a check's name and `:` came first.
fn key_before<'t>(model: &Model<'_>, before: &'t [Token], start: usize) -> Option<(Key, &'t Token, bool)> {
    let (name, has_check) = match before {
        [.., last] if last.span.end != start => return None,
        [.., name, equals] if equals.is('=') => (name, false),
        [.., name, equals, _, colon] if equals.is('=') && colon.is(':') => (name, true),
        _ => return None,
    };
    Some((Key::parse(model.message.word(name))?, name, has_check))
}

/// The commit that git has for a key, which is written as `name`.
fn add_tip(menu: &mut Menu<'_>, key: Key, name: &str, refs: &Refs) {
    let tip = match name.strip_prefix("contains-") {
        Some(branch) => refs.base.iter().chain(&refs.branches).find(|tip| tip.branch == branch),
        None => refs.head.as_ref().filter(|_| key == Key::Head),
    };
    if let Some(tip) = tip {
        let detail = format!("the tip of {}: {}", tip.branch, tip.subject);
        menu.add_plain(tip.short_id(), ItemKind::Mention, &detail);
    }
}

fn add_branches(menu: &mut Menu<'_>, refs: &Refs) {
    let typed = menu.typed;
    if typed.is_empty() {
        return;
    }
    for Tip { branch, subject, .. } in refs.branches.iter().filter(|tip| tip.branch.starts_with(typed)) {
        menu.add(branch, || Item::new(branch, ItemKind::Mention, &format!("a branch: {subject}")));
    }
}

fn add_values<'m>(menu: &mut Menu<'_>, key: Key, has_check: bool, mentions: impl Iterator<Item = &'m str>) {
    let mut add = |values: &[(&str, &str)]| {
        values.iter().for_each(|(value, detail)| menu.add_plain(value, ItemKind::Value, detail))
    };
    match key {
        Key::Ci => add(if has_check { &CHECK_RESULTS } else { &CI_STATES }),
        Key::Worktree => add(&[("free", "checked out in no worktree")]),
        Key::By => {
            add(&[
                ("owner", "the project's owner"),
                ("coord", "the coordinating session"),
                ("me+you", "sender and recipient together"),
            ]);
            add_mentions(menu, mentions, |mention| mention.starts_with('@'));
        }
        Key::Head | Key::Contains => add_mentions(menu, mentions, is_sha),
        Key::Has => add_mentions(menu, mentions, |mention| is_sha(mention) || mention.starts_with('#')),
        Key::Behind | Key::Run | Key::Job => {}
    }
}

/// Verbs where a statement starts, and elsewhere the clauses that fit its verb.
fn add_grammar(menu: &mut Menu<'_>, model: &Model<'_>, before: &[Token]) {
    let message = &model.message;
    let keyword = |token: &Token| Keyword::parse(message.word(token));
    let starts_statement =
        |token: &Token| token.is_outer(';') || matches!(keyword(token), Some(Keyword::Then | Keyword::Else));
    let own = before.rsplit(starts_statement).next().unwrap_or_default();
    let statement = before.last().and_then(|last| message.statement_at(last.span.start));
    if own.len() == actor_length(message.text, own) {
        add_verbs(menu);
    } else if let Some(leading) =
        keyword(&own[0]).filter(|_| !own[1..].iter().any(|token| model.is_verb(token.span)))
    {
        match leading {
            _ if own.len() == 1 => {}
            Keyword::If => add_keyword(menu, Keyword::Then),
            _ => add_verbs(menu),
        }
    } else if let Some(statement) = statement {
        add_clauses(menu, model, statement, own);
    }
}

fn add_verbs(menu: &mut Menu<'_>) {
    for info in Verb::all() {
        menu.add(info.name, || {
            let detail = format!("{} {}", info.name, info.meaning.replace('`', ""));
            Item::new(info.name, ItemKind::Keyword, &detail)
                .with_form(info.form)
                .inserting(format!("{} ", info.name))
        });
    }
}

fn add_clauses(menu: &mut Menu<'_>, model: &Model<'_>, statement: &Statement, own: &[Token]) {
    let message = &model.message;
    let is_after_verb = own.last().is_some_and(|last| Some(last.span) == statement.verb_span);
    let words: &[(&str, &str)] = match statement.verb {
        Some(Verb::Will) if is_after_verb => {
            &[("NOT", "promises to refrain"), ("TELL", "promises to pass something on")]
        }
        Some(Verb::Done) if is_after_verb => &[("TELL", "reports that something was passed on")],
        Some(Verb::Reply) if is_after_verb => &[("none", "no reply is needed")],
        Some(Verb::Order) if is_after_verb => &[("any", "no order is imposed")],
        Some(Verb::Fix) if !is_after_verb => &[("WITHDRAWN", "takes the statement back")],
        Some(Verb::Own) => &[("ONLY", "nobody else owns or edits it")],
        Some(Verb::Files) => &[
            ("ONLY", "no other file"),
            ("new:", "added files"),
            ("gone:", "deleted files"),
            ("not:", "left alone"),
        ],
        _ => &[],
    };
    words.iter().for_each(|(word, detail)| menu.add_plain(word, ItemKind::Keyword, detail));
    if is_after_verb {
        return;
    }
    let is_in_then = message
        .conditions_of(statement)
        .take(8)
        .any(|found| found.is(Keyword::If) && found.text.start < statement.span.start);
    let fitting = statement.verb.map_or(&[][..], |verb| verb.info().clauses).iter().copied();
    for keyword in is_in_then.then_some(Keyword::Else).into_iter().chain(fitting) {
        if !own.iter().any(|token| message.word(token) == keyword.name()) {
            add_keyword(menu, keyword);
        }
    }
}

fn add_keyword(menu: &mut Menu<'_>, keyword: Keyword) {
    let name = keyword.name();
    menu.add(name, || {
        Item::new(name, ItemKind::Keyword, &format!("{name} {}", keyword.meaning()))
            .inserting(format!("{name} "))
    });
}

fn add_aliases(menu: &mut Menu<'_>, model: &Model<'_>, start: usize) {
    let scope = model.scope();
    let defs =
        scope.local.into_iter().flat_map(|table| table.definitions()).filter(|def| def.span.end <= start);
    let is_restated = |name| {
        scope.local.and_then(|table| table.definition_for(name)).is_some_and(|def| def.span.end <= start)
    };
    for definition in
        defs.chain(scope.shared.definitions().iter().filter(|shared| !is_restated(&shared.name)))
    {
        menu.add_definition(definition, scope);
    }
}

fn add_notation(menu: &mut Menu<'_>, model: &Model<'_>, refs: &Refs) {
    let defined = model.dictionary.table.with_key(BASE).first().filter(|base| base.is_value);
    let base = defined.map(|base| &base.expansion).or(refs.base.as_ref().map(|base| &base.branch));
    for (name, key) in Key::ALL {
        let label = match base.filter(|_| key == Key::Contains) {
            Some(base) => format!("contains-{base}="),
            None => format!("{name}="),
        };
        menu.add_plain(&label, ItemKind::Key, key.meaning());
    }
    STATUSES.iter().for_each(|(_, name, meaning)| {
        if !menu.completions.items.iter().any(|item| item.label == *name) {
            menu.add_plain(name, ItemKind::Value, meaning);
        }
    });
}

fn add_mentions<'m>(
    menu: &mut Menu<'_>,
    mentions: impl Iterator<Item = &'m str>,
    fits: impl Fn(&str) -> bool,
) {
    let (offered, searched) = if menu.typed.starts_with(['#', '@']) { PROMPTED } else { UNPROMPTED };
    let listed = menu.completions.items.iter().filter(|item| item.kind == ItemKind::Mention);
    let mut seen: FxHashSet<&str> = listed.map(|item| item.label.as_str()).chain([menu.typed]).collect();
    let wanted = mentions
        .take(searched)
        .filter(|mention| fits(mention) && menu.wants(mention) && seen.insert(*mention));
    for mention in wanted.take(offered).collect::<Vec<_>>() {
        menu.add_plain(mention, ItemKind::Mention, "mentioned in this thread");
    }
}
