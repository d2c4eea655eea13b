//! The dictionary for output that is passed on. What is made from it cannot leak a private meaning, as it has none.

use super::Table;
use crate::dictionary::load_limit::LoadPlan;
use crate::dictionary::{Dictionary, DictionaryFile};
use crate::text::{code, listed};
use std::collections::BTreeSet;
use std::sync::Arc;

impl Dictionary {
    pub fn has_private_file(&self) -> bool {
        self.files.iter().any(|file| file.source.is_private())
    }

    /// The same names, of which each private one means only itself.
    pub fn without_private_meanings(&self) -> Self {
        let files = self.files.iter().map(public_file).collect();
        let mut public = Self::new(files, self.failures.clone(), self.searched_from.clone(), &[]);
        public.withheld_by = self.withheld_by.clone();
        public.versions = self.versions.clone();
        public.load_plan = LoadPlan::of(&self.files);
        public.table = Table { content: self.table.content.clone(), ..Table::default() };
        for definition in self.table.definitions() {
            if definition.is_private() {
                public.table.add(&Arc::new(definition.withheld()));
            } else {
                public.table.add(definition);
            }
        }
        public
    }

    /// Marks output that came upon these private `names`, or says that their meanings were left out of it.
    pub fn private_notice(&self, names: &BTreeSet<String>) -> Option<String> {
        let list = listed(names.iter().map(|name| code(name)), "and");
        let subject = match names.len() {
            0 => return None,
            1 => format!("The meaning of {list} is"),
            _ => format!("The meanings of {list} are"),
        };
        if self.files.iter().any(|file| file.source.is_withheld()) {
            Some(format!("{subject} private, and withheld here. `--private` writes private meanings out."))
        } else {
            Some(format!("{subject} private, from `DICT.local.md`."))
        }
    }
}

/// A private file is blanked, and keeps its length so that places in it still hold.
fn public_file(file: &Arc<DictionaryFile>) -> Arc<DictionaryFile> {
    if !file.source.is_private() {
        return Arc::clone(file);
    }
    let blank = file.text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    let mut blanked = DictionaryFile::read(file.source.path.clone(), blank, file.encoding);
    blanked.source = Arc::new(file.source.withheld());
    Arc::new(blanked)
}
