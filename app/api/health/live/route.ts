import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";

export const GET = route(contract.getLiveness, () => ({ status: "ok" as const }));
