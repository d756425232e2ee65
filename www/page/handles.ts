// Lights as buttons over the canvas, which can be dragged or moved with the arrow keys.

import type { HandleView, Viewer } from "../viewer";
import { byId, element, hexColor } from "./dom";
import { showError } from "./messages";

const KEY_STEP = 0.02;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-KEY_STEP, 0],
  ArrowRight: [KEY_STEP, 0],
  ArrowUp: [0, -KEY_STEP],
  ArrowDown: [0, KEY_STEP],
};

const shown = new Map<number, HTMLElement>();

export function showHandles(viewer: Viewer, handles: HandleView[]): void {
  for (const [index, node] of shown) {
    if (handles.some((handle) => handle.index === index)) continue;
    node.remove();
    shown.delete(index);
  }
  for (const { index, label, x, y, rgb } of handles) {
    const node = shown.get(index) ?? byId("handles").appendChild(makeHandle(viewer, index));
    shown.set(index, node);
    node.ariaLabel = node.title = `${label}: drag, or use the arrow keys`;
    node.style.cssText = `--x: ${x}; --y: ${y}; --glow: ${hexColor(rgb ?? [1, 0.82, 0.35])}`;
  }
}

function makeHandle(viewer: Viewer, index: number): HTMLElement {
  const node = element("button", { type: "button" });
  const within = (fraction: number) => Math.min(1, Math.max(0, fraction));
  const move = (x: number, y: number) => viewer.dragHandle(index, within(x), within(y)).catch(showError);
  node.onpointerdown = (event) => node.setPointerCapture(event.pointerId);
  node.onpointermove = (event) => {
    if (!node.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = byId("handles").getBoundingClientRect();
    move((event.clientX - left) / width, (event.clientY - top) / height);
  };
  node.onkeydown = (event) => {
    const [step, handle] = [ARROWS[event.key], viewer.handles().find((handle) => handle.index === index)];
    if (!step || !handle) return;
    event.preventDefault();
    move(handle.x + step[0], handle.y + step[1]);
  };
  return node;
}
