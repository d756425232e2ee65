// Installs whatever a fresh clone lacks, given rustup and Node. Rust tools go into .tools/.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { findOnPath, output, putOnPath, run, say } from "./shell.mjs";

const WASM_PACK = "0.15.0";
export const WASM_TARGET = "wasm32-unknown-unknown";

putOnPath(".tools/bin");
putOnPath("node_modules/.bin");

export function setUpBuild() {
  installPackages();
  if (!output("cargo", ["--version"])) throw new Error("Rust is missing. Install it from https://rustup.rs first.");
  if (!existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]))) {
    say("Adding Rust's WebAssembly target");
    run("rustup", ["target", "add", WASM_TARGET]);
  }
  // The command and the crate must be of one version.
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync("Cargo.lock", "utf8"))?.[1];
  if (output("wasm-bindgen", ["--version"]).split(" ")[1] !== version) {
    installCrate("wasm-bindgen-cli", `${version}`, []);
  }
}

export function setUpChecks() {
  for (const { command, component } of [
    { command: "fmt", component: "rustfmt" },
    { command: "clippy", component: "clippy" },
  ]) {
    if (output("cargo", [command, "--version"])) continue;
    say(`Adding ${component}`);
    run("rustup", ["component", "add", component]);
  }
  // It only starts other programs, so the build that compiles fastest will do.
  if (!output("wasm-pack", ["--version"])) installCrate("wasm-pack", WASM_PACK, ["--debug"]);
}

/** Finds Chrome and its driver, and names them in the environment for the tests. */
export function setUpChrome() {
  const find = () => ({
    chrome: process.env.CHROME || findOnPath(["chromium", "chromium-browser", "google-chrome", "chrome"]),
    driver: process.env.CHROMEDRIVER || findOnPath(["chromedriver"]),
  });
  const packages = ["chromium", "chromium-driver"];
  if (Object.values(find()).includes(undefined) && process.getuid?.() === 0 && findOnPath(["apt-get"])) {
    say("Installing Debian's Chromium and its driver");
    run("apt-get", ["update"]);
    run("apt-get", ["install", "--yes", "--no-install-recommends", ...packages], { DEBIAN_FRONTEND: "noninteractive" });
  }
  const { chrome, driver } = find();
  if (!chrome || !driver) {
    throw new Error(
      `The tests need Chrome and its driver. Run this, or set CHROME and CHROMEDRIVER to their paths:\n\n` +
        `  sudo apt-get install ${packages.join(" ")}`,
    );
  }
  Object.assign(process.env, { CHROME: chrome, CHROMEDRIVER: driver });
  return chrome;
}

// `npm ci` starts by emptying node_modules, so it runs only for a lock file that it has not seen.
function installPackages() {
  const installed = "node_modules/.installed-lock.json";
  const lock = readFileSync("package-lock.json", "utf8");
  if (existsSync(installed) && readFileSync(installed, "utf8") === lock) return;
  say("Installing npm packages");
  run("npm", ["ci", "--ignore-scripts", "--include=dev"]);
  writeFileSync(installed, lock);
}

/**
 * @param {string} name
 * @param {string} version
 * @param {string[]} flags
 */
function installCrate(name, version, flags) {
  say(`Compiling ${name} ${version} into .tools/. This takes a few minutes, once.`);
  run("cargo", ["install", name, "--version", version, "--locked", "--force", "--root", ".tools", ...flags]);
}
