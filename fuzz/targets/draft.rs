#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The seeds are pieces of the pairs in tests/losses, where this word stands between a source and its draft.
    let text = String::from_utf8_lossy(bytes);
    let (source, draft) = text.split_once("faithful").unwrap_or((&text, &text));
    brevity_lsp::fuzzing::comparison(source, &draft.replace("\\n", "\n"));
});
