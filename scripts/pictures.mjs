// npm run pictures: makes the demos' reference pictures again. Look at them before committing them.

import { utimesSync } from "node:fs";
import { setUpChrome } from "./lib/setup.mjs";
import { main, run } from "./lib/shell.mjs";

await import("./build.mjs");
await main(async () => {
  setUpChrome();
  run("playwright", ["test", "pictures", "--update-snapshots=changed"]);
  // Cargo does not notice a new file in a folder that a test embeds.
  utimesSync("tests/pictures.rs", new Date(), new Date());
});
