//! The status as JSON. `docs/status.md` lists its fields.

use super::Status;
use crate::state::{Claim, Conflict, File, Item, Place, PullRequest};
use crate::text::Streamed;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

impl Status<'_> {
    fn place_json(&self, place: Place) -> Value {
        let (record, sent, statement) =
            (&self.records[place.message], &self.state.messages[place.message], self.at(place));
        json!({
            "path": (self.shown)(&record.source.path),
            "line": statement.line,
            "at": record.at.map(|at| at.to_string()),
            "from": sent.from.name(),
            "to": sent.to.name(),
            "text": statement.text,
        })
    }

    pub fn item_json(&self, item: &Item) -> Value {
        let mut object = self.place_json(item.place);
        object["kind"] = item.kind.name().into();
        object["owed_by"] = item.owed_by.name().into();
        object["plain"] = self.plain(item).into();
        object["for_owner"] = item.for_owner.into();
        if let Some(candidate) = item.candidate {
            object["candidate"] = self.place_json(candidate);
        }
        if let Some(settled) = item.settled {
            object["by"] = self.place_json(settled.by);
            object["rule"] = settled.rule.name().into();
            object["certain"] = settled.is_certain.into();
        }
        marked(object, self.private_names(item).next().is_some())
    }

    fn pull_request_json(&self, pull: &PullRequest) -> Value {
        json!({
            "number": pull.number,
            "state": pull.state().name(),
            "head": pull.head,
            "ci": pull.ci().map(|state| state.name()),
            "merge_state": pull.merge_state().map(|state| state.name()),
            "branch": pull.in_git.as_ref().and_then(|head| head.branch.as_ref()),
            "head_is_tip": pull.in_git.as_ref().and_then(|head| head.branch.as_ref().map(|_| head.is_tip)),
            "contains_base": pull.in_git.as_ref().and_then(|head| head.contains_base),
            "summary": pull.summary(),
            "reported": self.place_json(pull.place),
        })
    }

    fn file_json(&self, file: &File) -> Value {
        let claim = |claim: &Claim| {
            let mut object = self.place_json(claim.place);
            object["who"] = claim.who.name().into();
            object["only"] = claim.is_exclusive.into();
            object["owns"] = claim.is_ownership.into();
            object
        };
        let is_private =
            file.claims.iter().any(|claim| self.private_paths.in_claim(&file.path, claim).is_some());
        marked(
            json!({"path": file.path, "claims": file.claims.iter().map(claim).collect::<Value>()}),
            is_private,
        )
    }

    fn conflict_json(&self, conflict: &Conflict) -> Value {
        let statements: Value = conflict.places.iter().map(|&place| self.place_json(place)).collect();
        let object =
            json!({"kind": conflict.kind.name(), "message": conflict.message, "statements": statements});
        marked(object, self.private_paths.in_conflict(conflict).is_some())
    }
}

fn marked(mut object: Value, is_private: bool) -> Value {
    if is_private {
        object["private"] = true.into();
    }
    object
}

impl Serialize for Status<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (state, mut object) = (&self.state, serializer.serialize_map(None)?);
        let settled = state.items.iter().filter(|item| item.settled.is_some());
        object.serialize_entry("messages", &self.message_count())?;
        object.serialize_entry(
            "conflicts",
            &Streamed::new(state.conflicts.iter().map(|one| self.conflict_json(one))),
        )?;
        object.serialize_entry("open", &Streamed::new(self.open().map(|item| self.item_json(item))))?;
        object.serialize_entry("settled", &Streamed::new(settled.map(|item| self.item_json(item))))?;
        object.serialize_entry(
            "pull_requests",
            &Streamed::new(state.pull_requests.iter().map(|one| self.pull_request_json(one))),
        )?;
        object.serialize_entry("files", &Streamed::new(state.files.iter().map(|one| self.file_json(one))))?;
        object.end()
    }
}
