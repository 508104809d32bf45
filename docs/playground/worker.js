// Runs table.py under Pyodide, off the page's thread, and answers the calls of python.js.

const runtime = new URL("runtime/", import.meta.url);
const SOURCES = ["table.py", "seats.py", "form.py", "files.py", "report.py", "texts.py"];

async function get(url) {
  // Revalidated, so that an update of the site never mixes with cached files.
  const response = await fetch(url, { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) throw new Error(`cannot fetch ${url}`);
  return response;
}

/** Fetch the files of the manifest, and report what share of their bytes has arrived. */
async function download(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  const count = (chunk, stream) => {
    arrived += chunk.length;
    postMessage({ progress: arrived / total });
    stream.enqueue(chunk);
  };
  const entries = Object.entries(sizes).map(async ([name, size]) => {
    const url = new URL(name, runtime).href;
    const body = (await get(url)).body.pipeThrough(new TransformStream({ transform: count }));
    const blob = await new Response(body).blob();
    if (blob.size !== size) throw new Error(`${url} has ${blob.size} bytes, not ${size}`);
    return [url, blob.slice(0, size, name.endsWith(".wasm") ? "application/wasm" : "")];
  });
  return new Map(await Promise.all(entries));
}

async function start() {
  if (!self.WebAssembly) throw new Error("this browser has no WebAssembly");
  const sizes = await (await get(new URL("manifest.json", runtime))).json();
  const read = async (name) => [name, await (await get(new URL(name, import.meta.url))).text()];
  const sources = await Promise.all(SOURCES.map(read));
  const { loadPyodide } = await import(new URL("pyodide.mjs", runtime));
  // Pyodide reports no progress, and waits for ever on a failed download. So it gets ours.
  const files = await download(sizes);
  self.fetch = async (url) => new Response(files.get(String(url)));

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
    const answer = await started;
    port.postMessage(JSON.parse(answer(JSON.stringify(request))));
  } catch (error) {
    port.postMessage({ crash: error.message });
  }
};
