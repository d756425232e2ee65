// The side panel's tabs: the lesson, and the shaders as GL gets them.

import type { ProgramView, Summary } from "../viewer";
import { byId, element } from "./dom";
import { lessonBlocks, listing } from "./markup";

let shownLesson: string | undefined;
let unshownPrograms: ProgramView[] | undefined;

export function connectTabs(): void {
  const tabs = [...byId("tabs").querySelectorAll("button")];
  const choose = (chosen: HTMLElement) => {
    for (const tab of tabs) {
      tab.ariaSelected = `${tab === chosen}`;
      byId(`${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
    }
    showShaders();
  };
  for (const [index, tab] of tabs.entries()) {
    tab.onclick = () => choose(tab);
    tab.onkeydown = ({ key }) => {
      const neighbour = tabs[index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? Number.NaN)];
      neighbour?.focus();
      neighbour?.click();
    };
  }
}

export function showPanel({ title, lesson, programs }: Summary): void {
  byId("title").textContent = title || "Your scene";
  document.title = title ? `${title} · Glassbox` : "Glassbox";
  unshownPrograms = programs;
  showShaders();
  if (lesson === shownLesson) return;
  shownLesson = lesson;
  // The controls stand after the first paragraph, where they are seen without scrolling.
  const blocks = lessonBlocks(lesson);
  byId("lead").replaceChildren(...blocks.slice(0, 1));
  byId("rest").replaceChildren(...blocks.slice(1));
  byId("lesson").scrollTop = 0;
}

function showShaders(): void {
  if (byId("shaders").hidden || !unshownPrograms) return;
  const programs = unshownPrograms;
  const heading = (stage: string, name: string) =>
    element("h2", {}, programs.length > 1 ? `${stage} · ${name}` : stage);
  byId("shaders").replaceChildren(
    ...programs.flatMap(({ name, vertex, fragment }) => [
      heading("Vertex shader", name),
      listing(vertex),
      heading("Fragment shader", name),
      listing(fragment),
    ]),
  );
  unshownPrograms = undefined;
}
