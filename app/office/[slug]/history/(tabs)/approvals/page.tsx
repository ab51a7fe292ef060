export { ApprovalsPage as default } from "@/components/history/approvals-page";
