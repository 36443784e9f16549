export default {
  "Days off": "休息日",
  "Day off": "休息日",
  "All the days that are worked": "全部工作日",
  "Day first": "日在前",
  "Month first": "月在前",
  "The last day": "最后一天",
  "The day after": "其后一天",
  "None: every row is a day off": "没有：每行都是休息日",
  "Leave out": "不计入",
  "All the rest": "其余全部",
  "An iCalendar, CSV, Excel or JSON file, or one date or range a line.":
    "iCalendar、CSV、Excel 或 JSON 文件，或每行一个日期或范围。",
  "Nothing is saved until the preview shows what will change.": "预览显示将要发生的变化之后才能保存。",
  "Saved {name}. New days off: {off}. New working days: {working}.":
    "已保存 {name}。新增休息日 {off} 天，新增工作日 {working} 天。",
  "New days off: {off}. New working days: {working}.": "新增休息日 {off} 天，新增工作日 {working} 天。",
  "Days off in the file: {off}. Working days in the file: {working}.": "文件中有休息日 {off} 天，工作日 {working} 天。",
  "Complete through {date}": "完整到 {date}",
  "Complete through": "完整到",
  "Changes in this year: {count}": "本年变化 {count} 天",
  "Changes": "变化",
  "By default the end of the last year that it lists. An alert opens 30 days before.":
    "默认为所列最后一年的年底。到期前 30 天会告警。",
  "This calendar is complete only through {date}. After that it knows no holidays.":
    "该日历只完整到 {date}，此后的节假日它并不知道。",
  "The calendar {name} is complete only through {date}. Followed by {followers}.":
    "日历 {name} 只完整到 {date}。使用它的有 {followers}。",
  "Beyond the calendar": "超出日历范围",
};
