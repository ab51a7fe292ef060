export { FilesPage as default } from "@/components/settings/files-page";
