//! Answers the three requests for semantic tokens.

use super::lock::lock;
use super::open_document::OpenDocument;
use super::semantic_tokens::encode;
use super::token_cache::SentTokens;
use super::workspace::Workspace;
use crate::ide::Colours;
use crate::limits::COLOURED_TOKENS;
use tower_lsp::lsp_types::*;

pub fn full(workspace: &Workspace, open: &OpenDocument) -> SemanticTokens {
    let colours = open.document.colours(open.document.whole());
    SemanticTokens { data: tokens(workspace, open, &colours), result_id: remember(open, colours) }
}

/// All the tokens, if those with `previous_id` are no longer known.
pub fn delta(workspace: &Workspace, open: &OpenDocument, previous_id: &str) -> SemanticTokensFullDeltaResult {
    let sent = lock(&open.sent_tokens).take().filter(|sent| sent.result_id == previous_id);
    let colours = sent.as_ref().map(|_| open.document.colours(open.document.whole()));
    let Some((sent, colours)) = sent.zip(colours.filter(|colours| is_within_limit(colours))) else {
        return full(workspace, open).into();
    };
    let edits = sent.edit_to(&colours, open.document.rope(), workspace.support().unit).into_iter().collect();
    SemanticTokensDelta { edits, result_id: remember(open, colours) }.into()
}

pub fn in_range(workspace: &Workspace, open: &OpenDocument, range: Range) -> SemanticTokens {
    let span = workspace.support().unit.span(open.document.rope(), range);
    SemanticTokens { data: tokens(workspace, open, &open.document.colours(span)), result_id: None }
}

fn tokens(workspace: &Workspace, open: &OpenDocument, colours: &[Colours]) -> Vec<SemanticToken> {
    let all = colours.iter().flat_map(Colours::spans);
    let sent = workspace.publisher.cut(all, COLOURED_TOKENS, "colours", &open.uri);
    encode(sent.into_iter(), None, open.document.rope(), workspace.support().unit)
}

fn is_within_limit(colours: &[Colours]) -> bool {
    Colours::count(colours) <= COLOURED_TOKENS
}

/// The id by which the client can ask what has changed since. Tokens that were cut have none.
fn remember(open: &OpenDocument, colours: Vec<Colours>) -> Option<String> {
    let mut sent = lock(&open.sent_tokens);
    *sent = is_within_limit(&colours).then(|| SentTokens::new(colours));
    sent.as_ref().map(|sent| sent.result_id.clone())
}
