import { spawnSync } from "node:child_process";
import { findChromium, findProgram } from "../find-program.mjs";

/**
 * @typedef {object} Need
 * @property {string} name
 * @property {string[]} packages Debian's names.
 * @property {string[]} [services] What those packages would start, now or at the next boot.
 * @property {() => boolean} present
 * @property {RegExp} tests The test files that cannot run without it.
 * @property {string} [project] The Vitest project that cannot run without it.
 */

/** @param {string[]} programs @returns {() => boolean} */
function installed(...programs) {
  return () => programs.every((program) => findProgram(program));
}

const TOOLCHAINS = /runner\/init-toolchains/;
const OPERATIONS = /^e2e\/operations\//;

/** Every program that a test runs, beyond Node and npm. @type {Need[]} */
export const NEEDS = [
  {
    name: "Chromium",
    packages: ["chromium", "chromium-headless-shell"],
    present: () => Boolean(findChromium()),
    tests: /^e2e\/[^/]+$/,
  },
  {
    name: "PostgreSQL",
    packages: ["postgresql"],
    services: ["postgresql"],
    present: installed("initdb", "postgres"),
    tests: /postgres|^bench\/|^e2e\/operations\//,
    project: "postgres",
  },
  {
    name: "the sandbox's programs",
    packages: ["bubblewrap", "socat", "ripgrep"],
    present: installed("bwrap", "socat", "rg"),
    tests: /runner|^e2e\/cli\/(up|package)/,
  },
  {
    name: "Redis",
    packages: ["redis-server"],
    services: ["redis-server"],
    present: installed("redis-server"),
    tests: /instances|^e2e\/operations\//,
  },
  {
    name: "PgBouncer",
    packages: ["pgbouncer"],
    services: ["pgbouncer"],
    present: installed("pgbouncer"),
    tests: OPERATIONS,
  },
  { name: "nginx", packages: ["nginx"], services: ["nginx"], present: installed("nginx"), tests: OPERATIONS },
  { name: "OpenSSL", packages: ["openssl"], present: installed("openssl"), tests: /-tls\./ },
  { name: "strace", packages: ["strace"], present: installed("strace"), tests: OPERATIONS },
  { name: "curl", packages: ["curl"], present: installed("curl"), tests: /readme|examples/ },
  { name: "Python and jq", packages: ["python3", "jq"], present: installed("python3", "jq"), tests: /examples/ },
  { name: "Go", packages: ["golang-go"], present: installed("go"), tests: TOOLCHAINS },
  { name: "Cargo", packages: ["cargo"], present: installed("cargo", "rustc"), tests: TOOLCHAINS },
  {
    name: "Python's venv module",
    packages: ["python3-venv"],
    present: () => spawnSync("python3", ["-c", "import ensurepip"]).status === 0,
    tests: TOOLCHAINS,
  },
  { name: "Git LFS", packages: ["git-lfs"], present: installed("git-lfs"), tests: /real-repositories/ },
  { name: "git", packages: ["git"], present: installed("git"), tests: /runner|^e2e\/cli\/(up|package)/ },
];

/** @param {Need[]} needs @returns {string} */
export function installCommand(needs) {
  return `sudo apt-get install ${needs.flatMap((need) => need.packages).join(" ")}`;
}
