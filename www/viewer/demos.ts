import catalog from "../generated/catalog.json";
import defaultScene from "../generated/demos/pyramid.json?raw";
import type { Scene } from "../generated/scene";

export { catalog };
/** It comes with the script, so that the first frame waits for no further request. */
export const DEFAULT_DEMO = "pyramid";

const addresses = import.meta.glob<string>("../generated/demos/*.json", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

export function findDemo(id: string): { id: string; fetch(signal: AbortSignal): Promise<Scene> } {
  const address = addresses[`../generated/demos/${id}.json`];
  if (!address) throw new Error(`There is no demo called "${id.slice(0, 60)}".`);
  return {
    id,
    async fetch(signal) {
      if (id === DEFAULT_DEMO) return JSON.parse(defaultScene);
      try {
        return await (await fetch(address, { signal })).json();
      } catch (cause) {
        signal.throwIfAborted();
        throw new Error(`The demo "${id}" could not be downloaded. Check the connection and try again.`, { cause });
      }
    },
  };
}
