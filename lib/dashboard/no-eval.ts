import { z } from "zod";

// Pages forbid `eval`, and zod's test for it would be reported as a violation. Import this before any schema.
z.config({ jitless: true });
