import type { ByteDiagram, Fault, HandleView, Stats, Summary } from "../generated/reports";
import type { Scene } from "../generated/scene";
import { Player } from "../generated/viewer/viewer";
import { Changes } from "./changes";
import { release } from "./context";
import { followInput, prefersStillness } from "./input";
import { Loop } from "./loop";
import { followSize } from "./size";
import { Tools } from "./tools";
import type { Events, ImageType, Overlays, Patch } from "./types";

/** One canvas and the scene on it. `docs/viewer-api.md` describes each call. */
export class Viewer {
  readonly #canvas: HTMLCanvasElement;
  readonly #core: Player;
  readonly #loop: Loop;
  readonly #changes: Changes;
  readonly #tools = new Tools();
  readonly #events = new EventTarget();
  readonly #life = new AbortController();
  #overlays: Overlays = {};

  constructor(canvas: HTMLCanvasElement) {
    const { signal } = this.#life;
    const player = new Player(canvas);
    this.#canvas = canvas;
    this.#core = player;
    this.#loop = new Loop(
      canvas,
      () => this.#draw(),
      () => player.isMoving,
      signal,
    );
    this.#changes = new Changes(player, this.#tools, (change, notices) => {
      this.#loop.drawNow();
      this.#emit("change", change);
      for (const notice of notices) this.#emit("notice", notice);
    });

    if (prefersStillness()) player.pauseAt(0);
    followSize(canvas, () => this.showOverlays(this.#overlays), signal);
    followInput(canvas, player, () => this.#loop.drawSoon(), signal);
    const lost = (event: Event) => {
      // Or the browser would never give it back.
      event.preventDefault();
      player.loseContext();
      this.#emit("context", "lost");
    };
    const restored = () => {
      player.restoreContext();
      this.#loop.drawNow();
      this.#emit("context", "restored");
    };
    canvas.addEventListener("webglcontextlost", lost, { signal });
    canvas.addEventListener("webglcontextrestored", restored, { signal });
  }

  async load(sceneOrDemoId: Scene | string): Promise<void> {
    this.#assertAlive();
    await this.#changes.load(sceneOrDemoId);
  }

  async scene(): Promise<Scene> {
    await this.#changes.settled();
    return this.#player.scene();
  }

  async edit(patch: Patch): Promise<void> {
    this.#assertAlive();
    await this.#changes.edit(patch);
  }

  async open(files: Iterable<File>, { texture }: { texture?: string } = {}): Promise<void> {
    this.#assertAlive();
    const all = Array.from(files);
    const image = all.find((file) => file.type.startsWith("image/")) ?? all[0];
    if (!image) throw new Error("open takes a list of one or more files.");
    await this.#changes.openImage(image, texture);
    if (all.length > 1) this.#emit("notice", `Images open one at a time, so only "${image.name}" was opened.`);
  }

  async snapshot(type: ImageType = "image/png"): Promise<Blob> {
    const player = this.#player;
    return this.#tools.run("encode", [player.width, player.height, player.readFrame(), type], this.#life.signal);
  }

  /** Returns a function that ends the subscription. */
  on<Type extends keyof Events>(type: Type, listener: (detail: Events[Type]) => void): () => void {
    const relay = (event: Event) => listener((event as CustomEvent<Events[Type]>).detail);
    this.#events.addEventListener(type, relay, { signal: this.#life.signal });
    return () => this.#events.removeEventListener(type, relay);
  }

  render(seconds: number = this.time): void {
    if (!Number.isFinite(seconds)) throw new TypeError("render takes a finite number of seconds.");
    this.#player.pauseAt(seconds);
    this.#loop.drawNow();
  }

  play(): void {
    this.#player.play();
    this.#loop.drawNow();
  }

  get time(): number {
    return this.#player.seconds;
  }

  get playing(): boolean {
    return this.#player.isPlaying;
  }

  resetView(): void {
    this.#player.resetView();
    this.#loop.drawNow();
  }

  showOverlays(overlays: Overlays): void {
    this.#player.setOverlays(overlays, devicePixelRatio);
    this.#overlays = { ...overlays };
    this.#loop.drawNow();
  }

  stats(): Stats {
    return this.#player.stats();
  }

  faults(): Fault[] {
    return this.#player.faults();
  }

  summary(): Summary {
    return this.#player.summary();
  }

  diagrams(mesh: string): ByteDiagram[] {
    return this.#player.diagrams(mesh);
  }

  handles(): HandleView[] {
    return this.#player.handles();
  }

  async setControl(index: number, values: readonly number[]): Promise<void> {
    await this.#changes.editShown(() => this.#player.controlPatch(index, Float64Array.from(values)));
  }

  async dragHandle(index: number, x: number, y: number): Promise<void> {
    await this.#changes.editShown(() => this.#player.dragPatch(index, x, y));
  }

  dispose(): void {
    if (this.#life.signal.aborted) return;
    this.#life.abort();
    this.#changes.cancel();
    this.#tools.stop();
    this.#core.dispose();
    release(this.#canvas);
  }

  get #player(): Player {
    this.#assertAlive();
    return this.#core;
  }

  #assertAlive(): void {
    if (this.#life.signal.aborted) throw new Error("This viewer has been disposed of.");
  }

  #draw(): void {
    const start = performance.now();
    this.#core.tick(start / 1000);
    this.#emit("frame", performance.now() - start);
  }

  #emit<Type extends keyof Events>(type: Type, detail: Events[Type]): void {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
