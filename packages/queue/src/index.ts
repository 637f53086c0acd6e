export type { QueueOptions } from "./connection.ts";
export { connectQueue, type FollowOptions } from "./follow.ts";
export { type QueueWorker, type QueueWorkerOptions, startWorker } from "./worker.ts";
