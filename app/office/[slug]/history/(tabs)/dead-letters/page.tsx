export { DeadLettersPage as default } from "@/components/history/dead-letters-page";
