import { sql } from "drizzle-orm";
import { agents, messages, unseenUrgent } from "@/db/schema";
import { URGENT_CAUSES } from "@/lib/contract";
import { isHeld } from "@/lib/office/core/access/message-visibility";
import { nothingToSee } from "@/lib/office/mail/messages/unseen-urgent";
import { type AttentionSource, selectItems } from "../source";
import { GIST, parties } from "../titles";

export const unseenUrgentMail: AttentionSource = {
  kind: "urgent",
  rank: "urgent",
  query({ office }) {
    const { from, to } = parties(office.id);
    return selectItems(
      {
        id: sql`m.id`,
        title: sql`${from} || ' to ' || coalesce(${to}, 'everyone') || ': ' || ${GIST}`,
        since: sql`m.created_at`,
        agentId: sql`m.from_agent_id`,
        cause: sql`case when m.severity = 'critical' then ${URGENT_CAUSES.critical} else ${URGENT_CAUSES.urgent} end`,
        forId: sql`u.member_id`,
      },
      // In an archived office nothing can be marked as seen.
      sql`from ${unseenUrgent} u join ${messages} m on m.id = u.message_id join ${agents} a on a.id = u.member_id
      where u.office_id = ${office.id} and ${office.status !== "archived"} and not ${nothingToSee}
        and not ${isHeld(sql`m.id`)}`,
    );
  },
};
