import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { findProgram } from "../find-program.mjs";
import { announce, runProgram } from "../run-program.mjs";

/** Debian's packages ask this script before they start a service, and 101 means no. */
const POLICY = "/usr/sbin/policy-rc.d";

/** @returns {boolean} */
export function canInstall() {
  return process.getuid?.() === 0 && existsSync("/etc/debian_version") && Boolean(findProgram("apt-get"));
}

/** @param {string} policy @param {() => Promise<unknown>} install @returns {Promise<void>} */
export async function withoutStartingServices(policy, install) {
  const saved = `${policy}.before-crewfloor`;
  const hadOne = existsSync(policy);
  const putBack = () => (hadOne ? renameSync(saved, policy) : rmSync(policy));
  if (hadOne) renameSync(policy, saved);
  writeFileSync(policy, "#!/bin/sh\nexit 101\n", { mode: 0o755 });
  // Ctrl-C ends the process from inside `install`.
  process.once("exit", putBack);
  try {
    await install();
  } finally {
    process.off("exit", putBack);
    putBack();
  }
}

/** A failure shows as a need that is still missing. @param {import("./system-needs.mjs").Need[]} needs @returns {Promise<void>} */
export async function installSystemPackages(needs) {
  const packages = needs.flatMap((need) => need.packages);
  announce(`Installing system packages for the tests, without starting their services: ${packages.join(" ")}`);
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  const apt = ["apt-get", "-qq", "-o", "Acquire::Retries=3", "-o", "DPkg::Lock::Timeout=300"];
  await withoutStartingServices(POLICY, async () => {
    await runProgram([...apt, "update"], { env });
    await runProgram([...apt, "install", "--yes", "--no-install-recommends", ...packages], { env });
  });
  const services = needs.flatMap((need) => need.services ?? []);
  if (services.length > 0 && existsSync("/run/systemd/system")) await runProgram(["systemctl", "disable", ...services]);
}
