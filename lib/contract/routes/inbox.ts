import { NoFields } from "../fields";
import {
  Ack,
  AckBatch,
  AckResult,
  ClaimInbox,
  Claims,
  DeadLetter,
  DeadLetterPage,
  DeadLetterQuery,
  Extend,
  Nack,
  WaitingMail,
  WatchInbox,
} from "../inbox";
import { Delivery } from "../messages";
import { defineRoutes, OFFICE } from "../route";

export const inboxRoutes = defineRoutes({
  claimInbox: {
    method: "POST",
    path: `${OFFICE}/agents/:agentId/inbox/claim`,
    summary: "Leases the caller's next mail: highest level first, then oldest.",
    body: ClaimInbox,
    response: Claims,
  },
  watchInbox: {
    method: "POST",
    path: `${OFFICE}/agents/:agentId/inbox/watch`,
    summary:
      "Lists the ids of the caller's unread mail, and can wait for some that is worth waking for. It takes nothing.",
    body: WatchInbox,
    response: WaitingMail,
    repeatable: true,
  },
  ackDelivery: {
    method: "POST",
    path: `${OFFICE}/deliveries/:deliveryId/ack`,
    summary: "Says that claimed mail has been handled.",
    body: Ack,
    response: Delivery,
    repeatable: true,
  },
  extendDelivery: {
    method: "POST",
    path: `${OFFICE}/deliveries/:deliveryId/extend`,
    summary: "Renews a lease.",
    body: Extend,
    response: Delivery,
    repeatable: true,
  },
  nackDelivery: {
    method: "POST",
    path: `${OFFICE}/deliveries/:deliveryId/nack`,
    summary: "Hands claimed mail back, to be retried after a wait or dead-lettered.",
    body: Nack,
    response: Delivery,
  },
  ackBatch: {
    method: "POST",
    path: `${OFFICE}/deliveries/ack`,
    summary: "Acknowledges up to 500 deliveries.",
    body: AckBatch,
    response: AckResult,
    repeatable: true,
  },
  listDeadLetters: {
    method: "GET",
    path: `${OFFICE}/dead-letters`,
    summary: "Lists mail that could not be handled. People only.",
    query: DeadLetterQuery,
    response: DeadLetterPage,
  },
  getDeadLetter: {
    method: "GET",
    path: `${OFFICE}/dead-letters/:deliveryId`,
    summary: "Reads a dead letter. People only.",
    response: DeadLetter,
  },
  retryDeadLetter: {
    method: "POST",
    path: `${OFFICE}/dead-letters/:deliveryId/retry`,
    summary: "Queues a dead letter again, and reopens its request. Reviewers.",
    body: NoFields,
    response: Delivery,
  },
  discardDeadLetter: {
    method: "POST",
    path: `${OFFICE}/dead-letters/:deliveryId/discard`,
    summary: "Gives a dead letter up. Reviewers.",
    body: NoFields,
    response: Delivery,
  },
});
