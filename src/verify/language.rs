//! Whether a source is in another language than English.

use super::paragraphs::{closed_pieces, paragraphs};
use crate::text::scan;
use crate::vocabulary::{is_ordinary, word_class};

/// Words that a paragraph needs to be judged alone.
const MIN_WORDS: usize = 10;

#[derive(Default)]
struct Tally {
    english: usize,
    other: usize,
}

/// Whether the source, or a long paragraph of it, has more unknown words than English ones.
pub fn is_foreign(source: &str) -> bool {
    let mut whole = Tally::default();
    for paragraph in paragraphs(source) {
        let mut own = Tally::default();
        for piece in closed_pieces(source, paragraph) {
            let text = piece.of(source);
            scan(text).iter().filter(|token| token.is_word()).for_each(|word| own.add(word.span.of(text)));
        }
        if own.other > own.english && own.other + own.english >= MIN_WORDS {
            return true;
        }
        whole.english += own.english;
        whole.other += own.other;
    }
    whole.other > whole.english
}

/// Whether a letter is of a script such as Cyrillic or Japanese.
pub fn is_other_script(letter: char) -> bool {
    letter >= '\u{370}' && letter.is_alphabetic() && !('\u{1e00}'..='\u{1eff}').contains(&letter)
}

impl Tally {
    /// Names and identifiers belong to no language, and single letters to many.
    fn add(&mut self, word: &str) {
        // Some scripts have no spaces, so a run of their letters counts as several words. Each outweighs a borrowed term.
        self.other += 2 * word.chars().filter(|&letter| is_other_script(letter)).count().div_ceil(4);
        if word.len() < 2 || !word.chars().all(char::is_alphabetic) || word.contains(is_other_script) {
            return;
        }
        let is_small = word_class(&word.to_lowercase()).is_some();
        if word.contains(char::is_uppercase) && !is_small {
            return;
        }
        if is_small || is_ordinary(word) {
            self.english += 1;
        } else {
            // English borrows few words with accents, and other languages many of its terms.
            self.other += if word.is_ascii() { 1 } else { 3 };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::is_foreign;

    #[test]
    fn english_terms_do_not_make_a_source_english() {
        for source in [
            "No hagas merge del branch hasta que el deploy a staging termine.",
            "Bitte den Branch nicht mergen, bis das Review durch ist.",
            "Não faça o deploy antes do code review, o build está falhando.",
            "Le build est cassé sur main, merci de ne pas merger la pull request.",
            "stagingへのdeployはreviewが終わるまで待ってください。",
            "请先 rebase 到 main，然后再 merge 这个 pull request。",
            "Не делай merge, пока build не пройдёт на staging.",
            "The summary is in the second paragraph of this note, as you asked, and it is all that I have for now.\n\n\
            No he podido reproducir el fallo, pero creo que viene de la caché del servidor.",
        ] {
            assert!(is_foreign(source), "{source}");
        }
    }

    #[test]
    fn jargon_names_and_quotes_do_not_make_it_foreign() {
        for source in [
            "Ran mypy and ruff on the kubelet shim: clean.",
            "Nuria says the label is «Su alta se ha registrado correctamente».",
            "#12 4be07a91c",
        ] {
            assert!(!is_foreign(source), "{source}");
        }
    }
}
