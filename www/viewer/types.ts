/** A JSON Patch (RFC 6902). */
export type Patch = readonly (
  | { op: "add" | "replace" | "test"; path: string; value: unknown }
  | { op: "move" | "copy"; path: string; from: string }
  | { op: "remove"; path: string }
)[];

export type Change = { kind: "load"; demo?: string } | { kind: "edit"; patch: Patch };

export type ImageType = "image/png" | "image/jpeg";

export type Overlays = Partial<Record<"wireframe" | "numbers" | "normals" | "axes", boolean>>;

export interface Events {
  /** A load or an edit has been drawn. */
  change: Change;
  /** A frame has been drawn, in this many milliseconds of the main thread. */
  frame: number;
  /** Something that the user should know, such as an image being resampled. */
  notice: string;
  context: "lost" | "restored";
}
