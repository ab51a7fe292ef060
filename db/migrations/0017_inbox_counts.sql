CREATE TABLE "crewfloor"."inbox_counts" (
	"agent_id" uuid PRIMARY KEY NOT NULL,
	"unread" integer NOT NULL,
	"queued" integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."inbox_counts" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
DROP INDEX "crewfloor"."deliveries_by_recipient";--> statement-breakpoint
DROP INDEX "crewfloor"."deliveries_leased";--> statement-breakpoint
CREATE INDEX "deliveries_received" ON "crewfloor"."deliveries" USING btree ("agent_id","seq") WHERE not withheld;--> statement-breakpoint
CREATE INDEX "deliveries_in_hand" ON "crewfloor"."deliveries" USING btree ("agent_id","updated_at") WHERE state = 'leased';--> statement-breakpoint
CREATE INDEX "deliveries_failed" ON "crewfloor"."deliveries" USING btree ("agent_id","available_at") WHERE state = 'queued' and reason is not null;--> statement-breakpoint
-- Once for each statement, so that a batch changes each recipient's counts once.
CREATE FUNCTION "crewfloor"."count_mail"() RETURNS trigger LANGUAGE plpgsql SET search_path = '' AS $$
BEGIN
	IF TG_OP = 'INSERT' THEN
		INSERT INTO crewfloor.inbox_counts AS counts (agent_id, unread, queued)
		SELECT agent_id, count(*) FILTER (WHERE read_at IS NULL), count(*) FILTER (WHERE state = 'queued')
		FROM new_mail WHERE state IN ('queued', 'leased') GROUP BY agent_id
		ON CONFLICT (agent_id) DO UPDATE SET unread = counts.unread + excluded.unread, queued = counts.queued + excluded.queued;
	ELSE
		-- A change that leaves the counts as they are locks none: leases are extended without the office's lock.
		INSERT INTO crewfloor.inbox_counts AS counts (agent_id, unread, queued)
		SELECT * FROM (
			SELECT agent_id, sum(sign * (read_at IS NULL)::int) AS unread, sum(sign * (state = 'queued')::int) AS queued
			FROM (
				SELECT agent_id, state, read_at, 1 AS sign FROM new_mail
				UNION ALL SELECT agent_id, state, read_at, -1 FROM old_mail
			) mail WHERE state IN ('queued', 'leased') GROUP BY agent_id
		) changes WHERE unread <> 0 OR queued <> 0
		ON CONFLICT (agent_id) DO UPDATE SET unread = counts.unread + excluded.unread, queued = counts.queued + excluded.queued;
	END IF;
	RETURN NULL;
END $$;--> statement-breakpoint
CREATE TRIGGER "mail_arrived" AFTER INSERT ON "crewfloor"."deliveries"
REFERENCING NEW TABLE AS new_mail FOR EACH STATEMENT EXECUTE FUNCTION "crewfloor"."count_mail"();--> statement-breakpoint
CREATE TRIGGER "mail_changed" AFTER UPDATE ON "crewfloor"."deliveries"
REFERENCING OLD TABLE AS old_mail NEW TABLE AS new_mail FOR EACH STATEMENT EXECUTE FUNCTION "crewfloor"."count_mail"();--> statement-breakpoint
INSERT INTO "crewfloor"."inbox_counts" ("agent_id", "unread", "queued")
SELECT "agent_id", count(*) FILTER (WHERE "read_at" IS NULL), count(*) FILTER (WHERE "state" = 'queued')
FROM "crewfloor"."deliveries" WHERE "state" IN ('queued', 'leased') GROUP BY "agent_id";
