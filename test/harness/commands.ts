import { vi } from "vitest";
import { describeFailure } from "@/lib/cli/describe-failure";
import { createProgram } from "@/lib/cli/main";
import type { TestOffice } from "./test-office";
import type { TestServer } from "./test-server";

export interface CommandOptions {
  /** Makes standard output a terminal of this width. It has no colours. */
  columns?: number;
}

export interface Ran {
  code: number;
  stdout: string;
  stderr: string;
  bytes: Buffer;
}

export interface Running {
  /** All that it has written so far, to either stream. */
  output(): string;
  finished: Promise<Ran>;
  /** As Ctrl-C does. */
  interrupt(): Promise<Ran>;
}

export interface Commands {
  start(args: string | (string | number)[], options?: CommandOptions): Running;
  run(args: string | (string | number)[], options?: CommandOptions): Promise<Ran>;
}

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Runs commands in this process, one at a time, as `lead`. With no office, none is named. */
export function commandsFor(server: Pick<TestServer, "url" | "adminToken">, office?: TestOffice): Commands {
  const start: Commands["start"] = (args, { columns } = {}) => {
    const env = { CREWFLOOR_URL: server.url, CREWFLOOR_TOKEN: server.adminToken, CREWFLOOR_OFFICE: office?.slug };
    for (const [name, value] of Object.entries({ ...env, NO_COLOR: "1", PAGER: "" })) vi.stubEnv(name, value);
    const written = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    const undo = (["stdout", "stderr"] as const).map((name) => {
      const stream = process[name];
      const before = { isTTY: stream.isTTY, columns: stream.columns, write: stream.write };
      const write = (chunk: string | Buffer): boolean => written[name].push(Buffer.from(chunk)) > 0;
      Object.assign(stream, { isTTY: name === "stdout" && columns !== undefined, columns, write });
      return () => Object.assign(stream, before);
    });
    const others = new Set(SIGNALS.flatMap((signal) => process.listeners(signal)));
    const own = (signal: NodeJS.Signals): NodeJS.SignalsListener[] =>
      process.listeners(signal).filter((listener) => !others.has(listener));

    async function run(): Promise<Ran> {
      let code = 0;
      try {
        await createProgram().parseAsync(typeof args === "string" ? args.split(" ") : args.map(String), {
          from: "user",
        });
        code = Number(process.exitCode ?? 0);
      } catch (error) {
        const { sentence, exitCode } = describeFailure(error);
        if (sentence) process.stderr.write(`crewfloor: ${sentence}\n`);
        code = exitCode;
      }
      process.exitCode = undefined;
      for (const restore of undo) restore();
      for (const signal of SIGNALS) for (const listener of own(signal)) process.off(signal, listener);
      const bytes = Buffer.concat(written.stdout);
      return { code, bytes, stdout: bytes.toString(), stderr: Buffer.concat(written.stderr).toString() };
    }
    const finished = run();
    return {
      finished,
      output: () => Buffer.concat([...written.stdout, ...written.stderr]).toString(),
      interrupt() {
        for (const listener of own("SIGINT")) listener("SIGINT");
        return finished;
      },
    };
  };
  return { start, run: (args, options) => start(args, options).finished };
}

/** The fields of each line that a command wrote to a pipe. */
export function rowsOf({ stdout }: Pick<Ran, "stdout">): string[][] {
  return stdout
    .split("\n")
    .slice(0, -1)
    .map((line) => line.split("\t"));
}
