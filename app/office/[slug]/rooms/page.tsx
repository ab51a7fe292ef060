export { RoomsPage as default } from "@/components/rooms/rooms-page";
