import { sql } from "drizzle-orm";
import { chains, messages } from "@/db/schema";
import { HOLDS_MAIL, isChainHeld } from "@/lib/office/mail/chains/held-chains";
import { resumeChain, stopChain } from "../settle-chain";
import { type AttentionSource, selectItems } from "../source";
import { GIST } from "../titles";

export const heldLoops: AttentionSource = {
  kind: "loop",
  rank: "stopped",
  query: ({ office }) =>
    selectItems(
      {
        id: sql`c.root_id`,
        title: sql`'Agents have written ' || c.count || ' messages in one chain' ||
          case when ${office.id} in (m.office_id, m.partner_office_id) then ': ' || ${GIST} else '' end`,
        since: sql`c.held_at`,
        agentId: sql`select h.from_agent_id from ${messages} h
          where h.root_id = c.root_id and h.office_id = c.office_id order by h.seq desc limit 1`,
      },
      sql`from ${chains} c join ${messages} m on m.id = c.root_id
      where c.office_id = ${office.id} and ${HOLDS_MAIL}`,
    ),
  actions: { resume: resumeChain, stop: stopChain },
  // A chain whose held mail was all cancelled is no longer listed, but its count can still be started again.
  accepts: isChainHeld,
};
