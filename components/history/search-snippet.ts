import { type Message, spellingsOf } from "@/lib/contract";
import { excerpt } from "@/lib/dashboard/format";

export interface Snippet {
  before: string;
  match: string;
  after: string;
}

const CHARACTERS_BEFORE = 40;
const CHARACTERS_AFTER = 240;
const MARKUP = /```\w*|`|\*\*|(?<=\n)(?:#{1,6}|>) /g;

export function textOf({ subject, content }: Pick<Message, "subject" | "content">): string {
  return subject && !content.startsWith(subject) ? `${subject}: ${content}` : content;
}

/** The words as they were typed, or else the longest of them that is there, in any letter case. */
function findIn(text: string, wanted: string): RegExpExecArray | null {
  const words = wanted.split(/\s+/).sort((a, b) => b.length - a.length);
  for (const each of [wanted, ...words].filter((part) => part.trim()).flatMap(spellingsOf)) {
    const found = new RegExp(each.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "iu").exec(text);
    if (found) return found;
  }
  return null;
}

/** The stretch of `text` around the first place that has what was searched for; else the text's opening. */
export function snippetOf(text: string, wanted: string, charactersBefore: number = CHARACTERS_BEFORE): Snippet {
  const found = findIn(text, wanted);
  if (!found) return { before: excerpt(text, CHARACTERS_AFTER), match: "", after: "" };
  const end = found.index + found[0].length;
  // Twice the length in UTF-16 units always holds enough whole characters, and no half of one is kept.
  const lead = [...text.slice(Math.max(0, found.index - 2 * charactersBefore), found.index)]
    .slice(-charactersBefore)
    .join("");
  const after = [...text.slice(end, end + 2 * CHARACTERS_AFTER)].slice(0, CHARACTERS_AFTER).join("");
  const before = lead.length < found.index ? `…${lead.replace(/^\w+\s/, "")}` : lead;
  return { before: before.replace(MARKUP, ""), match: found[0], after: after.replace(MARKUP, "") };
}
