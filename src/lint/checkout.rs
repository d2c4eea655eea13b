//! The project's files, as the core may see them: one folder at a time, and never by a walk.

use crate::dictionary::{Expander, Kind, Location, Use, difference, is_one_typo};
use crate::model::Model;
use crate::vocabulary::is_ordinary;
use std::sync::Arc;

/// The names in a folder, in order. A folder's name ends in `/`.
pub type Listing = Arc<[String]>;

pub trait Folders: std::fmt::Debug + Send + Sync {
    /// `folder` is empty for the root, and otherwise ends in `/`. None if it is unreadable or too large.
    fn list(&self, folder: &str) -> Option<Listing>;
}

/// The default has no files that are known.
#[derive(Clone, Debug, Default)]
pub struct Checkout(pub Option<Arc<dyn Folders>>);

/// How much of a path is there.
enum Reach {
    Whole,
    /// The bytes of the folders that exist, and what the last of them holds.
    Part(usize, Listing),
}

impl Checkout {
    pub fn is_same(&self, other: &Self) -> bool {
        let address = |checkout: &Self| checkout.0.as_ref().map(|folders| Arc::as_ptr(folders).cast::<()>());
        address(self) == address(other)
    }

    /// The entries of the folder at `path`.
    pub fn list(&self, path: &str) -> Option<Listing> {
        let folder = path.trim_end_matches('/');
        match folder {
            "" => self.0.as_ref()?.list(""),
            _ => self.0.as_ref().filter(|_| self.has(folder) == Some(true))?.list(&format!("{folder}/")),
        }
    }

    /// None if that cannot be known.
    pub fn has(&self, path: &str) -> Option<bool> {
        self.reach(path).map(|reach| matches!(reach, Reach::Whole))
    }

    /// Whether the folder of a pattern or prefix is here, and lacks the file that `used` stands for.
    pub fn lacks_file(&self, model: &Model<'_>, used: &Use) -> bool {
        if !matches!(used.definition.kind(), Kind::Pattern | Kind::Prefix) {
            return false;
        }
        let Some(folder) = Location::of(&used.definition, model.scope()) else { return false };
        let path = Expander::read_briefly(model.scope(), model.text(), used);
        self.has(&folder.path) == Some(true) && self.has(path.trim_start_matches("./")) == Some(false)
    }

    /// Only listed names are followed, so no path leads out of the project.
    fn reach(&self, path: &str) -> Option<Reach> {
        let mut done = 0;
        for name in path.trim_end_matches('/').split_inclusive('/') {
            let listing = self.0.as_ref()?.list(&path[..done])?;
            let is_listed = |name: &str| listing.binary_search_by(|listed| listed.as_str().cmp(name)).is_ok();
            if !is_listed(name) && (name.ends_with('/') || !is_listed(&format!("{name}/"))) {
                return Some(Reach::Part(done, listing));
            }
            done += name.len();
        }
        Some(Reach::Whole)
    }

    /// The one existing path that is a typo away from a missing one.
    pub fn near_miss(&self, path: &str) -> Option<String> {
        let Reach::Part(done, listing) = self.reach(path)? else { return None };
        let (name, rest) = path[done..].split_at(path[done..].find('/').unwrap_or(path.len() - done));
        let names = listing.iter().map(|listed| listed.strip_suffix('/').unwrap_or(listed));
        let near = names.filter(|listed| {
            listed.len().abs_diff(name.len()) < 3 && is_one_typo(name, listed) && is_slip(name, listed)
        });
        let mut mended = near
            .map(|meant| format!("{}{meant}{rest}", &path[..done]))
            .filter(|path| self.has(path) == Some(true));
        mended.next().filter(|_| mended.next().is_none())
    }
}

/// Files that differ in a number, an extension or a whole word are neighbours, and no typos.
fn is_slip(typed: &str, meant: &str) -> bool {
    let [(stem, extension), (meant_stem, meant_extension)] =
        [typed, meant].map(|name| name.rsplit_once('.').unwrap_or((name, "")));
    let (wrong, right) = difference(typed, meant);
    let is_plural = stem.strip_suffix('s') == Some(meant_stem) || meant_stem.strip_suffix('s') == Some(stem);
    let is_other_word = || stem.split(['_', '-', '.']).all(is_ordinary);
    typed.eq_ignore_ascii_case(meant)
        || (extension == meant_extension
            && !wrong.chars().chain(right.chars()).any(|c| c.is_ascii_digit())
            && meant_stem.len() > if wrong.len() == 2 { 2 } else { 3 }
            && (is_plural || wrong.len() != 1 || right.len() != 1 || !is_other_word()))
}
