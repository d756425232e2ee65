// npm run build: writes the static site to dist/.

import { setUpBuild } from "./lib/setup.mjs";
import { main } from "./lib/shell.mjs";
import { buildWasm } from "./lib/wasm.mjs";

await main(async () => {
  setUpBuild();
  buildWasm();
  const { buildSite } = await import("./lib/site.mjs");
  await buildSite();
});
