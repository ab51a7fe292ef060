import { useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import { type Attachment, isCrewfloorError, LIMITS } from "@/lib/contract";
import { explainError } from "@/lib/dashboard/explain-error";
import { useOffice } from "@/lib/dashboard/office-context";

/** A file of a draft. It is uploaded at once, so that the draft can outlast a reload. */
export type DraftFile = Attachment & { expires_at?: string | null };

export const NO_FILES: DraftFile[] = [];

export interface Upload {
  key: number;
  name: string;
  stop(): void;
  /** Null if it was stopped. */
  done: Promise<DraftFile | null>;
}

export interface Attaching {
  files: DraftFile[];
  uploads: Upload[];
  /** Why some of the files that were last given were not attached. */
  problems: string[];
  /** Whether it has a file, or soon will. */
  any: boolean;
  add(files: File[], folders?: string[]): void;
  remove(id: string): void;
  /** The files to send, once those on their way have arrived. It throws if one does not, so nothing goes without it. */
  ready(): Promise<DraftFile[]>;
}

/** The words for a message that is nothing but its files. A name is left out, since it would be read as the person's word. */
export function orSeeFiles(content: string, files: DraftFile[]): string {
  return content.trim() || files.length === 0 ? content : `See the attached ${files.length === 1 ? "file" : "files"}.`;
}

export function hasExpired({ expires_at }: DraftFile): boolean {
  return Boolean(expires_at) && Date.parse(String(expires_at)) < Date.now();
}

function whyRefused(error: Error): string {
  const full = isCrewfloorError(error) && error.details?.setting === "max_file_storage_mb";
  return full
    ? "The office’s storage is full. An admin can delete files or raise its limit in Settings."
    : explainError(error);
}

let nextKey = 0;

/** Uploads what a person pastes, drops or picks, and keeps a draft's list of files through `update`. */
export function useAttaching(
  files: DraftFile[],
  update: (change: (now: DraftFile[]) => DraftFile[]) => void,
): Attaching {
  const { api } = useOffice();
  const [uploads, setUploads] = useState<Upload[]>([]);
  const [problems, setProblems] = useState<string[]>([]);
  const underWay = useRef(new Set<Upload>());

  useEffect(() => {
    const all = underWay.current;
    return () => {
      for (const { name, stop } of all) {
        stop();
        toast.error(`${name} was not attached, because its upload had not finished.`);
      }
    };
  }, []);

  const refuse = (name: string, why: string): void =>
    setProblems((earlier) => [...earlier, `${name} was not attached. ${why}`]);

  async function store(file: File, signal: AbortSignal): Promise<DraftFile | null> {
    try {
      const { id, name, size, media_type, expires_at } = await api.uploadFile(
        file,
        { name: file.name.trim() || "file" },
        { signal },
      );
      const stored = { id, name, size, media_type, expires_at };
      update((now) => [...now, stored]);
      return stored;
    } catch (error) {
      if (signal.aborted) return null;
      refuse(file.name, whyRefused(error as Error));
      throw new Error("Nothing was sent, because a file could not be uploaded.");
    }
  }

  function start(file: File): void {
    const controller = new AbortController();
    const upload = {
      key: nextKey++,
      name: file.name,
      stop: () => controller.abort(),
      done: store(file, controller.signal),
    };
    const end = (): void => {
      underWay.current.delete(upload);
      setUploads([...underWay.current]);
    };
    underWay.current.add(upload);
    setUploads([...underWay.current]);
    upload.done.then(end, end);
  }

  return {
    files,
    uploads,
    problems,
    any: files.length + uploads.length > 0,
    add(given, folders = []) {
      setProblems([]);
      for (const name of folders) refuse(name, "It is a folder, so pack it into one file first.");
      for (const file of given) {
        if (file.size > LIMITS.fileBytes) refuse(file.name, `It is over ${LIMITS.fileBytes / 2 ** 20} MiB.`);
        else if (files.length + underWay.current.size >= LIMITS.attachments)
          refuse(file.name, `The most is ${LIMITS.attachments} files.`);
        else start(file);
      }
    },
    remove(id) {
      setProblems([]);
      update((now) => now.filter((file) => file.id !== id));
    },
    async ready() {
      const arrived = await Promise.all(uploads.map(({ done }) => done));
      setProblems([]);
      return [...files, ...arrived.flatMap((file) => (file && !files.some(({ id }) => id === file.id) ? [file] : []))];
    },
  };
}
