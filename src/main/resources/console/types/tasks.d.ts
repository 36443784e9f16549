interface Job {
  tasks?: { concurrency?: number; perSecond?: number };
}
