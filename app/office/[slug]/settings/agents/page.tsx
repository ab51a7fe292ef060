export { AgentsPage as default } from "@/components/settings/agents-page";
