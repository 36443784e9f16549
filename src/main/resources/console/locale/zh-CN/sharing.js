export default {
  "Resources": "资源",
  "New resource": "新建资源",
  "No resources yet": "还没有资源",
  "A resource limits how many runs go on at once, across jobs and groups.":
    "资源用来限制跨任务、跨分组同时进行的运行数。",
  "Runs at once": "同时运行数上限",
  "A lower limit stops no run that holds it.": "调低上限不会停止已占用它的运行。",
  "Holding it": "占用中",
  "In line": "排队中",
  "A resource that a job names cannot be deleted.": "仍被任务使用的资源不能删除。",
  "A lost run frees its permit, though it may still be working.": "丢失的运行会释放名额，但它可能仍在工作。",
  "Of another group": "其他分组的任务",
  "Priority": "优先级",
  "Due": "到期时间",
  "The first {count} are shown.": "只显示前 {count} 个。",
  "No run at present.": "目前没有运行。",
  "Resources and priority": "资源与优先级",
  "A run waits until it can hold them all.": "运行会等到能同时占用全部资源为止。",
  "From 0 to 9. The higher goes first for a resource or a full executor.":
    "0 到 9。等待资源或已满的执行器时，数值高的先行。",
  "{name} is in a maintenance window until {time}. Nothing of it starts.":
    "{name} 处于维护窗口，到 {time} 结束。期间不会开始任何运行。",
  "For {duration} from each {cron} ({zone})": "按 {cron}（{zone}）开始，每次持续 {duration}",
  "The next begins at {time}": "下一次开始于 {time}",
  "Maintenance windows": "维护窗口",
  "In maintenance": "维护中",
  "Begins by cron": "开始时间（cron）",
  "Lasts": "持续时长",
  "Remove this window": "删除此窗口",
  "Add a single window": "添加单次窗口",
  "Add a recurring window": "添加周期窗口",
  "Nothing of the group starts inside a window, and what is running finishes. Scheduled instants follow their misfire policy; all else waits.":
    "窗口内该分组不会开始任何运行，已在运行的会继续完成。计划时刻按错过策略处理，其余的只是等待。",
  "Higher priorities go first. After 10 s, the longest waiter is passed over at most nine times.":
    "优先级高的先行。等待最久的运行满 10 秒后，最多再被超过九次。",
};
