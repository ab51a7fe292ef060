import { getSession, signIn, signOut } from "@/lib/auth/session";
import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";

export const GET = route(contract.getSession, ({ request, exchange }) => getSession(request, exchange));
export const POST = route(contract.signIn, ({ request, exchange, body }) => signIn(request, exchange, body));
export const DELETE = route(contract.signOut, ({ request, exchange }) => signOut(request, exchange));
