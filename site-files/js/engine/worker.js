// Runs the engine of crates/wasm. The first message is the compiled module, and each later one a request.

/** @typedef {{ memory: WebAssembly.Memory, twenty48_buffer(length: number): number, twenty48_answer(): number }} Exports */

/** @type {Promise<WebAssembly.Instance>} */
let instance;

/** @param {Exports} engine @param {Uint8Array} request */
function answer(engine, request) {
  /** Memory may have grown, which detaches any earlier view of it. @param {number} length */
  const buffer = (length) => {
    const address = engine.twenty48_buffer(length) >>> 0;
    return new Uint8Array(engine.memory.buffer, address, length);
  };
  buffer(request.length).set(request);
  return JSON.parse(new TextDecoder().decode(buffer(engine.twenty48_answer())));
}

/** @param {MessageEvent<WebAssembly.Module | string | Blob>} event */
onmessage = async ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    instance = WebAssembly.instantiate(data, { clock: { now: () => performance.now() } });
    return;
  }
  try {
    const request =
      typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(await data.arrayBuffer());
    postMessage({ reply: answer(/** @type {Exports} */ ((await instance).exports), request) });
  } catch (error) {
    postMessage({ fault: String(error) });
  }
};
