//! The merges that the base's own history records.

use super::repository::Repository;
use crate::limits::LANDING_COMMITS;
use crate::model::Landing;
use crate::project::git::GitError;
use rustc_hash::FxHashMap;

impl Repository {
    /// The merges of these pull requests, in their order.
    pub fn landings(&mut self, numbers: &[u64]) -> Vec<Landing> {
        if numbers.is_empty() {
            return Vec::new();
        }
        self.asking(Self::read_landings);
        numbers.iter().filter_map(|&number| self.landing(number)).cloned().collect()
    }

    pub(super) fn landing(&self, number: u64) -> Option<&Landing> {
        self.landings.as_ref()?.get(&number)
    }

    pub(super) fn read_landings(&mut self) -> Result<(), GitError> {
        if self.landings.is_some() {
            return Ok(());
        }
        let bases = self.branches.iter().filter(|branch| branch.is_base);
        let input = bases.map(|branch| format!("{}\n", branch.tip)).collect();
        let most = format!("--max-count={LANDING_COMMITS}");
        let arguments =
            ["rev-list", "--first-parent", "--format=>%H %ct %s", "--encoding=UTF-8", &most, "--stdin"];
        let output = self.git.output(&arguments, input)?;
        let mut landings = FxHashMap::default();
        for landing in String::from_utf8_lossy(&output).lines().filter_map(parse) {
            landings.entry(landing.number).or_insert(landing);
        }
        self.landings = Some(landings);
        Ok(())
    }
}

fn parse(line: &str) -> Option<Landing> {
    let (commit, rest) = line.strip_prefix('>')?.split_once(' ')?;
    let (seconds, subject) = rest.split_once(' ')?;
    let time = jiff::Timestamp::from_second(seconds.parse().ok()?).ok()?;
    Some(Landing { number: merged_number(subject)?, commit: commit.to_owned(), time })
}

/// The pull request that a subject says was merged.
pub(super) fn merged_number(subject: &str) -> Option<u64> {
    let digits = match subject.strip_prefix("Merge pull request #") {
        Some(rest) => rest.split(' ').next()?,
        None => subject.trim_end().strip_suffix(')')?.rsplit_once("(#")?.1,
    };
    digits.parse().ok()
}

/// Whether a subject has `#number` anywhere.
pub(super) fn mentions(subject: &str, number: u64) -> bool {
    let numbers =
        subject.split('#').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
    numbers.into_iter().any(|digits| digits.parse() == Ok(number))
}
