import { excerpt } from "@/lib/dashboard/format";

export interface Snippet {
  before: string;
  match: string;
  after: string;
}

const CHARACTERS_BEFORE = 40;
const CHARACTERS_AFTER = 240;
const MARKUP = /```\w*|`|\*\*|(?<=\n)(?:#{1,6}|>) /g;

/** The stretch of `text` around the first place that has `wanted` in any letter case; else the text's opening. */
export function snippetOf(text: string, wanted: string): Snippet {
  const found = wanted ? new RegExp(wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu").exec(text) : null;
  if (!found) return { before: excerpt(text, CHARACTERS_AFTER), match: "", after: "" };
  const end = found.index + found[0].length;
  // Twice the length in UTF-16 units always holds enough whole characters, and no half of one is kept.
  const lead = [...text.slice(Math.max(0, found.index - 2 * CHARACTERS_BEFORE), found.index)]
    .slice(-CHARACTERS_BEFORE)
    .join("");
  const after = [...text.slice(end, end + 2 * CHARACTERS_AFTER)].slice(0, CHARACTERS_AFTER).join("");
  const before = lead.length < found.index ? `…${lead.replace(/^\w+\s/, "")}` : lead;
  return { before: before.replace(MARKUP, ""), match: found[0], after: after.replace(MARKUP, "") };
}
