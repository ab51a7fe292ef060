import { serveA2a } from "@/lib/a2a/serve-a2a";

export const POST = serveA2a;
