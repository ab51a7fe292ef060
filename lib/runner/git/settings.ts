import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Environment } from "../sandbox/place";
import { userHome } from "../team/read-team";
import type { Git } from "./git";
import { together } from "./together";

/** These decide which bytes a checkout writes, so a working directory is written anew when one changes. */
const CONVERSIONS = ["core.autocrlf", "core.eol"];

/** What a sandbox takes from the user's configuration. `docs/git.md` says why it takes nothing else. */
const FOLLOWED = [
  ...CONVERSIONS,
  ...["core.safecrlf", "core.checkroundtripencoding", "core.whitespace", "core.abbrev", "core.commentchar"],
  ...["apply.whitespace", "apply.ignorewhitespace", "am.keepcr", "diff.algorithm", "diff.renames", "diff.renamelimit"],
  ...["merge.conflictstyle", "merge.renormalize", "merge.renames", "merge.renamelimit", "merge.directoryrenames"],
];

/** Set whatever the user has, because an agent with no sandbox reads the user's global file. */
const FIXED: [string, string][] = [
  ["core.autocrlf", "false"],
  ["commit.gpgsign", "false"],
  ["tag.gpgsign", "false"],
  // A repack in the background would be killed when the turn ends.
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
];

/** Claude keeps the permissions that it was given here. */
const ALWAYS_IGNORED = "**/.claude/settings.local.json";

/** What the user's git configuration means for a sandbox. */
export interface UserSettings {
  /** Each key in git's own spelling, with its last value. */
  config: Map<string, string>;
  /** The repository's `.git`, which its worktrees share. */
  gitDir: string;
  objectFormat: string;
  ignore: string;
  attributes: string;
  /** `.git/info/attributes`, which outranks the repository's own files where the global one yields to them. */
  overridingAttributes: string;
}

function textOf(file: string): Promise<string> {
  return readFile(file, "utf8").then(
    (text) => text.replace(/^\uFEFF/, ""),
    () => "",
  );
}

export async function readSettings(user: Git, env: Environment): Promise<UserSettings> {
  const [records, [gitDir = "", objectFormat = ""]] = await together(
    user.records("config", "--list", "-z"),
    user.lines("rev-parse", "--path-format=absolute", "--git-common-dir", "--show-object-format"),
  );
  const config = new Map<string, string>();
  for (const record of records) {
    const [key = "", value = "true"] = record.split(/\n([\s\S]*)/);
    config.set(key, value);
  }
  const global = async (key: string, name: string): Promise<string> => {
    const usual = join(env.XDG_CONFIG_HOME || join(userHome(env), ".config"), "git", name);
    return textOf(config.has(key) ? resolve(user.directory, await user.run("config", "--type=path", key)) : usual);
  };
  const ignored = [await global("core.excludesfile", "ignore"), await textOf(join(gitDir, "info/exclude"))];
  return {
    config,
    gitDir,
    objectFormat,
    ignore: [ALWAYS_IGNORED, ...ignored].join("\n"),
    attributes: await global("core.attributesfile", "attributes"),
    overridingAttributes: await textOf(join(gitDir, "info/attributes")),
  };
}

export function hasLfs({ config }: UserSettings): boolean {
  return Boolean(config.get("filter.lfs.clean") || config.get("filter.lfs.process"));
}

export function isPartialClone({ config }: UserSettings): boolean {
  return [...config.keys()].some((key) => /^(remote\..+\.promisor|extensions\.partialclone)$/.test(key));
}

/** The user's filters other than LFS, such as git-crypt. They are programs of the user's machine, and no sandbox has them. */
export function ownFilters({ config }: UserSettings): string[] {
  const names = [...config.keys()].flatMap((key) => /^filter\.(.+)\.(clean|process)$/.exec(key)?.[1] ?? []);
  return [...new Set(names)].filter((name) => name !== "lfs");
}

/** All that decides which bytes a checkout writes, apart from the repository's own `.gitattributes`. */
export function conversionsOf(settings: UserSettings): unknown[] {
  const { config, attributes, overridingAttributes } = settings;
  return [...CONVERSIONS.map((key) => config.get(key)), attributes, overridingAttributes, hasLfs(settings)];
}

function entry([key, value]: [string, string]): string {
  const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  const [, section, subsection, name] = /^([^.]+)\.(?:(.*)\.)?([^.]+)$/.exec(key) ?? [];
  return `[${section}${subsection ? ` ${quoted(subsection)}` : ""}]\n\t${name} = ${quoted(value)}\n`;
}

/** The files, by name, that hold these settings in `directory`. A working directory includes `config` in its own. */
export function settingsFiles(settings: UserSettings, directory: string): Record<string, string> {
  // A merge driver of `true` is the usual way to say "keep ours", and names no program of the user's.
  const followed = [...settings.config].filter(
    ([key, value]) => FOLLOWED.includes(key) || (/^merge\..+\.driver$/.test(key) && value === "true"),
  );
  const lfs: [string, string][] = [
    ["filter.lfs.clean", "git-lfs clean -- %f"],
    ["filter.lfs.smudge", "git-lfs smudge -- %f"],
    ["filter.lfs.process", "git-lfs filter-process"],
    ["filter.lfs.required", "true"],
    ["lfs.skipdownloaderrors", "true"],
  ];
  const paths: [string, string][] = [
    ["core.excludesfile", join(directory, "ignore")],
    ["core.attributesfile", join(directory, "attributes")],
  ];
  return {
    config: [...FIXED, ...followed, ...paths, ...(hasLfs(settings) ? lfs : [])].map(entry).join(""),
    ignore: settings.ignore,
    attributes: settings.attributes,
    "overriding-attributes": settings.overridingAttributes,
  };
}
