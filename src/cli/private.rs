//! What output that is passed on may be made from.

use crate::ide::ProjectConfig;
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// Makes configurations without private meanings. It keeps the last, since a project's files come together.
#[derive(Default)]
pub struct PublicConfigs {
    last: Mutex<Option<(Weak<ProjectConfig>, Arc<ProjectConfig>)>>,
}

impl PublicConfigs {
    /// None if `config` has nothing private.
    pub fn of(&self, config: &Arc<ProjectConfig>) -> Option<Arc<ProjectConfig>> {
        if !config.dictionary.has_private_file() {
            return None;
        }
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((original, public)) = &*last
            && original.as_ptr() == Arc::as_ptr(config)
        {
            return Some(Arc::clone(public));
        }
        let public = Arc::new(ProjectConfig {
            dictionary: config.dictionary.without_private_meanings(),
            settings: Arc::clone(&config.settings),
            root: config.root.clone(),
            checkout: config.checkout.clone(),
        });
        *last = Some((Arc::downgrade(config), Arc::clone(&public)));
        Some(public)
    }
}
