// Asks the real server, over LSP, how it reads a thread.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { linesOf } from "./marks.js";

/**
 * @param {string[]} texts
 * @returns {Promise<import("./marks.js").Mark[][]>}
 */
export async function serverMarks(texts) {
  const binary = process.env.BREVITY_LSP;
  if (!binary) throw new Error("run this through editors/test");
  const server = spawn(binary, ["--stdio"], { stdio: ["pipe", "pipe", "inherit"], timeout: 120_000 });
  const incoming = messages(server.stdout);
  let id = 0;

  /** @param {object} message */
  const send = (message) => {
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  /** @param {string} method @param {object} [params] */
  const request = async (method, params) => {
    send({ id: ++id, method, params });
    for (;;) {
      const { done, value } = await incoming.next();
      if (done) throw new Error(`the server ended during ${method}`);
      if (value.error) throw new Error(`${method}: ${value.error.message}`);
      if (value.id === id && !value.method) return value.result;
    }
  };

  const { capabilities } = await request("initialize", { rootUri: null, capabilities: {} });
  send({ method: "initialized", params: {} });
  const found = [];
  for (const text of texts) {
    const uri = `untitled:${id}.brv`;
    send({ method: "textDocument/didOpen", params: { textDocument: { uri, languageId: "brevity", version: 1, text } } });
    const { data } = await request("textDocument/semanticTokens/full", { textDocument: { uri } });
    found.push(decode(text, data, capabilities.semanticTokensProvider.legend));
    send({ method: "textDocument/didClose", params: { textDocument: { uri } } });
  }
  await request("shutdown");
  send({ method: "exit" });
  await once(server, "exit");
  return found;
}

/** @param {AsyncIterable<Buffer>} stream */
async function* messages(stream) {
  let buffer = Buffer.alloc(0);
  for await (const chunk of stream) {
    buffer = Buffer.concat([buffer, chunk]);
    for (let header; (header = buffer.indexOf("\r\n\r\n")) >= 0; ) {
      const end = header + 4 + Number(/Content-Length: (\d+)/.exec(buffer.toString("ascii", 0, header))?.[1]);
      if (buffer.length < end) break;
      yield JSON.parse(buffer.toString("utf8", header + 4, end));
      buffer = buffer.subarray(end);
    }
  }
}

/**
 * @param {string} text
 * @param {number[]} data
 * @param {{tokenTypes: string[], tokenModifiers: string[]}} legend
 */
function decode(text, data, legend) {
  const lines = linesOf(text);
  const marks = [];
  for (let index = 0, line = 0, start = 0; index < data.length; index += 5) {
    const [down, right, length, type, bits] = data.slice(index, index + 5);
    line += down;
    start = down ? right : start + right;
    const plainKind = { keyword: "verb", string: "quote" }[legend.tokenTypes[type]];
    const modifier = legend.tokenModifiers.find((_, bit) => bits & (1 << bit));
    if (plainKind) marks.push({ line, start, text: lines[line].slice(start, start + length), kind: modifier ?? plainKind });
  }
  return marks;
}
