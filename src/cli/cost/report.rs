//! What `cost` prints.

use crate::economy::{Agent, CostModel, Metered, Policy, SPEC_TOKENS, TOKENIZER, Team, Traffic};
use crate::text::{counted, cut, grouped, visible};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

const MAX_NAME_LENGTH: usize = 28;

/// Where the size of the load comes from.
pub enum Origin {
    Given,
    Counted {
        dictionaries: usize,
    },
    /// Without a source, the transcripts name it.
    Arm {
        arm: String,
        source: Option<&'static str>,
    },
}

impl Origin {
    pub fn is_off(&self) -> bool {
        matches!(self, Self::Arm { arm, .. } if arm == "off")
    }
}

pub struct CostReport<'a> {
    model: &'a CostModel,
    origin: Origin,
    saving: Option<f64>,
    turns: Option<u32>,
    agents: &'a [(String, Metered)],
    team: Team<'a>,
    policies: Vec<Policy>,
    /// Whether the team comes from transcripts.
    is_metered: bool,
}

fn whole(amount: f64) -> i64 {
    amount.round() as i64
}

fn shown(amount: f64) -> String {
    grouped(whole(amount))
}

fn saved_by(agent: &Agent) -> f64 {
    agent.saving.sent * agent.messages.sent + agent.saving.received * agent.messages.received
}

impl<'a> CostReport<'a> {
    pub fn new(
        model: &'a CostModel,
        origin: Origin,
        saving: Option<f64>,
        turns: Option<u32>,
        agents: &'a [(String, Metered)],
        policies: Vec<Policy>,
        is_metered: bool,
    ) -> Self {
        let team = Team::new(model, &agents.iter().map(|(_, metered)| &metered.agent).collect::<Vec<_>>());
        Self { model, origin, saving, turns, agents, team, policies, is_metered }
    }

    /// For a session that sends all of its messages, and for one that receives them all.
    fn break_even(&self, calls: u32) -> [Option<u64>; 2] {
        let saving = Traffic::both(self.saving.unwrap_or_default());
        [(1.0, 0.0), (0.0, 1.0)].map(|(sent, received)| {
            self.model.break_even(&Agent { calls, messages: Traffic { sent, received }, saving, first: None })
        })
    }

    fn bill(&self) -> f64 {
        self.agents.iter().map(|(_, metered)| metered.bill).sum()
    }

    fn is_unused(&self, policy: Policy) -> bool {
        policy == Policy::HubOnly && !self.team.members.iter().any(|member| member.is_hub)
    }

    /// Of those under which someone loads brevity, the first with the highest net.
    fn best_policy(&self) -> Policy {
        let used = self.policies.iter().filter(|&&policy| !self.is_unused(policy));
        let ranked = used.rev().max_by_key(|&&policy| whole(self.team.net(policy)));
        ranked.copied().unwrap_or(Policy::Always)
    }

    fn by_policy<T: Into<Value>>(&self, value: impl Fn(Policy) -> T) -> Value {
        self.policies.iter().map(|&policy| (policy.name(), value(policy))).collect()
    }

    pub fn json(&self) -> Value {
        let (arm, tokenizer) = match &self.origin {
            Origin::Given => (None, None),
            Origin::Counted { .. } => (Some("brevity"), Some(TOKENIZER)),
            Origin::Arm { arm, .. } => (Some(arm.as_str()), None),
        };
        let mut report = json!({"load_tokens": whole(self.model.load), "tokenizer": tokenizer, "arm": arm});
        if let Some([sent, received]) = self.turns.map(|turns| self.break_even(turns)) {
            report["break_even"] = json!({"all_sent": sent, "all_received": received});
        }
        if self.agents.is_empty() {
            return report;
        }
        report["policies"] = self.by_policy(|policy| whole(self.team.net(policy)));
        report["largest_card"] = json!(self.team.largest_card());
        let rows = self.agents.iter().zip(&self.team.members).map(|((name, metered), member)| {
            let mut row = json!({
                "name": name,
                "turns": metered.agent.calls,
                "sent": whole(metered.all_messages.sent),
                "received": whole(metered.all_messages.received),
                "saved": whole(saved_by(&metered.agent)),
                "break_even": self.model.break_even(&metered.agent),
                "hub": member.is_hub,
                "policies": self.by_policy(|policy| whole(member.net(policy))),
            });
            if self.is_metered {
                row["counted"] = json!(whole(metered.agent.messages.total()));
                row["bill"] = json!(whole(metered.bill));
            }
            row
        });
        report["agents"] = rows.collect();
        if self.is_metered {
            report["bill"] = json!(whole(self.bill()));
            report["share_of_bill"] = self.by_policy(|policy| self.share_of_bill(policy));
        }
        report
    }

    fn share_of_bill(&self, policy: Policy) -> Option<f64> {
        Some(self.bill()).filter(|&bill| bill > 0.0).map(|bill| self.team.net(policy) / bill)
    }

    pub fn text(&self) -> String {
        let mut parts = vec![self.premises()];
        parts.extend(self.turns.map(|turns| match self.break_even(turns) {
            [Some(sent), Some(received)] => format!(
                "A session of {turns} calls breaks even at {sent} messages if it sends them all, or {received} if it \
                receives them all.\nWith fewer, loading brevity does not pay."
            ),
            [Some(sent), None] => format!("A session of {turns} calls breaks even at {sent} messages sent. Those that it receives gain nothing."),
            [None, Some(received)] => format!("A session of {turns} calls breaks even at {received} messages received. Those that it sends gain nothing."),
            [None, None] => "Loading brevity does not pay: no number of messages breaks even.".to_owned(),
        }));
        if !self.agents.is_empty() {
            parts.extend([self.agent_rows(), self.policy_rows(), self.answer()]);
        }
        parts.join("\n\n")
    }

    fn premises(&self) -> String {
        let origin = match &self.origin {
            Origin::Given => "as given".to_owned(),
            Origin::Counted { dictionaries } => format!(
                "{} of specification and {} of dictionaries, by {TOKENIZER}",
                grouped(SPEC_TOKENS as i64),
                grouped(*dictionaries as i64)
            ),
            Origin::Arm { arm, source: Some(source) } => format!("`{source}` chooses the arm `{arm}`"),
            Origin::Arm { arm, source: None } => format!("the transcripts name the arm `{arm}`"),
        };
        let saving = match self.saving {
            Some(saving) => format!(", and each message saves {saving}."),
            None if matches!(self.origin, Origin::Arm { source: None, .. }) => {
                ".\nWhat a message saves is estimated from its length and its arm.".to_owned()
            }
            None => ".\nWhat a message in brevity saves is estimated from its length. Prose saves nothing."
                .to_owned(),
        };
        let unbilled = if self.is_metered && self.bill() == 0.0 {
            "\nThe transcripts record no usage, so the bill is not known."
        } else {
            ""
        };
        format!("Each agent loads {} tokens ({origin}){saving}{unbilled}", shown(self.model.load))
    }

    fn agent_rows(&self) -> String {
        let policy = self.best_policy();
        let is_estimated = self.saving.is_none();
        let headings = [
            ("agent", true),
            ("calls", true),
            ("sent", true),
            ("received", true),
            ("in brevity", is_estimated),
            ("saved", true),
            ("bill", self.bill() > 0.0),
            ("net", true),
            ("", true),
        ];
        let rows = self.agents.iter().zip(&self.team.members).map(|((name, metered), member)| {
            [
                cut(&visible(name).replace(['\n', '\r', '\t'], " "), MAX_NAME_LENGTH).into_owned(),
                grouped(metered.agent.calls.into()),
                shown(metered.all_messages.sent),
                shown(metered.all_messages.received),
                shown(metered.agent.messages.total()),
                shown(saved_by(&metered.agent)),
                shown(metered.bill),
                shown(member.net(policy)),
                if member.is_hub { "hub" } else { "" }.to_owned(),
            ]
        });
        let wanted = |cells: [String; 9]| {
            cells
                .into_iter()
                .zip(headings)
                .filter(|(_, (_, is_shown))| *is_shown)
                .map(|(cell, _)| cell)
                .collect()
        };
        let all = [headings.map(|(heading, _)| heading.to_owned())].into_iter().chain(rows);
        format!(
            "Each agent, with the tokens that its messages save and its net under `{}`.\n\
            A hub's own messages pay for its load.\n{}",
            policy.name(),
            columns(&all.map(wanted).collect::<Vec<_>>())
        )
    }

    fn policy_rows(&self) -> String {
        let row = |&policy: &Policy| {
            let share = self.share_of_bill(policy).map(|share| format!("{:.2}%", share * 100.0));
            let figures = [policy.name().to_owned(), shown(self.team.net(policy))].into_iter().chain(share);
            let meaning = if self.is_unused(policy) {
                "nobody loads it, since no agent is a hub"
            } else {
                policy.meaning()
            };
            figures.chain([meaning.to_owned()]).collect()
        };
        let bill = Some(self.bill()).filter(|&bill| bill > 0.0);
        let share = bill.map(|bill| format!(" and as a share of its bill of {}", shown(bill)));
        let card = self.team.largest_card().map(|tokens| {
            format!(
                "\nUnder `hub-reader`, a card of up to {} keeps it ahead.",
                counted(tokens as usize, "token")
            )
        });
        format!(
            "The team's net, in input-token equivalents{}:\n{}{}",
            share.unwrap_or_default(),
            columns(&self.policies.iter().map(row).collect::<Vec<_>>()),
            card.unwrap_or_default()
        )
    }

    fn answer(&self) -> String {
        let policy = self.best_policy();
        let saves_nothing = self.agents.iter().all(|(_, metered)| metered.agent.messages.total() == 0.0);
        if self.origin.is_off() {
            "No: brevity is off here, so it saves nothing; `--load-tokens` shows what loading it would do."
                .to_owned()
        } else if whole(self.team.net(policy)) > 0 {
            let share =
                self.share_of_bill(policy).map(|share| format!(", by {:.2}% of the bill", share * 100.0));
            let (name, share) = (policy.name(), share.unwrap_or_default());
            format!("Yes: loading brevity pays for this team, and most with `{name}`{share}.")
        } else if self.team.largest_card().is_some() {
            "No: loading brevity does not pay for this team, unless the others read it from a card as small as that (`--reader-tokens`).".to_owned()
        } else if saves_nothing && self.saving.is_none() {
            "No: this team wrote no brevity, so loading it does not pay; `--saving` shows what writing it would do."
                .to_owned()
        } else {
            "No: loading brevity does not pay for this team, however it is loaded.".to_owned()
        }
    }
}

/// Rows of a name, figures that are aligned to the right, and a remark.
fn columns(rows: &[Vec<String>]) -> String {
    let count = rows.first().map_or(0, Vec::len);
    let widths: Vec<usize> =
        (0..count).map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0)).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if column == 0 || column + 1 == count {
                format!("  {cell}{padding}")
            } else {
                format!("  {padding}{cell}")
            }
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
