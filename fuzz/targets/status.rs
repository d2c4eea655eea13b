#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| brevity_lsp::fuzzing::status(&String::from_utf8_lossy(bytes)));
