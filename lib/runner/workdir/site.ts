import { readFile } from "node:fs/promises";
import { replaceFile } from "../git/mirror";
import type { Repository } from "../git/repository";
import type { Place } from "../sandbox/place";
import type { TeamSandbox } from "../team/team-schema";

/** What a working directory was last given. It is written before the agent starts, so a killed runner's successor knows. */
export interface Checkout {
  leaf: string;
  jobId?: string | undefined;
  /** The request that the turn serves, and whether that is a delegation within a job. */
  requestId?: string | undefined;
  delegate: boolean;
  /** The branch's newest work then, the commit that was checked out, and the base. */
  seen?: string | undefined;
  start: string;
  base: string;
  handle: string;
  message: string;
  /** The turn has been saved, so whatever the directory has gained since is not its work. */
  over?: boolean;
}

/** What a request that is still open has added to the sandbox's own branch. */
export interface OpenWork {
  requestId: string;
  from: string;
  to: string;
}

/** What the runner remembers of one working directory. It is kept outside, where no agent can change it. */
export interface DirectoryState {
  /** `working`: the directory holds work that has not been saved. `changing`: it holds nothing worth saving. */
  phase: "idle" | "changing" | "working";
  checkout?: Checkout | undefined;
  /** How the directory looked when its work was saved. */
  fingerprint?: string | undefined;
  /** The `setup` that has passed here, and the lockfiles whose packages are known to be installed. */
  setup?: { command: string; lockfiles?: string | undefined } | undefined;
  /** What `setup` made, by the repository that it is in, and the files that `copy` put here. */
  made: Record<string, string[]>;
  copied: string[];
  openWork: OpenWork[];
  /** Notes that no answer has carried yet, by job or request. */
  untold: { about: string; note: string }[];
  /** The work that a clone held when several jobs shared it, and when the last turn there began, by the server's clock. */
  shared?: { commit: string; lastTurnAt?: string } | undefined;
}

const NEW_DIRECTORY: DirectoryState = { phase: "changing", made: {}, copied: [], openWork: [], untold: [] };

export class StateFile {
  constructor(private readonly file: string) {}

  async read(): Promise<DirectoryState | undefined> {
    try {
      return JSON.parse(await readFile(this.file, "utf8"));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
      throw error;
    }
  }

  async current(): Promise<DirectoryState> {
    return (await this.read()) ?? NEW_DIRECTORY;
  }

  async change(fields: Partial<DirectoryState>): Promise<void> {
    await replaceFile(this.file, JSON.stringify({ ...(await this.current()), ...fields }));
  }
}

/** One agent's clone, and all that the steps of a turn need to work on it. */
export interface Site {
  sandbox: TeamSandbox;
  handle: string;
  place: Place;
  repository: Repository;
  state: StateFile;
  log(line: string): void;
}
