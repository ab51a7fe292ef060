import { sql } from "drizzle-orm";
import { jobs } from "@/db/schema";
import { NO_OUTPUT } from "@/lib/contract";
import { HANDED_IN_EARLY } from "@/lib/office/work/jobs/handed-in-early";
import { type AttentionSource, selectItems } from "../source";

export const jobsInReview: AttentionSource = {
  kind: "review",
  rank: "finished",
  query: ({ office }) =>
    selectItems(
      {
        id: sql`j.id`,
        title: sql`'"' || j.title || '" ' || case when j.proposed_status = 'failed' then 'was not finished'
          when j.check->>'state' = 'failed' then 'did not pass its check'
          when j.agent_review->>'verdict' = 'changes' then 'did not pass its review'
          when j.proposed_status = 'cancelled' then 'may be cancelled'
          when j.result is null and (j.proposed_status = 'done' or j.request_id is not null) then 'has no answer yet'
          when j.result = ${NO_OUTPUT} and j.changes is null and j.result_attachments->0 is null then 'came back empty'
          else 'is ready for review' end`,
        since: sql`j.updated_at`,
        agentId: sql`j.agent_id`,
        level: sql`j.level`,
      },
      sql`from ${jobs} j where j.office_id = ${office.id} and j.status = 'in_review' and j.landing is null
        and not ${HANDED_IN_EARLY}`,
    ),
};
