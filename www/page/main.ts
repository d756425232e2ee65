import { mount, type Viewer } from "../viewer";
import { readAddress } from "./address";
import { showControls } from "./controls";
import { byId } from "./dom";
import { connectFiles } from "./files";
import { showHandles } from "./handles";
import { clearMessages, describe, showCurtain, showFaults, showNotice } from "./messages";
import { connectTabs, showPanel } from "./panel";
import { connectPicker, listDemos } from "./picker";
import { connectToolbar, showDuration } from "./toolbar";

declare global {
  interface Window {
    glassbox?: Viewer;
  }
}

function followScene(viewer: Viewer): void {
  let hasHandles = false;
  const placeHandles = () => showHandles(viewer, hasHandles ? viewer.handles() : []);
  const show = () => {
    const summary = viewer.summary();
    showPanel(summary);
    showControls(viewer, summary.controls);
    showFaults(summary.faults);
    showDuration(summary.duration);
    hasHandles = summary.hasHandles;
    byId("lights").hidden = !hasHandles;
    placeHandles();
  };
  viewer.on("frame", placeHandles);
  viewer.on("notice", showNotice);
  viewer.on("change", ({ kind }) => {
    if (kind === "load") clearMessages();
    show();
  });
  viewer.on("context", (state) => {
    const lost = "The browser has taken WebGL away. Your scene is safe, and will be drawn as soon as it is given back.";
    showCurtain(state === "lost" ? lost : undefined);
    if (state === "restored" && window.glassbox) show();
  });
}

async function start(): Promise<void> {
  const { embed } = readAddress();
  if (embed) document.body.dataset.embed = embed;
  listDemos();
  connectTabs();

  const viewer = await mount(byId<HTMLCanvasElement>("canvas"));
  followScene(viewer);
  connectToolbar(viewer);
  connectFiles(viewer);
  await connectPicker(viewer);
  showCurtain();
  document.body.classList.remove("starting");
  window.glassbox = viewer;
}

start().catch((error: unknown) => {
  document.body.classList.add("failed");
  showCurtain(describe(error));
});
