// Pages forbid `eval`, and zod's test for it would be reported as a violation. Next runs this file before any schema.
// Zod reads its settings from this global, so the pages that have no schema need not load it to set them.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
