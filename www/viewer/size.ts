/** Keeps the drawing buffer at one pixel for each of the screen's, and calls back when that took a change. */
export function followSize(canvas: HTMLCanvasElement, resized: () => void, signal: AbortSignal): void {
  // Otherwise a canvas that no style sizes would grow with its buffer, for ever.
  canvas.style.contain = "size";
  canvas.style.containIntrinsicSize ||= `${canvas.width}px ${canvas.height}px`;

  let ratio = 0;
  const fit = (cssWidth: number, cssHeight: number, exact?: ResizeObserverSize) => {
    // Only the browser knows how an edge was snapped to the screen, but an emulated screen misreports it.
    const side = (css: number, snapped = Number.NaN) => {
      const scaled = css * devicePixelRatio;
      return Math.max(1, Math.abs(snapped - scaled) <= 1 ? snapped : Math.round(scaled));
    };
    const [width, height] = [side(cssWidth, exact?.inlineSize), side(cssHeight, exact?.blockSize)];
    const isCurrent = width === canvas.width && height === canvas.height && ratio === devicePixelRatio;
    if (isCurrent || cssWidth * cssHeight === 0) return;
    Object.assign(canvas, { width, height });
    ratio = devicePixelRatio;
    resized();
  };

  const observer = new ResizeObserver((entries) => {
    for (const { contentRect, devicePixelContentBoxSize } of entries) {
      fit(contentRect.width, contentRect.height, devicePixelContentBoxSize?.[0]);
    }
  });
  const observeAtThisRatio = () => {
    observer.unobserve(canvas);
    observer.observe(canvas);
    const thisRatio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    thisRatio.addEventListener("change", observeAtThisRatio, { once: true, signal });
  };
  observeAtThisRatio();
  signal.addEventListener("abort", () => observer.disconnect());
  fit(canvas.clientWidth, canvas.clientHeight);
}
