//! Finds which tokens of a text are aliases.

use super::definition::Definition;
use super::name::Kind;
use super::placeholder::Placeholder;
use super::table::Scope;
use crate::text::{Shape, Span, Token, is_digits, nfc};
use crate::vocabulary::{Key, is_file_extension, is_function_word, is_reserved};
use std::sync::Arc;

/// One use of a definition.
#[derive(Clone, Debug)]
pub struct Use {
    /// The whole token, with a command's arguments.
    pub span: Span,
    /// The part that spells the name's key.
    pub key: Span,
    pub definition: Arc<Definition>,
    /// What fills the placeholders, in order. For a rule, the pull request's number.
    pub arguments: Vec<Span>,
}

impl Use {
    /// The rest of a path after a prefix, or a pattern's member.
    pub fn rest(&self) -> Span {
        Span::new(self.key.end, self.span.end)
    }

    pub fn is_listed(&self, text: &str) -> bool {
        self.definition.kind() == Kind::Pattern && self.definition.lists(self.rest().of(text))
    }

    /// Whether it could just as well be code, like `T.objects`.
    pub fn is_unlisted_dotted_member(&self, text: &str) -> bool {
        self.definition.kind() == Kind::Pattern
            && self.definition.name.key.ends_with('.')
            && !self.is_listed(text)
    }
}

/// The uses among `tokens`, in order.
pub fn find_uses(text: &str, tokens: &[Token], scope: Scope<'_>) -> Vec<Use> {
    let mut uses = Vec::new();
    add_uses(text, tokens, scope, &mut uses);
    uses
}

/// Appends what [`find_uses`] finds.
pub fn add_uses(text: &str, tokens: &[Token], scope: Scope<'_>, uses: &mut Vec<Use>) {
    for statement in tokens.split(|token| token.is_outer(';')) {
        let (first, mut taken) = (uses.len(), 0);
        for (index, token) in statement.iter().enumerate() {
            let could_match = match token.shape {
                Shape::Mixed => token.is_word(),
                _ => scope.may_have_key(token.span.bytes(text)),
            };
            if could_match
                && token.span.start >= taken
                && let Some(used) = use_at(text, token, &statement[index + 1..], scope)
            {
                taken = used.span.end;
                uses.push(used);
            }
        }
        if uses[first..].iter().any(|used| used.definition.requires.is_some()) {
            let found = uses.split_off(first);
            let keys: rustc_hash::FxHashSet<_> =
                found.iter().map(|used| used.definition.name.key.clone()).collect();
            let applies = |used: &Use| used.definition.requires.as_ref().is_none_or(|key| keys.contains(key));
            uses.extend(found.into_iter().filter(applies));
        }
    }
}

fn use_at(text: &str, token: &Token, following: &[Token], scope: Scope<'_>) -> Option<Use> {
    let word = Some(token.span.of(text)).filter(|word| !scope.shared.is_content(word))?;
    let key = nfc(word);
    let candidates = scope.with_key(&key, token.span.start);
    let whole = |definition: &Arc<Definition>| Use {
        span: token.span,
        key: token.span,
        definition: Arc::clone(definition),
        arguments: Vec::new(),
    };
    if candidates.clone().next().is_none() {
        return stem_use(text, token.span, scope);
    }
    if following.first().is_some_and(|next| next.is('=') && token.meets(next)) && Key::parse(word).is_some() {
        return None;
    }
    let of_kind = |kind| candidates.clone().filter(move |definition| definition.kind() == kind);
    let commands = of_kind(Kind::Command).filter_map(|command| {
        let (arguments, end) = command_arguments(text, command, token, following)?;
        Some(Use { span: Span::new(token.span.start, end), arguments, ..whole(command) })
    });
    commands
        .min_by_key(|used| std::cmp::Reverse(used.arguments.len()))
        .or_else(|| of_kind(Kind::Plain).chain(of_kind(Kind::Rule)).next().map(whole))
        .or_else(|| of_kind(Kind::Command).find(|command| !command.is_ordinary_word()).map(whole))
        .or_else(|| stem_use(text, token.span, scope))
}

/// What fills each placeholder, and where the last argument ends.
fn command_arguments(
    text: &str,
    command: &Definition,
    name: &Token,
    following: &[Token],
) -> Option<(Vec<Span>, usize)> {
    let mut arguments = Vec::new();
    let mut previous = name;
    for (index, parameter) in command.name.parameters.iter().enumerate() {
        let token = following.get(index).filter(|token| !previous.meets(token))?;
        let word = token.span.of(text);
        let is_parameter = parameter.iter().map(Placeholder::written).eq(word.split('/'));
        let is_grammar = is_function_word(word) || is_reserved(word) || word.starts_with('@');
        let is_key = following.get(index + 1).is_some_and(|next| next.is('=') && token.meets(next));
        // `land #12-#14` and `land 12,13` are not one argument.
        let is_list = text[token.span.end..]
            .strip_prefix(['-', ',', '/'])
            .is_some_and(|rest| rest.starts_with(|c: char| c == '#' || c.is_ascii_digit()));
        if is_list || !(token.is_word() || token.is_opaque()) || (is_grammar && !is_parameter) || is_key {
            return None;
        }
        let mut rest = token.span.skip(usize::from(word.starts_with('#') && parameter[0].takes_digits()));
        for (position, placeholder) in parameter.iter().enumerate() {
            let is_last = position + 1 == parameter.len();
            let length = if is_last { rest.len() } else { rest.of(text).find('/')? };
            let argument = Span::new(rest.start, rest.start + length);
            let is_usable =
                is_parameter || argument.of(text).split(['.', ',']).all(is_digits) || command.has_places;
            if !placeholder.accepts(argument.of(text)) || !is_usable {
                return None;
            }
            arguments.push(argument);
            rest = rest.skip(length + 1);
        }
        previous = token;
    }
    Some((arguments, previous.span.end))
}

/// A prefix or pattern that starts the word. The longest wins.
fn stem_use(text: &str, word: Span, scope: Scope<'_>) -> Option<Use> {
    // Decomposed letters take up to three times the bytes of the key.
    let searched = &word.of(text).as_bytes()[..word.len().min(scope.longest_key() * 3)];
    let is_call = || {
        let inside = text[word.end..].strip_prefix('(');
        inside.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    memchr::memrchr2_iter(b'/', b'.', searched).find_map(|index| {
        let (key, rest) = (Span::new(word.start, word.start + index + 1), word.skip(index + 1));
        let stem = nfc(key.of(text));
        let candidates =
            scope.with_key(&stem, word.start).filter(|definition| binds(definition, rest.of(text)));
        let candidates = candidates
            .filter(|definition| !is_call() || !stem.ends_with('.') || definition.lists(rest.of(text)));
        let prefers_pattern = !rest.of(text).contains('/');
        let definition =
            candidates.min_by_key(|definition| (definition.kind() == Kind::Pattern) != prefers_pattern)?;
        let arguments = if definition.kind() == Kind::Pattern { vec![rest] } else { Vec::new() };
        Some(Use { span: word, key, definition: Arc::clone(definition), arguments })
    })
}

fn binds(definition: &Definition, rest: &str) -> bool {
    let mut letters = rest.chars();
    let is_one_letter = letters.next().is_some_and(char::is_alphabetic) && letters.next().is_none();
    match definition.kind() {
        Kind::Prefix => !is_one_letter || definition.name.key.chars().count() > 2,
        Kind::Pattern if definition.lists(rest) => true,
        Kind::Pattern => {
            let is_code =
                definition.name.key.ends_with('.') && (rest.contains(['.', '/']) || is_file_extension(rest));
            !is_one_letter
                && !is_code
                && definition.name.placeholders().all(|placeholder| placeholder.accepts(rest))
        }
        _ => false,
    }
}
