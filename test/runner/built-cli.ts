import { buildOutputs, CLI } from "../../scripts/build-outputs.mjs";

/** Every sandbox runs the built proxy, and some tests run the built command line. */
export function setup() {
  return buildOutputs([CLI]);
}
