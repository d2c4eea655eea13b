//! The command by which the owner merges, as the dictionary's `R.ready` gives it.

use crate::dictionary::{Definition, Dictionary, Expander, Kind};
use crate::vocabulary::READY_RULE;
use std::sync::Arc;

/// None unless the rule has code, or a command's alias, that takes the pull request's number.
pub fn merge_command(dictionary: &Dictionary, number: u64) -> Option<String> {
    let (scope, arguments) = (dictionary.scope(), [number.to_string()]);
    let rule = Expander::read_definition(scope, scope.rule(READY_RULE, 0)?, &arguments);
    let takes_number =
        |used: &&Arc<Definition>| used.kind() == Kind::Command && used.has_places && used.is_value;
    if let Some(command) = rule.via.iter().rfind(takes_number).filter(|command| !command.is_withheld()) {
        return Some(
            Expander::read_definition_briefly(scope, command, &arguments).trim_matches('`').to_owned(),
        );
    }
    let has_number =
        |code: &&str| code.split(|c: char| !c.is_ascii_digit()).any(|digits| digits == arguments[0]);
    rule.means.split('`').skip(1).step_by(2).filter(has_number).last().map(str::to_owned)
}
