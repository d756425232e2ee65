import { defineConfig, type Plugin } from "vite";

/** Drops the notice for an unbuilt page, and starts the wasm's download without waiting for the script. */
const builtPage: Plugin = {
  name: "built-page",
  transformIndexHtml(html, { bundle }) {
    const wasm = Object.keys(bundle ?? {}).filter((file) => /viewer_bg.*\.wasm$/.test(file));
    return {
      html: html.replace(/<!-- unbuilt -->[\s\S]*<!-- \/unbuilt -->/, ""),
      tags: wasm.map((file) => ({
        tag: "link",
        attrs: { rel: "preload", as: "fetch", type: "application/wasm", href: `./${file}`, crossorigin: true },
        injectTo: "head",
      })),
    };
  },
};

export default defineConfig({
  appType: "mpa",
  base: "./",
  logLevel: "warn",
  plugins: [builtPage],
  publicDir: false,
  worker: { format: "es" },
  build: { modulePreload: false, reportCompressedSize: false, cssTarget: ["chrome123", "firefox121", "safari17.5"] },
});
