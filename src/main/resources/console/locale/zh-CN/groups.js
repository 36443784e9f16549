export default {
  "Put back in service": "恢复使用",
  "Take out of service": "停用",
  "Uses the previous token": "仍在使用上一个令牌",
  "Labels": "标签",
  "Load": "负载",
  "Out of service, and not connected": "已停用且未连接",
  "Out of service": "已停用",
  "Not listed": "不在地址列表中",
  "Take {address} out of service?": "停用 {address}？",
  "It finishes the runs that it has, and gets no new ones, even after a restart.":
    "它会完成已有的运行，但不再接收新的运行，重启后依然如此。",
  "Put {address} back in service?": "恢复使用 {address}？",
  "Cut off the executors that still use the previous token": "切断仍在使用上一个令牌的执行器",
  "Only one old token can stay valid, and two are in use.": "只能保留一个旧令牌，而目前有两个正在使用。",
  "None gets runs": "都不接收运行",
  "It is declared in the code of {name}. Edits here last until that application next starts; a pause stays.":
    "此任务在 {name} 的代码中声明。此处的修改会在该应用下次启动时被覆盖；暂停状态会保留。",
  "It is declared in {name}. Edits here last until that is next applied; a pause stays.":
    "此任务在 {name} 中声明。此处的修改会在下次应用时被覆盖；暂停状态会保留。",
  "Required labels": "所需标签",
  "Such as zone=east. Only executors that have them all get its runs.":
    "例如 zone=east。只有具备全部标签的执行器才会收到它的运行。",
};
