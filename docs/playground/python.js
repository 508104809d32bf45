// Calls the methods of `Table`, in table.py, from the page.

/** Start Python. Returns `call(method, params)`, which resolves to the screen after that call. */
export function startPython(onProgress) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onProgress(data.progress);
  const crashed = new Promise((resolve) => {
    worker.onerror = (event) => resolve({ crash: event.message ?? "cannot start worker.js" });
  });

  return async (method, params = {}) => {
    const { port1, port2 } = new MessageChannel();
    const answered = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    worker.postMessage({ method, params }, [port2]);
    const screen = await Promise.race([answered, crashed]);
    port1.close();
    if ("crash" in screen) throw new Error(screen.crash);
    return screen;
  };
}
