import { html } from "../core/html.js";
import { t } from "../core/i18n.js";
import { MISFIRE_WORDS, OVERLAP_WORDS } from "../core/words.js";
import { Field } from "../ui/Field.js";
import { Fold } from "../ui/Fold.js";

/** @param {{form: Form<Partial<Scheduled>>, withScope?: boolean}} props */
export function PolicySection({ form, withScope }) {
  const { overlap = "queue", misfire = "fire_once" } = form.value;
  return html`
    <${Fold} title=${t("Overlap and outages")} hint=${`${OVERLAP_WORDS[overlap]} · ${MISFIRE_WORDS[misfire]}`}>
      <div class="fields">
        <${Field} form=${form} name="overlap" label=${t("If the last fire is still going")} options=${OVERLAP_WORDS} />
        ${withScope && html`<${Field} form=${form} name="overlapScope" label=${t("Judge that")} options=${{ group: t("Across the group"), executor: t("On each executor") }} />`}
        <${Field} form=${form} name="queueLimit" type="number" label=${t("Longest queue")} placeholder="1000" />
      </div>
      <div class="fields">
        <${Field} form=${form} name="misfire" label=${t("After an outage")} options=${MISFIRE_WORDS} />
        <${Field} form=${form} name="tooLate" label=${t("Too late after")} placeholder=${t("Never")} hint=${t("When firing once.")} />
        <${Field} form=${form} name="catchUpLimit" type="number" label=${t("Catch up at most")} placeholder="1000" hint=${t("When catching up.")} />
      </div>
    <//>`;
}
