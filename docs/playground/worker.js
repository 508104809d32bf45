// Runs table.py under Pyodide, and answers the calls of python.js. A worker has its own thread,
// so the page stays responsive while a bot thinks.

const runtime = new URL("runtime/", import.meta.url);
const SOURCES = ["table.py", "seats.py", "form.py", "opening.py", "review.py", "texts.py"];
let failure = "broken"; // What an error would mean at present.

async function get(url) {
  // The browser must revalidate, so that an update of the site never mixes with cached files.
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}

/** Fetch the files of the manifest, and report what share of their bytes has arrived. */
async function download(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  const count = (chunk, stream) => {
    postMessage({ progress: (arrived += chunk.length) / total });
    stream.enqueue(chunk);
  };
  const entries = Object.entries(sizes).map(async ([name, size]) => {
    const url = new URL(name, runtime).href;
    const body = (await get(url)).body.pipeThrough(new TransformStream({ transform: count }));
    const blob = await new Response(body).blob();
    if (blob.size !== size) throw new Error(`${url}: ${blob.size} / ${size} B`);
    return [url, blob.slice(0, size, name.endsWith(".wasm") ? "application/wasm" : "")];
  });
  return new Map(await Promise.all(entries));
}

async function start() {
  if (!self.WebAssembly) throw new Error("WebAssembly");
  failure = "offline";
  const sizes = await (await get(new URL("manifest.json", runtime))).json();
  const read = async (name) => [name, await (await get(new URL(name, import.meta.url))).text()];
  const sources = await Promise.all(SOURCES.map(read));
  // Pyodide reports no progress, and waits for ever after a failed download. So we fetch its files.
  const modules = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(new URL(name, runtime)));
  const [files, { loadPyodide }] = await Promise.all([download(sizes), ...modules]);
  self.fetch = async (url) => new Response(files.get(String(url)));
  failure = "broken";

  const pyodide = await loadPyodide({ indexURL: runtime.href });
  const wheels = [...files.keys()].filter((url) => url.endsWith(".whl"));
  await pyodide.loadPackage(wheels, { messageCallback() {} });
  files.clear();
  pyodide.FS.mkdir("playground");
  for (const [name, source] of sources) pyodide.FS.writeFile(`playground/${name}`, source);
  return pyodide.pyimport("playground.table").answer;
}

const started = start();

onmessage = async ({ data: request, ports: [port] }) => {
  try {
    port.postMessage(JSON.parse((await started)(JSON.stringify(request))));
  } catch (error) {
    port.postMessage({ failure, cause: error.message });
  }
};
