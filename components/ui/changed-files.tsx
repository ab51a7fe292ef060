import { type ReactNode, useState } from "react";
import type { ChangedFile } from "@/lib/contract";
import { plural, sentenceCase } from "@/lib/dashboard/format";
import { hasWords } from "@/lib/dashboard/text-search";
import { Badge, type Tone } from "./badge";
import { Button } from "./button";
import { Input } from "./field";

const ROWS_AT_ONCE = 200;
/** A list that fits its box needs no search. */
const SEARCHED_FROM = 12;

const TONES: Record<ChangedFile["status"], Tone> = {
  added: "good",
  modified: "neutral",
  deleted: "bad",
  renamed: "info",
  copied: "info",
};

/** The files that a piece of work changed, which may be thousands. */
export function ChangedFiles({ files }: { files: ChangedFile[] }): ReactNode {
  const [search, setSearch] = useState("");
  const [rows, setRows] = useState(ROWS_AT_ONCE);
  const found = files.filter((file) => hasWords(nameOf(file), search));
  return (
    <div className="flex flex-col gap-1.5">
      {files.length >= SEARCHED_FROM && (
        <Input
          type="search"
          aria-label="Find a changed file"
          placeholder="Find a file"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      <section
        aria-label="Changed files"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard.
        tabIndex={0}
        className="max-h-72 overflow-y-auto rounded-lg border bg-surface p-2 text-xs"
      >
        <ul className="flex flex-col gap-1">
          {found.slice(0, rows).map((file) => (
            <FileRow key={`${file.status} ${nameOf(file)}`} file={file} />
          ))}
        </ul>
        {found.length === 0 && <p className="text-muted">No file matches.</p>}
        {found.length > rows && (
          <Button size="sm" className="mt-2" onClick={() => setRows(rows * 2)}>
            Show more ({plural(found.length - rows, "file")} left)
          </Button>
        )}
      </section>
    </div>
  );
}

function nameOf({ path, old_path }: ChangedFile): string {
  return old_path ? `${old_path} → ${path}` : path;
}

function FileRow({ file }: { file: ChangedFile }): ReactNode {
  const { status, additions, deletions } = file;
  return (
    <li className="flex items-start gap-2 leading-5">
      <Badge tone={TONES[status]} className="w-16 justify-center">
        {sentenceCase(status)}
      </Badge>
      <span className="min-w-0 flex-1 font-mono">{nameOf(file)}</span>
      {additions === null || deletions === null ? (
        <span className="shrink-0 text-muted">Binary</span>
      ) : (
        <span className="shrink-0 font-mono">
          <span className="text-good">+{additions}</span> <span className="text-bad">−{deletions}</span>
        </span>
      )}
    </li>
  );
}
