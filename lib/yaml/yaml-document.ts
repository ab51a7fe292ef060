import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type { z } from "zod";
import { CrewfloorError, isCrewfloorError, parseInput } from "@/lib/contract";

export type FieldPath = (string | number)[];

/** Something wrong with a file. */
export interface Problem {
  path: FieldPath;
  message: string;
}

const REMEDIES: Record<string, string> = {
  TAB_AS_INDENT: "Indent with spaces, not tabs.",
  MULTIPLE_DOCS: 'Keep one in a file: remove the "---" line.',
  BAD_SCALAR_START: "Put the value in quotes.",
  BAD_ALIAS: "Put the value in quotes.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put a value that holds ": " in quotes.',
};

/** What pasting from a web page or a chat brings along, which is easy to miss on a line that is in error. */
const PASTED: [RegExp, string][] = [
  [/[\u00a0\u2000-\u200b\u202f\u3000]/, "The line holds a no-break or other unusual space: type it again."],
  [/[\uff01-\uff5e]/, "The line holds full-width characters: type them in ASCII."],
  [/^\s*```/, "Remove the ``` lines."],
  [/^\s*\/[/*]/, 'A comment begins with "#".'],
];

/** A field that is repeated by an anchor counts once for each use. This allows a plan's 500 jobs to share theirs. */
const MAX_ALIASES = 5000;

function pathOfField(field: string): FieldPath {
  return [...field.matchAll(/\[(\d+)\]|[^.[]+/g)].map(([name, index]) => (index ? Number(index) : name));
}

/** YAML or JSON that a person wrote, which can say on what line a field stands. */
export class YamlDocument {
  private readonly lines = new LineCounter();
  private readonly text: string = "";
  protected readonly document: Document;

  constructor(
    private readonly name: string,
    bytes: Buffer,
    respell: (text: string) => string = (text) => text,
  ) {
    this.text = respell(this.decode(bytes).replace(/\r\n?/g, "\n"));
    // Every value is read as text and the schema converts it, so `base: 1e10` and `[sleep, 05]` stay as written.
    this.document = parseDocument(this.text, {
      schema: "failsafe",
      customTags: ["null"],
      merge: true,
      uniqueKeys: false,
      prettyErrors: false,
      lineCounter: this.lines,
    });
    const [error] = this.document.errors;
    if (error) {
      const remedy = REMEDIES[error.code] ?? "Check the indentation, brackets and quotes there.";
      const cause = error.code === "MULTIPLE_DOCS" ? "A second document starts here" : error.message;
      throw this.errorAt(this.lineAt(error.pos[0]), `${cause}. ${remedy}`);
    }
    this.refuseTags();
    this.refuseUnknownAliases();
  }

  /** Checks the contents against a schema. A refusal names the line of each problem. */
  read<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    const value = this.toValue();
    try {
      return parseInput(schema, value);
    } catch (error) {
      if (!isCrewfloorError(error)) throw error;
      const { field = "", issues } = (error.details ?? {}) as { field?: string; issues?: Record<string, string>[] };
      throw this.refuse(
        issues?.map(({ field = "", message }) => ({ path: pathOfField(field), message: `"${field}" ${message}.` })) ?? [
          { path: pathOfField(field), message: error.message },
        ],
      );
    }
  }

  refuse(problems: Problem[]): CrewfloorError {
    const lines = problems.map(({ path, message }) => this.locate(this.lineOf(path), message));
    return new CrewfloorError("invalid_request", lines.join("\n"));
  }

  private toValue(): unknown {
    try {
      return this.document.toJS({ maxAliasCount: MAX_ALIASES });
    } catch (error) {
      throw this.errorAt(1, `${(error as Error).message}. Write out the values that "*" or "<<" stands for.`);
    }
  }

  private decode(bytes: Buffer): string {
    // The Encoding Standard's "decode": UTF-8, unless a byte-order mark names another encoding.
    const text = legacyHookDecode(bytes, "utf-8");
    const fault = text.search(/[\0\uFFFD]/);
    if (fault < 0) return text;
    throw this.errorAt(text.slice(0, fault).split("\n").length, "This is not UTF-8. Save the file as UTF-8.");
  }

  /** YAML takes the `!` of `! grep TODO` for a tag, and what is left means the opposite. */
  private refuseTags(): void {
    visit(this.document, {
      Value: (_, { tag, range }) => {
        if (!tag?.startsWith("!")) return;
        throw this.errorAt(this.lineAt(range?.[0]), 'YAML drops a "!" that opens a value. Put the value in quotes.');
      },
    });
  }

  private refuseUnknownAliases(): void {
    const anchors = new Set<string>();
    visit(this.document, {
      Value: (_, { anchor }) => void (anchor && anchors.add(anchor)),
      Alias: (_, { source, range }) => {
        if (anchors.has(source)) return;
        throw this.errorAt(
          this.lineAt(range?.[0]),
          `"*${source}" names no anchor. If it is a value, put it in quotes.`,
        );
      },
    });
  }

  /** Reads `Sub-Agents` and `subAgents` as `sub_agents`, and each of `synonyms` as the field that it stands for. */
  protected spellFields(synonyms: ReadonlyMap<string, string> = new Map()): void {
    visit(this.document, {
      Map: (_, map) => {
        const seen = new Set<string>();
        for (const pair of map.items) {
          if (!isScalar(pair.key) || typeof pair.key.value !== "string") continue;
          const typed = pair.key.value
            .replace(/([a-z])([A-Z])/g, "$1_$2")
            .replace(/[- ]/g, "_")
            .toLowerCase();
          const field = synonyms.get(typed) ?? typed;
          if (seen.has(field)) {
            throw this.errorAt(this.lineAt(pair.key.range?.[0]), `"${field}" is given twice. Remove one of them.`);
          }
          seen.add(field);
          pair.key.value = field;
        }
      },
    });
  }

  /** The line of a field, or of the nearest thing around it if it is missing. */
  private lineOf(path: FieldPath): number {
    let node: unknown = this.document.contents;
    let offset: number | undefined;
    for (const step of path) {
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
      const item = isSeq(node) ? node.items[Number(step)] : undefined;
      const marker = pair?.key ?? item;
      if (isNode(marker)) offset = marker.range?.[0] ?? offset;
      node = pair?.value ?? item;
    }
    return this.lineAt(offset);
  }

  protected lineAt(offset = 0): number {
    return Math.max(1, this.lines.linePos(offset).line);
  }

  protected errorAt(line: number, message: string): CrewfloorError {
    return new CrewfloorError("invalid_request", this.locate(line, message));
  }

  private locate(line: number, message: string): string {
    const written = this.text.split("\n")[line - 1] ?? "";
    const notes = PASTED.filter(([pattern]) => pattern.test(written)).map(([, note]) => note);
    return [`${this.name}:${line}:`, message, ...notes].join(" ");
  }
}
