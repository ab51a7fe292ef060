CREATE TABLE "crewfloor"."search_pages" (
	"segment_id" uuid NOT NULL,
	"number" integer NOT NULL,
	"postings" text NOT NULL,
	CONSTRAINT "search_pages_segment_id_number_pk" PRIMARY KEY("segment_id","number")
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."search_pages" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."search_segments" (
	"id" uuid PRIMARY KEY NOT NULL,
	"office_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"after_seq" bigint NOT NULL,
	"through_seq" bigint NOT NULL,
	"bytes" integer NOT NULL,
	"pages" integer NOT NULL,
	"draft_until" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."search_segments" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "crewfloor"."search_pages" ADD CONSTRAINT "search_pages_segment_id_search_segments_id_fk" FOREIGN KEY ("segment_id") REFERENCES "crewfloor"."search_segments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "search_segments_by_seq" ON "crewfloor"."search_segments" USING btree ("office_id","kind","through_seq");--> statement-breakpoint
CREATE INDEX "room_messages_in_order" ON "crewfloor"."collaboration_messages" USING btree ("seq");--> statement-breakpoint
-- A search reads many pages, and each would otherwise have to be fetched from elsewhere and decompressed.
ALTER TABLE "crewfloor"."search_pages" ALTER COLUMN "postings" SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);--> statement-breakpoint
-- A text that is edited or erased takes its segment of the search index with it, in the same transaction.
CREATE FUNCTION "crewfloor"."delete_search_segments"() RETURNS trigger LANGUAGE plpgsql SET search_path = '' AS $$
DECLARE
	office uuid;
BEGIN
	IF TG_ARGV[0] = 'post' THEN
		SELECT office_id INTO office FROM crewfloor.collaboration_sessions WHERE id = OLD.session_id;
	ELSE
		office := OLD.office_id;
	END IF;
	DELETE FROM crewfloor.search_segments
	WHERE office_id = office AND kind = TG_ARGV[0] AND after_seq < OLD.seq AND OLD.seq <= through_seq;
	IF TG_ARGV[0] = 'message' THEN
		DELETE FROM crewfloor.search_segments
		WHERE office_id = OLD.partner_office_id AND kind = 'message' AND after_seq < OLD.partner_seq AND OLD.partner_seq <= through_seq;
	END IF;
	RETURN NULL;
END $$;--> statement-breakpoint
CREATE TRIGGER "text_changed" AFTER UPDATE OF "subject", "content" ON "crewfloor"."agent_messages" FOR EACH ROW
WHEN ((OLD.subject, OLD.content) IS DISTINCT FROM (NEW.subject, NEW.content))
EXECUTE FUNCTION "crewfloor"."delete_search_segments"('message');--> statement-breakpoint
CREATE TRIGGER "text_changed" AFTER UPDATE OF "content" ON "crewfloor"."collaboration_messages" FOR EACH ROW
WHEN (OLD.content <> NEW.content)
EXECUTE FUNCTION "crewfloor"."delete_search_segments"('post');--> statement-breakpoint
CREATE TRIGGER "text_changed" AFTER UPDATE OF "title", "description", "result" ON "crewfloor"."job_queue" FOR EACH ROW
WHEN ((OLD.title, OLD.description, OLD.result) IS DISTINCT FROM (NEW.title, NEW.description, NEW.result))
EXECUTE FUNCTION "crewfloor"."delete_search_segments"('job');
