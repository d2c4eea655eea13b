//! Swaps aliases for their values and back. Only statements change, and only aliases that stand
//! for a value and cannot be a plain word.

use super::tokens::count_tokens;
use crate::dictionary::{Expander, Scope, Use, find_uses};
use crate::message::{Line, LineKind};
use crate::model::Model;
use crate::text::{Edit, Span, Token, apply, scan};
use crate::vocabulary::is_reserved;

/// Characters that an alias must save before it is worth a hint.
const MIN_SAVING: usize = 4;

fn body_lines<'r>(model: &'r Model<'_>) -> impl Iterator<Item = &'r Line> + 'r {
    model.message.lines.iter().filter(|line| line.kind == LineKind::Statements)
}

/// The value that can stand in for `used`: one that is whole, and is not read as an alias again.
fn value_of(text: &str, used: &Use, scope: Scope<'_>) -> Option<String> {
    let value = Expander::replaces(text, used).then(|| Expander::read_briefly(scope, text, used))?;
    let tokens = scan(&value);
    let is_whole = tokens.windows(2).all(|pair| pair[0].meets(&pair[1]))
        && !tokens.iter().any(|token| token.is_unclosed() || token.is(';'));
    let is_final = find_uses(&value, &tokens, scope.at(used.span.start)).is_empty() && !is_reserved(&value);
    (is_whole && is_final && !value.is_empty()).then_some(value)
}

/// The edits that write each alias out.
pub fn expansions(model: &Model<'_>) -> Vec<Edit> {
    let uses = body_lines(model).flat_map(|line| model.uses_in(line.span));
    uses.filter_map(|used| Some(Edit::replace(used.span, value_of(model.text(), used, model.scope())?)))
        .collect()
}

/// The spellings that read back as exactly `value`, at `offset` of the message and in every worktree.
fn aliases_for(model: &Model<'_>, value: &str, offset: usize) -> Vec<String> {
    let mut spellings = model.dictionary.shortcuts().spellings(value);
    spellings.retain(|spelling| {
        let scope = model.scope().at(offset);
        let uses = find_uses(spelling, &scan(spelling), scope);
        let [used] = uses.as_slice() else { return false };
        used.span == Span::whole(spelling)
            && value_of(spelling, used, scope).is_some_and(|read| read == value)
            && !model.dictionary.is_uncommitted(&used.definition)
    });
    spellings
}

/// The words, code spans and quotes that are no alias, and that an alias could replace whole.
fn written_values<'r>(model: &'r Model<'_>) -> impl Iterator<Item = &'r Token> + 'r {
    let text = model.text();
    let tokens = body_lines(model).flat_map(|line| {
        model.message.tokens_of(line).iter().filter(|token| token.is_mixed() && token.span.len() > MIN_SAVING)
    });
    tokens.filter(move |token| {
        let stands_alone = || {
            !text[..token.span.start].ends_with(|c: char| c.is_alphanumeric() || c == '@')
                && !text[token.span.end..].starts_with(char::is_alphanumeric)
        };
        let is_free =
            || model.use_at(token.span.start).is_none() && model.def_named_at(token.span.start).is_none();
        (token.is_opaque() || token.span.of(text).contains(['/', '.', '-', '_']))
            && stands_alone()
            && is_free()
    })
}

/// Where an alias would be shorter in characters. This loads no tokenizer.
pub fn shorter_by_length(model: &Model<'_>) -> Vec<Edit> {
    let shortest = |token: &Token| {
        let spellings = aliases_for(model, model.message.word(token), token.span.start);
        let best = spellings
            .into_iter()
            .min_by_key(String::len)
            .filter(|best| best.len() + MIN_SAVING <= token.span.len())?;
        Some(Edit::replace(token.span, best))
    };
    written_values(model).filter_map(shortest).collect()
}

/// The edits that save tokens, and leave a message that expands to the same text.
pub fn shortenings(model: &Model<'_>) -> Vec<Edit> {
    let (text, expanded) = (model.text(), expansions(model));
    let written = written_values(model).map(|token| Edit::replace(token.span, token.span.of(text)));
    let cheapest = |value: Edit| {
        // Tokens do not cross spaces, so the text up to the nearest ones decides.
        let before = text[..value.span.start].chars().rev().take(64).take_while(|c| !c.is_whitespace());
        let before: String = before.collect::<Vec<_>>().into_iter().rev().collect();
        let after: String =
            text[value.span.end..].chars().take(64).take_while(|c| !c.is_whitespace()).collect();
        let cost = |spelling: &str| count_tokens(&format!(" {before}{spelling}{after}"));
        let best = aliases_for(model, &value.text, value.span.start)
            .into_iter()
            .min_by_key(|spelling| (cost(spelling), spelling.len()))?;
        (cost(&best) < cost(value.span.of(text))).then(|| Edit::replace(value.span, best))
    };
    let edits: Vec<Edit> = written.chain(expanded.iter().cloned()).filter_map(cheapest).collect();
    let shortened = apply(text, edits.clone());
    let expands_back = || {
        let again = Model::new(&shortened, model.message.margin, model.dictionary);
        apply(&shortened, expansions(&again)) == apply(text, expanded.clone())
    };
    if !edits.is_empty() && expands_back() && count_tokens(&shortened) < count_tokens(text) {
        edits
    } else {
        Vec::new()
    }
}
