// Loads, edits and opened images. They take effect in the order asked, and a load cancels all that still wait.

import type { Scene } from "../generated/scene";
import { Player } from "../generated/viewer/viewer";
import { findDemo } from "./demos";
import { Refusal, type Tools } from "./tools";
import type { Change, Patch } from "./types";
import type { Picture } from "./worker";

/** Where an image goes if the scene has no texture for it. */
const IMAGE_DEMO = "image";

export class Changes {
  readonly #player: Player;
  readonly #tools: Tools;
  readonly #committed: (change: Change, notices: string[]) => void;
  #loads = 0;
  #waiting = new AbortController();
  #last: Promise<unknown> = Promise.resolve();

  constructor(player: Player, tools: Tools, committed: (change: Change, notices: string[]) => void) {
    this.#player = player;
    this.#tools = tools;
    this.#committed = committed;
  }

  load(wanted: Scene | string): Promise<void> {
    // It is read at once: a bad one cancels nothing, and the caller's later changes to the object do not count.
    const source = typeof wanted === "string" ? findDemo(wanted) : this.#player.stageLoad(wanted);
    this.cancel();
    return this.#inTurn(async (signal) => {
      if (Array.isArray(source)) return this.#commit(source, { kind: "load" }, signal);
      const scene = await source.fetch(signal);
      signal.throwIfAborted();
      await this.#commit(this.#player.stageLoad(scene), { kind: "load", demo: source.id }, signal);
    });
  }

  edit(patch: Patch): Promise<void> {
    return this.#inTurn((signal) => this.#edit(patch, signal));
  }

  /** An edit that is meant for the scene now shown, and so is dropped if another loads before its turn. */
  editShown(makePatch: () => Patch): Promise<void> {
    const loads = this.#loads;
    return this.#inTurn((signal) => {
      if (loads !== this.#loads) throw new DOMException("Another scene has loaded since.", "AbortError");
      return this.#edit(makePatch(), signal);
    });
  }

  openImage(file: File, texture?: string): Promise<void> {
    return this.#inTurn(async (signal) => {
      const slot = this.#player.imageSlot(texture);
      const [path, powerOfTwo] = [slot?.pointer, slot?.powerOfTwo ?? false];
      slot?.free();
      const picture = await this.#read(file, powerOfTwo, signal);
      if (path) return this.#edit([{ op: "add", path, value: picture.src }], signal, picture);

      const scene = await findDemo(IMAGE_DEMO).fetch(signal);
      signal.throwIfAborted();
      for (const texture of Object.values(scene.textures ?? {})) texture.src = picture.src;
      await this.#commit(this.#player.stageLoad(scene), { kind: "load", demo: IMAGE_DEMO }, signal, picture);
    });
  }

  /** Resolves once nothing waits. */
  async settled(): Promise<void> {
    const last = this.#last;
    await last;
    if (last !== this.#last) await this.settled();
  }

  cancel(): void {
    this.#waiting.abort();
    this.#waiting = new AbortController();
  }

  #inTurn(task: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal } = this.#waiting;
    const done = this.#last.then(() => {
      signal.throwIfAborted();
      return task(signal);
    });
    this.#last = done.catch(() => {});
    return done;
  }

  #edit(patch: Patch, signal: AbortSignal, decoded?: Picture): Promise<void> {
    signal.throwIfAborted();
    return this.#commit(this.#player.stageEdit(patch), { kind: "edit", patch }, signal, decoded);
  }

  async #read(file: File, powerOfTwo: boolean, signal: AbortSignal): Promise<Picture> {
    const refused = (reason: string) => new Error(`"${file.name}" was not opened: ${reason}`);
    const limit = Player.largestImageFile();
    if (file.size > limit) throw refused(`it is past the limit of ${limit / 1e6} MB.`);
    return this.#tools.run("open", [file, this.#player.largestTexture, powerOfTwo], signal).catch((error: unknown) => {
      throw error instanceof Refusal ? refused(error.message) : error;
    });
  }

  /** Provides the staged scene's images, of which one may be `decoded` already, and makes it current. */
  async #commit(images: string[], change: Change, signal: AbortSignal, decoded?: Picture): Promise<void> {
    const notices = [decoded?.notice];
    for (const [index, src] of images.entries()) {
      const picture = src === decoded?.src ? decoded : await this.#decode(src, signal);
      signal.throwIfAborted();
      if (picture instanceof Refusal) {
        this.#player.refuseImage(index, picture.message);
      } else {
        this.#player.provideImage(index, picture.width, picture.height, picture.rgba);
        if (picture !== decoded) notices.push(picture.notice);
      }
    }
    this.#player.commit();
    if (change.kind === "load") this.#loads += 1;
    this.#committed(
      change,
      notices.filter((notice) => notice !== undefined),
    );
  }

  #decode(src: string, signal: AbortSignal): Promise<Picture | Refusal> {
    return this.#tools.run("decode", [src, this.#player.largestTexture], signal).catch((error: unknown) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
  }
}
