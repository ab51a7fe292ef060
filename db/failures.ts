/** Why a statement failed, when the reason is the database's state and not the statement. */
export type Outage = "unreachable" | "disk_full" | "busy";

const SOCKET_CODES = /^E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH)$/;
/** Connection lost, login refused, shutting down or starting up, or demoted to a read-only replica. */
const AWAY_STATES = /^(08...|28...|57P0.|25006|25P03)$/;
/** Out of memory or connections, a deadlock, or a statement that an operator's timeout cancelled. */
const BUSY_STATES = /^(53...|40001|40P01|55P03|57014)$/;
/** `pg` gives its own failures no code. */
const DRIVER_MESSAGES =
  /^(Connection terminated|timeout exceeded when trying to connect|timeout expired|Query read timeout|Client .* not queryable|Cannot use a pool after)/;
/** A file-size limit or a quota, which Postgres reports as an internal error. */
const NO_ROOM = /^could not (extend|write) .*: (File too large|(Disk q|Q)uota exceeded)$/;

/** Drizzle wraps a driver's error in one that quotes every parameter, so only this is fit to show or log. */
export function driverError(error: unknown): unknown {
  return error instanceof Error && "params" in error && error.cause ? error.cause : error;
}

export function outageOf(error: unknown): Outage | undefined {
  const cause = driverError(error);
  if (!(cause instanceof Error)) return undefined;
  const code = "code" in cause ? String(cause.code) : "";
  if (code === "53100" || code === "ENOSPC" || NO_ROOM.test(cause.message)) return "disk_full";
  if (SOCKET_CODES.test(code) || AWAY_STATES.test(code) || DRIVER_MESSAGES.test(cause.message)) return "unreachable";
  if (code === "ENOENT" && "syscall" in cause && cause.syscall === "connect") return "unreachable";
  return BUSY_STATES.test(code) ? "busy" : undefined;
}

/** A few words on why a connection or a statement failed. */
export function reasonOf(error: unknown): string {
  const cause = driverError(error);
  // A refused connection to a name with several addresses has no message of its own.
  if (cause instanceof AggregateError) return reasonOf(cause.errors[0]);
  if (!(cause instanceof Error)) return String(cause);
  return "syscall" in cause && "code" in cause ? String(cause.code) : cause.message;
}
