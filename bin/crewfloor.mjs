#!/usr/bin/env node
import { existsSync } from "node:fs";
import { requireSupportedNode } from "./node-version.mjs";

requireSupportedNode();

const bundle = new URL("../dist/cli.js", import.meta.url);
if (!existsSync(bundle)) {
  console.error('crewfloor: This checkout is not built yet; run "npm start", or "npm install" and "npm run build".');
  process.exit(1);
}

import(bundle.href).then(({ main }) => main(process.argv));
