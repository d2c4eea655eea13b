//! A rule's steps in English, with the one that an exception names marked.

use super::writer::Writer;
use crate::dictionary::{Definition, Expander, Period, Use};
use crate::model::{Citation, Phrase};
use crate::text::{cut, is_space};
use crate::vocabulary::{READY_RULE, base_form, word_class};
use rustc_hash::FxHashSet;
use std::sync::Arc;

#[derive(Debug)]
pub struct CitedRule {
    /// `R.freeze, in force until 2031-01-04`.
    pub title: String,
    pub steps: Vec<String>,
}

impl CitedRule {
    /// The words before its steps.
    pub fn lead(&self) -> String {
        format!("Rule {}{} says:", self.title, if self.title.contains(',') { "," } else { "" })
    }
}

impl Writer<'_> {
    /// Each rule once, and on a page only once in all. Off a page, the steps that name a further pull request follow.
    pub fn rules(&self, citations: &[Citation<'_>]) -> Vec<CitedRule> {
        let (mut seen, mut rules) = (FxHashSet::default(), Vec::new());
        for citation in citations.iter().filter(|citation| !citation.rule.definition.is_withheld()) {
            let rule = &citation.rule.definition;
            if let Some(glossary) = self.glossary {
                if glossary.insert(&rule.identity()) {
                    rules.push(self.rule_on_page(citation.rule));
                }
                continue;
            }
            let is_whole = seen.insert(rule.identity()) || citation.exception.is_some();
            rules.extend(is_whole.then(|| self.rule(citation)));
            for (index, &number) in citation.rule.arguments.iter().enumerate() {
                let number = self.model.written(number);
                let is_unsaid =
                    seen.insert(format!("{} {number}", rule.identity())) && !(is_whole && index == 0);
                if is_unsaid && !self.model.budget.is_spent() {
                    rules.extend(self.steps_for(rule, number));
                }
            }
        }
        rules
    }

    /// Later citations rely on these steps too, so they mark no exception, and say which pull request they name.
    fn rule_on_page(&self, cited: &Use) -> CitedRule {
        let number = cited.arguments.first().map(|&number| self.model.written(number));
        let mut rule = self.rule_for(&cited.definition, number);
        if let Some(number) = number.filter(|number| self.steps_for(&cited.definition, number).is_some()) {
            rule.title = format!("{}, for #{number}", rule.title);
        }
        rule
    }

    /// The steps that name the pull request, for a rule that has been given already.
    fn steps_for(&self, definition: &Arc<Definition>, number: &str) -> Option<CitedRule> {
        let read = |number| Expander::read_steps(self.model.scope(), definition, number);
        let changed = read(Some(number)).into_iter().zip(read(None)).filter(|(own, general)| own != general);
        let steps: Vec<_> = changed.map(|(step, _)| self.inside(definition, &step)).collect();
        let title = format!("{}, as above but for #{number}", definition.name.written);
        (!steps.is_empty()).then_some(CitedRule { title, steps })
    }

    pub fn rule(&self, citation: &Citation<'_>) -> CitedRule {
        let definition = &citation.rule.definition;
        let mut rule = self
            .rule_for(definition, citation.rule.arguments.first().map(|&number| self.model.written(number)));
        if let Some((index, mark)) = citation
            .exception
            .and_then(|exception| self.excepted_step(definition, rule.steps.len(), exception))
        {
            rule.steps[index] = format!("{} — {mark}", rule.steps[index]);
        }
        rule
    }

    /// `number` is that of the pull request that the rule is applied to.
    pub fn rule_for(&self, definition: &Arc<Definition>, number: Option<&str>) -> CitedRule {
        let steps = Expander::read_steps(self.model.scope(), definition, number);
        // A period with times or remarks stays in the first step.
        let is_unsaid = |period: &Period| {
            let day = period.until.or(period.from).map(|day| day.to_string());
            !day.zip(steps.first()).is_some_and(|(day, step)| step.contains(&day))
        };
        let period = definition.period.filter(is_unsaid);
        let period = period.map_or(String::new(), |period| format!(", in force {period}"));
        let steps = steps.iter().map(|step| self.inside(definition, step)).collect();
        CitedRule { title: format!("{}{period}", definition.name.written), steps }
    }

    /// The one step that the exception drops, and what to say of it.
    fn excepted_step(
        &self,
        definition: &Definition,
        count: usize,
        exception: Phrase,
    ) -> Option<(usize, &'static str)> {
        let written = cut(self.model.written(exception), 400);
        // What is in brackets gives the reason.
        let named = content_words(written.split(" (").next().unwrap_or(&written));
        let steps = definition
            .steps
            .iter()
            .take(count)
            .map(|step| content_words(&cut(step.of(&definition.expansion), 400)));
        let mut ranked: Vec<_> = steps
            .enumerate()
            .map(|(index, words)| (words.intersection(&named).count(), words.len(), index))
            .collect();
        ranked.sort_unstable();
        let (shared, length, index) = ranked.pop().filter(|&(shared, ..)| shared > 0)?;
        if ranked.last().is_some_and(|&(second, ..)| second >= shared) {
            return None;
        }
        let drops = shared == named.len()
            || written
                .split(is_space)
                .any(|word| matches!(word, "no" | "not" | "skip" | "skipped" | "without"));
        // Any other exception changes a step in a way that only its own words can say.
        let opening = definition.steps[index].of(&definition.expansion).split(' ').next().unwrap_or("");
        (drops && (shared * 2 >= length || named == content_words(opening)))
            .then_some((index, if definition.name.key == READY_RULE { "not met" } else { "left out" }))
    }
}

fn content_words(text: &str) -> FxHashSet<String> {
    let words = text
        .split(|c: char| !c.is_alphanumeric() && c != '.')
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase);
    words
        .filter(|word| word_class(word).is_none() && word != "skip")
        .map(|word| base_form(&word).unwrap_or(word))
        .collect()
}
