// Runs before anything else, on whatever Node the user has, so it keeps to syntax that old releases can parse.
const OLDEST = { major: 20, minor: 19 };

/** @param {string} version @returns {boolean} */
function isSupportedNode(version) {
  const [major, minor] = version.split(".").map(Number);
  return major > OLDEST.major || (major === OLDEST.major && minor >= OLDEST.minor);
}

/** @returns {void} */
export function requireSupportedNode() {
  if (isSupportedNode(process.versions.node)) return;
  console.error(
    `crewfloor: Node.js ${OLDEST.major}.${OLDEST.minor} or later is needed, and this is ${process.versions.node}; install the current LTS from nodejs.org.`,
  );
  process.exit(1);
}
