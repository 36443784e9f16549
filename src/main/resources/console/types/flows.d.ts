interface Scheduled {
  source?: string | null;
}

interface FlowStep {
  name?: string;
  job?: string;
  flow?: string;
  waitFor?: { event?: string; flow?: string; time?: string };
  shardsFrom?: string;
  parallel?: number;
  secondPerson?: boolean;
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
  businessDate?: { days?: number; workingDays?: number; calendar?: string };
  zone: string;
  timeout?: string;
}

interface FlowRunStep extends FlowStep, Timed {
  name: string;
  jobId: number | null;
  skip?: boolean;
  flowId: number | null;
  flowRunId: number | null;
  waitingFor: string | null;
  projectedStartAt: string | null;
  projectedEndAt: string | null;
  critical: boolean;
  releasable: boolean;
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
  givenUp: boolean;
  involvesCaller: boolean;
  parentRunId: number | null;
  projectedEndAt: string | null;
  deadlineAt: string | null;
  stepsWithoutHistory: number;
  message: string;
  businessDate: string;
  flowParam: string;
  trigger: string;
  by: string | null;
  scheduledAt: string;
  steps: FlowRunStep[];
}

interface FlowEvent {
  id: number;
  name: string;
  businessDate: string;
  message: string;
  postedBy: string;
  postedAt: string;
}

interface Backfill {
  leftOut: number;
  zone: string;
  count: number;
  limit: number;
  sequential: boolean;
  first: { scheduledAt: string; businessDate: string }[];
}
