// The dropdown with its neighbours, kept in step with the viewer and the address.

import { catalog, DEFAULT_DEMO, prefersStillness, type Viewer } from "../viewer";
import { onNavigation, readAddress, writeAddress } from "./address";
import { byId, element } from "./dom";
import { isAbort, showError, whileBusy } from "./messages";

const select = byId<HTMLSelectElement>("demo");
const ownScene = element("option", { value: "", disabled: true }, "Your scene");

export function listDemos(): void {
  for (const topic of new Set(catalog.map((demo) => demo.topic))) {
    const options = catalog.filter((demo) => demo.topic === topic).map((demo) => new Option(demo.title, demo.id));
    select.append(element("optgroup", { label: topic }, ...options));
  }
  select.value = readAddress().demo ?? DEFAULT_DEMO;
}

/** Resolves once the demo that the address names is on the canvas. */
export async function connectPicker(viewer: Viewer): Promise<void> {
  let shown: string | undefined;
  let addressed: string | undefined;

  const choose = (id: string) => {
    select.value = id;
    whileBusy(viewer.load(id)).catch((error: unknown) => {
      showError(error);
      if (!isAbort(error)) showPlace(shown);
    });
  };
  const step = (by: number) => {
    const index = catalog.findIndex((demo) => demo.id === select.value);
    choose(catalog.at((index + by) % catalog.length)?.id ?? DEFAULT_DEMO);
  };
  select.onchange = () => choose(select.value);
  byId("previous").onclick = () => step(-1);
  byId("next").onclick = () => step(1);
  byId("onward").onclick = () => {
    scrollTo(0, 0);
    step(1);
  };

  viewer.on("change", (change) => {
    if (change.kind !== "load") return;
    shown = change.demo;
    showPlace(shown);
    if (shown === undefined || shown === addressed) return;
    addressed = shown;
    writeAddress({ demo: shown }, true);
  });

  const follow = async () => {
    const { demo = DEFAULT_DEMO, seconds } = readAddress();
    if (seconds !== undefined || prefersStillness()) viewer.render(seconds);
    else if (!viewer.playing) viewer.play();
    addressed = demo;
    try {
      await viewer.load(demo);
    } catch (error) {
      if (isAbort(error)) return;
      // The picture stays, if there is one, and the address goes back to naming it.
      addressed = shown ?? DEFAULT_DEMO;
      if (window.glassbox) writeAddress({ demo: shown }, false);
      else await viewer.load(DEFAULT_DEMO);
      showError(error);
    }
  };
  onNavigation(() => follow().catch(showError));
  await follow();
}

function showPlace(id: string | undefined): void {
  const index = catalog.findIndex((demo) => demo.id === id);
  const [demo, next] = [catalog[index], catalog[index + 1]];
  if (demo) ownScene.remove();
  else select.prepend(ownScene);
  select.value = id ?? "";
  byId("topic").textContent = demo ? `${demo.topic} · ${index + 1} of ${catalog.length}` : "";
  Object.assign(byId("onward"), { hidden: !(demo && next), textContent: `Next: ${next?.title} →` });
}
