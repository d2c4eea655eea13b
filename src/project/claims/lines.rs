//! Verdicts on claims that a file has a line, in a commit or in the checkout.

use super::graph::Node;
use super::outcome::Outcome;
use super::repository::{Content, Repository};
use crate::limits::DOCUMENT_BYTES;
use crate::model::{Claim, ClaimKind, Missing, NamedFile, Verdict};
use crate::project::git::GitError;
use crate::project::lookup::file_in_project;
use crate::project::read::read_file;
use crate::text::counted;
use rustc_hash::{FxHashMap, FxHashSet};

/// Files of one name that are read. With more, the claim is unknown.
const MAX_NAMESAKES: usize = 64;

/// What keeps a missing file or line from proving a claim false.
#[derive(Default)]
pub(super) struct Excuses {
    is_partial: bool,
    /// The longer paths that each claimed one is the end of.
    namesakes: FxHashMap<String, Vec<String>>,
}

/// The lengths of files in the checkout, each read once.
pub(super) type Lengths = FxHashMap<String, Option<usize>>;

impl Repository {
    /// Reads each file that a line is claimed of and, where it falls short, what might excuse that.
    pub(super) fn prepare_lines(&mut self, claims: &[&Claim]) -> Result<Excuses, GitError> {
        let mut wanted = Vec::new();
        for claim in claims {
            if let (ClaimKind::Lines { file, first, .. }, Some(commit)) = (&claim.kind, &claim.head) {
                wanted.extend(self.node(&commit.id).map(|node| (node, file.path.as_str(), *first)));
            }
        }
        self.read_contents(wanted.iter().map(|&(node, path, _)| self.object(node, path)).collect())?;
        wanted.retain(|&(node, path, line)| !self.has_line(node, path, line));
        if wanted.is_empty() {
            return Ok(Excuses::default());
        }
        let mut objects = Vec::new();
        for &(node, path, _) in &wanted {
            objects.extend(self.graph.commits[node].parents.iter().map(|&parent| self.object(parent, path)));
            objects.extend(path.rsplit_once('/').map(|(folder, _)| self.object(node, folder)));
        }
        let namesakes = self.namesakes(&wanted.iter().map(|&(_, path, _)| path).collect())?;
        for &(node, path, _) in &wanted {
            let others = namesakes.get(path).into_iter().flatten().take(MAX_NAMESAKES);
            objects.extend(others.map(|other| self.object(node, other)));
        }
        self.read_contents(objects)?;
        Ok(Excuses { is_partial: self.git.is_partial(), namesakes })
    }

    /// The tracked files whose paths end in each of `paths`.
    fn namesakes(&self, paths: &FxHashSet<&str>) -> Result<FxHashMap<String, Vec<String>>, GitError> {
        let tracked = self.git.output(&["ls-files", "-z"], String::new())?;
        let mut namesakes: FxHashMap<String, Vec<String>> = FxHashMap::default();
        for path in String::from_utf8_lossy(&tracked).split('\0') {
            let Some(path) = path.strip_prefix(&self.prefix) else { continue };
            let ends = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
            for end in ends.filter(|end| paths.contains(end)) {
                namesakes.entry(end.to_owned()).or_default().push(path.to_owned());
            }
        }
        Ok(namesakes)
    }

    /// Whether the writer may have meant the file as it was before the commit, or another file of its name.
    fn is_excused(&self, node: Node, path: &str, line: usize, excuses: &Excuses) -> bool {
        let may_have_line = |node: Node, path: &str| match self.content(node, path) {
            Some(Content::Lines(length)) => line <= length + 1,
            Some(Content::Missing) => excuses.is_partial,
            Some(Content::Other) | None => true,
        };
        let mut namesakes = excuses.namesakes.get(path).into_iter().flatten();
        self.graph.is_edge(node)
            || self.graph.commits[node].parents.iter().any(|&parent| may_have_line(parent, path))
            || namesakes.any(|other| may_have_line(node, other))
    }

    fn object(&self, node: Node, path: &str) -> String {
        format!("{}:{}{path}", self.graph.commits[node].id, self.prefix)
    }

    fn content(&self, node: Node, path: &str) -> Option<Content> {
        self.contents.get(&self.object(node, path)).copied()
    }

    fn has_line(&self, node: Node, path: &str, line: usize) -> bool {
        matches!(self.content(node, path), Some(Content::Lines(length)) if line <= length)
    }

    fn read_contents(&mut self, mut objects: Vec<String>) -> Result<(), GitError> {
        objects.retain(|object| !self.contents.contains_key(object) && !object.contains(char::is_control));
        objects.sort_unstable();
        objects.dedup();
        if objects.is_empty() {
            return Ok(());
        }
        let blobs = self.git.blobs(objects.iter().map(String::as_str))?;
        let content = |blob: Option<Vec<u8>>| match blob {
            Some(bytes) => length_of(&bytes).map_or(Content::Other, Content::Lines),
            None => Content::Missing,
        };
        self.contents.extend(objects.into_iter().zip(blobs.into_iter().map(content)));
        Ok(())
    }

    /// False for a name such as `db.local:5432`, which neither looks like a file nor is one.
    pub(super) fn may_be_file(&self, file: &NamedFile, node: Node) -> bool {
        file.is_path || self.content(node, &file.path) != Some(Content::Missing)
    }

    pub(super) fn judge_lines(
        &self,
        file: &NamedFile,
        lines: (usize, usize),
        node: Node,
        excuses: &Excuses,
    ) -> Outcome {
        let (id, path, written) = (self.graph.short(node), file.path.as_str(), &file.written);
        let outcome = match self.content(node, path) {
            Some(Content::Lines(length)) => {
                let evidence = format!("{written} has {} in {id}", counted(length, "line"));
                if lines.0.max(lines.1) <= length {
                    return Outcome::confirmed(evidence);
                }
                // An editor shows one more line, after the last line end.
                if lines.0 <= length + 1 {
                    return Outcome::unknown(evidence);
                }
                Outcome::contradicted(evidence)
            }
            Some(Content::Missing) if !excuses.is_partial => {
                let evidence = format!("{id} has no file {written}");
                // A path in no folder of the commit may be generated, installed or of another repository.
                let folder = path.rsplit_once('/').and_then(|(folder, _)| self.content(node, folder));
                if folder != Some(Content::Other) {
                    return Outcome::unknown(evidence);
                }
                Outcome::contradicted(evidence)
            }
            _ => return Outcome::unknown(format!("git cannot count the lines of {written} in {id}")),
        };
        if self.is_excused(node, path, lines.0, excuses) {
            return Outcome { verdict: Verdict::Unknown, ..outcome };
        }
        outcome
    }

    /// None unless the checkout has the file, and it ends before the line.
    pub(super) fn judge_checkout(&self, claim: &Claim, lengths: &mut Lengths) -> Option<Outcome> {
        let ClaimKind::Lines { file, first, .. } = &claim.kind else { return None };
        let read = || {
            let (text, _) = read_file(&file_in_project(&self.root, &file.path)?, DOCUMENT_BYTES).ok()?;
            length_of(text.as_bytes())
        };
        let length = (*lengths.entry(file.path.clone()).or_insert_with(read))?;
        if *first <= length + 1 {
            return None;
        }
        let evidence = format!("{} has {} in this checkout", file.written, counted(length, "line"));
        Some(Outcome { missing: Some(Missing::Line), ..Outcome::unknown(evidence) })
    }
}

/// None for a folder or a binary file, and for what has no line end and so may be a link.
fn length_of(bytes: &[u8]) -> Option<usize> {
    let count = |end: u8| memchr::memchr_iter(end, bytes).count();
    let ends = count(b'\n').max(count(b'\r'));
    if ends == 0 || bytes.contains(&0) {
        return None;
    }
    Some(ends + usize::from(!matches!(bytes.last(), Some(b'\n' | b'\r'))))
}
