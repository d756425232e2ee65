import { mount, type Viewer } from "../viewer";
import { readAddress } from "./address";
import { byId } from "./dom";
import { connectFiles } from "./files";
import { connectMessages, describe, showCurtain, showError } from "./messages";
import { connectPicker, listDemos } from "./picker";

declare global {
  interface Window {
    glassbox?: Viewer;
  }
}

async function start(): Promise<void> {
  const { embed } = readAddress();
  if (embed) document.body.dataset.embed = embed;
  listDemos();

  const viewer = await mount(byId<HTMLCanvasElement>("canvas"));
  connectMessages(viewer);
  connectFiles(viewer);
  await connectPicker(viewer);
  showCurtain();
  window.glassbox = viewer;
  if (embed === "canvas") return;

  const page = await import("./surround").catch(() => {
    showError("The lesson and controls could not be downloaded. Check the connection and reload.");
  });
  page?.surround(viewer);
  document.body.classList.toggle("starting", !page);
}

start().catch((error: unknown) => {
  document.body.classList.add("failed");
  showCurtain(describe(error));
});
