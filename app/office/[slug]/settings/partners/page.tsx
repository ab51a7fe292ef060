export { PartnersPage as default } from "@/components/settings/partners-page";
