// Puts SQL to Perfetto's trace processor, in the WebAssembly build that Perfetto's UI runs.
//
//   node query-trace.js ENGINE-FOLDER TRACE QUERY...
//
// Each query must give one cell of text, which is printed on a line.

const crypto = require("crypto").webcrypto;
const fs = require("fs");
const path = require("path");
const vm = require("vm");

const [folder, trace, ...queries] = process.argv.slice(2);

// The numbers of trace_processor.proto.
const METHOD = { append: 1, finalize: 2, query: 3 };
const FIELD = { message: 1, sequence: 1, method: 2, trace: 101, query: 103, sql: 1 };
const REPLY = { appended: 201, result: 203, appendError: 2, error: 2, batch: 3, strings: 5 };

const varint = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))]);
const number = (field, value) => Buffer.from([...varint(field * 8), ...varint(value)]);
const sized = (field, bytes) => Buffer.concat([Buffer.from([...varint(field * 8 + 2), ...varint(bytes.length)]), bytes]);

// The values of one field in a message that holds only numbers and sized fields.
function fields(bytes, wanted) {
  let at = 0;
  const next = () => (bytes[at] < 128 ? bytes[at++] : bytes[at++] - 128 + 128 * next());
  const found = [];
  while (at < bytes.length) {
    const [key, value] = [next(), next()];
    const contents = key % 8 === 2 ? bytes.subarray(at, (at += value)) : value;
    if (key >> 3 === wanted) found.push(contents);
  }
  return found;
}

const within = (messages, ...route) =>
  route.reduce((outer, field) => outer.flatMap((message) => fields(message, field)), messages);

// The engine expects to be a web worker that loads its module with XMLHttpRequest.
async function startEngine() {
  class XMLHttpRequest {
    open(_, url) {
      this.response = fs.readFileSync(path.join(folder, path.basename(url)));
    }
    send() {}
  }
  const self = { location: { href: "engine" } };
  const host = { self, XMLHttpRequest, WorkerGlobalScope: class {}, Uint8Array, TextDecoder, console, performance, crypto };
  vm.runInNewContext(fs.readFileSync(path.join(folder, "engine_bundle.js"), "utf8"), host);
  const replies = [];
  const port = { postMessage: (reply) => replies.push(Buffer.from(reply)) };
  self.onmessage({ data: port });
  await new Promise(setImmediate);
  let sequence = 0;
  return (method, ...rest) => {
    const request = Buffer.concat([number(FIELD.sequence, sequence++), number(FIELD.method, method), ...rest]);
    port.onmessage({ data: sized(FIELD.message, request) });
    return fields(Buffer.concat(replies.splice(0)), FIELD.message);
  };
}

function check(errors) {
  if (errors.some((error) => error.length > 0)) throw new Error(errors.join("\n"));
}

startEngine().then((send) => {
  check(within(send(METHOD.append, sized(FIELD.trace, fs.readFileSync(trace))), REPLY.appended, REPLY.appendError));
  send(METHOD.finalize);
  for (const sql of queries) {
    const results = within(send(METHOD.query, sized(FIELD.query, sized(FIELD.sql, Buffer.from(sql)))), REPLY.result);
    check(within(results, REPLY.error));
    console.log(within(results, REPLY.batch, REPLY.strings).join("").replace(/\0$/, ""));
  }
});
