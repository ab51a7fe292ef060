export { MembersPage as default } from "@/components/settings/members-page";
