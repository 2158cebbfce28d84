export { bothOccur, countPairs as countMeetings } from "./pair-counts.js";
