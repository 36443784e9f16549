import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { useNames } from "../core/resource.js";
import { ZONES } from "../core/words.js";
import { Field } from "../ui/Field.js";
import { Fold } from "../ui/Fold.js";
import { EditorPage } from "./EditorPage.js";
import { PolicySection } from "./PolicySection.js";
import { ScheduleSection } from "./ScheduleSection.js";
import { StepsSection } from "./StepsSection.js";

const IMPLIED_BY_ORDER = ["overlap", "queueLimit", "misfire", "catchUpLimit", "tooLate"];

/** @param {{id?: string, query: Query}} props */
export function FlowEditorPage({ id, query }) {
  const sections = (/** @type {Form<Partial<Flow>>} */ form) => html`
    <${StepsSection} form=${form} />
    <${ScheduleSection} form=${form} />
    <${DateSection} form=${form} />
    ${!form.value.ordered && html`<${PolicySection} form=${form} />`}`;
  return html`<${EditorPage} collection="flows" id=${id} query=${query} blank=${{ steps: [{ name: "step-1" }] }} sections=${sections} newTitle=${t("New flow")} listTitle=${t("Flows")} />`;
}

/** @param {{form: Form<Partial<Flow>>}} props */
function DateSection({ form }) {
  const calendars = useNames("/calendars");
  /** @type {Form<Partial<Flow>>} */
  const orderForm = {
    ...form,
    set(path, ordered) {
      for (const field of IMPLIED_BY_ORDER) form.set(field, undefined);
      form.set(path, ordered);
    },
  };
  return html`
    <${Fold} title=${t("Business date, parameter and order")} open=${Boolean(form.value.businessDate || form.value.param || form.value.timeout)}>
      <div class="fields">
        <${Field} form=${form} name="businessDate.days" type="number" label=${t("Offset in days")} placeholder="0" hint=${t("-1 is the day before the fire.")} />
        <${Field} form=${form} name="businessDate.workingDays" type="number" label=${t("Or in working days")} placeholder="0" />
        <${Field} form=${form} name="businessDate.calendar" label=${t("Calendar")} options=${calendars} placeholder=${t("The schedule's")} />
        <${Field} form=${form} name="businessDate.zone" label=${t("Time zone")} suggestions=${ZONES} placeholder=${t("The schedule's")} />
        <${Field} form=${form} name="param" wide mono label=${t("Flow parameter")} placeholder=${t("Optional")} />
        <${Field} form=${form} name="timeout" label=${t("Timeout")} placeholder=${t("Never")} hint=${t("A run that takes longer is stopped, and fails.")} />
        <${Field} form=${orderForm} name="ordered" type="checkbox" wide label=${t("Strict order")} hint=${t("A failed run holds back later ones, and every missed date is caught up.")} />
      </div>
    <//>`;
}
