//! Real files: after a folder or a prefix, and as the members of a pattern.

use super::{Item, ItemKind, Menu};
use crate::dictionary::{Expander, Kind, Location, Scope};
use crate::lint::Checkout;

impl Menu<'_> {
    /// Only the folder that the typed text names is listed.
    pub(super) fn add_paths(&mut self, checkout: &Checkout, scope: Scope<'_>) {
        let typed = self.typed;
        let stems = typed.match_indices(['/', '.']).take(8).map(|(end, _)| &typed[..=end]);
        let alias =
            stems.filter_map(|stem| scope.with_key(stem, usize::MAX).find(|found| found.is_value)).last();
        let folder = &typed[..typed.rfind('/').map_or(0, |end| end + 1)];
        let real = match alias {
            Some(pattern) if pattern.kind() == Kind::Pattern => {
                let Some(location) = Location::of(pattern, scope) else { return };
                for name in checkout.list(&location.path).iter().flat_map(|names| names.iter()) {
                    let member =
                        location.member(name.trim_end_matches('/')).filter(|member| !pattern.lists(member));
                    let means = |member: &str| {
                        Expander::read_definition_briefly(scope, pattern, &[member.to_owned()])
                    };
                    if let Some((member, label)) =
                        member.map(|member| (member, format!("{}{member}", pattern.name.key)))
                    {
                        self.add(&label, || Item {
                            is_retired: pattern.is_retired(),
                            ..Item::new(&label, ItemKind::File, &means(member))
                        });
                    }
                }
                return;
            }
            Some(prefix) => {
                Expander::read_definition_briefly(scope, prefix, &[])
                    + folder.strip_prefix(&prefix.name.key).unwrap_or("")
            }
            None if folder.starts_with('/') => return,
            None => folder.to_owned(),
        };
        let is_shown =
            |name: &&String| !name.contains(' ') && (!name.starts_with('.') || typed.len() > folder.len());
        let names = checkout.list(&real).filter(|_| real.is_empty() || real.ends_with('/'));
        for name in names.iter().flat_map(|names| names.iter()).filter(is_shown) {
            self.add_plain(&format!("{folder}{name}"), ItemKind::File, &format!("{real}{name}"));
        }
    }
}
