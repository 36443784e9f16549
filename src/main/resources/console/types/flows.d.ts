interface FlowStep {
  name?: string;
  job?: string;
  after?: string[];
  when?: string;
  allowFailure?: boolean;
  param?: string;
  approval?: boolean;
}

interface Flow extends Scheduled {
  ordered: boolean;
  steps: FlowStep[];
  stepCount: number;
  lastRun: FlowRun | null;
  businessDate?: { days?: number; workingDays?: number };
}

interface FlowRunStep extends FlowStep, Timed {
  name: string;
  jobId: number | null;
  skip?: boolean;
  fireIds: number[];
  message: string;
  note: string;
}

interface FlowRun extends Timed {
  id: number;
  flowId: number;
  group: string;
  flow: string;
  holding: boolean;
  message: string;
  businessDate: string;
  flowParam: string;
  trigger: string;
  by: string | null;
  scheduledAt: string;
  steps: FlowRunStep[];
}

interface Backfill {
  count: number;
  limit: number;
  sequential: boolean;
  first: { scheduledAt: string; businessDate: string }[];
}
