interface Alert {
  id: number;
  kind: string;
  state: string;
  group: string;
  jobId: number | null;
  job: string | null;
  flow: boolean;
  count: number;
  reason: string;
  runId: number | null;
  flowRunId: number | null;
  openedAt: string;
  lastAt: string;
}

interface AlertDelivery {
  id: number;
  channel: string;
  recipient: string | null;
  state: string;
  attempts: number;
  error: string | null;
  createdAt: string;
  title: string;
}

interface AlertChannel {
  name: string;
  type: string;
  version?: number;
  interval?: string;
  origin?: string;
  signed?: boolean;
  host?: string;
  to?: string[];
  failing: boolean;
  lastSentAt?: string | null;
  lastFailure?: string | null;
}

interface AlertRules {
  channels?: string[];
  emails?: string[];
  events?: string[];
  runningLongerThan?: string;
  deadline?: string;
  successEvery?: string;
  summaryEvery?: string;
}

interface Group {
  alerts?: AlertRules;
}

interface Scheduled {
  alerts?: AlertRules;
}
