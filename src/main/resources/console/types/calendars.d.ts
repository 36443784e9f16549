interface Calendar {
  name: string;
  workingWeek: string[];
  holidays: string[];
  workingDays: string[];
  completeThrough?: string;
  knownThrough?: string;
  version: number;
  updatedAt: string;
  mayEditUsers?: boolean;
  usedBy?: { id: number; kind: string; group: string; name: string }[];
}

interface CalendarDay {
  date: string;
  kind: "working" | "weekend" | "holiday" | "make_up";
}

interface ImportedCalendar extends Calendar {
  imported: { daysOff: number; workingDays: number; nowOff: string[]; nowWorking: string[]; notes: string[] };
}

interface ImportDraft {
  file?: File;
  dates?: string;
  replace?: boolean;
}

/** An option of an import, with one of its values. */
type ImportAnswer = [option: string, value: string];

interface ExpiringCalendar {
  name: string;
  knownThrough: string;
  group: string;
  users: number;
  usedBy: string[];
}
