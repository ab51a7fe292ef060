export const channel = {
  agent: (agentId: string): string => `agent:${agentId}`,
  office: (officeId: string): string => `office:${officeId}:messages`,
  room: (sessionId: string): string => `collab:${sessionId}`,
};
