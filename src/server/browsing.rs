//! The answers that need git: the hover and the definition of a commit, and of lines.

use super::repositories::{SharedBrowser, TooSlow};
use super::workspace::Workspace;
use crate::ide::{Document, Hover, LinesMention};
use crate::project::Browser;
use crate::text::{Span, code};
use std::sync::Arc;
use tower_lsp::lsp_types::{Location, Position, Range};

/// What the cursor is on, in a project that has a repository.
pub struct Question {
    repository: Arc<SharedBrowser>,
    topic: Topic,
}

enum Topic {
    Commit(Span, String),
    Lines(LinesMention),
}

/// Where Go to Definition leads, and what the user must be told. It may lead nowhere.
pub struct Jump {
    pub location: Option<Location>,
    pub warning: Option<String>,
}

impl Question {
    pub fn at(workspace: &Workspace, document: &Document, offset: usize) -> Option<Self> {
        let topic = match document.lines_at(offset) {
            Some(mention) => Topic::Lines(mention),
            None => document.commit_at(offset).map(|(span, id)| Topic::Commit(span, id))?,
        };
        Some(Self { repository: workspace.repositories.of(&document.environment().config)?, topic })
    }

    /// Puts what git says above the hover that the message alone gives.
    pub async fn added_to(self, hover: Option<Hover>) -> Option<Hover> {
        let answer = self.repository.ask(|browser| match self.topic {
            Topic::Commit(span, id) => Some(Hover { span, page: browser.commit(&id)?.page() }),
            Topic::Lines(mention) => {
                Some(Hover { span: mention.span, page: browser.excerpt(&mention)?.page() })
            }
        });
        let Ok(Some(mut found)) = answer.await else { return hover };
        if let Some(hover) = hover {
            found.page.divider().append(hover.page);
        }
        Some(found)
    }

    /// None if git knows nothing of it.
    pub async fn jump(self, workspace: &Arc<Workspace>) -> Option<Jump> {
        let workspace = Arc::clone(workspace);
        let answer = self.repository.ask(move |browser| match self.topic {
            Topic::Commit(_, id) => to_diff(&workspace, browser, &id),
            Topic::Lines(mention) => to_lines(&workspace, browser, &mention),
        });
        answer.await.unwrap_or_else(|TooSlow| Some(Jump::refused("Git did not answer in time.".to_owned())))
    }
}

impl Jump {
    fn refused(cause: String) -> Self {
        Self { location: None, warning: Some(cause) }
    }
}

fn to_diff(workspace: &Workspace, browser: &Browser, id: &str) -> Option<Jump> {
    let commit = browser.commit(id)?;
    let name = commit.short_id();
    let Some(diff) = browser.diff(&commit) else {
        let command = code(&format!("git show {name}"));
        return Some(Jump::refused(format!(
            "The diff is too large, or this clone lacks part of it. Try {command}."
        )));
    };
    Some(match workspace.repositories.save_diff(name, &diff) {
        Ok(path) => Jump {
            location: Some(Location::new(workspace.publisher.uri(&path)?, Range::default())),
            warning: None,
        },
        Err(cause) => Jump::refused(format!("The diff could not be saved in a temporary folder: {cause}.")),
    })
}

fn to_lines(workspace: &Workspace, browser: &Browser, mention: &LinesMention) -> Option<Jump> {
    let excerpt = browser.excerpt(mention)?;
    let location = excerpt.destination().and_then(|(path, line)| {
        let start = Position::new(u32::try_from(line - 1).ok()?, mention.column.saturating_sub(1));
        Some(Location::new(workspace.publisher.uri(&browser.root().join(path))?, Range::new(start, start)))
    });
    Some(Jump { location, warning: excerpt.warning() })
}
