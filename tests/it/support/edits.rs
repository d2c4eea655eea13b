//! Reads the protocol's ranges and edits the way an editor would.

use super::{Project, items, text};
use serde_json::Value;
use std::collections::BTreeSet;

/// The byte offset of a UTF-16 position.
pub fn offset(source: &str, position: &Value) -> usize {
    let number = |field: &str| position[field].as_u64().unwrap() as usize;
    let above: usize = source.split_inclusive('\n').take(number("line")).map(str::len).sum();
    let units: Vec<u16> = source[above..].encode_utf16().take(number("character")).collect();
    above + String::from_utf16(&units).unwrap().len()
}

/// The lines that a range touches, with the range in `⟦⟧`.
pub fn marked(source: &str, range: &Value) -> String {
    let (start, end) = (offset(source, &range["start"]), offset(source, &range["end"]));
    let (before, after) =
        (source[..start].rsplit('\n').next().unwrap(), source[end..].split('\n').next().unwrap());
    format!("{before}⟦{}⟧{after}", &source[start..end])
}

impl Project {
    pub fn path_of(&self, uri: &Value) -> String {
        text(uri).strip_prefix(&format!("{}/", self.uri(""))).unwrap().to_owned()
    }

    /// Writes `fixture` without its `‸`, so that the disk agrees with the buffer.
    pub fn write_fixture(&self, path: &str, fixture: &str) {
        self.write(path, fixture.replace('‸', ""));
    }

    /// Makes a workspace edit on disk, and returns the files that it changed.
    pub fn apply(&self, edit: &Value) -> BTreeSet<String> {
        let mut changed = BTreeSet::new();
        for change in items(&edit["documentChanges"]) {
            if change["kind"] == "create" {
                assert!(!self.root.join(self.path_of(&change["uri"])).exists());
                self.write(&self.path_of(&change["uri"]), "");
                continue;
            }
            let path = self.path_of(&change["textDocument"]["uri"]);
            let mut source = self.read(&path);
            let span = |edit: &Value| {
                offset(&source, &edit["range"]["start"])..offset(&source, &edit["range"]["end"])
            };
            let mut edits: Vec<_> =
                items(&change["edits"]).iter().map(|edit| (span(edit), text(&edit["newText"]))).collect();
            edits.sort_by_key(|(span, _)| span.start);
            edits.into_iter().rev().for_each(|(span, new)| source.replace_range(span, new));
            self.write(&path, source);
            changed.insert(path);
        }
        changed
    }
}
