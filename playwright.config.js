import { defineConfig } from "@playwright/test";

const port = Number(process.env.TEST_PORT ?? 4871);

export default defineConfig({
  testDir: "tests/browser",
  // The wasm tests compare against the same pictures.
  snapshotPathTemplate: "tests/pictures/{arg}{ext}",
  updateSnapshots: "none",
  forbidOnly: true,
  fullyParallel: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    // Under a folder, as on a file host.
    baseURL: `http://127.0.0.1:${port}/glassbox/`,
    viewport: { width: 1000, height: 700 },
    launchOptions: { executablePath: process.env.CHROME },
  },
  webServer: {
    command: `npx vite preview --host 127.0.0.1 --port ${port} --strictPort --base /glassbox/`,
    url: `http://127.0.0.1:${port}/glassbox/`,
  },
});
