export { ChartsPage as default } from "@/components/history/charts-page";
