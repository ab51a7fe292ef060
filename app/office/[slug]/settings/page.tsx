export { GeneralPage as default } from "@/components/settings/general-page";
