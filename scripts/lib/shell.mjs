// Running other programs. This file and setup.mjs run before any package is installed.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
process.chdir(root);

const isWindows = process.platform === "win32";

/** @param {string} text */
export function say(text) {
  console.log(`\n▸ ${text}`);
}

/**
 * Runs a command in view, and throws if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} env
 */
export function run(command, args, env = {}) {
  const { status, error } = spawnSync(command, args, {
    stdio: "inherit",
    env: { ...process.env, ...env },
    shell: isWindows,
  });
  if (status !== 0) throw new Error(`\`${[command, ...args].join(" ")}\` failed. ${error?.message ?? ""}`);
}

/**
 * What a command prints, or nothing if it is missing or fails.
 * @param {string} command
 * @param {string[]} args
 */
export function output(command, args) {
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8", shell: isWindows });
  return status === 0 ? stdout.trim() : "";
}

/** @param {string[]} names */
export function findOnPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const files = names.flatMap((name) => folders.map((folder) => join(folder, isWindows ? `${name}.exe` : name)));
  return files.find((file) => existsSync(file));
}

/** @param {string} folder */
export function putOnPath(folder) {
  process.env.PATH = join(root, folder) + delimiter + process.env.PATH;
}

/**
 * Runs a script, and ends a failed one with its reason in place of a stack trace.
 * @param {() => Promise<void>} script
 */
export async function main(script) {
  try {
    await script();
  } catch (error) {
    console.error(`\n✗ ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
}
