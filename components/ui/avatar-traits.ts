import { type Agent, handleKey } from "@/lib/contract";

export interface Traits {
  hue: number;
  /** Below `STYLES`: what is on the head. With the hue, it is what tells two faces apart at a glance. */
  style: number;
  /** One of `options`, always the same for this handle and feature. */
  pick<Option>(feature: string, options: readonly [Option, ...Option[]]): Option;
}

const HUES: readonly [number, ...number[]] = [18, 42, 68, 135, 160, 185, 210, 238, 265, 292, 320, 350];
export const STYLES = 10;
const VARIANTS = 40;

/** FNV-1a, then a final mix so that handles that differ in their last letter look unrelated. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  return (value ^ (value >>> 13)) >>> 0;
}

/** A handle has many faces, and wears variant 0 unless another member looks too like it. */
export function traitsOf(handle: string, variant: number = 0): Traits {
  const roll = (feature: string): number => hash(`${feature}${variant || ""}:${handleKey(handle)}`);
  const pick: Traits["pick"] = (feature, options) => options[roll(feature) % options.length] ?? options[0];
  return { hue: pick("paint", HUES), style: roll("style") % STYLES, pick };
}

/** Chooses each member's variant, by handle key. Members come oldest first, so a newcomer changes nobody's face. */
export function castFaces(members: Pick<Agent, "handle" | "kind">[]): Map<string, number> {
  const likeness = new Map<string, number>();
  const variants = new Map<string, number>();
  for (const { handle, kind } of members) {
    // People's hair is dark in every hue, so only its style counts.
    const look = ({ hue, style }: Traits, shift: number): string =>
      kind === "human" ? `${style}` : `${style} ${HUES.at((HUES.indexOf(hue) + shift) % HUES.length)}`;
    let best = { variant: 0, alike: Number.POSITIVE_INFINITY };
    for (let variant = 0; variant < VARIANTS && best.alike > 0; variant++) {
      const alike = likeness.get(look(traitsOf(handle, variant), 0)) ?? 0;
      if (alike < best.alike) best = { variant, alike };
    }
    variants.set(handleKey(handle), best.variant);
    for (const shift of [-1, 0, 1]) {
      const key = look(traitsOf(handle, best.variant), shift);
      likeness.set(key, (likeness.get(key) ?? 0) + (shift === 0 ? 3 : 1));
    }
  }
  return variants;
}
