import { spawn } from "node:child_process";
import { once } from "node:events";
import { root } from "./root.mjs";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** @param {string} text @returns {void} */
export function announce(text) {
  console.error(`▸ ${text}`);
}

/** @param {string} sentence @returns {never} */
export function giveUp(sentence) {
  console.error(`crewfloor: ${sentence}`);
  process.exit(1);
}

/**
 * Runs a program at the top of the checkout, and says whether it succeeded. A signal to stop is passed on, and ends
 * this process once the program has gone. Its output joins our progress on stderr unless `stdout` is set.
 * @param {string[]} command
 * @param {{ env?: Record<string, string>, stdout?: boolean }} [options]
 * @returns {Promise<boolean>}
 */
export async function runProgram([program, ...args], { env, stdout } = {}) {
  const child = spawn(program, args, {
    cwd: root,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
    stdio: ["ignore", stdout ? 1 : 2, 2],
  });
  let stopped = false;
  const passOn = (/** @type {NodeJS.Signals} */ signal) => {
    stopped = true;
    child.kill(signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, passOn);
  const [code] = await once(child, "exit").catch((error) => giveUp(`Cannot run ${program} (${error.code}).`));
  for (const signal of STOP_SIGNALS) process.off(signal, passOn);
  if (stopped) process.exit(130);
  return code === 0;
}

/** A command that runs a script with this Node. @param {string[]} args @returns {string[]} */
export function node(...args) {
  return [process.execPath, ...args];
}
