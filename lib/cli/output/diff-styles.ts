import type { Style } from "../terminal";

const BY_SIGN: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };

/** Gives the style of each line of one patch in turn. `--- x` names a file in a header, and is a removed line in a hunk. */
export function diffStyles(): (line: string) => Style | undefined {
  let inHeader = true;
  return (line) => {
    if (line.startsWith("diff ")) inHeader = true;
    else if (line.startsWith("@@")) inHeader = false;
    return inHeader && line ? "bold" : BY_SIGN[line.charAt(0)];
  };
}
