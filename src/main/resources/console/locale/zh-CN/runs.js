export default {
  "Trace": "链路追踪",
  "End it by force": "强制结束",
  "Ends it now, though its handler may go on. The job's next fire can then start.":
    "立即结束，但其处理器可能仍在运行。任务的下一次触发随即可以开始。",
  "Ended by force": "已强制结束",
  "This shard has succeeded. Its work will be done a second time.": "此分片已经成功，其工作将再做一次。",
  "This shard gets a further attempt within this fire. The others stay as they are.":
    "此分片将在本次触发内再尝试一次，其他分片保持不变。",
  "They get further attempts within this fire.": "它们将在本次触发内再尝试一次。",
  "Work that has succeeded will be done a second time.": "已经成功的工作将再做一次。",
  "This fire has been run again already.": "此触发已经重跑过。",
  "Result that came after it was given up": "放弃之后到达的结果",
  "Run again as": "重跑为",
  "Each matching run is made up for once, for its original instant. Nothing that succeeded runs again.":
    "每个匹配的运行按其原定时刻补跑一次，已成功的不会重跑。",
  "Shown to everyone who sees the job.": "所有能看到该任务的人都能看到。",
  "Until": "直到",
  "Empty means until somebody resumes it.": "留空表示直到有人恢复。",
  "Pause {name}?": "暂停 {name}？",
  "Somebody resumes it": "有人恢复为止",
  "Every job that matches the filters, less {count}": "所有符合筛选条件的任务，除去 {count} 个",

  "Failing jobs": "失败的任务",
  "Failing flows": "失败的流程",

  "Holds back later runs": "阻塞了之后的运行",
  "How things stand is not known": "当前状况未知",
  "Firing is on hold": "触发已挂起",
  "Alerts are open": "有未解除的告警",
  "See the alerts": "查看告警",
  "All": "全部",
};
