//! Who acts, owns, decides or is told.

use super::Model;
use crate::message::actor_length;
use crate::text::{Span, Token};
use crate::vocabulary::is_sha;

/// Each span is the actor as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Sender,
    Recipient,
    Owner(Span),
    Coordinator(Span),
    /// `@Kim`, or any other words in an actor's place.
    Named(Span),
    /// `@9c41fe`.
    SessionId(Span),
    /// `@«Night shift»`.
    SessionTitle(Span),
    /// `#12's session`.
    SessionOf(Span),
    /// `me+you`.
    Several(Span),
    Unstated,
}

impl Actor {
    /// Where a third party's name is written.
    pub fn span(self) -> Option<Span> {
        match self {
            Self::Sender | Self::Recipient | Self::Unstated => None,
            Self::Owner(span)
            | Self::Coordinator(span)
            | Self::Named(span)
            | Self::SessionId(span)
            | Self::SessionTitle(span)
            | Self::SessionOf(span)
            | Self::Several(span) => Some(span),
        }
    }

    /// The actor that all of `tokens` name.
    pub(super) fn read(text: &str, tokens: &[Token]) -> Self {
        let Some((first, last)) = tokens.first().zip(tokens.last()) else { return Self::Unstated };
        let span = first.span.to(last.span);
        let is_actor = actor_length(text, tokens) == tokens.len();
        match span.of(text) {
            "me" | "I" => Self::Sender,
            "you" => Self::Recipient,
            "?" => Self::Unstated,
            "owner" | "@owner" => Self::Owner(span),
            "coord" | "@coord" => Self::Coordinator(span),
            _ if tokens.iter().any(|token| is_joiner(text, token)) => Self::Several(span),
            _ if is_actor && first.is('@') => Self::SessionTitle(span),
            name if is_actor && name.starts_with('#') => Self::SessionOf(span),
            name if name.strip_prefix('@').is_some_and(|id| id.len() == 6 && is_sha(id)) => {
                Self::SessionId(span)
            }
            _ => Self::Named(span),
        }
    }
}

fn is_joiner(text: &str, token: &Token) -> bool {
    !token.bracketed && matches!(token.span.of(text), "+" | "," | "&" | "and")
}

impl Model<'_> {
    pub fn actor_in(&self, span: Span) -> Actor {
        Actor::read(self.text(), self.message.tokens_in(span))
    }

    /// Where an actor is named at the start of `span`.
    pub fn leading_actor(&self, span: Span) -> Option<Span> {
        let tokens = self.message.tokens_in(span);
        Some(tokens.first()?.span.to(tokens[..actor_length(self.text(), tokens)].last()?.span))
    }

    /// Each of the parties that `actor` stands for.
    pub fn members(&self, actor: Actor) -> Vec<Actor> {
        let Actor::Several(span) = actor else { return vec![actor] };
        let names = self.message.tokens_in(span).split(|token| is_joiner(self.text(), token));
        names.filter(|name| !name.is_empty()).map(|name| Actor::read(self.text(), name)).collect()
    }
}
