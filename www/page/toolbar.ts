// Play, pause and scrub; reset; overlays and the readout.

import type { Viewer } from "../viewer";
import { writeAddress } from "./address";
import { byId, setSlider } from "./dom";

const READOUT_MS = 400;

export function connectToolbar(viewer: Viewer): void {
  connectTransport(viewer);
  connectReadout(viewer);
  byId("reset").onclick = () => viewer.resetView();

  const boxes = [...byId("overlays").querySelectorAll("input")];
  const show = () => {
    const { lights, stats, ...overlays } = Object.fromEntries(boxes.map((box) => [box.name, box.checked]));
    byId("handles").hidden = !lights;
    byId("readout").hidden = !stats;
    viewer.showOverlays(overlays);
  };
  byId("overlays").onchange = show;
}

export function showDuration(duration: number | null): void {
  byId("transport").hidden = duration === null;
  byId<HTMLInputElement>("scrub").max = `${duration ?? 1}`;
}

function connectTransport(viewer: Viewer): void {
  const [play, scrub] = [byId("play"), byId<HTMLInputElement>("scrub")];
  const remember = () => writeAddress({ t: viewer.playing ? undefined : `${Number(viewer.time.toFixed(2))}` }, false);
  const toggle = () => {
    if (!viewer.playing) return viewer.play();
    viewer.render(Number(viewer.time.toFixed(2)));
    remember();
  };
  play.onclick = toggle;
  byId("canvas").addEventListener("keydown", (event) => {
    if (event.key !== " " || byId("transport").hidden) return;
    event.preventDefault();
    toggle();
  });
  scrub.oninput = () => viewer.render(scrub.valueAsNumber);
  scrub.onchange = remember;

  const show = () => {
    const [time, duration] = [viewer.time, Number(scrub.max) || 1];
    const inLoop = time === duration ? time : time - duration * Math.floor(time / duration);
    setSlider(scrub, inLoop);
    byId("clock").textContent = `${inLoop.toFixed(1)} s`;
    if (viewer.playing && play.ariaLabel === "Play") remember();
    play.ariaLabel = play.title = viewer.playing ? "Pause" : "Play";
  };
  viewer.on("frame", show);
  viewer.on("change", show);
  show();
}

function connectReadout(viewer: Viewer): void {
  const readout = byId("readout");
  let [since, frames, spent] = [0, 0, 0];
  const show = () => {
    const { drawCalls, triangles } = viewer.stats();
    const count = (number: number, noun: string) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
    const rate =
      frames > 1 && viewer.playing && !byId("transport").hidden
        ? `${Math.round((1000 * frames) / (performance.now() - since))} frames a second\n`
        : "";
    const time = `${(spent / frames).toFixed(1)} ms of CPU a frame`;
    readout.textContent = `${rate}${time}\n${count(drawCalls, "draw call")}\n${count(triangles, "triangle")}`;
    [frames, spent] = [0, 0];
  };
  viewer.on("frame", (milliseconds) => {
    if (readout.hidden) return;
    if (frames === 0) {
      since = performance.now();
      setTimeout(show, READOUT_MS);
    }
    frames += 1;
    spent += milliseconds;
  });
}
