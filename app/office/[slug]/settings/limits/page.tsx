export { LimitsPage as default } from "@/components/settings/limits-page";
