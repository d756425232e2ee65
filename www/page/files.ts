// Images in, by button, drop or paste, and the frame out.

import type { ImageType, Viewer } from "../viewer";
import { byId, element } from "./dom";
import { clearMessages, showError, whileBusy } from "./messages";

export const IMAGE_TYPES = {
  "image/png": { name: "PNG", extension: "png" },
  "image/jpeg": { name: "JPEG", extension: "jpg" },
};

export function connectFiles(viewer: Viewer): void {
  byId("open").onclick = () => chooseImage(viewer);
  askFor(viewer);

  const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  const textureRow = ({ target }: Event) => (target as Element).closest?.<HTMLElement>("[data-texture]");
  const highlight = (target?: Element) => {
    document.querySelector(".dropping")?.classList.remove("dropping");
    target?.classList.add("dropping");
  };
  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    highlight(textureRow(event) ?? byId("stage"));
  });
  addEventListener("dragleave", (event) => event.relatedTarget ?? highlight());
  addEventListener("drop", (event) => {
    highlight();
    if (!carriesFiles(event)) return;
    event.preventDefault();
    open(viewer, event.dataTransfer?.files, textureRow(event)?.dataset.texture);
  });
  addEventListener("paste", (event) => open(viewer, event.clipboardData?.files));

  for (const choice of byId("save-menu").querySelectorAll("button")) {
    choice.onclick = () => {
      byId("save-menu").hidePopover();
      saveFrame(viewer, choice.value as ImageType);
    };
  }
}

export function chooseImage(viewer: Viewer, texture?: string): void {
  askFor(viewer, texture).click();
}

export function saveFrame(viewer: Viewer, type: ImageType): void {
  const download = `glassbox-${byId<HTMLSelectElement>("demo").value || "scene"}.${IMAGE_TYPES[type].extension}`;
  whileBusy(viewer.snapshot(type)).then((file) => {
    const href = URL.createObjectURL(file);
    element("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }, showError);
}

function askFor(viewer: Viewer, texture?: string): HTMLInputElement {
  const input = byId<HTMLInputElement>("file");
  input.onchange = () => {
    open(viewer, input.files, texture);
    // So that choosing the same file again counts as a change.
    input.value = "";
  };
  return input;
}

function open(viewer: Viewer, files: FileList | null | undefined, texture?: string): void {
  if (!files?.length) return;
  clearMessages();
  whileBusy(viewer.open(files, { texture })).catch(showError);
}
