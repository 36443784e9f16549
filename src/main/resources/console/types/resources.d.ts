/** The API's resource. `Resource` is what a page loads. */
interface SharedResource {
  name: string;
  limit: number;
  description: string;
  version: number;
  held: number;
  waiting: number;
  mayEditUsers: boolean;
  holders: Claimant[];
  waiters: Claimant[];
  usedBy: { id: number; group: string; name: string }[];
}

/** A run that holds a resource or waits for it. One of a group that the reader may not see has no ids and names. */
interface Claimant {
  runId: number | null;
  jobId: number | null;
  group: string | null;
  jobName: string | null;
  priority: number;
  dueAt: string;
  startedAt: string | null;
}

interface MaintenanceWindow {
  from?: string;
  until?: string;
  cron?: string;
  duration?: string;
  zone?: string;
  reason?: string;
}
