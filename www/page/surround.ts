// The toolbar, the panel and the handles. The picture comes first, so these load after its first frame.

import "../styles/surround.css";
import type { Viewer } from "../viewer";
import { showControls } from "./controls";
import { byId } from "./dom";
import { showHandles } from "./handles";
import { connectTabs, showPanel } from "./panel";
import { connectToolbar, showDuration } from "./toolbar";

export function surround(viewer: Viewer): void {
  let hasHandles = false;
  const placeHandles = () => showHandles(viewer, hasHandles ? viewer.handles() : []);
  const show = () => {
    const summary = viewer.summary();
    showPanel(summary);
    showControls(viewer, summary.controls);
    showDuration(summary.duration);
    hasHandles = summary.hasHandles;
    byId("lights").hidden = !hasHandles;
    placeHandles();
  };
  viewer.on("frame", placeHandles);
  viewer.on("change", show);
  viewer.on("context", (state) => state === "restored" && show());
  show();
  connectTabs();
  connectToolbar(viewer);
}
