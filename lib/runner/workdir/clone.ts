import type { OfficeClient } from "@/lib/client";
import type { StartedTurn } from "@/lib/contract";
import type { Base } from "../git/base";
import { showKept } from "../git/keep";
import { lock, type Release, tryLock } from "../git/lock";
import type { Mirror } from "../git/mirror";
import { gatherSource, type Source } from "../git/source";
import { together } from "../git/together";
import type { Surroundings } from "../sandbox/place-for";
import type { TeamSandbox } from "../team/team-schema";
import { keepTrying } from "../turns/keep-trying";
import { setCancelledWorkAside } from "./cancelled-work";
import { gapsIn } from "./check-source";
import { type Furnishing, furnish } from "./furnish";
import { deleteOversizedFiles } from "./oversized-files";
import { howToFetch, notReceived, receiveBranches } from "./receive";
import { claimDirectory, saveLeftoverWork } from "./recover";
import { visitToReview } from "./review";
import { addUntold, changesSoFar, saveWork, subjectOf } from "./save";
import { setupFailure } from "./setup";
import type { Checkout, Site } from "./site";
import { type StartingPoint, startingPoint } from "./starting-point";
import { BRANCH_RULES, checkRule, directorySection } from "./wording";
import type { Ending, Saved, Visit, Workspace } from "./workspace";

interface Plan extends StartingPoint, Furnishing {
  kept: Map<string, string>;
  fetching: string[];
}

/**
 * An agent's own clone of the user's repository. It lasts, so packages and caches stay warm, and before each turn it is
 * put on the branch that the turn is for. The agent owns it, hooks and configuration included, so git runs there only
 * inside the sandbox.
 */
export class Clone implements Workspace {
  readonly sandbox: TeamSandbox;
  readonly rules: string;
  /** Held while the directory is in use, because a runner that takes an agent over starts before the other has stopped. */
  private readonly lockFile: string;

  constructor(
    private readonly site: Site,
    private readonly around: Surroundings,
  ) {
    this.sandbox = site.sandbox;
    this.rules = BRANCH_RULES + checkRule(site.sandbox.check);
    this.lockFile = around.layout.lock(site.place.cwd);
  }

  async prepare(signal: AbortSignal): Promise<void> {
    const { site, sandbox } = this;
    const { source, base } = await site.repository.use(signal, async (mirror, base) => ({
      base,
      source: await gatherSource(mirror, base.commit),
    }));
    const { faults, warnings } = await gapsIn(source, site.place.env.PATH);
    if (faults.length > 0) throw new Error(faults.join("\n"));
    for (const warning of warnings) site.log(`warning: ${warning}`);
    await this.ifFree(async () => {
      await claimDirectory(site, this.around.layout.sandboxState(sandbox), signal);
      await saveLeftoverWork(site, signal);
      const { phase, setup } = await site.state.current();
      const passed = !sandbox.setup || setup?.command === sandbox.setup;
      if (phase === "idle" && passed) return;
      const { failure } = await furnish(site, async () => ({ source, base, head: undefined }), signal);
      if (failure && !passed) throw setupFailure(sandbox.name, failure);
      await site.state.change({ phase: "idle", checkout: undefined });
    });
  }

  async catchUp(office: OfficeClient, signal: AbortSignal): Promise<void> {
    await this.site.repository.requireBase();
    await this.ifFree(() => this.settle(office, signal));
  }

  conversationOf(turn: StartedTurn): string | undefined {
    return turn.job?.id;
  }

  async enter(turn: StartedTurn, message: string, office: OfficeClient, signal: AbortSignal): Promise<Visit> {
    const held: Release[] = [];
    const leave = (): void => {
      for (const release of held.splice(0)) release();
    };
    try {
      // A job's new owner waits for the last one's turn, which has been cancelled, to save its work.
      if (turn.job?.role === "owner") held.push(await lock(this.around.layout.lock(turn.job.id), signal));
      held.push(await lock(this.lockFile, signal));
      await claimDirectory(this.site, this.around.layout.sandboxState(this.sandbox), signal);
      await this.settle(office, signal);
      await this.site.repository.fetchIfPossible(signal, this.site.log);
      if (turn.job?.role === "reviewer") return { ...(await visitToReview(this.site, turn, turn.job, signal)), leave };
      const { checkout, briefing } = await this.checkOutFor(turn, message, office, signal);
      return { briefing, leave, ...this.savers(checkout) };
    } catch (error) {
      leave();
      throw error;
    }
  }

  private async settle(office: OfficeClient, signal: AbortSignal): Promise<void> {
    await saveLeftoverWork(this.site, signal);
    await setCancelledWorkAside(this.site, office, signal);
    const { shared } = await this.site.state.current();
    if (!shared || shared.lastTurnAt !== undefined) return;
    const query = { agent: "me", order: "desc", limit: 1 } as const;
    const [last] = (await keepTrying(signal, () => office.listTurns(query, { signal }))).data;
    await this.site.state.change({ shared: { ...shared, lastTurnAt: last?.created_at ?? "" } });
  }

  private async ifFree(step: () => Promise<void>): Promise<void> {
    const release = await tryLock(this.lockFile);
    if (release) await step().finally(release);
  }

  /** The work in the clone that all jobs once shared, if this job's request was begun there. */
  private async workBegunEarlier(
    turn: StartedTurn,
    office: OfficeClient,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const { shared } = await this.site.state.current();
    if (!shared || !turn.job || !turn.request_id) return undefined;
    const query = { agent: "me", request_id: turn.request_id, order: "asc", limit: 1 } as const;
    const [first] = (await keepTrying(signal, () => office.listTurns(query, { signal }))).data;
    return first && first.id !== turn.id && first.created_at <= (shared.lastTurnAt ?? "") ? shared.commit : undefined;
  }

  private async plan(mirror: Mirror, base: Base, turn: StartedTurn, begun: string | undefined): Promise<Plan> {
    const point = await startingPoint(mirror, base, this.sandbox.name, turn, begun);
    const fetching = await receiveBranches(this.around, mirror.git, turn.messages)
      .then(async (received) => {
        for (const commit of received.values()) await mirror.fill(commit);
        return howToFetch(received.keys(), "origin");
      })
      .catch(notReceived);
    const show = async (): Promise<Pick<Plan, "kept"> & Pick<Source, "refs">> => {
      await mirror.show(new Map([[point.branch.head, point.start]]));
      return { kept: await showKept(mirror, point.branch), refs: await mirror.git.refs() };
    };
    const gather = async (): Promise<Source> => {
      // A merge of the base needs its files too.
      if (point.start !== base.commit) await mirror.fill(base.commit);
      return gatherSource(mirror, point.start);
    };
    const [{ kept, refs }, source] = await together(show(), gather());
    return { ...point, base, kept, fetching, source: { ...source, refs }, head: point.branch.head };
  }

  private async checkOutFor(
    turn: StartedTurn,
    message: string,
    office: OfficeClient,
    signal: AbortSignal,
  ): Promise<{ checkout: Checkout; briefing: string[] }> {
    const { site } = this;
    const begun = await this.workBegunEarlier(turn, office, signal);
    const plan = (): Promise<Plan> =>
      site.repository.use(signal, (mirror, base) => this.plan(mirror, base, turn, begun));
    const { branch, seen, start, source, base, kept, fetching, failure } = await furnish(site, plan, signal);
    if (failure) site.log(`could not run its setup, and is told so. ${failure}`);
    const checkout: Checkout = {
      leaf: branch.leaf,
      jobId: branch.jobId,
      requestId: turn.request_id ?? undefined,
      delegate: turn.job?.role === "delegate",
      seen,
      start,
      base: base.commit,
      handle: site.handle,
      message,
    };
    const { faults, warnings } = await gapsIn(source, site.place.env.PATH);
    const behind = !(await source.mirror.git.isAncestor(base.commit, start));
    const facts = {
      branch,
      job: turn.job,
      fresh: start === base.commit,
      behind,
      kept,
      gaps: [...faults, ...warnings],
      failure,
    };
    await site.state.change({ phase: "working", checkout });
    return { checkout, briefing: [directorySection(facts), ...fetching] };
  }

  private savers(checkout: Checkout): Pick<Visit, "save" | "saveIfSound" | "told"> {
    const { site } = this;
    /** The files stay where they are, and are saved before the directory is used again. */
    const unsaved = async (error: Error, ending: Ending, signal: AbortSignal): Promise<Saved> => {
      const notes = [`The work could not be committed, and is still in the sandbox. ${error.message}`];
      return {
        notes,
        untold: notes,
        failed: true,
        changes: await changesSoFar(site, checkout, ending, signal).catch(() => undefined),
      };
    };
    const save = (mayMend: boolean) => async (ending: Ending, signal: AbortSignal) => {
      // If git cannot list the files, the saving fails too, and says why.
      const deleted = ending.overDiskLimit ? await deleteOversizedFiles(site, signal).catch(() => []) : [];
      if (deleted.length > 0) await addUntold(site, subjectOf(checkout), deleted);
      const saved = await saveWork(site, checkout, ending, mayMend, signal).catch((error: Error) =>
        unsaved(error, ending, signal),
      );
      return "notes" in saved ? { ...saved, notes: [...deleted, ...saved.notes] } : saved;
    };
    return {
      saveIfSound: save(true),
      save: save(false) as Visit["save"],
      told: async () => {
        const { untold } = await site.state.current();
        await site.state.change({ untold: untold.filter(({ about }) => about !== subjectOf(checkout)) });
      },
    };
  }
}
