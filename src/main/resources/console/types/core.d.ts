/** What the console reads of the API's documents. `api/v1/openapi.json` describes them in full. */
interface Listing<T> {
  items: T[];
  next: string | null;
}

interface Timed {
  state: string;
  startedAt: string | null;
  endedAt: string | null;
}

interface Schedule {
  cron?: string;
  every?: string;
  delay?: string;
  at?: string;
  zone?: string;
  start?: string;
  end?: string;
  jitter?: string;
  calendar?: string;
  onDayOff?: string;
  workingDay?: number | string;
}

interface Preview {
  next: string[];
  beyondCalendar: string[];
  description: string;
  zone: string;
}

interface RecentRun extends Timed {
  id: number;
  scheduledAt: string;
}

/** What jobs and flows share. */
interface Scheduled {
  id: number;
  group: string;
  name: string;
  enabled: boolean;
  version: number;
  description?: string;
  owner?: string;
  param?: string;
  schedule?: Schedule;
  scheduleDescription: string | null;
  overlap?: string;
  misfire?: string;
  nextFireAt: string | null;
  finished: boolean;
  problem: string | null;
  lastResult: { fireId: number; runId: number; state: string; at: string } | null;
  pause: { by: string | null; reason: string; since: string; until: string | null } | null;
  recentRuns: RecentRun[];
  updatedAt: string;
}

interface Job extends Scheduled {
  handler?: string;
  script?: { language: string; source: string };
  scriptVersion?: number;
  labels?: Record<string, string>;
  resources?: string[];
  priority?: number;
  source?: string | null;
  warning?: string | null;
  route: string;
  shards?: number;
  timeout?: string;
  retry?: { max: number; backoff: string };
  children: string[];
}

interface ScriptVersion {
  number: number;
  version: number;
  language: string;
  source: string;
  author: string;
  note: string;
  createdAt: string;
}

interface Occasion extends Timed {
  id: number;
  jobId: number;
  jobKind: string;
  jobName: string;
  group: string;
  trigger: string;
  message: string;
  scheduledAt: string;
  detail: {
    task?: string;
    traceparent?: string;
    param?: string;
    by?: string;
    sourceFireId?: number;
    flowRunId?: number;
    step?: string;
    flowParam?: string;
    businessDate?: string;
  };
}

interface Run extends Occasion {
  waitsForFireId: number | null;
  fireId: number;
  executor: string | null;
  attempt: number;
  shardIndex: number;
  shardTotal: number;
  progress: number | null;
  instants: number;
  lastInstant: string | null;
  lateResult: { state: string; message: string } | null;
}

interface Fire extends Occasion {
  repeatedBy: number[];
  runs: Run[];
}

interface Executor {
  address: string;
  kind: string;
  status: string;
  handlers: string[];
  scripts: string[];
  labels: Record<string, string>;
  version: string | null;
  load: number | null;
  previousToken: boolean;
  noRunsBecause: string | null;
  problem: string | null;
  joinedAt: string;
  lastBeatAt: string;
}

interface Group {
  name: string;
  title?: string;
  token?: string;
  addresses?: string[];
  allowedRanges?: string[];
  allowWeakToken?: boolean;
  version: number;
  executors: Executor[];
  outOfService: { address: string; reason: string; by: string }[];
  jobs: number;
  previousTokenUntil: string | null;
  maintenance?: MaintenanceWindow[];
  maintenanceUntil: string | null;
  nextMaintenance: string | null;
}

interface RefusedRegistration {
  group: string;
  address: string;
  caller: string;
  reason: string;
  lastAt: string;
}

interface Cluster {
  zone: string;
  held: boolean;
  restored: boolean;
  clockAheadMs: number;
  unownedSlices: number;
  nodes: { id: string; name: string; url: string; startedAt: string; alive: boolean; slices: number[] }[];
}

interface HourTotals {
  hour: string;
  succeeded: number;
  failed: number;
  stopped: number;
  skipped: number;
  meanLateMs: number | null;
  maxLateMs: number | null;
}

interface AttentionJobs {
  flows: number;
  count: number;
  items: {
    jobId: number;
    jobKind: string;
    jobName: string;
    group: string;
    runId: number | null;
    flowRunId: number | null;
    businessDate: string | null;
    since: string;
  }[];
}

interface Attention {
  failing: AttentionJobs;
  late: AttentionJobs;
  waiting: AttentionJobs;
  flagged: AttentionJobs;
  holding: AttentionJobs;
  approvals: AttentionJobs;
  backfills: AttentionJobs;
  calendarsRunningOut: ExpiringCalendar[];
  groupsWithoutExecutor: string[];
}

interface Load {
  from: string;
  firesPerMinute: number[];
  estimated: boolean;
}

interface AuditLine {
  id: number;
  at: string;
  who: string;
  action: string;
  object: string;
  name: string;
  group: string | null;
  before: unknown;
  after: unknown;
}
