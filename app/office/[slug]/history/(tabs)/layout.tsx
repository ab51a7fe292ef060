export { HistoryLayout as default } from "@/components/history/history-layout";
