//! The desk as plain data, which text, HTML and the editors all show. `docs/protocol.md` lists its fields.

use crate::page::Tone;
use crate::state::Place;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub struct Desk {
    /// How much was read, and whether any of it was checked.
    pub summary: String,
    /// Those that have something to say, in the order in which they are read.
    pub sections: Vec<Section>,
}

#[derive(Serialize)]
pub struct Section {
    pub kind: SectionKind,
    pub title: &'static str,
    pub entries: Vec<Entry>,
    /// What a summary has left out.
    #[serde(skip)]
    pub remark: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SectionKind {
    #[serde(rename = "waits")]
    ForOwner,
    Queue,
    Conflicts,
    Agents,
    Cautions,
}

#[derive(Serialize)]
pub struct Entry {
    /// A pull request's number or an agent's name. Other entries have none.
    pub name: String,
    /// A word or two for its state, such as `ready` or `overdue`.
    pub tag: String,
    #[serde(serialize_with = "by_name")]
    pub tone: Tone,
    pub text: String,
    /// What is shown beside the text, such as who said it and when.
    pub note: String,
    #[serde(skip)]
    pub is_new: bool,
    /// The statement that it leads to.
    #[serde(skip)]
    pub place: Option<Place>,
    /// That statement's line in its file.
    pub line: Option<usize>,
    /// The command that merges a pull request that is ready.
    pub command: Option<String>,
    pub details: Vec<Entry>,
}

impl Entry {
    pub fn new(tag: impl Into<String>, tone: Tone, text: impl Into<String>) -> Self {
        Self {
            name: String::new(),
            tag: tag.into(),
            tone,
            text: text.into(),
            note: String::new(),
            is_new: false,
            place: None,
            line: None,
            command: None,
            details: Vec::new(),
        }
    }
}

impl SectionKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::ForOwner => "Waits for you",
            Self::Queue => "Merge queue",
            Self::Conflicts => "Conflicts and false claims",
            Self::Agents => "Agents",
            Self::Cautions => "Bans and warnings",
        }
    }
}

fn by_name<S: Serializer>(tone: &Tone, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(tone.name())
}
