import type { Message, StreamFrame } from "@/lib/contract";

export interface Alerts {
  urgent: Message[];
  high: Message[];
  /** Answers to the viewer's own requests. */
  answers: Message[];
}

/** The messages in a batch that deserve more than a bubble. Each is in one list at most. */
export function pickAlerts(frames: readonly StreamFrame[], viewerId: string): Alerts {
  const alerts: Alerts = { urgent: [], high: [], answers: [] };
  for (const { type, data } of frames) {
    if ((type !== "agent_message" && type !== "agent_broadcast") || data.from_agent_id === viewerId) continue;
    if (data.priority === "urgent") alerts.urgent.push(data);
    else if (data.message_type === "response" && data.to_agent_id === viewerId) alerts.answers.push(data);
    // A handoff has a toast of its own.
    else if (data.priority === "high" && data.message_type !== "handoff") alerts.high.push(data);
  }
  return alerts;
}

export function routeOf({ from_handle, to_handle }: Pick<Message, "from_handle" | "to_handle">): string {
  return `${from_handle} → ${to_handle ?? "everyone"}`;
}
