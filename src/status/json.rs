//! The status as JSON. `docs/status.md` lists its fields.

use super::Status;
use super::command::merge_command;
use super::focus::Focus;
use crate::state::{Agent, Claim, Conflict, File, Item, Place, PullRequest, Queued, Timing};
use crate::text::Streamed;
use rustc_hash::FxHashMap;
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

impl Status<'_> {
    fn place_json(&self, place: Place) -> Value {
        let (record, sent, statement) =
            (&self.records[place.message], &self.state.messages[place.message], self.at(place));
        json!({
            "path": (self.path_label)(&record.source.path),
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
        if item.settled.is_none() {
            object["due"] = (item.timing != Timing::Waiting).into();
            object["overdue"] = self.is_overdue(item).into();
        }
        if let Some(candidate) = item.candidate {
            object["candidate"] = self.place_json(candidate);
        }
        if let Some(settled) = item.settled {
            object["by"] = self.place_json(settled.by);
            object["rule"] = settled.rule.name().into();
            object["certain"] = settled.is_certain.into();
        }
        marked(object, !self.sentence(item.place).private_names.is_empty())
    }

    fn agent_json(&self, agent: &Agent) -> Value {
        let last_heard = agent.last_heard.and_then(|message| self.records[message].at);
        json!({
            "name": agent.party.name(),
            "task": agent.task.map(|task| &self.at(task).text),
            "pull_requests": agent.pull_requests,
            "last_heard": last_heard.map(|at| at.to_string()),
        })
    }

    fn pull_request_json(&self, pull: &PullRequest, queued: Option<&Queued>) -> Value {
        let reasons = queued.into_iter().flat_map(|queued| &queued.reasons).map(|reason| {
            let mut object = self.place_json(reason.place);
            object["message"] = reason.message.as_str().into();
            object
        });
        json!({
            "number": pull.number,
            "state": pull.state().name(),
            "head": pull.head,
            "ci": pull.ci().map(|state| state.name()),
            "merge_state": pull.merge_state().map(|state| state.name()),
            "branch": pull.in_git.as_ref().and_then(|head| head.branch.as_ref()),
            "head_is_tip": pull.in_git.as_ref().and_then(|head| head.branch.as_ref().map(|_| head.is_tip)),
            "contains_base": pull.in_git.as_ref().and_then(|head| head.contains_base),
            "readiness": queued.map(|queued| queued.readiness().name()),
            "reasons": reasons.collect::<Value>(),
            "command": queued.and_then(|queued| merge_command(self.dictionary, queued.number)),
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

/// The part of a status that is in focus.
pub struct Json<'s, 'r> {
    status: &'s Status<'r>,
    focus: &'s Focus,
}

impl<'r> Status<'r> {
    pub fn json<'s>(&'s self, focus: &'s Focus) -> Json<'s, 'r> {
        Json { status: self, focus }
    }
}

impl Json<'_, '_> {
    fn item(&self, item: &Item) -> Value {
        let mut object = self.status.item_json(item);
        if self.focus.since.is_some() {
            object["new"] = (self.status.records[item.place.message].at >= self.focus.since).into();
        }
        object
    }
}

impl Serialize for Json<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { status, focus } = self;
        let mut object = serializer.serialize_map(None)?;
        let state = &status.state;
        let queue: FxHashMap<u64, &Queued> =
            status.queue.iter().map(|queued| (queued.number, queued)).collect();
        let conflicts = state.conflicts.iter().filter(|conflict| focus.takes_conflict(conflict, state));
        let items = state.items.iter().filter(|item| focus.takes(&item.owed_by));
        let open = items.clone().filter(|item| item.settled.is_none());
        let settled = items.filter(|item| item.settled.is_some());
        let pulls = state.pull_requests.iter().filter(|pull| focus.takes(&pull.author));
        let pulls = pulls.map(|pull| status.pull_request_json(pull, queue.get(&pull.number).copied()));
        let agents = state.agents.iter().filter(|agent| focus.takes(&agent.party));
        let files = state.files.iter().filter(|file| file.claims.iter().any(|claim| focus.takes(&claim.who)));
        object.serialize_entry("messages", &status.message_count())?;
        object
            .serialize_entry("conflicts", &Streamed::new(conflicts.map(|one| status.conflict_json(one))))?;
        object.serialize_entry("open", &Streamed::new(open.map(|item| self.item(item))))?;
        object.serialize_entry("settled", &Streamed::new(settled.map(|item| self.item(item))))?;
        object.serialize_entry("pull_requests", &Streamed::new(pulls))?;
        object.serialize_entry("agents", &Streamed::new(agents.map(|one| status.agent_json(one))))?;
        object.serialize_entry("files", &Streamed::new(files.map(|one| status.file_json(one))))?;
        object.end()
    }
}
