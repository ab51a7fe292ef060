import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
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
 * this process once the program has gone. Its output joins our progress on stderr unless `onLine` takes it.
 * @param {string[]} command
 * @param {{ env?: Record<string, string>, onLine?: (line: string) => void }} [options]
 * @returns {Promise<boolean>}
 */
export async function runProgram([program, ...args], { env, onLine } = {}) {
  const child = spawn(program, args, {
    cwd: root,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
    stdio: onLine ? ["ignore", "pipe", "pipe"] : ["ignore", 2, 2],
  });
  for (const input of [child.stdout, child.stderr]) if (input && onLine) createInterface({ input }).on("line", onLine);
  const closed = new Promise((resolve) => child.on("close", resolve));
  let stopped = false;
  const passOn = (/** @type {NodeJS.Signals} */ signal) => {
    stopped = true;
    child.kill(signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, passOn);
  const [code] = await once(child, "exit").catch((error) => giveUp(`Cannot run ${program} (${error.code}).`));
  for (const signal of STOP_SIGNALS) process.off(signal, passOn);
  if (stopped) process.exit(130);
  // Its last lines may still be in the pipes, but a process that it left behind could hold them open for ever.
  await Promise.race([closed, setTimeout(5000, undefined, { ref: false })]);
  child.stdout?.destroy();
  child.stderr?.destroy();
  return code === 0;
}

/** A command that runs a script with this Node. @param {string[]} args @returns {string[]} */
export function node(...args) {
  return [process.execPath, ...args];
}
