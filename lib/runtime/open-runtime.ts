import { EventEmitter } from "node:events";
import type { Logger } from "pino";
import type { Store } from "@/db/store";
import type { Clock, Services, Signals } from "@/lib/office/core/context";
import { hashSecret } from "@/lib/office/core/credentials/secrets";
import { listeners } from "@/lib/office/listeners";
import { startRealtimeMirror } from "@/lib/supabase/realtime-mirror";
import { adminTokenFinder } from "./admin-token-finder";
import { type Background, startBackground } from "./background";
import type { Config } from "./config";
import { EventHub } from "./event-hub";
import { loadInstallation } from "./installation";
import { createMetrics } from "./metrics";
import { createOutbound } from "./outbound";
import { type Hint, joinPeers } from "./peers";
import type { Runtime, SignOuts } from "./runtime";
import { WaitLines } from "./wait-lines";

export interface RuntimeParts {
  config: Config;
  store: Store;
  clock: Clock;
  log: Logger;
  /** False leaves the sweeps to the caller. */
  background: boolean;
}

export interface OpenRuntime extends Runtime {
  adminToken: string | undefined;
  /** Ends every stream and releases every wait, now and from now on. */
  release(): void;
  /** Leaves the store open. */
  close(): Promise<void>;
}

export async function openRuntime({ config, store, clock, log, ...options }: RuntimeParts): Promise<OpenRuntime> {
  const { db, urgentDb = db } = store;
  const installation = await loadInstallation(urgentDb, config, clock.now());
  const { signingKey, adminToken } = installation;
  const hub = new EventHub(db, log);
  const lines = new WaitLines();
  const signedOut = new EventEmitter().setMaxListeners(0);
  let background: Background | undefined;

  function onHint(hint: Hint): void {
    if (hint.kind === "sign_out") signedOut.emit(hint.sessionId);
    if (hint.kind === "live") hub.live(hint.officeId, hint.notice);
    if (hint.kind === "seq") {
      hub.reached(hint.officeId, hint.seq);
      background?.onWrite();
    }
  }
  const onConnect = (): void => void hub.poll().catch(() => {});
  const scope = hashSecret(`signals:${Buffer.from(signingKey).toString("hex")}`).slice(0, 16);
  const peers = await joinPeers(config, store, scope, { onHint, onConnect }, log);
  const tellAll = (hint: Hint): void => {
    onHint(hint);
    peers.tell(hint);
  };

  const { url, secretKey, mirrored } = config.supabase ?? {};
  const mirror = url && secretKey && mirrored ? startRealtimeMirror({ url, secretKey, db, clock, log }) : undefined;

  const signals: Signals = {
    committed(officeId, events) {
      hub.offer(officeId, events);
      mirror?.add(events);
      tellAll({ kind: "seq", officeId, seq: events.at(-1)?.seq ?? 0 });
    },
    live: (officeId, notice) => tellAll({ kind: "live", officeId, notice }),
    subscribe: (officeId, knownSeq, subscriber) => hub.subscribe(officeId, knownSeq, subscriber),
    joinLine: (name, rank, onFirst) => lines.join(name, rank, onFirst),
  };
  const signOuts: SignOuts = {
    announce: (sessionId) => tellAll({ kind: "sign_out", sessionId }),
    watch(sessionId, onSignOut) {
      signedOut.on(sessionId, onSignOut);
      return () => signedOut.off(sessionId, onSignOut);
    },
  };
  const services: Services = { db, clock, signals, listeners, signingKey, outbound: createOutbound(config) };
  if (options.background) background = startBackground({ services, store, hub, signalsUp: peers.connected, log });

  return {
    config,
    log,
    services,
    urgentServices: { ...services, db: urgentDb },
    store,
    signOuts,
    adminToken,
    findAdminToken: adminTokenFinder(installation),
    metrics: createMetrics({ subscribers: () => hub.subscriberCount, signalsUp: peers.connected }),
    onCall: () => background?.onCall(),
    onOutage: () => background?.onOutage(),
    release: () => hub.close(),
    async close() {
      await background?.stop();
      await mirror?.close();
      await peers.close();
    },
  };
}
