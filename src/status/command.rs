//! The command by which the owner merges, as the dictionary's `R.ready` gives it.

use crate::dictionary::{Dictionary, Expander};
use crate::vocabulary::READY_RULE;

/// None unless the rule has code that takes the pull request's number.
pub fn merge_command(dictionary: &Dictionary, number: u64) -> Option<String> {
    let scope = dictionary.scope();
    let (rule, number) = (scope.rule(READY_RULE, 0)?, number.to_string());
    let [own, general] =
        [Some(number.as_str()), None].map(|number| Expander::read_steps(scope, rule, number));
    let changed = own.iter().zip(&general).filter(|(own, general)| own != general);
    let code = changed.flat_map(|(step, _)| step.split('`').skip(1).step_by(2));
    code.filter(|code| code.contains(&number)).last().map(str::to_owned)
}
