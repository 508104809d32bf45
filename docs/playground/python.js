// Lets the page call the methods of `Table`, in table.py, which runs in a worker.

/**
 * Start Python. `call(method, params)` resolves to what the page shows after that call.
 * If Python fails, it resolves to `{ failure, cause }`, where `failure` is "offline" or "broken".
 */
export function startPython(onProgress) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onProgress(data.progress);
  const failed = new Promise((resolve) => {
    // The event has no message if worker.js itself could not be downloaded.
    worker.onerror = ({ message }) => {
      resolve({ failure: message ? "broken" : "offline", cause: message ?? "worker.js" });
    };
  });

  function call(method, params = {}) {
    const { port1, port2 } = new MessageChannel();
    const answered = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    worker.postMessage({ method, params }, [port2]);
    return Promise.race([answered, failed]).finally(() => port1.close());
  }
  return { call, stop: () => worker.terminate() };
}
