// The tools worker: image codecs, away from the page's thread.

import init, { type Decoded, decodeImage, encodeFrame, openImage } from "../generated/tools/tools";
import type { ImageType } from "./types";

export type Picture = Pick<Decoded, "width" | "height" | "rgba" | "notice" | "src">;
export type Tasks = typeof tasks;
export type Reply = { result: unknown } | { error: string; isFatal: boolean };

const tasks = {
  open: async (file: Blob, largestSide: number, powerOfTwo: boolean) =>
    unwrap(openImage(new Uint8Array(await file.arrayBuffer()), largestSide, powerOfTwo)),
  decode: (src: string, largestSide: number) => unwrap(decodeImage(src, largestSide)),
  encode: (width: number, height: number, pixels: Uint8Array, type: ImageType) =>
    new Blob([encodeFrame(width, height, pixels, type) as Uint8Array<ArrayBuffer>], { type }),
};

function unwrap(decoded: Decoded): Picture {
  const { width, height, rgba, notice, src } = decoded;
  decoded.free();
  return { width, height, rgba, notice, src };
}

const ready = init();

self.onmessage = async ({ data }: MessageEvent<{ name: keyof Tasks; args: unknown[] }>) => {
  const reply = (message: Reply, transfer: Transferable[] = []) => postMessage(message, { transfer });
  try {
    await ready;
  } catch {
    return reportError(new Error("The tools did not load."));
  }
  try {
    const result: Picture | Blob = await Reflect.apply(tasks[data.name], undefined, data.args);
    reply({ result }, result instanceof Blob ? [] : [result.rgba.buffer]);
  } catch (error) {
    const isFatal = error instanceof WebAssembly.RuntimeError;
    const reason = isFatal ? "it is damaged, or too large for this device's memory." : (error as Error).message;
    reply({ error: reason, isFatal });
  }
};
