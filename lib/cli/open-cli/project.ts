import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { CrewfloorError } from "@/lib/contract";
import { upToWorkingTree } from "./connections";

export interface Project {
  /** Where the command was run. */
  here: string;
  /** The top of the working tree. Outside git, the same as `here`. */
  root: string;
  /** The same, unless `root` is a linked worktree. */
  mainCheckout: string;
  /** Git's list of files to ignore that is itself never committed. Absent outside git. */
  excludeFile?: string;
}

function git(directory: string, ...args: string[]): string {
  try {
    return execFileSync("git", args, { cwd: directory, encoding: "utf8", stdio: "pipe" }).replace(/\n$/, "");
  } catch (error) {
    const { stderr, message } = error as { stderr?: string; message: string };
    const cause = (stderr || message).split("\n")[0];
    throw new CrewfloorError("invalid_request", `Cannot ask git about ${directory} (${cause}); nothing was changed.`);
  }
}

export function findProject(directory: string): Project {
  const here = realpathSync(directory);
  const top = upToWorkingTree(here).at(-1) ?? here;
  if (!existsSync(join(top, ".git"))) return { here, root: here, mainCheckout: here };
  const common = realpathSync(resolve(top, git(top, "rev-parse", "--git-common-dir")));
  const mainCheckout = basename(common) === ".git" ? dirname(common) : top;
  return { here, root: top, mainCheckout, excludeFile: join(common, "info", "exclude") };
}

/** Whether others would get a change to this file: git tracks it, or it is a link, which could lead anywhere. */
export function isShared({ excludeFile }: Project, top: string, file: string): boolean {
  if ([dirname(file), file].some((path) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())) return true;
  return excludeFile !== undefined && git(top, "--literal-pathspecs", "ls-files", "--", relative(top, file)) !== "";
}

/** The pattern for just this file, a character for each byte. */
export function ignorePattern(top: string, file: string): string {
  const pattern = relative(top, file)
    .replace(/[\\*?[]/g, "\\$&")
    .replace(/[\r\n]/g, "?");
  return Buffer.from(`/${pattern}`).toString("latin1");
}
