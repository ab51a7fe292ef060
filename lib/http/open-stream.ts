import { identify } from "@/lib/auth/authenticate";
import { type Contract, CrewfloorError } from "@/lib/contract";
import { requireSignedIn } from "@/lib/office/core/credentials/require-signed-in";
import { invalid } from "@/lib/office/core/refusals";
import { eventFilter } from "@/lib/office/oversight/events/list-events";
import { EventStream, type StreamOptions } from "./event-stream";
import type { RouteInput } from "./route";

type Input = RouteInput<Contract["listEvents"]>;

/** The header wins: a browser that reconnects sends it along with the `after` of its first URL. */
function startingPoint({ request, query, ctx }: Input): number {
  const given = request.headers.get("Last-Event-ID") || query.cursor;
  if (given === undefined) return query.after ?? ctx.office.last_seq;
  if (/^\d{1,15}$/.test(given)) return Number(given);
  throw new CrewfloorError("invalid_request", "Last-Event-ID must be the `seq` of an event: a whole number.");
}

/**
 * A member's token is revoked by an event. The admin token is replaced by another instance's start, with none. It is a
 * function apart so that a stream keeps its request in memory only where this needs it.
 */
function credentialCheck({ request, exchange, identity }: Input): StreamOptions["stands"] {
  if (identity.session) return identity.session.stands;
  return identity.principal.kind === "owner" ? async () => Boolean(await identify(request, exchange)) : alwaysStands;
}

async function alwaysStands(): Promise<boolean> {
  return true;
}

/** The stream ends with its exchange, if not before. */
export async function openStream(input: Input): Promise<EventStream> {
  const { ctx, exchange, query } = input;
  const { metrics } = exchange.runtime;
  const after = startingPoint(input);
  if (query.q) throw invalid('A stream cannot be searched. Leave "q" out, or list the events.');
  const filter = await eventFilter(ctx, query.channel);

  const end = (): void => stream.onClose();
  const unwatch = ctx.session?.onSignOut(end);
  const stream = new EventStream(ctx, {
    after,
    filter,
    hangUp: exchange.hangUp,
    stands: credentialCheck(input),
    onEnd() {
      unwatch?.();
      metrics.streams.open -= 1;
    },
  });
  metrics.streams.open += 1;
  if (exchange.signal.aborted) end();
  exchange.signal.addEventListener("abort", end);
  // A sign-out may have come before the stream began to listen. A refusal ends the exchange, and with it the stream.
  await requireSignedIn(ctx.db, ctx.session);
  return stream;
}
