import type { Reply, Tasks } from "./worker";

/** The tools ran, and found fault with what they were given. */
export class Refusal extends Error {}

/** Runs tasks in the tools worker, one at a time. The worker starts on first use, and again after a crash. */
export class Tools {
  #worker?: Worker;
  #last: Promise<unknown> = Promise.resolve();

  run<Name extends keyof Tasks>(
    name: Name,
    args: Parameters<Tasks[Name]>,
    signal: AbortSignal,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal.reason);
      signal.addEventListener("abort", abort);
      this.#last = this.#last
        .then(() => (signal.aborted ? abort() : this.#send(name, args)))
        .then((result) => resolve(result as Awaited<ReturnType<Tasks[Name]>>), reject)
        .finally(() => signal.removeEventListener("abort", abort));
    });
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #send(name: keyof Tasks, args: unknown[]): Promise<unknown> {
    this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("result" in data) return resolve(data.result);
        if (data.isFatal) this.stop();
        reject(new Refusal(data.error));
      };
      worker.onerror = (event) => {
        event.preventDefault();
        this.stop();
        reject(new Error("The image tools could not be downloaded. Check the connection and try again."));
      };
      const pixels = args.filter((argument) => argument instanceof Uint8Array);
      worker.postMessage(
        { name, args },
        pixels.map((array) => array.buffer),
      );
    });
  }
}
