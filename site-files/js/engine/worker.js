// Runs the engine of crates/wasm. The first message is the compiled module, and each later one a request.

/** @typedef {{ memory: WebAssembly.Memory, twenty48_buffer(length: number): number, twenty48_answer(): number, twenty48_load_network?(): number }} Exports */

/** @type {Promise<WebAssembly.Instance>} */
let instance;

/** Memory may have grown, which detaches any earlier view of it. @param {Exports} engine @param {number} length */
function buffer(engine, length) {
  const address = engine.twenty48_buffer(length) >>> 0;
  return new Uint8Array(engine.memory.buffer, address, length);
}

/** @param {Exports} engine @param {string | Blob} input */
async function give(engine, input) {
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : new Uint8Array(await input.arrayBuffer());
  buffer(engine, bytes.length).set(bytes);
}

/** @param {MessageEvent<WebAssembly.Module | { request: string | Blob, network: Blob | null }>} event */
onmessage = async ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    instance = WebAssembly.instantiate(data, { clock: { now: () => performance.now() } });
    return;
  }
  try {
    const engine = /** @type {Exports} */ ((await instance).exports);
    let tookNetwork = null;
    if (data.network && engine.twenty48_load_network) {
      await give(engine, data.network);
      tookNetwork = Boolean(engine.twenty48_load_network());
    }
    await give(engine, data.request);
    postMessage({ reply: JSON.parse(new TextDecoder().decode(buffer(engine, engine.twenty48_answer()))), tookNetwork });
  } catch (error) {
    postMessage({ fault: String(error) });
  }
};
