import type { RouteName } from "@/lib/contract";
import { listen } from "@/test/office/sending";
import { deviceAt } from "@/test/services/listener";
import { type Scene, uniqueName } from "./cast";
import * as subjects from "./subjects";

/** `id` fills the path's parameter, if it has one beyond the office. */
export interface Call {
  id?: string;
  query?: string;
  body?: object;
}

type Prepare = (scene: Scene) => Call | Promise<Call>;

function on(subject: subjects.Subject, body?: object): Prepare {
  return async (scene) => ({ id: (await subject(scene)).id, body });
}

function sending(body: object): Prepare {
  return () => ({ body });
}

const withLease: Prepare = async (scene) => {
  const { id, lease } = await subjects.claim(scene);
  return { id, body: { lease } };
};

const withNewLink: Prepare = async ({ owner }) => ({
  body: { code: new URL((await owner.createLoginLink()).url).hash.slice(1) },
});

const message = { to: "lead", content: "hello" };

/** A call of each route that would succeed for the right caller. A route that is not here needs no id and no body. */
export const CALLS: Partial<Record<RouteName, Prepare>> = {
  proveServer: async () => ({ body: { challenge: "random", mac: "a guess" } }),
  previewLoginLink: withNewLink,
  signIn: withNewLink,
  createOffice: () => ({ body: { name: uniqueName() } }),
  updateOffice: sending({ description: "Changed" }),
  setPolicy: async ({ lead }) => ({ body: { can_collaborate_with: (await lead.getPolicy()).can_collaborate_with } }),
  createMember: () => ({ body: { handle: uniqueName(), access: "viewer" } }),
  updateMember: on(subjects.person, { access: "reviewer" }),
  removeMember: on(subjects.person),
  createMemberLoginLink: on(subjects.person),

  createTrigger: sending({ name: "CI", job: { title: "Mend it" } }),
  getTrigger: on(subjects.trigger),
  updateTrigger: on(subjects.trigger, { enabled: false }),
  deleteTrigger: on(subjects.trigger),
  rotateTriggerSecret: on(subjects.trigger),
  testTrigger: on(subjects.trigger),
  listTriggerDeliveries: on(subjects.trigger),
  fireTrigger: on(subjects.trigger),
  createWebhook: async () => ({ body: { url: (await listen()).url } }),
  getWebhook: on(subjects.webhook),
  updateWebhook: on(subjects.webhook, { enabled: false }),
  deleteWebhook: on(subjects.webhook),
  testWebhook: on(subjects.webhook),
  listWebhookDeliveries: on(subjects.webhook),
  createPushSubscription: async () => ({ body: deviceAt(await listen()).subscription }),
  deletePushSubscription: on(subjects.device),
  testPushSubscription: on(subjects.device),
  listPushDeliveries: on(subjects.device),

  createAgent: () => ({ body: { handle: uniqueName() } }),
  getAgent: on(subjects.involvedAgent),
  updateAgent: on(subjects.involvedAgent, { role: "Changed" }),
  removeAgent: on(subjects.spareAgent),
  rotateToken: on(subjects.involvedAgent),
  heartbeat: on(subjects.involvedAgent),
  getBriefing: on(subjects.involvedAgent),
  setSubscriptions: on(subjects.involvedAgent, { topics: ["ci.>"] }),
  createSandbox: () => ({ body: { name: uniqueName(), primary: { handle: uniqueName() } } }),
  getSandbox: on(subjects.sandbox),
  updateSandbox: on(subjects.sandbox, { isolation: "moderate" }),
  removeSandbox: on(subjects.sandbox),

  sendMessage: sending(message),
  sendBatch: sending({ messages: [message] }),
  listAgentMessages: on(subjects.involvedAgent),
  getMessage: on(subjects.requestReceived),
  getThread: on(subjects.requestReceived),
  markRead: on(subjects.requestReceived),
  reply: on(subjects.requestReceived, { content: "Yes" }),
  getResponse: on(subjects.requestSent),
  eraseMessage: on(subjects.requestSent),
  cancelMessage: on(subjects.requestSent),

  claimInbox: on(subjects.involvedAgent),
  watchInbox: on(subjects.involvedAgent),
  ackDelivery: withLease,
  extendDelivery: withLease,
  nackDelivery: withLease,
  ackBatch: sending({ items: [] }),
  getDeadLetter: on(subjects.deadLetter),
  retryDeadLetter: on(subjects.deadLetter),
  discardDeadLetter: on(subjects.deadLetter),

  startTurn: on(subjects.involvedAgent),
  heartbeatTurn: on(subjects.turn),
  completeTurn: on(subjects.turn),
  failTurn: on(subjects.turn, { reason: "error" }),
  getTurn: on(subjects.turn),
  getTranscript: on(subjects.turn),
  writeTranscript: on(subjects.turn, { revision: 1, entries: [{ number: 1, kind: "text" }] }),
  getSteering: on(subjects.turn),
  reportSteering: on(subjects.turn, { message_ids: [], outcome: "injected" }),

  createJob: sending({ title: "Job" }),
  createJobs: sending({ jobs: [{ title: "Job" }] }),
  releaseJob: async ({ lead }) => {
    const first = { key: "first", title: "First", status: "failed" } as const;
    return {
      id: (await lead.createJobs({ jobs: [{ title: "Next", depends_on: ["first"] }, first] })).data[0].id,
    };
  },
  getJob: on(subjects.job),
  listJobAttempts: on(subjects.job),
  getJobDiff: on(subjects.jobWithDiff),
  updateJob: on(subjects.job, { title: "Changed" }),
  sendBackJob: on(subjects.job),
  recheckJob: on(subjects.checkedJob),
  landJob: async (scene) => {
    const { id, changes } = await subjects.checkedJob(scene);
    return { id, body: { commit: changes?.commit } };
  },
  withdrawLanding: on(subjects.job),
  setRepository: on(subjects.sandbox, { key: "a", recipe: "a", base: "main", checks: false }),
  startRun: on(subjects.repository, { kind: "check" }),
  listAwaitedMerges: on(subjects.repository),
  reportMerge: on(subjects.repository, { job_id: crypto.randomUUID(), commit: "4f2a9c1" }),
  heartbeatRun: on(subjects.run),
  reportCheck: on(subjects.run, { outcome: "error" }),
  reportLanding: async (scene) => {
    const { id, jobs } = await subjects.run(scene, "landing");
    return { id, body: { job_ids: [jobs[0]?.id], outcome: "testing" } };
  },
  endRun: on(subjects.run),
  requestHandoff: async (scene) => ({ body: { to: "peer", job_id: (await subjects.job(scene)).id, reason: "Yours" } }),
  getHandoff: on(subjects.handoffReceived),
  acceptHandoff: on(subjects.handoffReceived),
  rejectHandoff: on(subjects.handoffReceived),
  cancelHandoff: on(subjects.handoffSent),
  completeHandoff: on(subjects.handoffAccepted),

  createSchedule: sending({ name: "Nightly", cron: "@daily", job: { title: "Job" }, enabled: false }),
  getSchedule: on(subjects.schedule),
  updateSchedule: on(subjects.schedule, { name: "Changed" }),
  deleteSchedule: on(subjects.schedule),
  runSchedule: on(subjects.schedule),

  uploadFile: () => ({ query: "?name=notes.txt", body: Buffer.from("Notes") }),
  getFile: on(subjects.fileSent),
  deleteFile: on(subjects.fileSent),

  openRoom: sending({ title: "Room", participants: ["lead"] }),
  getRoom: on(subjects.privateRoom),
  joinRoom: on(subjects.privateRoom),
  leaveRoom: on(subjects.privateRoom),
  endRoom: on(subjects.privateRoom),
  postInRoom: on(subjects.privateRoom, { content: "hello" }),
  listRoomMessages: on(subjects.privateRoom),
  listProposals: on(subjects.privateRoom),
  updateRoomContext: on(subjects.privateRoom, { objective: "Changed" }),
  propose: on(subjects.swarm, { content: "A plan" }),
  async vote(scene) {
    const { id } = await subjects.swarm(scene);
    await scene.involved.propose(id, { content: "A plan" });
    return { id, body: { proposal_id: (await scene.peer.propose(id, { content: "Another" })).id } };
  },

  resolveAttention: on(subjects.spentBudget, { action: "resume" }),
  requestApproval: sending({ title: "May I?" }),
  getApproval: on(subjects.approval),
  allowApproval: on(subjects.approval),
  denyApproval: on(subjects.approval),
  revokeApproval: on(subjects.rememberedApproval),
  checkConnection: on(subjects.sandbox, { host: "example.test:443" }),
};
