//! Tells which findings draw on a private meaning. The file is linted again without those meanings, and only a
//! message that comes out the same may be passed on. So no rule has to take care of what it quotes.

use crate::cli::Project;
use crate::ide::{DocumentKind, Environment, Snapshot};
use crate::lint::{Finding, History, Rule};
use crate::text::code;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The messages that a file gets without private meanings. None if its project has none.
pub fn public_messages(file: &Snapshot, project: &Project) -> Option<FxHashSet<String>> {
    let config = project.public_configs.of(&file.environment.config)?;
    let kind = match &file.environment.kind {
        DocumentKind::Dictionary(own, history) if own.source.is_private() => {
            // What was committed of it is private too.
            let exposure = history.as_ref().map(|history| history.exposure).unwrap_or_default();
            let history = Arc::new(History { exposure, ..History::default() });
            match config.dictionary.file(&own.source.path) {
                Some(blanked) => DocumentKind::Dictionary(Arc::clone(blanked), Some(history)),
                None => DocumentKind::Unread,
            }
        }
        kind => kind.clone(),
    };
    let environment = Environment { config, kind, ..file.environment.clone() };
    let public = Snapshot::of_file((file.text.clone(), file.encoding), environment);
    Some(public.findings().into_iter().map(|finding| finding.message).collect())
}

/// What is passed on in place of a private message: the text that it is about, and its rule's summary.
pub fn withheld_message(finding: &Finding, file: &Snapshot) -> String {
    let summary = Rule::named(finding.code).map_or(finding.code, |rule| rule.summary);
    let notice =
        "The details draw on the private DICT.local.md, and are withheld. `--private` writes them out.";
    let is_private_file = file.environment.dictionary_file().is_some_and(|own| own.source.is_private());
    if is_private_file || finding.span.is_empty() {
        return format!("{summary}. {notice}");
    }
    format!("{summary} (at {}). {notice}", code(finding.span.of(&file.text)))
}
