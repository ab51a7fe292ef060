import MarkdownIt, { type Token } from "markdown-it";

/** Parsing takes more than linear time on some input. */
const MAX_LENGTH = 20_000;
const DEEPLY_NESTED = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){20}|[*_~[]{100}/m;
/** A little deeper than this, the parser drops the rest of the text. */
const MAX_LEVEL = 90;
/** The parser fills in short rows, so a few lines of a wide table can ask for a great many cells. */
const MAX_TOKENS = 30_000;

function createParser(): InstanceType<typeof MarkdownIt> {
  const parser = new MarkdownIt({ linkify: true });
  // Guessing at links would make one of `main.py`. So a link with no scheme must open with `www.`.
  parser.linkify.set({ fuzzyLink: false }).add("www.", {
    validate: (text, from, linkify) => Math.max(0, linkify.testSchemaAt(`//${text.slice(from)}`, "http:", 0) - 2),
    normalize(match) {
      match.url = `http://${match.url}`;
    },
  });
  // The renderer decides which links work, and shows the others' text.
  parser.validateLink = () => true;
  // Decoded, an address could pass for another one, and would not be the text that was sent.
  parser.normalizeLinkText = (text) => text;
  return parser;
}

const usual = createParser();
/** A footnote such as `[^1]: Untested` would be taken for a link's definition, and vanish. */
const keepingFootnotes = createParser().disable("reference");

/** CommonMark, with GitHub's tables, struck text, bare links and task lists. Null for text to be shown as it is. */
export function parseMarkdown(text: string): Token[] | null {
  if (text.length > MAX_LENGTH || DEEPLY_NESTED.test(text)) return null;
  const tokens = (/\[\^[^\]\s]{1,99}\]:/.test(text) ? keepingFootnotes : usual).parse(text, {});
  tokens.forEach(({ type, children }, index) => {
    children?.forEach(unlinkAttribute);
    const opening = type === "list_item_open" && tokens[index + 2]?.children?.[0];
    if (opening && opening.type === "text") {
      opening.content = opening.content.replace(/^\[ \] /, "☐ ").replace(/^\[x\] /i, "☑ ");
    }
  });
  return tokens.length > MAX_TOKENS || tokens.some(isTooDeep) ? null : tokens;
}

/** The address in `<img src="…">` is a part of raw HTML, which stays text. */
function unlinkAttribute(token: Token, index: number, siblings: Token[]): void {
  if (token.markup === "linkify" && /=["']$/.test(siblings[index - 1]?.content ?? "")) token.hidden = true;
}

function isTooDeep({ level, children }: Token): boolean {
  return level > MAX_LEVEL || Boolean(children?.some(isTooDeep));
}
