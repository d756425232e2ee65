// Builds the crate's two wasm modules into www/generated/.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { WASM_TARGET } from "./setup.mjs";
import { output, run, say } from "./shell.mjs";

const MODULES = [
  { name: "viewer", optimize: ["-Oz", "--converge"] },
  { name: "tools", optimize: ["-O1"] },
];

export function buildWasm() {
  const targets = JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version=1"])).target_directory;
  for (const { name, optimize } of MODULES) {
    say(`Building the ${name} module`);
    const only = ["--no-default-features", "--features", name];
    run("cargo", ["build", "--locked", "--lib", "--target", WASM_TARGET, "--profile", name, ...only]);

    const compiled = join(targets, WASM_TARGET, name, "glassbox.wasm");
    const folder = join("www/generated", name);
    const bound = join(folder, `${name}_bg.wasm`);
    if (existsSync(bound) && statSync(bound).mtimeMs > statSync(compiled).mtimeMs) continue;
    run("wasm-bindgen", [compiled, "--target", "web", "--out-dir", folder, "--out-name", name]);
    run("wasm-opt", [bound, ...optimize, "--strip-debug", "--strip-producers", "-o", bound]);
  }
}
