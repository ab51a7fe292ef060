import { handleKey } from "@/lib/contract";

export interface Traits {
  hue: number;
  /** One of `options`, always the same for this handle and feature. */
  pick<Option>(feature: string, options: readonly [Option, ...Option[]]): Option;
}

const HUES = [18, 42, 68, 135, 160, 185, 210, 238, 265, 292, 320, 350] as const;

/** FNV-1a, then a final mix so that handles that differ in their last letter look unrelated. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  return (value ^ (value >>> 13)) >>> 0;
}

export function traitsOf(handle: string): Traits {
  const pick: Traits["pick"] = (feature, options) =>
    options[hash(`${feature}:${handleKey(handle)}`) % options.length] ?? options[0];
  return { hue: pick("paint", HUES), pick };
}
