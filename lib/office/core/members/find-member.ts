import { CrewfloorError, clip, handleKey, isUuid, rankByLikeness } from "@/lib/contract";
import { arePartners, isExposed, policyDenied } from "../access/reachability";
import type { Scope } from "../scope";
import type { Member } from "./member";

export class UnknownAgent extends CrewfloorError {
  /** `problem` is the message without its remedy. */
  constructor(
    readonly problem: string,
    suggestions: string[],
  ) {
    const remedy = suggestions[0]
      ? `Did you mean "${suggestions[0]}"?`
      : "List the office's agents to see who is here.";
    super("unknown_agent", `${problem} ${remedy}`, { suggestions });
  }
}

export function unknownAgent(problem: string, typed: string, candidates: Member[]): CrewfloorError {
  const handles = candidates.filter(({ kind }) => kind !== "system").map(({ handle }) => handle);
  const suggestions = rankByLikeness(typed, handles)
    .filter(({ close }) => close)
    .slice(0, 3)
    .map(({ name }) => name);
  return new UnknownAgent(problem, suggestions);
}

export interface Lookup {
  /** Also finds someone who has been removed, for reading history. */
  orRemoved?: boolean;
}

/** Resolves a UUID, a handle or `me` within the office. */
export async function findMember(scope: Scope, reference: string, { orRemoved }: Lookup = {}): Promise<Member> {
  const key = handleKey(reference).replace(new RegExp(`^${scope.office.slug}/`), "");
  if (key === "me") return scope.actor;

  const { directory, office } = scope;
  const named = (member: Member): boolean => member.id === key || member.handle_key === key;
  const found =
    (await directory.named(office.id, key)) ??
    (orRemoved ? (await directory.everyone(office.id)).findLast(named) : undefined);
  if (found) return found;
  throw unknownAgent(
    `Nobody in this office is called "${clip(reference, 80)}".`,
    key,
    await directory.roster(office.id),
  );
}

/** Also resolves `slug/handle`, or the UUID of a partner's agent, if that office exposes it. */
export async function findMemberOrPartner(scope: Scope, reference: string, lookup: Lookup = {}): Promise<Member> {
  const key = handleKey(reference);
  const slash = key.indexOf("/");
  const slugs = slash < 0 ? scope.office.policy.can_collaborate_with : [key.slice(0, slash)];
  const wanted = (member: Member): boolean =>
    slash < 0 ? member.id === key : member.handle_key === key.slice(slash + 1);

  for (const slug of slash >= 0 || isUuid(key) ? slugs : []) {
    const other = await scope.directory.officeBySlug(slug);
    if (!other || !arePartners(scope.office, other)) continue;
    const found = (await scope.directory.roster(other.id)).find((member) => wanted(member) && isExposed(member, other));
    if (found) return found;
  }
  if (slash >= 0 && slugs[0] !== scope.office.slug) throw policyDenied();
  return findMember(scope, reference, lookup);
}

/** The id behind an optional filter of a list. */
export async function filterId(scope: Scope, reference: string | undefined): Promise<string | undefined> {
  return reference === undefined ? undefined : (await findMemberOrPartner(scope, reference, { orRemoved: true })).id;
}
