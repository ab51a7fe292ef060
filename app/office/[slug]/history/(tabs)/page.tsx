export { SearchPage as default } from "@/components/history/search-page";
