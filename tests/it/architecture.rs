//! Holds the source to what ARCHITECTURE.md says of its imports.

use crate::support::repository;
use regex::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each source file's module path, with its text up to its unit tests.
fn sources() -> BTreeMap<String, String> {
    let root = repository().join("src");
    let files = ignore::Walk::new(&root).flatten().map(ignore::DirEntry::into_path);
    let read = |path: &Path| {
        let name = path.strip_prefix(&root).unwrap().with_extension("").to_str().unwrap().replace('\\', "/");
        let text = std::fs::read_to_string(path).unwrap();
        (name, text.split("#[cfg(test)]").next().unwrap().to_owned())
    };
    files
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(|path| read(&path))
        .collect()
}

#[test]
fn a_module_imports_only_from_those_above_it_in_the_table() {
    let page = std::fs::read_to_string(repository().join("ARCHITECTURE.md")).unwrap();
    let row = Regex::new(r"(?m)^\| `(\w+)` \|").unwrap();
    let layers: Vec<&str> = row.captures_iter(&page).map(|found| found.get(1).unwrap().as_str()).collect();
    let rank = |module: &str| {
        layers
            .iter()
            .position(|layer| *layer == module)
            .unwrap_or_else(|| panic!("{module} is not in the table"))
    };
    let import = Regex::new(r"\bcrate::(\w+)").unwrap();
    for (name, text) in
        sources().iter().filter(|(name, _)| !["lib", "main", "fuzzing"].contains(&name.as_str()))
    {
        let own = rank(name.split('/').next().unwrap());
        for found in import.captures_iter(text) {
            assert!(rank(&found[1]) <= own, "{name} imports {}", &found[1]);
        }
        assert!(name.starts_with("server/") || !text.contains("tower_lsp"), "{name} knows the protocol");
        assert!(own >= rank("project") || !text.contains("std::fs"), "{name} reads the disk");
    }
}

#[test]
fn no_files_of_a_module_import_each_other_in_a_circle() {
    let (sources, import) = (sources(), Regex::new(r"\bsuper::\{?([\w, ]+)").unwrap());
    let siblings = |name: &String| -> BTreeSet<String> {
        let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
        let found = import.captures_iter(&sources[name]).flat_map(|found| {
            found[1].split(',').map(|file| format!("{folder}/{}", file.trim())).collect::<Vec<_>>()
        });
        found.filter(|file| sources.contains_key(file) && !name.ends_with("/mod")).collect()
    };
    let mut imports: BTreeMap<&String, _> = sources.keys().map(|name| (name, siblings(name))).collect();
    // A file that imports none of the remaining ones is in no circle.
    while let Some(free) = imports
        .iter()
        .find(|(_, files)| files.iter().all(|file| !imports.contains_key(file)))
        .map(|(name, _)| *name)
    {
        imports.remove(free);
    }
    assert!(imports.is_empty(), "these files lead into a circle: {:?}", imports.keys());
}
