//! The current branch as statements of a message.

use super::commit::{ChangedFile, diffstat};
use crate::dictionary::Dictionary;
use crate::economy::shorter_by_length;
use crate::ide::document::Document;
use crate::ide::items::Tip;
use crate::lint::Fix;
use crate::message::Margin;
use crate::model::{AtomKind, Model};
use crate::text::{Edit, Span, apply, code, is_hidden};

#[derive(Debug)]
pub struct BranchFacts {
    pub head: Tip,
    pub base: Tip,
    /// Commits of the base that the head lacks.
    pub behind: usize,
    /// Since the head left the base.
    pub files: Vec<ChangedFile>,
}

impl BranchFacts {
    /// The lines that report the branch, in the aliases that every worktree has.
    pub fn statements(&self, dictionary: &Dictionary) -> Vec<String> {
        let draft = format!("Facts.\n{}\n{}", self.position(dictionary), self.change(dictionary));
        let knows_committed =
            dictionary.versions.as_ref().is_some_and(|versions| versions.committed().is_ok());
        let mut edits = Vec::new();
        if knows_committed {
            edits = shorter_by_length(&Model::new(&draft, Margin::default(), dictionary));
        }
        apply(&draft, edits).lines().skip(1).map(str::to_owned).collect()
    }

    fn position(&self, dictionary: &Dictionary) -> String {
        let mut words = Vec::new();
        if self.head.branch != "HEAD" {
            words.extend(literal(&self.head.branch, dictionary));
        }
        words.push(format!("head={}", self.head.short_id()));
        words.push(match self.behind {
            0 => format!("contains-{}={}", self.base.branch, self.base.short_id()),
            behind => format!("behind={behind}"),
        });
        words.join(" ")
    }

    fn change(&self, dictionary: &Dictionary) -> String {
        let (mut touched, mut new, mut gone) = (Vec::new(), Vec::new(), Vec::new());
        for file in &self.files {
            if file.before == file.after {
                touched.extend(&file.after);
            } else {
                new.extend(&file.after);
                gone.extend(&file.before);
            }
        }
        let (mut groups, mut is_whole) = (Vec::new(), true);
        for (label, paths) in [("", touched), ("new: ", new), ("gone: ", gone)] {
            let names: Vec<String> = paths.iter().filter_map(|path| literal(path, dictionary)).collect();
            is_whole &= names.len() == paths.len();
            if !names.is_empty() {
                groups.push(format!("{label}{}", names.join(", ")));
            }
        }
        let only = if is_whole { " ONLY" } else { ", …" };
        format!("FILES {}{only}; {}", groups.join(", "), diffstat(&self.files))
    }
}

/// `name`, in backticks if it would be read as anything but itself. None if no line can hold it.
fn literal(name: &str, dictionary: &Dictionary) -> Option<String> {
    if name.contains(|c| c == '`' || is_hidden(c)) {
        return None;
    }
    let model = Model::of_phrase(name, dictionary);
    match model.atoms(Span::whole(name))[..] {
        [atom] if atom.kind == AtomKind::Path && atom.span == Span::whole(name) => Some(name.to_owned()),
        _ => Some(format!("`{name}`")),
    }
}

impl Document {
    /// Whether statements can be added to the message at `offset`: it has a first line, and is not sent yet.
    pub fn takes_facts(&self, offset: usize) -> bool {
        self.at(offset, |model, _| Some(is_being_written(model))).unwrap_or(false)
    }

    /// Adds the facts to the end of the message at `offset`, unless it has them.
    pub fn adding_facts(&self, offset: usize, facts: &BranchFacts) -> Option<Fix> {
        self.at(offset, |model, start| {
            let (text, margin) = (model.text(), model.message.margin);
            let mut statements = facts.statements(model.dictionary);
            statements.retain(|statement| !text.contains(statement));
            if statements.is_empty() || !is_being_written(model) {
                return None;
            }
            let last = model.message.lines.last()?.whole;
            let added = margin.continued(text, last, &statements);
            let title = format!("Write the head, base and files of {}", code(&facts.head.branch));
            Some(Fix::new(title, Edit::insert(start + model.message.body.trimmed(text).end, added)))
        })
    }
}

fn is_being_written(model: &Model<'_>) -> bool {
    let message = &model.message;
    message.headline().is_some() && message.envelope.get("at").is_none() && !message.envelope.is_prose()
}
