import administration from "./zh-CN/administration.js";
import calendars from "./zh-CN/calendars.js";
import cluster from "./zh-CN/cluster.js";
import common from "./zh-CN/common.js";
import editors from "./zh-CN/editors.js";
import flows from "./zh-CN/flows.js";
import groups from "./zh-CN/groups.js";
import operations from "./zh-CN/operations.js";
import resources from "./zh-CN/resources.js";
import runs from "./zh-CN/runs.js";
import sharing from "./zh-CN/sharing.js";
import tasks from "./zh-CN/tasks.js";

export default {
  ...administration,
  ...calendars,
  ...cluster,
  ...common,
  ...editors,
  ...flows,
  ...groups,
  ...operations,
  ...resources,
  ...runs,
  ...sharing,
  ...tasks,
};
