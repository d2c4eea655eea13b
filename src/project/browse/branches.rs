//! The branches, the current one's facts, and the forge.

use super::session::Browser;
use crate::dictionary::Dictionary;
use crate::ide::{BranchFacts, Forge, Refs, Tip};
use crate::project::refs::base_name;
use rustc_hash::FxHashSet;

const USUAL_REMOTE: &str = "origin";

impl Browser {
    pub fn refs(&self, dictionary: &Dictionary) -> Refs {
        let branches = self.tips(&[]).unwrap_or_default().into_iter().map(|(_, tip)| tip).collect();
        Refs { head: self.head(), base: self.base(dictionary), branches }
    }

    /// None without a base, and where the branch changes nothing.
    pub fn branch_facts(&self, dictionary: &Dictionary) -> Option<BranchFacts> {
        let (head, base) = (self.head()?, self.base(dictionary)?);
        let fork = self.text(&["merge-base", &base.id, &head.id])?;
        let mut files = self.changed_files(fork.trim(), &head.id).filter(|files| !files.is_empty())?;
        let paths = files.iter_mut().flat_map(|file| file.before.iter_mut().chain(&mut file.after));
        for path in paths {
            if let Some(inside) = path.strip_prefix(self.prefix()) {
                *path = inside.to_owned();
            }
        }
        let behind =
            self.text(&["rev-list", "--count", &base.id, "--not", &head.id, "--"])?.trim().parse().ok()?;
        Some(BranchFacts { head, base, behind, files })
    }

    /// That of the usual remote, or of the only one.
    pub fn forge(&self) -> Option<Forge> {
        let names = self.text(&["remote"])?;
        let name = match names.lines().collect::<Vec<_>>()[..] {
            [only] => only,
            _ => USUAL_REMOTE,
        };
        Forge::of(self.text(&["remote", "get-url", "--", name])?.trim())
    }

    /// The branches that pass `filter`, each with its full name. Local ones come first, and then the newest. A
    /// remote's is left out where another of that name is listed.
    pub(super) fn tips(&self, filter: &[&str]) -> Option<Vec<(String, Tip)>> {
        let format = "--format=%(refname)%00%(symref)%00%(objectname)%00%(subject)";
        let command = ["for-each-ref", "--sort=-committerdate", format];
        let listing = self.text(&[&command, filter, &["refs/heads", "refs/remotes"]].concat())?;
        let mut tips: Vec<(String, Tip)> = listing.lines().filter_map(listed_tip).collect();
        tips.sort_by_key(|(full_name, tip)| *full_name != tip.branch);
        let mut seen = FxHashSet::default();
        tips.retain(|(_, tip)| seen.insert(tip.branch.clone()));
        Some(tips)
    }

    fn head(&self) -> Option<Tip> {
        let reference = self.text(&["symbolic-ref", "--quiet", "HEAD"]).unwrap_or_default();
        self.tip(reference.trim().strip_prefix("refs/heads/").unwrap_or("HEAD"), "HEAD")
    }

    /// The remote's copy, unless the local one is ahead of it. None if several names could be the base.
    fn base(&self, dictionary: &Dictionary) -> Option<Tip> {
        let copies = self.base_branches(base_name(dictionary))?;
        if copies.iter().any(|copy| copy.name != copies[0].name) {
            return None;
        }
        let local = copies.iter().find(|copy| copy.remote.is_none());
        let remotes = copies.iter().filter(|copy| copy.remote.is_some());
        let remote = remotes.min_by_key(|copy| copy.remote.as_deref() != Some(USUAL_REMOTE));
        let latest = match (local, remote) {
            (Some(local), Some(remote)) if !self.is_ancestor(&remote.tip, &local.tip) => remote,
            _ => local.or(remote)?,
        };
        self.tip(&latest.name, &latest.tip)
    }

    fn is_ancestor(&self, older: &str, newer: &str) -> bool {
        self.ask(&["merge-base", "--is-ancestor", older, newer]).is_some()
    }

    fn tip(&self, branch: &str, revision: &str) -> Option<Tip> {
        let listing = self.text(&["rev-list", "-1", "--encoding=UTF-8", "--format=%s", revision, "--"])?;
        let (id, subject) = listing.strip_prefix("commit ")?.split_once('\n')?;
        Some(Tip { branch: branch.to_owned(), id: id.to_owned(), subject: subject.trim().to_owned() })
    }
}

/// None for a ref that only points to another, as `origin/HEAD` does.
fn listed_tip(line: &str) -> Option<(String, Tip)> {
    let [reference, "", id, subject] = line.split('\0').collect::<Vec<_>>()[..] else { return None };
    let (full_name, branch) = match reference.strip_prefix("refs/remotes/") {
        Some(full_name) => (full_name, full_name.split_once('/')?.1),
        None => reference.strip_prefix("refs/heads/").map(|name| (name, name))?,
    };
    Some((
        full_name.to_owned(),
        Tip { branch: branch.to_owned(), id: id.to_owned(), subject: subject.to_owned() },
    ))
}
