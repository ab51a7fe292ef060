import { serveMcp } from "@/lib/mcp/serve-mcp";

export const POST = serveMcp;
