// The static site's engine must play exactly as the native one does.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

test("WebAssembly has the pinned bench signature", async () => {
  const clock = { now: () => performance.now() };
  const { instance } = await WebAssembly.instantiate(readFileSync("target/wasm/thinker.wasm"), { clock });
  const engine = instance.exports;
  const buffer = (length) => {
    const address = engine.twenty48_buffer(length);
    return new Uint8Array(engine.memory.buffer, address, length);
  };
  const tuples = readdirSync("crates/network").filter((name) => name.endsWith(".safetensors"));
  for (const file of ["neural/embedded.safetensors", ...tuples.map((name) => `network/${name}`)]) {
    const network = readFileSync(`crates/${file}`);
    buffer(network.length).set(network);
    assert.ok(engine.twenty48_load_network());
  }
  const signature = new TextDecoder().decode(buffer(engine.twenty48_bench()));
  assert.equal(signature, readFileSync("tests/data/bench-signature.txt", "utf8").trim());
});
