import { sessionEnded, signedIn } from "../core/api.js";
import { html } from "../core/html.js";
import { useLoader } from "../core/resource.js";
import { resumeSession } from "../core/session.js";
import { whenLoaded } from "../ui/loaded.js";
import { Shell } from "./Shell.js";
import { SignIn, SignInAgain } from "./SignIn.js";

export function App() {
  const session = signedIn.use();
  const ended = sessionEnded.use();
  const start = useLoader(session === undefined ? "session" : null, resumeSession);
  if (session === undefined) return html`<main>${whenLoaded(start, () => null)}</main>`;
  if (!session) return html`<${SignIn} />`;
  return html`<${Shell} key=${session.name} />${ended && html`<${SignInAgain} session=${session} />`}`;
}
