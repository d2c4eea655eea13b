//! What was worked out for each message of a series, kept for as long as its text stays the same.

use super::Margin;
use std::ops::Range;

#[derive(Debug)]
pub struct PerMessage<T> {
    texts: Vec<(Box<str>, Margin)>,
    values: Vec<T>,
}

/// The messages between those at the start and at the end that are as they were.
pub struct Changed {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl<T> Default for PerMessage<T> {
    fn default() -> Self {
        Self { texts: Vec::new(), values: Vec::new() }
    }
}

impl<T> PerMessage<T> {
    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn message(&self, index: usize) -> (&str, Margin) {
        let (text, margin) = &self.texts[index];
        (text, *margin)
    }

    pub fn compare(&self, messages: &[(&str, Margin)]) -> Changed {
        let is_same = |&(old, new): &(usize, &(&str, Margin))| self.message(old) == *new;
        let start = (0..self.texts.len()).zip(messages).take_while(is_same).count();
        let from_the_end = (start..self.texts.len()).rev().zip(messages[start..].iter().rev());
        let after = from_the_end.take_while(is_same).count();
        Changed { old: start..self.texts.len() - after, new: start..messages.len() - after }
    }

    /// Calls `read` for each message that has changed.
    pub fn update(
        &mut self,
        messages: &[(&str, Margin)],
        mut read: impl FnMut(&str, Margin) -> T,
    ) -> Changed {
        let changed = self.compare(messages);
        let fresh = &messages[changed.new.clone()];
        // All is read before anything is replaced, so that a panic leaves it whole.
        let values: Vec<T> = fresh.iter().map(|&(text, margin)| read(text, margin)).collect();
        self.values.splice(changed.old.clone(), values);
        self.texts.splice(changed.old.clone(), fresh.iter().map(|&(text, margin)| (text.into(), margin)));
        changed
    }
}
