//! What must hold for any input. The fuzz targets and the property tests both call these, and each
//! panics if it does not hold. Not a stable interface.

use crate::decode::Thread;
use crate::dictionary::{Dictionary, DictionaryFile};
use crate::economy::count_tokens;
use crate::english::{Writer, governing};
use crate::ide::{Colours, Document, DocumentKind, Environment, ProjectConfig, Rename, Snapshot, Swap};
use crate::lint::History;
use crate::message::{LineKind, Margin, Message, PerMessage, edit_markup};
use crate::model::{ActKind, ConditionKind, Model, claims_of};
use crate::page::Style;
use crate::state::{Conversation, KeptState};
use crate::status::Status;
use crate::text::{Encoding, Span, Token, apply, is_space, visible};
use crate::transcript::Log;
use crate::vocabulary::Keyword;
use std::sync::{Arc, LazyLock};

/// A short text is tried at many positions, and a long one at a few, so that each costs about the same.
const POSITIONS_TIMES_LENGTH: usize = 1200;

const DEFINITIONS: &str = "owner = the maintainer\nbase = main; lib/ = src/lib/; V.X = lib/views/X.rs (V.home, V.help); TOC = docs/index.md\n\
    vet = `go vet`; vet a/b = its counts; pass = no new ones\nland N = `gh pr merge N`; ck.ui = a check\n\
    R.ready = ck.ui pass; land N\nR.old = until 2020-01-05: wait";

static DICTIONARY: LazyLock<Environment> = LazyLock::new(|| environment_of(DEFINITIONS));

fn environment_of(dictionary: &str) -> Environment {
    let file =
        Arc::new(DictionaryFile::read("/p/.brevity/DICT.md".into(), dictionary.to_owned(), Encoding::Utf8));
    let dictionary = Dictionary::new(vec![file], Vec::new(), "/p".into(), &[]);
    Environment {
        config: Arc::new(ProjectConfig { dictionary, ..ProjectConfig::default() }),
        today: jiff::civil::Date::MAX,
        kind: DocumentKind::Thread,
    }
}

fn page_of(thread: &Thread<'_>, style: Style<'_>) -> String {
    let mut page = Vec::new();
    thread.write_page(style, &mut page).expect("memory takes any page");
    String::from_utf8(page).expect("a page is text")
}

fn analyzed(text: &str, environment: &Environment) -> Document {
    let mut document = Document::new(text);
    document.set_environment(environment.clone());
    document.analyze();
    document
}

/// Reads `text` as a thread.
pub fn thread(text: &str) {
    for place in DICTIONARY.messages(text) {
        keeps_every_byte(&Message::parse(place.span.of(text), place.margin));
    }
    let mut document = analyzed(text, &DICTIONARY);
    document.set_conflicts(document.snapshot().conflicts());
    assert_eq!(document.findings(), document.snapshot().findings(), "the editor and `check` differ");
    answers_everywhere(&document, text);
    decoding_keeps_identifiers(text);
    let markdown = Environment { kind: DocumentKind::Markdown, ..DICTIONARY.clone() };
    answers_everywhere(&analyzed(text, &markdown), text);
    [&*DICTIONARY, &markdown].into_iter().for_each(|environment| edits_read_as_a_whole(text, environment));
}

/// Reads `text` as a paste: what is undone in it leaves a message that can be read in its turn.
pub fn paste(text: &str) {
    for place in DICTIONARY.messages(text) {
        if let Some(cleaned) = crate::paste::clean(&Message::parse(place.span.of(text), place.margin)) {
            keeps_every_byte(&Message::parse(&cleaned.text, Margin::default()));
            decoding_keeps_identifiers(&cleaned.text);
        }
    }
}

/// Reads `text` as a day of messages, and writes its status in each form.
pub fn status(text: &str) {
    let log = Log::of_thread(text, &DICTIONARY.messages(text), "day.brv".as_ref());
    let status =
        Status::new(&log, &DICTIONARY.config.dictionary, None, None, &|path| path.display().to_string());
    status.summary(&Default::default(), true).render(Style::Text);
    status.report(&Default::default()).render(Style::Markdown(&|_| None));
    assert!(serde_json::to_vec(&status.json(&Default::default())).is_ok());
    assert!(status.write_html(&Default::default(), &mut std::io::sink()).is_ok());
    let (start, rest) = text.split_at(text.find("\n~~~").unwrap_or(0));
    let without_questions: Vec<&str> = text.split("ASK ").collect();
    kept_readings(DEFINITIONS, &[text, start, text, rest, &without_questions.join("ASK what "), text]);
}

/// Reads each of `versions` of a thread in turn, with what was kept of the one before and afresh.
pub fn kept_readings(dictionary: &str, versions: &[&str]) {
    let environment = environment_of(dictionary);
    let dictionary = &environment.config.dictionary;
    let (mut state, mut conflicts, mut claims) = (KeptState::default(), Vec::new(), PerMessage::default());
    for &text in versions {
        let places = environment.messages(text);
        let messages: Vec<_> = places.iter().map(|place| (place.span.of(text), place.margin)).collect();
        let conversation = Conversation::new(&messages, dictionary);
        let fresh = conversation.state();
        assert_eq!(format!("{:?}", state.of(conversation)), format!("{fresh:?}"), "in {text}");
        assert_eq!(format!("{:?}", conversation.conflicts()), format!("{:?}", fresh.conflicts), "in {text}");
        let snapshot = Snapshot::new(text.to_owned(), environment.clone());
        assert_eq!(snapshot.conflicts_after(&mut conflicts), snapshot.conflicts(), "in {text}");
        let kept = claims.claims_of(&messages, dictionary);
        assert_eq!(format!("{kept:?}"), format!("{:?}", claims_of(messages.iter().copied(), dictionary)));
        for (claim, text) in
            kept.iter().zip(&messages).flat_map(|(own, (text, _))| own.iter().map(move |claim| (claim, text)))
        {
            assert!(text.get(claim.span.start..claim.span.end).is_some(), "{claim:?} does not fit {text}");
        }
    }
}

/// Cuts the middle third out and types it again. After each edit, the document reads as one that is opened so.
fn edits_read_as_a_whole(text: &str, environment: &Environment) {
    let boundary = |offset| (0..=offset).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let middle = Span::new(boundary(text.len() / 3), boundary(text.len() * 2 / 3));
    let mut document = analyzed(text, environment);
    for (span, typed) in [(middle, ""), (Span::at(middle.start), middle.of(text))] {
        document.edit(span, typed);
        document.analyze();
        let fresh = analyzed(&document.rope().to_string(), environment);
        assert_eq!(document.findings(), fresh.findings());
        assert!(document.folds().eq(fresh.folds()));
    }
}

/// Reads `text` as a dictionary, and as a thread that uses it.
pub fn dictionary(text: &str) {
    let environment = environment_of(text);
    let mut committed = History::default();
    DICTIONARY.config.dictionary.table.definitions().iter().for_each(|old| committed.committed.add(old));
    let kind = DocumentKind::Dictionary(
        Arc::clone(&environment.config.dictionary.files[0]),
        Some(Arc::new(committed)),
    );
    answers_everywhere(&analyzed(text, &Environment { kind, ..environment.clone() }), text);
    answers_everywhere(&analyzed(text, &environment), text);
}

/// Shortening adds no tokens, and changes nothing that expanding shows.
pub fn swaps(text: &str) {
    let swapped =
        |text: &str, swap| apply(text, Snapshot::new(text.to_owned(), DICTIONARY.clone()).swaps(swap).0);
    let short = swapped(text, Swap::Shorten);
    assert_eq!(swapped(&short, Swap::Expand), swapped(text, Swap::Expand));
    assert!(count_tokens(&short) <= count_tokens(text));
}

/// Compares `draft` with `source`.
pub fn comparison(source: &str, draft: &str) {
    let found = crate::verify::verify(source, draft, &DICTIONARY.config.dictionary, true);
    for loss in found.missing.iter().chain(&found.review) {
        let text = if loss.kind == crate::verify::LossKind::Invented { draft } else { source };
        assert!(text.get(loss.span.start..loss.span.end).is_some());
        assert!(loss.near_span.is_none_or(|near| draft.get(near.start..near.end).is_some()));
    }
}

/// Runs the server on `input`.
pub fn session(input: Vec<u8>) {
    _ = crate::server::serve_on(std::io::Cursor::new(input), Box::new(std::io::sink()), &[]);
}

fn keeps_every_byte(message: &Message<'_>) {
    for line in
        message.lines.iter().filter(|line| line.kind != LineKind::Code && !message.envelope.is_prose())
    {
        let mut done = line.span.start;
        for span in
            message.tokens_in(line.span).iter().map(|token| token.span).chain([Span::at(line.span.end)])
        {
            assert!(message.text[done..span.start].chars().all(is_space), "text at {done} is in no token");
            done = span.end;
        }
    }
    assert!(message.statements.is_sorted_by(|a, b| a.span.end <= b.span.start), "statements overlap");
}

/// Every quote, code span, link and run of digits stands in the English. Aliases and edit markup are written out.
fn decoding_keeps_identifiers(text: &str) {
    let (plain, places) = (Dictionary::default(), DICTIONARY.messages(text));
    let thread = Thread::new(text, places.clone(), &plain);
    let decoded = page_of(&thread, Style::Text);
    let with_aliases = Thread::new(text, places, &DICTIONARY.config.dictionary);
    page_of(&with_aliases, Style::Markdown(&|_| None));
    page_of(&with_aliases, Style::Html);
    assert!(serde_json::to_vec(&with_aliases).is_ok());
    for (model, _) in thread.models() {
        keeps_polarity_and_conditions(&model);
        let is_written_out = |token: &&Token| {
            model.use_at(token.span.start).is_some() || edit_markup(model.written(token.span)).is_some()
        };
        for token in
            model.message.tokens.iter().filter(|token| !is_written_out(token) && token.span.len() < 200)
        {
            let word = model.written(token.span);
            let digits = word.split(|c: char| !c.is_ascii_digit()).map(|run| run.trim_start_matches('0'));
            for part in if token.is_opaque() {
                vec![word.trim_end_matches([' ', ',', '.', ':'])]
            } else {
                digits.collect()
            } {
                assert!(decoded.contains(&*visible(part)), "{part:?} is lost in {decoded:?}");
            }
        }
    }
}

fn keeps_polarity_and_conditions(model: &Model<'_>) {
    let writer = Writer::new(model);
    for act in &model.acts {
        let sentence = writer.sentence(act).to_lowercase();
        let says = |words: &[&str]| {
            assert!(words.iter().any(|word| sentence.contains(word)), "{words:?} is not in {sentence:?}")
        };
        match act.kind {
            ActKind::Prohibit(_) => says(&["no", "never", "don't", "prohibition"]),
            ActKind::Abstain(_) => says(&["won't"]),
            ActKind::Hold { .. } => says(&["wait", "hold"]),
            _ => {}
        }
        for found in governing(model, act).0 {
            match found.condition.kind {
                ConditionKind::Hold(_) => says(&["hold"]),
                ConditionKind::Clause(Keyword::Else) => says(&["otherwise"]),
                ConditionKind::Clause(Keyword::When) => {
                    says(&["when", "at", "by", "now", "to", "after", "before", "once"])
                }
                ConditionKind::Clause(keyword) => says(&[&keyword.name().to_lowercase()]),
            }
        }
    }
}

fn answers_everywhere(document: &Document, text: &str) {
    let fits =
        |span: Span| assert!(text.get(span.start..span.end).is_some(), "{span:?} does not fit the text");
    let (whole, snapshot) = (Span::whole(text), document.snapshot());
    for finding in document.findings() {
        fits(finding.span);
        for fix in finding.fixes {
            fix.edits.iter().for_each(|edit| fits(edit.span));
            apply(text, fix.edits);
        }
    }
    document.colours(whole).iter().flat_map(Colours::spans).for_each(|(span, _)| fits(span));
    document.hints(whole).into_iter().for_each(|(span, _)| fits(span));
    document.outline().iter().for_each(|heading| fits(heading.span));
    document.folds().for_each(fits);
    document.unanswered().into_iter().for_each(|(span, _)| fits(span));
    document.paths().iter().for_each(|path| fits(path.span));
    let offsets = text
        .char_indices()
        .map(|(offset, _)| offset)
        .step_by((text.len().pow(2) / POSITIONS_TIMES_LENGTH).min(text.len() / 2) + 1);
    for offset in offsets.chain([text.len()]) {
        if let Some(hover) = document.hover(offset) {
            fits(hover.span);
            hover.page.render(Style::Markdown(&|_| None));
        }
        document.completions(offset, &Default::default()).into_iter().for_each(|found| fits(found.span));
        document.path_at(offset).into_iter().for_each(|found| fits(found.span));
        document.signature(offset);
        document.with_reply(offset, None);
        document
            .adding_reply(offset, None)
            .iter()
            .flat_map(|fix| &fix.edits)
            .for_each(|edit| fits(edit.span));
        document
            .actions(Span::at(offset), false)
            .iter()
            .flat_map(|action| &action.fix.edits)
            .for_each(|edit| fits(edit.span));
        if let Some(symbol) = document.symbol_at(offset) {
            assert_eq!(document.occurrences(&symbol), snapshot.occurrences(&symbol));
            snapshot.occurrences(&symbol).into_iter().for_each(|(span, _)| fits(span));
            let edits = Rename::new(symbol, "new", true).ok().and_then(|rename| rename.edits(&snapshot).ok());
            edits.iter().flatten().for_each(|edit| fits(edit.span));
        }
    }
}
