export { FloorPage as default } from "@/components/floor/floor-page";
