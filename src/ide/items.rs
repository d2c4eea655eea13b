//! The things that an editor lists for a whole document.

use crate::dictionary::Kind;
use crate::model::RefKind;
use crate::text::{SHORT_ID_LENGTH, Span};

/// A message, or a definition.
#[derive(Clone, Debug)]
pub struct Heading {
    pub name: String,
    pub detail: String,
    /// None for a message.
    pub kind: Option<Kind>,
    pub span: Span,
    pub name_span: Span,
    pub children: Vec<Heading>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occurrence {
    Declaration,
    Use,
    /// A `READY`, which cites a rule without naming it.
    Citation,
}

/// Text that may name a file. Whether it does is for the disk to say.
#[derive(Clone, Debug)]
pub struct PathMention {
    /// With its line numbers.
    pub span: Span,
    pub path: String,
    /// Line and column, counted from 1.
    pub position: Option<(u32, u32)>,
    pub is_aliased: bool,
    /// The commit that the message states its lines in.
    pub commit: Option<String>,
}

/// Something that has a page on a forge.
#[derive(Clone, Debug)]
pub enum Pointer {
    Number(RefKind, u64),
    /// Outside a slot, only git can tell a commit from any other id.
    Commit {
        id: String,
        is_in_slot: bool,
    },
}

impl Pointer {
    pub fn commit(&self) -> Option<&str> {
        match self {
            Self::Commit { id, .. } => Some(id),
            Self::Number(..) => None,
        }
    }
}

/// A branch and its last commit.
#[derive(Clone, Debug)]
pub struct Tip {
    /// `HEAD` if no branch is checked out.
    pub branch: String,
    pub id: String,
    pub subject: String,
}

/// The default is that of no repository.
#[derive(Debug, Default)]
pub struct Refs {
    pub head: Option<Tip>,
    /// Under its name without the remote's.
    pub base: Option<Tip>,
    /// Newest first.
    pub branches: Vec<Tip>,
}

impl Tip {
    pub fn short_id(&self) -> &str {
        self.id.get(..SHORT_ID_LENGTH).unwrap_or(&self.id)
    }
}
