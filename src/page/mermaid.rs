//! A graph in Mermaid's syntax, in which users' text is never syntax.

use crate::text::visible;
use rustc_hash::FxHashMap;

pub(super) fn flowchart(edges: &[[String; 3]]) -> String {
    let mut ids: FxHashMap<String, usize> = FxHashMap::default();
    let mut node = |name: &str| {
        let next = ids.len();
        match *ids.entry(name.to_owned()).or_insert(next) {
            id if id == next => format!("n{id}[\"{}\"]", label(name)),
            id => format!("n{id}"),
        }
    };
    let line =
        |[from, text, to]: &[String; 3]| format!("\n  {} -->|\"{}\"| {}", node(from), label(text), node(to));
    edges.iter().map(line).fold("flowchart LR".to_owned(), |chart, line| chart + &line)
}

/// Mermaid reads `#35;` as the character with that code.
fn label(text: &str) -> String {
    let spell = |c: char| match c.is_alphanumeric() || " .,/".contains(c) {
        true => c.to_string(),
        false => format!("#{};", u32::from(c)),
    };
    visible(text).chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn users_text_is_never_syntax() {
        let edge = ["#5", "a|b", "\"]`<i>%%"].map(str::to_owned);
        assert_eq!(
            super::flowchart(&[edge]),
            "flowchart LR\n  n0[\"#35;5\"] -->|\"a#124;b\"| n1[\"#34;#93;#96;#60;i#62;#37;#37;\"]"
        );
    }
}
