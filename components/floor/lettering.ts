/** How much a desk says: everything, all but the role, or only the name. `app/floor.css` has a variant for each end. */
export type Distance = "near" | "middle" | "far";

/** On the screen, in pixels. */
const READABLE = 11;
const COMFORTABLE = 13;
/** On the floor: the least size, and the largest with which a desk's labels still fit its cell. */
const LEAST = 10.5;
const LARGEST: Record<Distance, number> = { near: 15.5, middle: 18, far: 34 };

/** As the floor shrinks its lettering grows to stay readable, and the lesser labels make way. */
export function letteringAt(scale: number): { distance: Distance; fontSize: number } {
  const onFloor = (pixels: number): number => Math.ceil((2 * pixels) / scale) / 2;
  const wanted = Math.max(LEAST, Math.min(COMFORTABLE, onFloor(COMFORTABLE)), onFloor(READABLE));
  // A little under the readable size is better than losing the status and the task.
  const distance = wanted <= LARGEST.near ? "near" : wanted <= LARGEST.middle * 1.15 ? "middle" : "far";
  return { distance, fontSize: Math.min(wanted, LARGEST[distance]) };
}
