import administration from "./zh-CN/administration.js";
import common from "./zh-CN/common.js";
import editors from "./zh-CN/editors.js";
import operations from "./zh-CN/operations.js";

export default { ...administration, ...common, ...editors, ...operations };
