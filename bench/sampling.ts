/** One figure of the report. */
export interface Figure {
  measure: string;
  value: string;
  detail: string;
  /** Set where there is a target. */
  target?: { wording: string; met: boolean };
}

export function median(samples: number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

export function rounded(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

/** The median, with the lowest and the highest sample. */
export function spread(samples: number[], unit: string): string {
  return `${rounded(median(samples))}${unit} (${rounded(Math.min(...samples))}–${rounded(Math.max(...samples))})`;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

export async function elapsedMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of something done `times` times, one after another. */
export async function medianMs(times: number, work: () => unknown): Promise<number> {
  const samples: number[] = [];
  for (let i = 0; i < times; i++) samples.push(await elapsedMs(work));
  return median(samples);
}

/** Calls a second, from `callers` loops that each call again as soon as they are answered. */
export async function callsPerSecond(
  callers: number,
  seconds: number,
  call: (caller: number) => Promise<unknown>,
): Promise<number> {
  const end = performance.now() + seconds * 1000;
  let calls = 0;
  const loop = async (_: unknown, caller: number): Promise<void> => {
    for (; performance.now() < end; calls++) await call(caller);
  };
  const ms = await elapsedMs(() => Promise.all(Array.from({ length: callers }, loop)));
  return (calls / ms) * 1000;
}

export interface Comparison {
  ours: number[];
  theirs: number[];
  /** Ours to theirs, round by round, so that a slow moment of the machine touches both. */
  ratios: number[];
}

const [WARM_UP_ROUNDS, ROUNDS] = [2, 7];

/** Runs two contestants in alternating order, after both have warmed up. */
export async function compare(ours: () => Promise<number>, theirs: () => Promise<number>): Promise<Comparison> {
  const result: Comparison = { ours: [], theirs: [], ratios: [] };
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    const early = round % 2 === 0 ? undefined : await theirs();
    const [a, b] = [await ours(), early ?? (await theirs())];
    if (round < 0) continue;
    result.ours.push(a);
    result.theirs.push(b);
    result.ratios.push(a / b);
  }
  return result;
}

export function requireCount(what: string, found: number, expected: number): void {
  if (found !== expected) throw new Error(`${what}: expected ${expected}, found ${found}.`);
}
