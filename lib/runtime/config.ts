import type { BlockList } from "node:net";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { requireEncrypted } from "@/lib/connection/plaintext";
import { CrewfloorError } from "@/lib/contract";
import { type SupabaseConfig, SupabaseVariables, supabaseConfig } from "@/lib/supabase/config";
import { AddressList, blockListOf } from "./address-list";

const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

export interface Config {
  port: number;
  host: string;
  dataDir: string;
  databaseUrl: string | undefined;
  /** A connection that bypasses the pooler, for `LISTEN` alone. */
  listenUrl: string | undefined;
  poolSize: number;
  preparedStatements: boolean;
  redisUrl: string | undefined;
  /** An origin, with no trailing slash. */
  publicUrl: string | undefined;
  allowedHosts: string[];
  /** Those whose `X-Forwarded-For` is believed. */
  trustedProxies: BlockList | undefined;
  /** The private addresses and ranges that webhooks and push may call all the same. */
  outboundAllow: string[];
  adminToken: string | undefined;
  logLevel: (typeof LOG_LEVELS)[number];
  supabase: SupabaseConfig | undefined;
}

/** Command-line options, which win over the environment. */
export interface ConfigFlags {
  port?: string | number | undefined;
  host?: string | undefined;
  dataDir?: string | undefined;
}

type Environment = Record<string, string | undefined>;

function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const error = `must be a whole number from ${min} to ${max}`;
  return z
    .string()
    .regex(/^\d+$/, { error })
    .transform(Number)
    .pipe(z.number().min(min, { error }).max(max, { error }));
}

const PostgresUrl = z.string().regex(/^postgres(ql)?:\/\//, { error: "must start with postgres://" });
const NOT_AN_ORIGIN = "must be an address with no path, such as https://crew.example.com";

export const Variables = z.object({
  PORT: wholeNumber(0, 65_535).default(4100),
  CREWFLOOR_HOST: z.string().default("127.0.0.1"),
  DATABASE_URL: PostgresUrl.optional(),
  CREWFLOOR_LISTEN_URL: PostgresUrl.optional(),
  CREWFLOOR_POOL_SIZE: wholeNumber(2, 1000).default(10),
  CREWFLOOR_PREPARED_STATEMENTS: z.stringbool({ error: "must be true or false" }).default(false),
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: "must start with redis:// or rediss://" }).optional(),
  CREWFLOOR_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: NOT_AN_ORIGIN, abort: true })
    .refine((url) => new URL(url).pathname === "/", { error: NOT_AN_ORIGIN })
    .transform((url) => new URL(url).origin)
    .optional(),
  CREWFLOOR_ALLOWED_HOSTS: z.string().default(""),
  CREWFLOOR_TRUSTED_PROXIES: AddressList.transform(blockListOf).optional(),
  CREWFLOOR_OUTBOUND_ALLOW: AddressList.default([]),
  CREWFLOOR_ADMIN_TOKEN: z
    .string()
    .regex(/^[!-~]+$/, { error: "must be printable ASCII with no spaces" })
    .optional(),
  CREWFLOOR_LOG_LEVEL: z.enum(LOG_LEVELS, { error: `must be one of ${LOG_LEVELS.join(", ")}` }).default("info"),
  ...SupabaseVariables.shape,
});

export function dataDirectory(flag: string | undefined, env: Environment = process.env): string {
  const given = flag || env.CREWFLOOR_DATA_DIR;
  // No shell has expanded a `~` that comes from a unit file or follows `--data-dir=`.
  return given ? resolve(given.replace(/^~(?=\/|$)/, () => homedir())) : join(homedir(), ".crewfloor");
}

/** An empty variable counts as unset. A refusal never repeats the value, which may hold a password. */
export function readConfig(flags: ConfigFlags = {}, env: Environment = process.env): Config {
  const given = { ...env, PORT: flags.port?.toString() ?? env.PORT, CREWFLOOR_HOST: flags.host ?? env.CREWFLOOR_HOST };
  const parsed = Variables.safeParse(
    Object.fromEntries(Object.entries(given).map(([name, value]) => [name, value?.trim() || undefined])),
  );
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const name = issue?.path[0] === "PORT" && flags.port !== undefined ? "--port" : String(issue?.path[0]);
    throw new CrewfloorError("invalid_request", `${name} ${issue?.message}.`);
  }
  const variables = parsed.data;
  requireEncrypted("SUPABASE_URL", variables.SUPABASE_URL, env);
  if (variables.DATABASE_URL) requireEncrypted("REDIS_URL", variables.REDIS_URL, env);
  return {
    port: variables.PORT,
    host: variables.CREWFLOOR_HOST,
    dataDir: dataDirectory(flags.dataDir, env),
    databaseUrl: variables.DATABASE_URL,
    listenUrl: variables.CREWFLOOR_LISTEN_URL,
    poolSize: variables.CREWFLOOR_POOL_SIZE,
    preparedStatements: variables.CREWFLOOR_PREPARED_STATEMENTS,
    redisUrl: variables.REDIS_URL,
    publicUrl: variables.CREWFLOOR_PUBLIC_URL,
    allowedHosts: variables.CREWFLOOR_ALLOWED_HOSTS.toLowerCase().match(/[^\s,]+/g) ?? [],
    trustedProxies: variables.CREWFLOOR_TRUSTED_PROXIES,
    outboundAllow: variables.CREWFLOOR_OUTBOUND_ALLOW,
    adminToken: variables.CREWFLOOR_ADMIN_TOKEN,
    logLevel: variables.CREWFLOOR_LOG_LEVEL,
    supabase: supabaseConfig(variables),
  };
}
