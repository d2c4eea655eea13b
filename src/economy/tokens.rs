//! Counts tokens. The tokenizer takes about 150 ms to load, so no keystroke, `check` or hover in a message calls this.

/// No current model's tokenizer is public, so every count is an estimate and names this one.
pub const TOKENIZER: &str = "cl100k_base";

/// The tokenizer is quadratic in a run of one kind of character, and panics on a huge one.
const MAX_RUN: usize = 256;

pub fn count_tokens(text: &str) -> usize {
    let count = |piece| tiktoken_rs::cl100k_base_singleton().encode_ordinary(piece).len();
    let class = |c: char| (c.is_whitespace(), c.is_alphabetic(), c.is_numeric());
    let (mut total, mut start, mut run, mut previous) = (0, 0, 0, None);
    for (offset, c) in text.char_indices() {
        run = if previous.replace(class(c)) == Some(class(c)) { run + 1 } else { 0 };
        if run == MAX_RUN {
            (total, start, run) = (total + count(&text[start..offset]), offset, 0);
        }
    }
    if text.is_empty() { 0 } else { total + count(&text[start..]) }
}

/// What writing `short` for `long` saves, each standing after a space as in a sentence.
pub fn tokens_saved(long: &str, short: &str) -> i64 {
    count_tokens(&format!(" {long}")) as i64 - count_tokens(&format!(" {short}")) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn special_tokens_and_huge_runs_are_only_text() {
        assert_eq!(count_tokens("hello world"), 2);
        assert!(count_tokens("<|endoftext|>") > 1);
        assert!(count_tokens(&" ".repeat(1 << 20)) > 1000);
    }
}
