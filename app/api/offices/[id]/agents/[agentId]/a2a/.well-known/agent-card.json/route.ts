import { serveAgentCard } from "@/lib/a2a/serve-agent-card";

export const GET = serveAgentCard;
