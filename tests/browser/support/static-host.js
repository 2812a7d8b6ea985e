import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const SUB_PATH = "/some/sub-path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The plainest of hosts: a sub-path, no special header, and no idea what a .wasm file is. */
export async function hostStatically(folder) {
  const host = { folder };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.startsWith(SUB_PATH) ? pathname.slice(SUB_PATH.length) || "index.html" : "missing";
    const body = await readFile(path.join(host.folder, name)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  host.stop = () => server.close().closeAllConnections();
  return host;
}
