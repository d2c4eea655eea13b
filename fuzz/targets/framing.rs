#![no_main]

const INITIALIZE: &[u8] = br#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"capabilities":{}}}"#;

fn frame(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

// Each line goes in as a well-framed message, to reach the handlers, and then the bytes go in raw.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Commands can write a dictionary and read transcripts.
    if !bytes.windows(7).any(|word| word == b"execute") {
        let framed = [INITIALIZE].into_iter().chain(bytes.split(|&byte| byte == b'\n')).flat_map(frame);
        brevity_lsp::fuzzing::session(framed.chain(bytes.iter().copied()).collect());
    }
});
