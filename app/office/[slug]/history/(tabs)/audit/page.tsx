export { AuditPage as default } from "@/components/history/audit-page";
