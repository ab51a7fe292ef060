CREATE SCHEMA "crewfloor";
--> statement-breakpoint
CREATE TABLE "crewfloor"."office_agents" (
	"id" uuid PRIMARY KEY NOT NULL,
	"office_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"kind" text NOT NULL,
	"handle" text NOT NULL,
	"handle_key" text NOT NULL,
	"name" text NOT NULL,
	"role" text,
	"capabilities" text[] DEFAULT '{}' NOT NULL,
	"system_prompt" text,
	"topics" text[] DEFAULT '{}' NOT NULL,
	"sandbox_id" uuid,
	"is_sub_agent" boolean DEFAULT false NOT NULL,
	"owner_id" uuid,
	"access" text,
	"email" text,
	"token_version" integer DEFAULT 1 NOT NULL,
	"can_command" boolean DEFAULT false NOT NULL,
	"loop_guard" boolean DEFAULT true NOT NULL,
	"daily_token_budget" bigint,
	"usage_at" timestamp (3) with time zone,
	"usage_tokens" bigint DEFAULT 0 NOT NULL,
	"usage_cost_usd" double precision DEFAULT 0 NOT NULL,
	"usage_forgiven" bigint DEFAULT 0 NOT NULL,
	"paused_at" timestamp (3) with time zone,
	"resume_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone NOT NULL,
	"removed_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."office_agents" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."agent_presence" (
	"agent_id" uuid PRIMARY KEY NOT NULL,
	"last_seen_at" timestamp (3) with time zone,
	"reported_status" text,
	"changed_at" timestamp (3) with time zone NOT NULL,
	"current_task" text,
	"handed_root_id" uuid,
	"handed_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."agent_presence" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."sandboxes" (
	"id" uuid PRIMARY KEY NOT NULL,
	"office_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"name" text NOT NULL,
	"name_key" text NOT NULL,
	"isolation" text NOT NULL,
	"owner_id" uuid,
	"created_at" timestamp (3) with time zone NOT NULL,
	"removed_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."sandboxes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."browser_sessions" (
	"secret_hash" text PRIMARY KEY NOT NULL,
	"agent_id" uuid,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."browser_sessions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."installation" (
	"id" integer PRIMARY KEY DEFAULT 1 NOT NULL,
	"signing_key" text NOT NULL,
	"admin_token_hash" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."installation" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."login_links" (
	"secret_hash" text PRIMARY KEY NOT NULL,
	"agent_id" uuid,
	"office_slug" text,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."login_links" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."handoff_requests" (
	"id" uuid PRIMARY KEY NOT NULL,
	"office_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"job_id" uuid NOT NULL,
	"from_agent_id" uuid NOT NULL,
	"to_agent_id" uuid NOT NULL,
	"requested_by" uuid NOT NULL,
	"message_id" uuid NOT NULL,
	"reason" text NOT NULL,
	"context" json NOT NULL,
	"status" text DEFAULT 'pending' NOT NULL,
	"decided_by" uuid,
	"note" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	"accepted_at" timestamp (3) with time zone,
	"completed_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."handoff_requests" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."job_queue" (
	"id" uuid PRIMARY KEY NOT NULL,
	"office_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"title" text NOT NULL,
	"description" text,
	"status" text NOT NULL,
	"agent_id" uuid,
	"level" smallint NOT NULL,
	"branch_name" text,
	"pr_number" integer,
	"result" text,
	"changes" json,
	"note" text,
	"request_id" uuid,
	"created_by" uuid NOT NULL,
	"giver_id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"updated_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."job_queue" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."chains" (
	"office_id" uuid NOT NULL,
	"root_id" uuid NOT NULL,
	"count" integer NOT NULL,
	"held_at" timestamp (3) with time zone,
	CONSTRAINT "chains_office_id_root_id_pk" PRIMARY KEY("office_id","root_id")
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."chains" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."deliveries" (
	"id" uuid PRIMARY KEY NOT NULL,
	"office_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"message_id" uuid NOT NULL,
	"agent_id" uuid NOT NULL,
	"from_agent_id" uuid NOT NULL,
	"from_office_id" uuid NOT NULL,
	"level" smallint NOT NULL,
	"cue" text NOT NULL,
	"task_id" uuid NOT NULL,
	"state" text NOT NULL,
	"withheld" boolean DEFAULT false NOT NULL,
	"progress" smallint DEFAULT 0 NOT NULL,
	"attempt" integer DEFAULT 0 NOT NULL,
	"available_at" timestamp (3) with time zone NOT NULL,
	"lease" uuid,
	"lease_s" double precision,
	"lease_expires_at" timestamp (3) with time zone,
	"turn_id" uuid,
	"reason" text,
	"error" text,
	"read_at" timestamp (3) with time zone,
	"updated_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."deliveries" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."agent_messages" (
	"id" uuid PRIMARY KEY NOT NULL,
	"office_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"partner" json,
	"partner_office_id" uuid,
	"partner_seq" bigint,
	"from_agent_id" uuid NOT NULL,
	"from_handle" text NOT NULL,
	"from_kind" text NOT NULL,
	"from_sandbox" text,
	"from_sandbox_id" uuid,
	"from_enclosed" boolean NOT NULL,
	"to_agent_id" uuid,
	"to_handle" text,
	"to_sandbox" text,
	"message_type" text NOT NULL,
	"level" smallint NOT NULL,
	"subject" text,
	"content" text NOT NULL,
	"data" json,
	"context" json,
	"topic" text,
	"severity" text,
	"reply_to" uuid,
	"correlation_id" text,
	"parent_id" uuid,
	"root_id" uuid NOT NULL,
	"thread_id" uuid NOT NULL,
	"guarded" boolean NOT NULL,
	"metered" boolean NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"cancelled_at" timestamp (3) with time zone,
	"erased_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."agent_messages" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."requests" (
	"message_id" uuid PRIMARY KEY NOT NULL,
	"office_id" uuid NOT NULL,
	"to_office_id" uuid NOT NULL,
	"from_agent_id" uuid NOT NULL,
	"to_agent_id" uuid NOT NULL,
	"giver_id" uuid,
	"task_id" uuid,
	"outcome" text DEFAULT 'pending' NOT NULL,
	"open" boolean DEFAULT true NOT NULL,
	"response_id" uuid,
	"timeout_s" double precision,
	"deadline_at" timestamp (3) with time zone,
	"due_at" timestamp (3) with time zone,
	"fallback_to" text,
	"fallback_of" uuid,
	"job_id" uuid,
	"session_id" uuid,
	"purpose" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	"answered_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."requests" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."waits" (
	"id" uuid PRIMARY KEY NOT NULL,
	"agent_id" uuid NOT NULL,
	"request_id" uuid NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."waits" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."events" (
	"office_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"type" text NOT NULL,
	"channels" text[] NOT NULL,
	"readers" uuid[],
	"actor_id" uuid,
	"message_id" uuid,
	"data" json NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "events_office_id_seq_pk" PRIMARY KEY("office_id","seq")
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."events" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."idempotency_keys" (
	"agent_id" uuid NOT NULL,
	"key" text NOT NULL,
	"fingerprint" text NOT NULL,
	"result" json NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "idempotency_keys_agent_id_key_pk" PRIMARY KEY("agent_id","key")
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."idempotency_keys" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."offices" (
	"id" uuid PRIMARY KEY NOT NULL,
	"slug" text NOT NULL,
	"name" text NOT NULL,
	"description" text,
	"status" text DEFAULT 'active' NOT NULL,
	"settings" json NOT NULL,
	"policy" json NOT NULL,
	"last_seq" bigint DEFAULT 0 NOT NULL,
	"pruned_seq" bigint DEFAULT 0 NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "offices_slug_unique" UNIQUE("slug")
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."offices" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."proposals" (
	"id" uuid PRIMARY KEY NOT NULL,
	"session_id" uuid NOT NULL,
	"agent_id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"round" integer NOT NULL,
	"number" integer NOT NULL,
	"content" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."proposals" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."collaboration_messages" (
	"id" uuid PRIMARY KEY NOT NULL,
	"session_id" uuid NOT NULL,
	"agent_id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"seq" bigint NOT NULL,
	"content" text NOT NULL,
	"metered" boolean NOT NULL,
	"erased_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."collaboration_messages" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."collaboration_sessions" (
	"id" uuid PRIMARY KEY NOT NULL,
	"office_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"title" text NOT NULL,
	"status" text DEFAULT 'active' NOT NULL,
	"mode" text NOT NULL,
	"private" boolean NOT NULL,
	"participants" uuid[] NOT NULL,
	"guest_office_ids" uuid[] NOT NULL,
	"leader_id" uuid,
	"task" text,
	"shared_context" json NOT NULL,
	"context_version" integer DEFAULT 1 NOT NULL,
	"timeout_s" double precision,
	"quorum" integer,
	"max_rounds" integer NOT NULL,
	"round" integer DEFAULT 1 NOT NULL,
	"phase" text,
	"voters" uuid[] DEFAULT '{}' NOT NULL,
	"result" json,
	"winning_proposal_id" uuid,
	"created_by" uuid NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"updated_at" timestamp (3) with time zone NOT NULL,
	"ended_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."collaboration_sessions" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."votes" (
	"id" uuid PRIMARY KEY NOT NULL,
	"session_id" uuid NOT NULL,
	"agent_id" uuid NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"round" integer NOT NULL,
	"proposal_id" uuid NOT NULL
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."votes" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."approvals" (
	"id" uuid PRIMARY KEY NOT NULL,
	"office_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"agent_id" uuid NOT NULL,
	"turn_id" uuid,
	"title" text NOT NULL,
	"detail" text,
	"status" text DEFAULT 'pending' NOT NULL,
	"scope" text,
	"note" text,
	"decided_by" uuid,
	"created_at" timestamp (3) with time zone NOT NULL,
	"decided_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."approvals" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."turn_activity" (
	"turn_id" uuid NOT NULL,
	"number" integer NOT NULL,
	"kind" text NOT NULL,
	"text" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "turn_activity_turn_id_number_pk" PRIMARY KEY("turn_id","number")
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."turn_activity" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
CREATE TABLE "crewfloor"."turns" (
	"id" uuid PRIMARY KEY NOT NULL,
	"office_id" uuid NOT NULL,
	"seq" bigint NOT NULL,
	"agent_id" uuid NOT NULL,
	"status" text DEFAULT 'live' NOT NULL,
	"task_id" uuid NOT NULL,
	"request_id" uuid,
	"root_id" uuid NOT NULL,
	"level" smallint NOT NULL,
	"attempt" integer NOT NULL,
	"after_error" boolean NOT NULL,
	"starter_ids" uuid[] NOT NULL,
	"cancelled" boolean DEFAULT false NOT NULL,
	"lease_s" double precision NOT NULL,
	"lease_expires_at" timestamp (3) with time zone NOT NULL,
	"activity_count" integer DEFAULT 0 NOT NULL,
	"prompt" text NOT NULL,
	"output" text,
	"usage" json,
	"changes" json,
	"sent_ids" uuid[] DEFAULT '{}' NOT NULL,
	"reason" text,
	"error" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	"ended_at" timestamp (3) with time zone,
	"erased_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "crewfloor"."turns" ENABLE ROW LEVEL SECURITY;--> statement-breakpoint
ALTER TABLE "crewfloor"."office_agents" ADD CONSTRAINT "office_agents_office_id_offices_id_fk" FOREIGN KEY ("office_id") REFERENCES "crewfloor"."offices"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."office_agents" ADD CONSTRAINT "office_agents_sandbox_id_sandboxes_id_fk" FOREIGN KEY ("sandbox_id") REFERENCES "crewfloor"."sandboxes"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."agent_presence" ADD CONSTRAINT "agent_presence_agent_id_office_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "crewfloor"."office_agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."sandboxes" ADD CONSTRAINT "sandboxes_office_id_offices_id_fk" FOREIGN KEY ("office_id") REFERENCES "crewfloor"."offices"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."browser_sessions" ADD CONSTRAINT "browser_sessions_agent_id_office_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "crewfloor"."office_agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."login_links" ADD CONSTRAINT "login_links_agent_id_office_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "crewfloor"."office_agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."handoff_requests" ADD CONSTRAINT "handoff_requests_job_id_job_queue_id_fk" FOREIGN KEY ("job_id") REFERENCES "crewfloor"."job_queue"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."handoff_requests" ADD CONSTRAINT "handoff_requests_from_agent_id_office_agents_id_fk" FOREIGN KEY ("from_agent_id") REFERENCES "crewfloor"."office_agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."handoff_requests" ADD CONSTRAINT "handoff_requests_to_agent_id_office_agents_id_fk" FOREIGN KEY ("to_agent_id") REFERENCES "crewfloor"."office_agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."job_queue" ADD CONSTRAINT "job_queue_office_id_offices_id_fk" FOREIGN KEY ("office_id") REFERENCES "crewfloor"."offices"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."job_queue" ADD CONSTRAINT "job_queue_agent_id_office_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "crewfloor"."office_agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."requests" ADD CONSTRAINT "requests_message_id_agent_messages_id_fk" FOREIGN KEY ("message_id") REFERENCES "crewfloor"."agent_messages"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."proposals" ADD CONSTRAINT "proposals_session_id_collaboration_sessions_id_fk" FOREIGN KEY ("session_id") REFERENCES "crewfloor"."collaboration_sessions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."proposals" ADD CONSTRAINT "proposals_agent_id_office_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "crewfloor"."office_agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."collaboration_messages" ADD CONSTRAINT "collaboration_messages_session_id_collaboration_sessions_id_fk" FOREIGN KEY ("session_id") REFERENCES "crewfloor"."collaboration_sessions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."collaboration_messages" ADD CONSTRAINT "collaboration_messages_agent_id_office_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "crewfloor"."office_agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."collaboration_sessions" ADD CONSTRAINT "collaboration_sessions_office_id_offices_id_fk" FOREIGN KEY ("office_id") REFERENCES "crewfloor"."offices"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."votes" ADD CONSTRAINT "votes_session_id_collaboration_sessions_id_fk" FOREIGN KEY ("session_id") REFERENCES "crewfloor"."collaboration_sessions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."votes" ADD CONSTRAINT "votes_agent_id_office_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "crewfloor"."office_agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."votes" ADD CONSTRAINT "votes_proposal_id_proposals_id_fk" FOREIGN KEY ("proposal_id") REFERENCES "crewfloor"."proposals"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."approvals" ADD CONSTRAINT "approvals_agent_id_office_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "crewfloor"."office_agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."turn_activity" ADD CONSTRAINT "turn_activity_turn_id_turns_id_fk" FOREIGN KEY ("turn_id") REFERENCES "crewfloor"."turns"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "crewfloor"."turns" ADD CONSTRAINT "turns_agent_id_office_agents_id_fk" FOREIGN KEY ("agent_id") REFERENCES "crewfloor"."office_agents"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "agents_by_office" ON "crewfloor"."office_agents" USING btree ("office_id");--> statement-breakpoint
CREATE UNIQUE INDEX "agents_by_handle" ON "crewfloor"."office_agents" USING btree ("office_id","handle_key") WHERE removed_at is null;--> statement-breakpoint
CREATE INDEX "agents_by_email" ON "crewfloor"."office_agents" USING btree ("email") WHERE email is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "sandboxes_by_name" ON "crewfloor"."sandboxes" USING btree ("office_id","name_key") WHERE removed_at is null;--> statement-breakpoint
CREATE INDEX "handoffs_by_seq" ON "crewfloor"."handoff_requests" USING btree ("office_id","seq");--> statement-breakpoint
CREATE INDEX "handoffs_by_job" ON "crewfloor"."handoff_requests" USING btree ("job_id");--> statement-breakpoint
CREATE UNIQUE INDEX "handoffs_one_pending" ON "crewfloor"."handoff_requests" USING btree ("office_id","job_id") WHERE status = 'pending';--> statement-breakpoint
CREATE INDEX "jobs_by_seq" ON "crewfloor"."job_queue" USING btree ("office_id","seq");--> statement-breakpoint
CREATE INDEX "jobs_by_status" ON "crewfloor"."job_queue" USING btree ("office_id","status","seq");--> statement-breakpoint
CREATE INDEX "chains_held" ON "crewfloor"."chains" USING btree ("office_id") WHERE held_at is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "deliveries_by_message" ON "crewfloor"."deliveries" USING btree ("message_id","agent_id");--> statement-breakpoint
CREATE INDEX "deliveries_by_recipient" ON "crewfloor"."deliveries" USING btree ("agent_id","seq");--> statement-breakpoint
CREATE INDEX "deliveries_continuing" ON "crewfloor"."deliveries" USING btree ("task_id") WHERE task_id <> message_id;--> statement-breakpoint
CREATE INDEX "deliveries_queued" ON "crewfloor"."deliveries" USING btree ("agent_id",level desc,"seq") WHERE state = 'queued';--> statement-breakpoint
CREATE INDEX "deliveries_unsettled" ON "crewfloor"."deliveries" USING btree ("agent_id","task_id") WHERE state in ('queued', 'leased', 'held');--> statement-breakpoint
CREATE INDEX "deliveries_unread" ON "crewfloor"."deliveries" USING btree ("agent_id","seq") WHERE read_at is null and state in ('queued', 'leased');--> statement-breakpoint
CREATE INDEX "deliveries_leased" ON "crewfloor"."deliveries" USING btree ("lease_expires_at") WHERE state = 'leased';--> statement-breakpoint
CREATE INDEX "deliveries_by_turn" ON "crewfloor"."deliveries" USING btree ("turn_id") WHERE turn_id is not null;--> statement-breakpoint
CREATE INDEX "deliveries_dead" ON "crewfloor"."deliveries" USING btree ("office_id","updated_at") WHERE state = 'dead';--> statement-breakpoint
CREATE UNIQUE INDEX "messages_by_seq" ON "crewfloor"."agent_messages" USING btree ("office_id","seq");--> statement-breakpoint
CREATE INDEX "messages_by_partner_seq" ON "crewfloor"."agent_messages" USING btree ("partner_office_id","partner_seq") WHERE partner_office_id is not null;--> statement-breakpoint
CREATE INDEX "messages_by_sender" ON "crewfloor"."agent_messages" USING btree ("from_agent_id","seq");--> statement-breakpoint
CREATE INDEX "messages_broadcast" ON "crewfloor"."agent_messages" USING btree ("office_id","seq") WHERE to_agent_id is null;--> statement-breakpoint
CREATE INDEX "messages_by_thread" ON "crewfloor"."agent_messages" USING btree ("thread_id");--> statement-breakpoint
CREATE INDEX "messages_by_root" ON "crewfloor"."agent_messages" USING btree ("root_id");--> statement-breakpoint
CREATE INDEX "messages_by_time" ON "crewfloor"."agent_messages" USING btree ("office_id","created_at");--> statement-breakpoint
CREATE INDEX "messages_metered" ON "crewfloor"."agent_messages" USING btree ("from_agent_id","created_at") WHERE metered;--> statement-breakpoint
CREATE INDEX "messages_by_correlation" ON "crewfloor"."agent_messages" USING btree ("correlation_id") WHERE correlation_id is not null;--> statement-breakpoint
CREATE INDEX "requests_awaited" ON "crewfloor"."requests" USING btree ("from_agent_id") WHERE open;--> statement-breakpoint
CREATE INDEX "requests_owed" ON "crewfloor"."requests" USING btree ("to_office_id","to_agent_id") WHERE open;--> statement-breakpoint
CREATE INDEX "requests_by_task" ON "crewfloor"."requests" USING btree ("task_id");--> statement-breakpoint
CREATE INDEX "requests_by_original" ON "crewfloor"."requests" USING btree ("fallback_of") WHERE fallback_of is not null;--> statement-breakpoint
CREATE INDEX "requests_by_room" ON "crewfloor"."requests" USING btree ("session_id") WHERE session_id is not null;--> statement-breakpoint
CREATE INDEX "requests_due" ON "crewfloor"."requests" USING btree ("due_at") WHERE due_at is not null and outcome = 'pending' and open;--> statement-breakpoint
CREATE INDEX "requests_answered" ON "crewfloor"."requests" USING btree ("to_office_id","answered_at") WHERE answered_at is not null;--> statement-breakpoint
CREATE INDEX "waits_by_agent" ON "crewfloor"."waits" USING btree ("agent_id");--> statement-breakpoint
CREATE INDEX "events_by_message" ON "crewfloor"."events" USING btree ("message_id") WHERE message_id is not null;--> statement-breakpoint
CREATE INDEX "idempotency_keys_by_age" ON "crewfloor"."idempotency_keys" USING btree ("created_at");--> statement-breakpoint
CREATE UNIQUE INDEX "proposals_one_each" ON "crewfloor"."proposals" USING btree ("session_id","round","agent_id");--> statement-breakpoint
CREATE INDEX "room_messages_by_seq" ON "crewfloor"."collaboration_messages" USING btree ("session_id","seq");--> statement-breakpoint
CREATE INDEX "room_messages_metered" ON "crewfloor"."collaboration_messages" USING btree ("agent_id","created_at") WHERE metered;--> statement-breakpoint
CREATE INDEX "rooms_by_seq" ON "crewfloor"."collaboration_sessions" USING btree ("office_id","seq");--> statement-breakpoint
CREATE INDEX "rooms_active" ON "crewfloor"."collaboration_sessions" USING btree ("office_id") WHERE status = 'active';--> statement-breakpoint
CREATE UNIQUE INDEX "votes_one_each" ON "crewfloor"."votes" USING btree ("session_id","round","agent_id");--> statement-breakpoint
CREATE INDEX "approvals_by_seq" ON "crewfloor"."approvals" USING btree ("office_id","seq");--> statement-breakpoint
CREATE INDEX "approvals_pending" ON "crewfloor"."approvals" USING btree ("office_id","agent_id") WHERE status = 'pending';--> statement-breakpoint
CREATE UNIQUE INDEX "turns_one_live" ON "crewfloor"."turns" USING btree ("agent_id") WHERE status = 'live';--> statement-breakpoint
CREATE INDEX "turns_by_seq" ON "crewfloor"."turns" USING btree ("office_id","seq");--> statement-breakpoint
CREATE INDEX "turns_by_agent" ON "crewfloor"."turns" USING btree ("agent_id","seq");--> statement-breakpoint
CREATE INDEX "turns_by_task" ON "crewfloor"."turns" USING btree ("task_id");--> statement-breakpoint
CREATE INDEX "turns_by_root" ON "crewfloor"."turns" USING btree ("root_id");