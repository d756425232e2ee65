/** Asks for animation frames only while something moves and the canvas can be seen. */
export class Loop {
  #request = 0;
  #isInView = true;
  readonly #draw: () => void;
  readonly #isMoving: () => boolean;

  constructor(canvas: HTMLCanvasElement, draw: () => void, isMoving: () => boolean, signal: AbortSignal) {
    this.#draw = draw;
    this.#isMoving = isMoving;
    const observer = new IntersectionObserver((entries) => {
      this.#isInView = entries.at(-1)?.isIntersecting ?? true;
      this.#keepMoving();
    });
    observer.observe(canvas);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      cancelAnimationFrame(this.#request);
    });
  }

  drawSoon(): void {
    this.#request ||= requestAnimationFrame(() => this.drawNow());
  }

  drawNow(): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    // First, as a listener to the frame may dispose of the viewer.
    this.#keepMoving();
    this.#draw();
  }

  #keepMoving(): void {
    if (this.#isInView && this.#isMoving()) this.drawSoon();
  }
}
