//! Document links: to the project's files, and to the pages of its forge.

use super::open_document::OpenDocument;
use super::positions::Locator;
use super::repositories::SharedBrowser;
use super::workspace::Workspace;
use crate::ide::Pointer;
use crate::limits::LINKS;
use crate::project::{Browser, file_in_project};
use rustc_hash::FxHashMap;
use std::sync::Arc;
use tower_lsp::lsp_types::{DocumentLink, Range, Url};

/// The links of a document as it was when they were asked for.
pub struct Links {
    pub known: Vec<DocumentLink>,
    /// None if there is nothing to ask git.
    pub pending: Option<Pending>,
}

pub struct Pending {
    repository: Arc<SharedBrowser>,
    pointers: Vec<(Range, Pointer)>,
    /// To lines of a commit. These open whatever has that number today, so they serve only where git cannot follow it.
    to_old_lines: Vec<DocumentLink>,
}

pub fn links(workspace: &Workspace, open: &OpenDocument) -> Links {
    let config = &open.document.environment().config;
    let repository = workspace.repositories.of(config);
    let mut locator = Locator::new(open.document.rope(), workspace.support().unit);
    let mut uris: FxHashMap<String, Option<Url>> = FxHashMap::default();
    let (mut known, mut to_old_lines) = (Vec::new(), Vec::new());
    for found in workspace.publisher.cut(open.document.paths(), LINKS, "paths", &open.uri) {
        let uri = uris
            .entry(found.path)
            .or_insert_with_key(|path| workspace.publisher.uri(&file_in_project(&config.root, path)?));
        let Some(mut target) = uri.clone() else { continue };
        target.set_fragment(found.position.map(|(line, _)| format!("L{line}")).as_deref());
        let list =
            if repository.is_some() && found.commit.is_some() { &mut to_old_lines } else { &mut known };
        list.push(link(locator.range(found.span), target));
    }
    let pending = repository.map(|repository| Pending {
        repository,
        pointers: pointers(workspace, open),
        to_old_lines,
    });
    // Lines of a commit come with that commit, which is a pointer.
    Links { known, pending: pending.filter(|pending| !pending.pointers.is_empty()) }
}

fn pointers(workspace: &Workspace, open: &OpenDocument) -> Vec<(Range, Pointer)> {
    let mut found =
        workspace.publisher.cut(open.document.pointers(), LINKS, "numbers and commits", &open.uri);
    found.sort_by_key(|&(span, _)| span);
    let mut locator = Locator::new(open.document.rope(), workspace.support().unit);
    found.into_iter().map(|(span, pointer)| (locator.range(span), pointer)).collect()
}

impl Pending {
    pub async fn resolve(self) -> Vec<DocumentLink> {
        let answer = self.repository.ask(|browser| {
            if !browser.is_readable() {
                return Some(self.to_old_lines);
            }
            on_forge(browser, self.pointers)
        });
        answer.await.ok().flatten().unwrap_or_default()
    }
}

fn on_forge(browser: &Browser, pointers: Vec<(Range, Pointer)>) -> Option<Vec<DocumentLink>> {
    let forge = browser.forge()?;
    let mut prefixes: Vec<&str> = pointers.iter().filter_map(|(_, pointer)| pointer.commit()).collect();
    prefixes.sort_unstable();
    prefixes.dedup();
    let ids: FxHashMap<&str, Option<String>> =
        prefixes.iter().copied().zip(browser.commit_ids(&prefixes)).collect();
    let address = |pointer: &Pointer| match pointer {
        Pointer::Number(kind, number) => forge.numbered(*kind, *number),
        Pointer::Commit { id, is_in_slot } => match ids.get(id.as_str())? {
            Some(whole) => Some(forge.commit(whole)),
            // The forge may have a head that has not been fetched.
            None => is_in_slot.then(|| forge.commit(id)),
        },
    };
    let links =
        pointers.iter().filter_map(|(range, pointer)| Some(link(*range, address(pointer)?.parse().ok()?)));
    Some(links.collect())
}

fn link(range: Range, target: Url) -> DocumentLink {
    DocumentLink { range, target: Some(target), tooltip: None, data: None }
}
