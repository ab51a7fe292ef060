import type { SendMessageRequest, StreamResponse, Task } from "@a2a-js/sdk";
import { PushNotificationNotSupportedError, UnsupportedOperationError } from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import { z } from "zod";
import { Count, parseInput, Title } from "@/lib/contract";
import { cancelTask } from "@/lib/office/mail/peer-tasks/cancel-task";
import { getTask } from "@/lib/office/mail/peer-tasks/get-task";
import { hasEnded, type PeerTask } from "@/lib/office/mail/peer-tasks/task-state";
import { statusOf } from "@/lib/office/mail/peer-tasks/watch-task";
import { agentCard } from "./agent-card";
import type { PeerCall } from "./caller";
import { handOver, settledStatus, taskEvents } from "./follow-task";
import { pageOfTasks } from "./page-of-tasks";
import { receiveMessage } from "./receive-message";

const History = z.object({ historyLength: Count.optional() });
const Named = History.extend({ id: Title });

async function noPush(): Promise<never> {
  throw new PushNotificationNotSupportedError("This server pushes nothing to peers. Use SubscribeToTask or GetTask.");
}

/** A2A's operations, over the office's verbs. `onError` hears what an operation that is no stream throws. */
export function requestHandler(call: PeerCall, onError: (error: unknown) => void): A2ARequestHandler {
  const { ctx, agent, exchange } = call;

  function operation<Params, Result>(run: (params: Params) => Promise<Result>): (params: Params) => Promise<Result> {
    return (params) =>
      run(params).catch((error: unknown) => {
        onError(error);
        throw error;
      });
  }

  async function send({ message, configuration }: SendMessageRequest): Promise<[PeerTask, number | undefined]> {
    if (configuration?.taskPushNotificationConfig) await noPush();
    const { historyLength } = parseInput(History, configuration ?? {});
    return [await getTask(ctx, agent.id, await receiveMessage(call, message)), historyLength];
  }

  return {
    getAgentCard: async () => agentCard(call),

    sendMessage: operation(async (params: SendMessageRequest): Promise<Task> => {
      const [task, historyLength] = await send(params);
      const status = await statusOf(ctx, task);
      const waits = !params.configuration?.returnImmediately;
      return handOver(call, waits ? await settledStatus(call, status) : status, historyLength);
    }),

    async *sendMessageStream(params): AsyncGenerator<StreamResponse> {
      const [task, historyLength] = await send(params);
      yield* taskEvents(call, task, { historyLength, endsAtQuestion: true });
    },

    async *resubscribe(params): AsyncGenerator<StreamResponse> {
      const task = await getTask(ctx, agent.id, parseInput(Named, params).id);
      if (hasEnded(task)) throw new UnsupportedOperationError("This task has ended. Read it with GetTask.");
      yield* taskEvents(call, task, { historyLength: undefined, endsAtQuestion: false });
    },

    getTask: operation(async (params) => {
      const { id, historyLength } = parseInput(Named, params);
      return handOver(call, await statusOf(ctx, await getTask(ctx, agent.id, id)), historyLength);
    }),

    cancelTask: operation(async (params) => {
      // Stopping work must succeed on a disk that is nearly full.
      const urgent = { ...call, ctx: { ...ctx, db: exchange.runtime.urgentServices.db } };
      const task = await cancelTask(urgent.ctx, agent.id, parseInput(Named, params).id);
      return handOver(urgent, await statusOf(ctx, task), undefined);
    }),

    listTasks: operation((params) => pageOfTasks(call, params)),

    getAuthenticatedExtendedAgentCard: operation(async () => {
      throw new UnsupportedOperationError("This agent has no extended card. Its card has all there is.");
    }),
    createTaskPushNotificationConfig: operation(noPush),
    getTaskPushNotificationConfig: operation(noPush),
    listTaskPushNotificationConfigs: operation(noPush),
    deleteTaskPushNotificationConfig: operation(noPush),
  };
}
