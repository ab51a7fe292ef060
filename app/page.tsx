export { FrontDoor as default } from "@/components/login/front-door";
